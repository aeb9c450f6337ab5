import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine, Mapping
from contextlib import aclosing
from typing import TypeVar, cast, overload

import httpx

from ._function import Function
from ._protocol import Client, Flow, Job, Step, read_answer, read_event
from ._types import Approval, Call, Event, Principal, Run

T = TypeVar("T")

_GRACE_SECONDS = 1
"""How long a cancellation waits for the report, in case the event loop is about to end. It then goes on alone."""
_detached: set[asyncio.Task[Call]] = set()


class AsyncBridle(Client):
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
        http: httpx.AsyncClient | None = None,
    ) -> None:
        super().__init__(agent, url, key, retry_for, report_for)
        # A connection that was kept could not be used from another event loop.
        self._http = http or httpx.AsyncClient(limits=httpx.Limits(max_keepalive_connections=0))

    @overload
    def tool(self, body: Callable[..., object], /) -> Callable[..., Awaitable[str]]: ...

    @overload
    def tool(
        self, /, *, name: str | None = None, given: Collection[str] = (), context: str | None = None, wait: float = 0
    ) -> Callable[[Callable[..., object]], Callable[..., Awaitable[str]]]: ...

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

        def gate(body: Callable[..., object]) -> Callable[..., Awaitable[str]]:
            function = Function(body, name, given, context, wait)
            self._functions[function.name] = function

            async def gated(*args: object, **kwargs: object) -> str:
                return await self._drive(self._gate(function, args, kwargs))

            function.disguise(gated)
            return gated

        return gate if body is None else gate(body)

    async def resume(
        self, call_id: str, *, wait: float = 0, context: object = None, credentials: Mapping[str, str] | None = None
    ) -> Call:
        """Runs a call that waited, if it has been approved and no other process has started it."""
        return await self._drive(self._resume(call_id, wait, context, credentials))

    async def get_call(self, call_id: str) -> Call:
        return await self._drive(self._get_call(call_id))

    async def approvals(self) -> list[Approval]:
        """Lists the requests that wait for an approver. It needs an approver's key."""
        return await self._drive(self._approvals())

    async def approve(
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
        return await self._drive(self._act("approvals", approval_id, "approve", **options))

    async def reject(
        self, approval_id: str, *, principal: Principal | None = None, note: str | None = None, wait: bool = True
    ) -> Run:
        flow = self._act("approvals", approval_id, "reject", principal=principal, note=note, wait=wait)
        return await self._drive(flow)

    async def start_run(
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
        return await self._drive(self._start_run(message, idempotency_key, **options))

    async def get_run(self, run_id: str) -> Run:
        return await self._drive(self._get_run(run_id))

    async def cancel_run(self, run_id: str) -> Run:
        return await self._drive(self._act("runs", run_id, "cancel"))

    async def follow(self, run_id: str, *, after: int | None = None) -> AsyncIterator[Event]:
        """Yields a run's events until it ends or blocks, or the server stops. `after` is the last `seq` that came."""
        try:
            response = await self._http.send(self._events_request(run_id, after), stream=True)
            async with aclosing(response):
                if response.status_code != 200:
                    await response.aread()
                    read_answer(response)
                async for line in response.aiter_lines():
                    if event := read_event(line):
                        yield event
        except httpx.RequestError as error:
            raise self._unreachable(error) from error

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _drive(self, flow: Flow[T]) -> T:
        outcome: object = None
        failure: Exception | None = None
        while True:
            try:
                step = flow.send(outcome) if failure is None else flow.throw(failure)
            except StopIteration as end:
                return cast(T, end.value)
            try:
                outcome, failure = await self._take(step), None
            except Exception as error:
                failure = error

    async def _take(self, step: Step) -> object:
        if isinstance(step, httpx.Request):
            return await self._http.send(step)
        if not isinstance(step, Job):
            await asyncio.sleep(step)
            return None
        if inspect.iscoroutinefunction(step.body):
            return await self._do(step, step.run)
        # A thread cannot be cancelled, so its result is still reported.
        return await _outlast_cancellation(step, self._do(step, lambda: asyncio.to_thread(step.run)))

    async def _do(self, job: Job, run: Callable[[], object]) -> Call:
        async def report(result: object, failure: BaseException | None) -> Call:
            return await _outlast_cancellation(job, self._drive(job.report(result, failure)))

        try:
            result = run()
            while inspect.isawaitable(result):
                result = await result
        except Exception as error:
            return await report(None, error)
        except (asyncio.CancelledError, KeyboardInterrupt, SystemExit) as interruption:
            await asyncio.wait([_detach(self._drive(job.report(None, interruption)))], timeout=_GRACE_SECONDS)
            raise
        return await report(result, None)


def _detach(work: Coroutine[object, object, Call]) -> asyncio.Task[Call]:
    task = asyncio.create_task(work)
    _detached.add(task)  # The event loop alone would not keep it alive.
    task.add_done_callback(_detached.discard)
    return task


async def _outlast_cancellation(job: Job, work: Coroutine[object, object, Call]) -> Call:
    task = _detach(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        job.is_cancelled = True
        await asyncio.wait([task], timeout=_GRACE_SECONDS)
        raise
