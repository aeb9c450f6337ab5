"""What the client says to the server, written once for both clients.

Each flow is a generator that does no I/O. It yields a step, and is sent what came of it, or thrown its error.
"""

import functools
import hashlib
import logging
import os
import time
import uuid
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, cast
from urllib.parse import quote

import httpx

from ._function import Function
from ._json import dumps, loads
from ._types import Approval, BridleError, Call, Conversation, Event, Harmless, Principal, Run, Unreported

T = TypeVar("T")
Step: TypeAlias = "httpx.Request | float | Job"
"""A request to send, seconds to sleep, or a gated function to run and report."""
Flow = Generator[Step, Any, T]

_PASSING_STATUSES = (429, 502, 503, 504)
_MAX_ERROR_CHARS = 2000
_NOT_CALLED = "the function was not called, because "
_log = logging.getLogger("bridle")
_conversation: ContextVar[Conversation] = ContextVar("bridle.conversation")


@dataclass
class _Answer:
    call: Call
    deadline: float | None = None
    """Set only by the answer that gave the permit: the monotonic time after which the function must not begin."""


@dataclass
class Job:
    """A function that has its permit. However `run` ends, the client drives the flow that `report` gives."""

    body: Callable[[], object]
    deadline: float
    report: Callable[[object, BaseException | None], Flow[Call]]
    is_cancelled: bool = False

    def run(self) -> object:
        """Makes its checks at the last moment, since a job can wait long for a thread."""
        if self.is_cancelled:
            raise Harmless(_NOT_CALLED + "it was cancelled")
        if time.monotonic() >= self.deadline:
            raise Harmless(_NOT_CALLED + "the permit came after its timeout")
        return self.body()


