"""The Python client against a real server, which has the agents of servertest.Callers and the refunds example."""

import asyncio
import inspect
import json
import logging
import os
import threading
import unittest
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from types import SimpleNamespace
from typing import Annotated

import httpx
from bridle import AsyncBridle, Bridle, BridleError, Harmless, Unreported
from pydantic import AfterValidator, SecretStr, Strict

logging.disable()
approver = Bridle("refunds", key=os.environ["APPROVER_KEY"])


class Network(httpx.BaseTransport):
    """Passes each request on, and lets a test decide what comes back."""

    def __init__(self):
        self.real, self.trouble = httpx.HTTPTransport(), lambda path, send: send()

    def handle_request(self, request):
        def send():
            response = self.real.handle_request(request)
            response.read()
            return response

        return self.trouble(request.url.path, send)

    def lose_first_answer(self, ending):
        lost = []

        def trouble(path, send):
            response = send()
            if path.endswith(ending) and not lost:
                lost.append(path)
                raise httpx.ReadError("lost")
            return response

        self.trouble = trouble


HTTP = httpx.Client(transport=Network())


class Test(unittest.TestCase):
    def setUp(self):
        self.network = HTTP._transport
        self.network.trouble = lambda path, send: send()
        self.gate = Bridle("refunds", retry_for=3, report_for=3, http=HTTP)
        self.user, self.paid, self.does = uuid.uuid4().hex, [], lambda: {"id": 1, "fee": 2}
        self.pay = self.gated(self.gate)
        block = self.gate.conversation(self.user, principal=self.user)
        self.chat = block.__enter__()
        self.addCleanup(block.__exit__, None, None, None)

    def gated(self, gate, **options):
        @gate.tool(given=["customer"], context="context", **options)
        def pay(amount: Decimal, customer: str, memo: str | None = None, context=None):
            self.paid.append((amount, customer))
            return self.does()

        return pay

    def status(self, for_model):
        return json.loads(for_model)["status"]

    def test_the_function_gets_the_final_arguments_and_the_model_no_hidden_field(self):
        self.assertEqual(list(inspect.signature(self.pay).parameters), ["amount", "memo", "context"])
        self.assertEqual(json.loads(self.pay(Decimal("19.99")))["result"], {"id": 1})
        self.assertIn("unlucky", self.pay(13))
        self.pay(99)
        self.assertEqual(self.paid, [(Decimal("19.99"), self.user), (Decimal("9007199254740993.1"), self.user)])

    def test_how_errors_end(self):
        def fail(error):
            raise error

        self.does = lambda: fail(Harmless("no stock"))
        self.assertEqual(self.status(self.pay(1)), "tool_error")
        self.does = lambda: fail(TimeoutError())
        self.assertEqual(self.status(self.pay(1)), "in_doubt")
        self.assertEqual(self.status(self.pay(1)), "denied")
        self.assertEqual(len(self.paid), 2)

    def test_a_result_that_cannot_be_reported_is_doubt(self):
        for result in object(), float("nan"), "a" * 2_000_000:
            self.does = lambda: result
            with self.gate.conversation(uuid.uuid4().hex, principal=uuid.uuid4().hex):
                self.assertIn("its result is lost", self.pay(len(self.paid) + 1))

    def test_a_result_may_be_a_dataclass(self):
        @dataclass
        class Receipt:
            sum: Decimal

        self.does = lambda: Receipt(Decimal("0.10"))
        self.assertIn('{"sum":0.10}', self.pay(1))

    def test_nothing_runs_on_no_answer_or_an_unclear_one(self):
        def refuse():
            raise httpx.ConnectError("refused")

        for answer in refuse, lambda: httpx.Response(200, text="<html>"), lambda: httpx.Response(200, json={"status": "running"}):
            self.network.trouble = lambda path, send: answer()
            self.assertRaises(BridleError, self.pay, 1)
        self.assertEqual(self.paid, [])

    def test_nothing_runs_outside_a_conversation(self):
        with ThreadPoolExecutor() as pool:
            self.assertRaisesRegex(BridleError, "conversation", pool.submit(self.pay, 1).result)

    def test_a_lost_permit_is_given_back(self):
        self.network.lose_first_answer("/calls")
        self.assertEqual((self.status(self.pay(1)), self.paid), ("tool_error", []))
        self.network.lose_first_answer("/calls")
        self.assertEqual((self.status(self.pay(1, context=SimpleNamespace(tool_call_id="a"))), self.paid), ("tool_error", []))
        self.pay(200)
        (call,) = self.chat.waiting
        self.gate.approve(call["approval"], principal=self.user)
        self.network.lose_first_answer("/start")
        self.assertEqual((self.gate.resume(call["id"])["status"], self.paid), ("tool_error", []))

    def test_a_permit_that_a_proxy_repeats_is_not_used(self):
        answers = {}
        self.network.trouble = lambda path, send: answers.get(path) or answers.setdefault(path, send())
        self.pay(1)
        self.assertRaisesRegex(BridleError, "another request's", self.pay, 1)
        self.assertEqual(len(self.paid), 1)

    def test_a_result_that_can_be_read_once_is_reported_whole_on_a_retry(self):
        def refuse_once(path, send):
            if not path.endswith("/result"):
                return send()
            self.network.trouble = lambda path, send: send()
            raise httpx.ConnectError("refused")

        self.does, self.network.trouble = lambda: iter([1, 2]), refuse_once
        self.assertIn("[1,2]", self.pay(1))

    def test_a_validator_cannot_change_what_the_gate_judged(self):
        def pay(amount: Annotated[int, AfterValidator(lambda dollars: 100 * dollars)], customer=""):
            self.paid.append(amount)

        self.assertRaisesRegex(BridleError, "change amount", self.gate.tool(given=["customer"])(pay), 50)
        self.assertEqual(self.paid, [])

    def test_a_strict_type_gets_its_value_and_a_secret_is_refused(self):
        def dated(amount, memo: Annotated[date, Strict()], customer):
            self.paid.append(memo)

        def secret(amount, memo: SecretStr, customer):
            self.paid.append(memo)

        gate = self.gate.tool(name="pay", given=["customer"])
        gate(dated)(1, date(2026, 1, 2))
        self.assertRaisesRegex(BridleError, "is a secret", gate(secret), 2, SecretStr("a"))
        self.assertEqual(self.paid, [date(2026, 1, 2)])

    def test_a_default_does_not_fill_what_an_approver_left_out(self):
        @self.gate.tool(given=["customer"])
        def pay(amount, customer, memo="unseen"):
            self.paid.append(memo)

        pay(600, "seen")
        (call,) = self.chat.waiting
        approver.approve(call["approval"], args={"amount": 50})
        self.assertRaisesRegex(BridleError, "leave out memo", self.gate.resume, call["id"])
        self.assertEqual(self.paid, [])

    def test_the_apps_own_objects_are_not_sent(self):
        self.assertRaisesRegex(TypeError, "bound method", self.gate.tool, Test.status)
        self.assertRaisesRegex(TypeError, "context='memo'", self.pay, 1, SimpleNamespace(tool_call_id="a"))

    def test_an_interruption_is_reported_and_goes_on(self):
        def interrupt():
            raise KeyboardInterrupt("\ud800")

        self.does = interrupt
        self.assertRaises(KeyboardInterrupt, self.pay, 1)
        self.assertEqual(json.loads(self.pay(2))["rule"], "in_doubt")

    def test_a_cancelled_call_is_reported(self):
        gate, began, may_end = AsyncBridle("refunds"), threading.Event(), threading.Event()

        async def cancel(paying):
            task = asyncio.create_task(paying)
            await asyncio.to_thread(began.wait)
            began.clear()
            task.cancel()
            may_end.set()
            await asyncio.wait([task])
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
            self.assertTrue(task.cancelled())

        self.does = lambda: (began.set(), may_end.wait())
        step = SimpleNamespace(tool_call_id="a")
        asyncio.run(cancel(self.gated(gate)(1, context=step)))
        self.assertEqual((self.status(self.pay(1, context=step)), len(self.paid)), ("executed", 1))

        @gate.tool(given=["customer"])
        async def pay(amount, customer):
            began.set()
            await asyncio.Event().wait()

        asyncio.run(cancel(pay(2)))
        self.assertEqual(json.loads(self.pay(3))["rule"], "in_doubt")

    def test_a_permit_that_comes_late_is_not_used(self):
        def delay(path, send):
            answer = send().json()
            if "permit" in answer:
                answer["permit"]["seconds"] = 0
            return httpx.Response(200, json=answer)

        self.network.trouble = delay
        self.assertEqual((self.status(self.pay(1)), self.paid), ("tool_error", []))

    def test_a_lost_answer_to_a_report_runs_nothing_again(self):
        self.network.lose_first_answer("/result")
        self.assertEqual((self.status(self.pay(1)), len(self.paid)), ("executed", 1))

    def test_a_report_that_never_arrives_is_said_and_the_step_is_not_run_again(self):
        step = SimpleNamespace(tool_call_id="a")
        self.network.trouble = lambda path, send: httpx.Response(503, text="") if path.endswith("/result") else send()
        self.assertRaises(Unreported, self.pay, 1, context=step)
        self.network.trouble = lambda path, send: send()
        self.assertEqual((self.status(self.pay(1, context=step)), len(self.paid)), ("running", 1))

    def test_arguments_that_do_not_fit_are_reported_as_harmless(self):
        def pay(amount: int):
            self.paid.append(amount)

        with self.assertRaisesRegex(BridleError, "customer") as caught:
            self.gate.tool(pay)(1)
        self.assertEqual((self.gate.get_call(caught.exception.call)["status"], self.paid), ("tool_error", []))

    def test_no_float_rounds_an_amount(self):
        def pay(amount: float, customer=""):
            self.paid.append(amount)

        self.assertRaisesRegex(BridleError, "Decimal", self.gate.tool(given=["customer"])(pay), 99)
        self.assertEqual(self.paid, [])

    def test_one_of_several_processes_picks_an_edited_approval_up(self):
        self.pay(600)
        (call,) = self.chat.waiting
        self.assertEqual(self.gate.resume(call["id"])["status"], "waiting")
        self.assertIn(call["approval"], [request["id"] for request in approver.approvals()])
        approver.approve(call["approval"], args={"amount": 50})
        self.assertRaisesRegex(BridleError, "agent refunds", Bridle("own", http=HTTP).resume, call["id"])
        other = Bridle("refunds", http=HTTP)
        self.gated(other)
        with ThreadPoolExecutor() as pool:
            list(pool.map(other.resume, [call["id"]] * 4))
        self.assertEqual(self.paid, [(50, self.user)])

    def test_the_app_relays_the_users_answer(self):
        self.pay(200), self.pay(300)
        yes, no = self.chat.waiting
        self.assertIn("200", yes["question"])
        self.gate.approve(yes["approval"], principal=self.user)
        self.gate.reject(no["approval"], principal=self.user)
        self.assertEqual([self.gate.resume(call["id"])["status"] for call in (yes, no)], ["executed", "rejected"])

    def test_async(self):
        gate = AsyncBridle("refunds")

        @gate.tool
        async def read_mail():
            return {"text": "Hello", "secret": 1}

        async def turn():
            self.assertEqual(await asyncio.gather(read_mail(), read_mail()), ['{"text":"Hello"}'] * 2)
            paying = asyncio.create_task(self.gated(gate, wait=60)(1))
            while not (mine := [request for request in approver.approvals() if request["principal"] == self.user]):
                await asyncio.sleep(0.02)
            self.assertEqual(mine[0]["rules"], ["tainted"])
            await gate.approve(mine[0]["id"], principal=self.user)
            self.assertEqual(self.status(await paying), "executed")

        asyncio.run(turn())
        self.assertEqual(asyncio.run(gate.get_call(self.chat.calls[0]["id"]))["status"], "executed")  # in another loop
        self.assertRaises(TypeError, self.gate.tool, turn)

    def test_runs(self):
        own = Bridle("own", http=HTTP)
        run = own.start_run("Please refund ORD-1015", principal="C015", wait=False)
        self.assertEqual(list(own.follow(run["run"]))[-1]["reason"], "approval")
        self.assertEqual(own.cancel_run(run["run"])["state"], "cancelled")
        self.assertRaisesRegex(BridleError, "no such run", list, own.follow("run_none"))
        self.assertRaisesRegex(BridleError, "auth: caller", own.start_run, "Hi", credentials={"mail": "token"})

        async def follow():
            return [event async for event in AsyncBridle("own").follow(run["run"])]

        self.assertEqual(asyncio.run(follow())[-1]["state"], own.get_run(run["run"])["state"])

    def test_credentials_go_with_a_call(self):
        with self.gate.conversation("tokens", credentials={"mail": "token"}):
            self.assertRaisesRegex(BridleError, "auth: caller", self.pay, 1)  # This agent has no such API.


unittest.main()
