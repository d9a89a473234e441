"""Start the MCP server and call one of its tools, as an assistant would. Needs the mcp extra."""

import asyncio
import sys

from mcp import Client, StdioServerParameters


async def main() -> None:
    async with Client(StdioServerParameters(command=sys.executable, args=["-m", "numunits", "mcp"])) as client:
        result = await client.call_tool("convert", {"text": "72 km/h", "to": "m/s"})
        print(result.structured_content["value"], result.structured_content["unit"])  # 20 m/s


asyncio.run(main())
