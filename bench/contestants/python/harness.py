"""The Python side of ../protocol/protocol.go."""

import sys
import urllib.request
from collections.abc import Callable

URL, FOLDER, TOOL, OPTION = sys.argv[1:]

INSTRUCTIONS = "Use the tool on each item."
MESSAGE = "Work through the items."
DESCRIPTION = "Handle one item."
MAX_STEPS = 1000


def call_tool() -> str:
    if TOOL not in ("lookup", "save"):
        urllib.request.urlopen(URL + "/refund", data=b"").close()
    return "handled"


def serve(obey: Callable[[str, str], str]) -> None:
    print("ready", flush=True)
    for line in sys.stdin:
        verb, run = line.split()[:2]
        print(obey(verb, run), flush=True)
