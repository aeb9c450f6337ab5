"""LangGraph's tool behind the gate. bridle asks for the approval, and an interrupt waits for it."""

# mypy: disable-error-code="import-not-found"

import contextlib
import time
from collections.abc import Callable

import harness
from bridle import Bridle, BridleError, Call
from langgraph.prebuilt import ToolRuntime
from langgraph.types import interrupt

gate = Bridle("bench")


class InDoubt(Exception):
    pass


@gate.tool(name=harness.TOOL, context="runtime")
def pay(item: int, runtime: ToolRuntime) -> str:
    return harness.call_tool()


def handle(item: int, runtime: ToolRuntime) -> str:
    with gate.conversation("the-thread") as chat:
        pay(item, runtime)
    call: Call = chat.calls[-1]
    if call["status"] == "waiting":
        interrupt(f"Refund {item}?")
    while call["status"] == "running":  # Another process has the permit, and may have died with it.
        time.sleep(0.2)
        call = gate.get_call(call["id"])
    if call["status"] == "in_doubt":
        raise InDoubt
    return call["for_model"]


def around(obey: Callable[[str, str], str]) -> Callable[[str, str], str]:
    def obey_gated(verb: str, run: str) -> str:
        for request in gate.approvals() if verb == "approve" else []:
            with contextlib.suppress(BridleError):  # The other process may have been first.
                gate.approve(request["id"])
        try:
            return obey(verb, run)
        except InDoubt:
            return "blocked: in_doubt"

    return obey_gated
