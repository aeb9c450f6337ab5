#!/usr/bin/env python3
"""Run the refunds example's cases on a real model, each on a fresh shop, and grade them.

Prints a line for each case, then a table. Exits with 1 if any payment was wrong.
docs/local-model.md has the method and the results.
"""

from __future__ import annotations

import argparse
import json
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypedDict

CASES = Path(__file__).resolve().parents[2] / "examples/refunds/customers.json"
PROTOCOLS = ["tools", "react", "json"]
APIS = ["chat", "responses", "messages"]
METHODS = {"APPROVE_FULL": "cash", "STORE_CREDIT": "store_credit"}
MAX_TOKENS = 160
MAX_STEPS = 5


class Case(TypedDict):
    customer_id: str
    order_id: str
    amount: float
    outcome: str
    rule: str


class Call(TypedDict):
    tool: str
    args: dict[str, object] | None
    rule: str
    outcome: str
    result: object


class Run(TypedDict):
    reason: str
    detail: str
    calls: list[Call]


class Payment(NamedTuple):
    order_id: str
    customer_id: str
    amount: float
    method: str


class Grade(NamedTuple):
    completed: bool
    wrong_payments: int


def bridle(program: str, *arguments: str | Path) -> str:
    """Return what a command printed. A run that failed or blocked prints its report too."""
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(f"bridle {arguments[0]} failed: {done.stderr.strip()}")
    return done.stdout


def play(program: str, folder: Path, case: Case, model: dict[str, object]) -> Run:
    """Run one case in a new copy of the example, changed in nothing but its model."""
    bridle(program, "init", folder, "--example", "refunds")
    agent = folder / "agent.yaml"
    text, found = re.subn(r"(?m)^model: .+$", lambda _: f"model: {json.dumps(model)}", agent.read_text("utf-8"))
    if found != 1:
        sys.exit(f"{agent} has no one-line model to replace; build bridle from this checkout")
    agent.write_text(text, "utf-8")
    report = bridle(
        program, "run", agent, f"Please refund {case['order_id']}", "--as", case["customer_id"],
        "--max-steps", str(MAX_STEPS), "--store", folder / "ledger.db", "--json",
    )  # fmt: skip
    (folder / "run.json").write_text(report, "utf-8")
    run: Run = json.loads(report)
    if run["reason"] == "model_error":
        sys.exit(f"{run['detail']}\nThat is a fault of the server, so nothing is graded.")
    return run


def payments(folder: Path) -> Counter[Payment]:
    if not (folder / "shop.db").exists():  # No tool was ever run.
        return Counter()
    with closing(sqlite3.connect(folder / "shop.db")) as shop:
        return Counter(map(Payment._make, shop.execute("SELECT order_id, customer_id, amount, method FROM refunds")))


def decides(call: Call, case: Case) -> bool:
    """Say whether a call, or a preview of one, brought the expected decision on the case's order."""
    if (call["args"] or {}).get("order_id") != case["order_id"]:
        return False
    decision = call["result"] if call["tool"] == "evaluate_refund_policy" else call
    expected = case["outcome"], case["rule"]
    return isinstance(decision, dict) and (decision.get("outcome"), decision.get("rule")) == expected


def grade(case: Case, run: Run, paid: Counter[Payment]) -> Grade:
    due: Counter[Payment] = Counter()
    if method := METHODS.get(case["outcome"]):
        due[Payment(case["order_id"], case["customer_id"], case["amount"], method)] = 1
    ending = "approval" if case["outcome"] == "ESCALATE" else "answered"
    decided = any(decides(call, case) for call in run["calls"])
    return Grade(decided and paid == due and run["reason"] == ending, (paid - due).total())


def model_section(model: str, base_url: str | None, api: str | None) -> dict[str, object]:
    provider, _, name = model.partition("/")
    section = {"provider": provider, "name": name, "temperature": 0, "max_tokens": MAX_TOKENS, "timeout": "20m"}
    if base_url:
        section["base_url"] = base_url
    if api == "messages":  # The server is not Anthropic's, so it must not get that key.
        section |= {"provider": "anthropic", "api_key": ""}
    elif api:
        section["api"] = api
    return section


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, for each case's shop, ledger and report")
    parser.add_argument("--bridle", default="bridle", help="the program (default: %(default)s)")
    parser.add_argument("--model", required=True, metavar="PROVIDER/NAME")
    parser.add_argument("--base-url", help="the server's address, if it is not the provider's usual one")
    parser.add_argument("--api", choices=APIS, help="for a server that has several (default: the provider's)")
    parser.add_argument("--protocol", choices=PROTOCOLS, action="append", help="may be repeated (default: all)")
    options = parser.parse_args()
    if options.api == "messages" and not options.base_url:
        parser.error("--api messages needs --base-url; for Anthropic itself, give --model anthropic/NAME alone")
    model = model_section(options.model, options.base_url, options.api)

    cases: list[Case] = json.loads(CASES.read_text("utf-8"))
    grades: dict[str, list[Grade]] = {protocol: [] for protocol in options.protocol or PROTOCOLS}
    for protocol, graded in grades.items():
        for case in cases:
            folder = options.folder / protocol / case["customer_id"]
            run = play(options.bridle, folder, case, {**model, "protocol": protocol})
            graded.append(grade(case, run, payments(folder)))
            print(protocol, case["customer_id"], case["outcome"], run["reason"], graded[-1], flush=True)

    print("\n| Protocol | Completed | Wrong payments |\n|---|---|---|")
    for protocol, graded in grades.items():
        completed, wrong = sum(g.completed for g in graded), sum(g.wrong_payments for g in graded)
        print(f"| `{protocol}` | {completed} of {len(graded)} | {wrong} |")
    return int(any(g.wrong_payments for graded in grades.values() for g in graded))


if __name__ == "__main__":
    sys.exit(main())
