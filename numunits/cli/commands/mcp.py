"""`numunits mcp`."""

from typing import Any

from numunits.cli.arguments import command
from numunits.cli.options import call_options, system_options


@command("numunits mcp")
@system_options
def mcp(**settings: Any) -> int:
    """Serve verify, convert, normalize and solve to an MCP client.

    The server speaks on standard input and output, so it is for the client to start.
    """
    from numunits.adapters.mcp_server import serve

    serve(**call_options(settings))
    return 0
