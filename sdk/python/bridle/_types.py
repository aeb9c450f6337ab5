"""What the client gives and raises. The server's /openapi.json has every field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

Principal = str | Mapping[str, Any]
"""An id, or a mapping with an `id`, attributes for the rules, and `verified: False` if the name is only claimed."""

Who = Literal["user", "approver", "either"]


class _SomeCalls(TypedDict, total=False):
    says: str
    error: str
    reported_by: str
    approval: str
    who: Who
    question: str


class RunCall(_SomeCalls):
    id: str
    tool: str
    status: str
    args: Any
    verdict: str
    rule: str
    reason: str
    result: Any


class Call(RunCall):
    """A call and what came of it. Only `for_model` is for the model: the other fields hold what it must not see."""

    agent: str
    run: str
    conversation: str
    for_model: str


class _SomeApprovals(TypedDict, total=False):
    question: str


class Approval(_SomeApprovals):
    id: str
    call: str
    run: str
    agent: str
    principal: str
    tool: str
    says: str
    who: Who
    args: Any
    rules: list[str]
    expires_at: str


class Run(TypedDict):
    run: str
    conversation: str
    state: Literal["pending", "running", "done", "failed", "blocked", "cancelled"]
    reason: str
    answer: str
    actions: list[str]
    calls: list[RunCall]
    approvals: list[Approval]


class _SomeEvents(TypedDict, total=False):
    seq: int
    state: str
    reason: str
    call: str
    status: str
    approval: str
    answer: str
    text: str


class Event(_SomeEvents):
    type: str


@dataclass
class Conversation:
    """For whom, and in which chat, gated functions are being called."""

    thread: str
    principal: Principal | None = None
    message: str | None = None
    credentials: Mapping[str, str] | None = field(default=None, repr=False)
    calls: list[Call] = field(default_factory=list)

    @property
    def waiting(self) -> list[Call]:
        """The calls that were left waiting. Show a `question` to the user, and `resume` each once it is answered."""
        return [call for call in self.calls if call["status"] == "waiting"]


class BridleError(Exception):
    """The server refused, could not be reached, or answered unclearly. Unless this is `Unreported`, nothing was run."""

    def __init__(self, message: str, status: int | None = None, call: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.call = call


class Unreported(BridleError):
    """The function has run, and bridle has not recorded what came of it. Do not run it again."""


class Harmless(Exception):
    """Raise this from a gated function that certainly changed nothing. Any other error leaves a write in doubt."""