class Client:
    def __init__(self, agent: str, url: str | None, key: str | None, retry_for: float, report_for: float) -> None:
        self._agent_name, self._agent = agent, "/v1/agents/" + _segment(agent)
        self._url = (url or os.environ.get("BRIDLE_URL") or "http://127.0.0.1:8420").rstrip("/")
        self._key = (key or os.environ.get("BRIDLE_KEY") or "").strip()
        self._retry_for, self._report_for = retry_for, report_for
        self._functions: dict[str, Function] = {}

    @contextmanager
    def conversation(
        self,
        thread: str,
        *,
        principal: Principal | None = None,
        message: str | None = None,
        credentials: Mapping[str, str] | None = None,
    ) -> Iterator[Conversation]:
        """Says for whom the gated functions are called inside the block.

        `thread` is your id for the chat: give the same one in each turn. `message` is the user's latest words.
        """
        if not thread:
            raise ValueError("thread is empty; give your own id for the chat")
        conversation = Conversation(thread, principal, message, credentials)
        token = _conversation.set(conversation)
        try:
            yield conversation
        finally:
            _conversation.reset(token)

    def _gate(self, function: Function, args: tuple[object, ...], kwargs: Mapping[str, object]) -> Flow[str]:
        chat = _conversation.get(None)
        if chat is None:
            raise BridleError(f"{function.name} was not run; call it inside `with client.conversation(THREAD):`")
        proposed, context = function.propose(args, kwargs)
        answer = yield from self._propose(chat, function.name, proposed, getattr(context, "tool_call_id", None))
        call = yield from self._see_through(answer, function, context, function.wait, chat.credentials)
        chat.calls.append(call)
        return call["for_model"]

    def _propose(self, chat: Conversation, tool: str, args: object, framework_id: object) -> Flow[_Answer]:
        # With the framework's id for the call, a step that is run again in any process finds the same call.
        same = dumps([self._agent, chat.thread, tool, args, framework_id or uuid.uuid4()])
        body = _given(thread=chat.thread, principal=chat.principal, message=chat.message, credentials=chat.credentials)
        body.update(tool=tool, args=args)
        return self._ask(self._agent + "/calls", body, key=hashlib.sha256(same.encode()).hexdigest())

    def _resume(self, call_id: str, wait: float, context: object, credentials: Mapping[str, str] | None) -> Flow[Call]:
        call = yield from self._get_call(call_id)
        if call["agent"] != self._agent_name:
            raise BridleError(f"{call_id} belongs to the agent {call['agent']}; use that one's client", call=call_id)
        function = self._functions.get(call["tool"])
        if function is None:
            raise BridleError(f"this client gates no function named {call['tool']}; import it first", call=call_id)
        return (yield from self._see_through(_Answer(call), function, context, wait, credentials))

    def _see_through(
        self, answer: _Answer, function: Function, context: object, wait: float, credentials: Mapping[str, str] | None
    ) -> Flow[Call]:
        give_up, pause = time.monotonic() + wait, 0.1
        while True:
            if answer.call["status"] == "waiting" and "approval" not in answer.call:
                path = f"/v1/calls/{_segment(answer.call['id'])}/start"
                answer = yield from self._ask(path, _given(credentials=credentials), call_id=answer.call["id"])
            if answer.deadline is not None:
                return (yield from self._run(answer.call, answer.deadline, function, context))
            left = give_up - time.monotonic()
            if answer.call["status"] != "waiting" or left <= 0:
                return answer.call
            yield min(pause, left)
            pause = min(1.5 * pause, 5.0)
            answer = _Answer((yield from self._get_call(answer.call["id"])))

    def _ask(
        self, path: str, body: Mapping[str, object], *, key: str | None = None, call_id: str | None = None
    ) -> Flow[_Answer]:
        """Makes a request whose answer may be the permit. Its nonce tells that answer from one that a proxy repeats."""
        nonce = uuid.uuid4().hex
        try:
            answer, sent = yield from self._exchange("POST", path, {**body, "nonce": nonce}, key, self._retry_for)
        except BridleError as error:
            call_id = error.call or call_id
            if error.status != 409 or call_id is None:
                raise
            call = yield from self._get_call(call_id)
            if call["status"] in ("running", "in_doubt") and "reported_by" not in call:
                # The server takes this only if the permit was in an answer that we lost.
                call = yield from self._decline(call_id, "the permit was lost on its way", nonce=nonce)
            return _Answer(call)
        call = _as_call(answer)
        match answer:
            case {"status": "running", "args": dict(), "permit": {"seconds": int() | float() as seconds} as permit}:
                if permit.get("nonce") != nonce:
                    raise BridleError("the permit is another request's; see that no proxy repeats bridle's answers")
                return _Answer(call, sent + seconds)
        return _Answer(call)

    def _run(self, call: Call, deadline: float, function: Function, context: object) -> Flow[Call]:
        if call["tool"] != function.name:
            raise BridleError(f"the permit is for {call['tool']}, so {function.name} was not run", call=call["id"])
        try:
            body = function.bind(call["args"], context)
        except Exception as error:
            yield from self._decline(call["id"], "the final arguments do not fit it")
            raise BridleError(f"the final arguments do not fit {function.name}: {error}", call=call["id"]) from error
        return cast(Call, (yield Job(body, deadline, functools.partial(self._report_end, function.name, call["id"]))))

    def _report_end(self, name: str, call_id: str, result: object, failure: BaseException | None) -> Flow[Call]:
        outcome: dict[str, object] = {"result": result}
        if isinstance(failure, Harmless):
            outcome = {"error": _printable(str(failure)), "harmless": True}
        elif failure is not None:
            _log.error("%s failed in %s", name, call_id, exc_info=failure)
            outcome = {"error": _printable(f"{type(failure).__name__}: {failure}")}
        try:
            return (yield from self._report(call_id, outcome))
        except BridleError as error:
            raise Unreported(
                f"{name} has run, and must not be run again, but {call_id} could not be reported: {error}",
                error.status,
                call_id,
            ) from error

    def _decline(self, call_id: str, why: str, **more: str) -> Flow[Call]:
        return self._report(call_id, {"error": _NOT_CALLED + why, "harmless": True, **more})

    def _report(self, call_id: str, outcome: Mapping[str, object]) -> Flow[Call]:
        path = f"/v1/calls/{_segment(call_id)}/result"
        try:
            answer, _ = yield from self._exchange("POST", path, outcome, None, self._report_for)
            return _as_call(answer)
        except BridleError as error:
            if error.status == 409:  # An earlier try got through, or the call has been settled in another way.
                call = yield from self._get_call(call_id)
                if "reported_by" in call or (call["status"] == "executed") == ("result" in outcome):
                    return call
            if error.status not in (400, 413, 422) or "result" not in outcome:
                raise
            why = "it is too large" if error.status == 413 else "bridle cannot read it"
        except Exception:
            if "result" not in outcome:
                raise
            _log.exception("the result of %s is not JSON; return a text, a dict, a dataclass or a model", call_id)
            why = "it is not JSON"
        return (yield from self._report(call_id, {"error": f"the function returned, and its result is lost: {why}"}))

    def _get_call(self, call_id: str) -> Flow[Call]:
        return _as_call((yield from self._get("/v1/calls/" + _segment(call_id))))

    def _start_run(self, message: str, key: str | None, **options: object) -> Flow[Run]:
        body = _given(message=message, **options)
        run, _ = yield from self._exchange(
            "POST", self._agent + "/runs", body, key or uuid.uuid4().hex, self._retry_for
        )
        return cast(Run, run)

    def _get_run(self, run_id: str) -> Flow[Run]:
        return cast(Run, (yield from self._get("/v1/runs/" + _segment(run_id))))

    def _act(self, collection: str, subject: str, verb: str, **options: object) -> Flow[Run]:
        """Sends a person's word once, since a second try would be told that it came too late."""
        path = f"/v1/{collection}/{_segment(subject)}/{verb}"
        run, _ = yield from self._exchange("POST", path, _given(**options), None, 0)
        return cast(Run, run)

    def _approvals(self) -> Flow[list[Approval]]:
        approvals: list[Approval] = []
        cursor = "0"
        while cursor:
            page = yield from self._get("/v1/approvals?limit=200&cursor=" + _segment(cursor))
            approvals += page["items"]
            cursor = page["next"]
        return approvals

    def _get(self, path: str) -> Flow[Any]:
        answer, _ = yield from self._exchange("GET", path, None, None, self._retry_for)
        return answer

    def _exchange(
        self, method: str, path: str, body: object, key: str | None, patience: float
    ) -> Flow[tuple[Any, float]]:
        """Returns the answer, and when the request that got it was sent."""
        give_up, pause = time.monotonic() + patience, 0.1
        # It is written once, since writing a result may use it up.
        request = self._request(method, path, body, {"Idempotency-Key": key} if key else {})
        while True:
            sent = time.monotonic()
            try:
                return read_answer((yield request)), sent
            except httpx.RequestError as error:
                failure = self._unreachable(error)
            except BridleError as error:
                if error.status not in _PASSING_STATUSES:
                    raise
                failure = error
            if time.monotonic() + pause > give_up:
                raise failure
            yield pause
            pause = min(2 * pause, 2.0)

    def _request(self, method: str, path: str, body: object, headers: Mapping[str, str]) -> httpx.Request:
        if not self._key or not self._key.isascii() or not self._key.isprintable():
            raise BridleError("set BRIDLE_KEY to a key; `bridle keys create --role app --name NAME` makes one")
        return httpx.Request(
            method,
            self._url + path,
            headers={"Authorization": "Bearer " + self._key, "Content-Type": "application/json", **headers},
            content=None if body is None else dumps(body),
            extensions={"timeout": httpx.Timeout(300, connect=10).as_dict()},
        )

    def _events_request(self, run_id: str, after: int | None) -> httpx.Request:
        headers = {} if after is None else {"Last-Event-ID": str(after)}
        return self._request("GET", f"/v1/runs/{_segment(run_id)}/events", None, headers)

    def _unreachable(self, error: httpx.RequestError) -> BridleError:
        return BridleError(f"bridle did not answer ({error!r}); see that `bridle serve` is running, and BRIDLE_URL")


