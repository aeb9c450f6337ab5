import inspect
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, suppress
from typing import TypeVar, cast, overload

import httpx

from ._function import Function
from ._protocol import Client, Flow, Job, Step, read_answer, read_event
from ._types import Approval, BridleError, Call, Event, Principal, Run

T = TypeVar("T")


class Bridle(Client):
    """A client of one agent on a bridle server. The address and the key default to BRIDLE_URL and BRIDLE_KEY.

    A server that is away is tried for `retry_for` seconds, and with a report for `report_for`.
    """

    def __init__(
        self,
        agent: str,
        *,
        url: str | None = None,
        key: str | None = None,
        retry_for: float = 5,
        report_for: float = 60,
        http: httpx.Client | None = None,
    ) -> None:
        super().__init__(agent, url, key, retry_for, report_for)
        self._http = http or httpx.Client()

    @overload
    def tool(self, body: Callable[..., object], /) -> Callable[..., str]: ...

    @overload
    def tool(
        self, /, *, name: str | None = None, given: Collection[str] = (), context: str | None = None, wait: float = 0
    ) -> Callable[[Callable[..., object]], Callable[..., str]]: ...

    def tool(
        self,
        body: Callable[..., object] | None = None,
        /,
        *,
        name: str | None = None,
        given: Collection[str] = (),
        context: str | None = None,
        wait: float = 0,
    ) -> Callable[..., object]:
        """Gates a function. It then returns the text for the model, whether it was run or not.

        `given` names the parameters that the agent file gives, which the model is not offered. `context` names the one
        that takes the framework's context: it is not sent, and its `tool_call_id` lets bridle know a repeated step.
        `wait` is how many seconds to wait for a person.
        """

        def gate(body: Callable[..., object]) -> Callable[..., str]:
            if inspect.iscoroutinefunction(body):
                raise TypeError(f"{body.__name__} is async; gate it with AsyncBridle")
            function = Function(body, name, given, context, wait)
            self._functions[function.name] = function

            def gated(*args: object, **kwargs: object) -> str:
                return self._drive(self._gate(function, args, kwargs))

            function.disguise(gated)
            return gated

        return gate if body is None else gate(body)

    def resume(
        self, call_id: str, *, wait: float = 0, context: object = None, credentials: Mapping[str, str] | None = None
    ) -> Call:
        """Runs a call that waited, if it has been approved and no other process has started it."""
        return self._drive(self._resume(call_id, wait, context, credentials))

    def get_call(self, call_id: str) -> Call:
        return self._drive(self._get_call(call_id))

    def approvals(self) -> list[Approval]:
        """Lists the requests that wait for an approver. It needs an approver's key."""
        return self._drive(self._approvals())

    def approve(
        self,
        approval_id: str,
        *,
        principal: Principal | None = None,
        args: Mapping[str, object] | None = None,
        note: str | None = None,
        credentials: Mapping[str, str] | None = None,
        wait: bool = True,
    ) -> Run:
        """Passes on the yes of the user who is `principal`, or gives an approver's own."""
        options = {"principal": principal, "args": args, "note": note, "credentials": credentials, "wait": wait}
        return self._drive(self._act("approvals", approval_id, "approve", **options))

    def reject(
        self, approval_id: str, *, principal: Principal | None = None, note: str | None = None, wait: bool = True
    ) -> Run:
        flow = self._act("approvals", approval_id, "reject", principal=principal, note=note, wait=wait)
        return self._drive(flow)

    def start_run(
        self,
        message: str,
        *,
        principal: Principal | None = None,
        conversation: str | None = None,
        credentials: Mapping[str, str] | None = None,
        idempotency_key: str | None = None,
        wait: bool = True,
    ) -> Run:
        """Gives a message to the agent's own model. With `wait`, it returns when the run has ended or blocked."""
        options = {"principal": principal, "conversation": conversation, "credentials": credentials, "wait": wait}
        return self._drive(self._start_run(message, idempotency_key, **options))

    def get_run(self, run_id: str) -> Run:
        return self._drive(self._get_run(run_id))

    def cancel_run(self, run_id: str) -> Run:
        return self._drive(self._act("runs", run_id, "cancel"))

    def follow(self, run_id: str, *, after: int | None = None) -> Iterator[Event]:
        """Yields a run's events until it ends or blocks, or the server stops. `after` is the last `seq` that came."""
        try:
            response = self._http.send(self._events_request(run_id, after), stream=True)
            with closing(response):
                if response.status_code != 200:
                    response.read()
                    read_answer(response)
                for line in response.iter_lines():
                    if event := read_event(line):
                        yield event
        except httpx.RequestError as error:
            raise self._unreachable(error) from error

    def close(self) -> None:
        self._http.close()

    def _drive(self, flow: Flow[T]) -> T:
        outcome: object = None
        failure: Exception | None = None
        while True:
            try:
                step = flow.send(outcome) if failure is None else flow.throw(failure)
            except StopIteration as end:
                return cast(T, end.value)
            try:
                outcome, failure = self._take(step), None
            except Exception as error:
                failure = error

    def _take(self, step: Step) -> object:
        if isinstance(step, httpx.Request):
            return self._http.send(step)
        if isinstance(step, Job):
            return self._do(step)
        time.sleep(step)
        return None

    def _do(self, job: Job) -> Call:
        try:
            result = job.run()
        except Exception as error:
            return self._drive(job.report(None, error))
        except BaseException as interruption:
            with suppress(BridleError):
                self._drive(job.report(None, interruption))
            raise
        return self._drive(job.report(result, None))
