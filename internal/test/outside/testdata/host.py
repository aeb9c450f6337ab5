"""Be a host with the official Python client. Arguments: MODE, then a URL and a key, or a command line."""

import asyncio
import json
import os
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


async def main(mode: str, target: str, *rest: str) -> None:
    async def progress(_done: float, _total: float | None, message: str | None) -> None:
        print("progress", message, flush=True)

    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {rest[0]}"}, timeout=60) as http:
        server = (
            streamable_http_client(target, http_client=http)
            if target.startswith("http")
            else StdioServerParameters(command=target, args=list(rest), env=dict(os.environ))
        )
        async with Client(server, mode=mode) as client:
            print("revision", client.protocol_version)
            print("tools", *(tool.name for tool in (await client.list_tools()).tools))
            for name, arguments in json.loads(os.environ["CALLS"]):
                result = await client.call_tool(name, arguments, progress_callback=progress)
                print(name, "error" if result.is_error else "ok", result.model_dump_json(by_alias=True), flush=True)


asyncio.run(main(*sys.argv[1:]))