def read_answer(response: httpx.Response) -> dict[str, Any]:
    try:
        answer = loads(response.text)
    except ValueError:
        answer = None
    if not isinstance(answer, dict):
        raise BridleError(
            f"the answer, a {response.status_code}, is not bridle's; check BRIDLE_URL", response.status_code
        )
    if response.status_code in (200, 202):
        return answer
    details = [f"{part.get('location')}: {part.get('message')}" for part in answer.get("errors") or []]
    call = answer.get("instance", "").removeprefix("/v1/calls/") or None
    raise BridleError("; ".join([str(answer.get("detail")), *details]), response.status_code, call)


def read_event(line: str) -> Event | None:
    """The server writes each event's data on one line."""
    return cast(Event, loads(line.removeprefix("data:"))) if line.startswith("data:") else None


def _as_call(answer: object) -> Call:
    match answer:
        case {"id": str(), "tool": str(), "status": str(), "verdict": str(), "for_model": str()}:
            return cast(Call, answer)
    raise BridleError("the answer is not a call; check that BRIDLE_URL is a bridle server")


def _given(**fields: object) -> dict[str, object]:
    """Leaves out what is None."""
    given = {name: value for name, value in fields.items() if value is not None}
    return {name: dict(value) if isinstance(value, Mapping) else value for name, value in given.items()}


def _printable(error: str) -> str:
    return error[:_MAX_ERROR_CHARS].encode(errors="replace").decode()


def _segment(text: str) -> str:
    return quote(text, safe="").replace(".", "%2E")
