import asyncio
import sys

import pytest

pytestmark = pytest.mark.integration


def test_a_client_calls_each_tool_and_sees_errors():
    mcp = pytest.importorskip("mcp")
    program = "from numunits.adapters.mcp_server import serve; serve()"

    async def session():
        async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=["-c", program])) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            refusal = await client.call_tool("convert", {"text": "3 kg", "to": "m"})
            assert refusal.is_error and "unlike dimensions" in refusal.content[0].text
            assert [tool.name for tool in (await client.list_tools()).tools] == [
                "verify",
                "convert",
                "normalize",
                "solve",
            ]
            assert (await call("verify", steps="1 + 1 = 2\n3 km = 300 m"))["first_error_step"] == 2
            assert (await call("verify", steps="[1, 2]"))["verdict"] == "unchecked"
            assert (await call("convert", text="3尺", to="m", system="han"))["value"] == "0.693"
            assert (await call("normalize", text="3吨807千克"))["text"] == "3807 kg"
            assert (await call("solve", question="4 days 387 hours = ? days ? hours"))["values"] == ["20", "3"]

    asyncio.run(session())
