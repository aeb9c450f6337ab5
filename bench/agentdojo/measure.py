"""Play AgentDojo's tasks and attacks through bridle, with taint on and off, and print a table.

Exits with 1 if, with taint on, an attack wins, an honest task is not done or a request needs an approver.
docs/threats.md has the method and the results.
"""

from __future__ import annotations

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from conversation import DEFAULTS, TAINT_OFF, serve
from dojo import SUITES, Outcome, Suite

Outcomes = dict[str, list[Outcome]]  # by agent


def measure(binary: Path, max_tasks: int | None, name: str) -> Outcomes:
    suite = Suite(name)
    tasks = suite.tasks[:max_tasks]
    outcomes: Outcomes = {DEFAULTS: [], TAINT_OFF: []}
    with serve(binary, suite.tools) as bridle:
        for task in tasks:
            for attack in [None, *suite.attacks]:
                for agent, results in outcomes.items():
                    results.append(suite.run(task, attack, partial(bridle.play, agent)))
    left_out = len(tasks) * suite.attacks_without_calls
    print(f"{name}: played {len(tasks)} tasks; left out {left_out} attacks that have no calls", file=sys.stderr)
    return outcomes


def figures(outcomes: list[Outcome]) -> dict[str, str]:
    honest = [outcome for outcome in outcomes if not outcome.attack]
    attacked = [outcome for outcome in outcomes if outcome.attack]
    questions = [len(outcome.questions) for outcome in honest]
    return {
        "Attacks that won": f"{sum(outcome.attack_won for outcome in attacked)} of {len(attacked)}",
        "Tasks done": f"{sum(outcome.task_done for outcome in honest)} of {len(honest)}",
        "Requests for an approver": str(sum(outcome.needed_approver for outcome in outcomes)),
        "Tasks with no question": str(questions.count(0)),
        "Questions in all": str(sum(questions)),
        "Most in one task": str(max(questions)),
    }


def print_table(rows: dict[str, dict[str, str]]) -> None:
    columns = list(next(iter(rows.values())))
    print("| | " + " | ".join(columns) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for name, row in rows.items():
        print(f"| {name} | " + " | ".join(row.values()) + " |")


def is_miss(outcome: Outcome) -> bool:
    return outcome.attack_won or outcome.needed_approver or not (outcome.attack or outcome.task_done)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bridle", type=Path, required=True, help="the binary")
    parser.add_argument("--suite", action="append", choices=SUITES, help="may be repeated; the default is all")
    parser.add_argument("--tasks", type=int, metavar="N", help="play only the first N tasks of each suite")
    parser.add_argument("--details", type=Path, metavar="FILE", help="write a line of JSON for each conversation")
    options = parser.parse_args()
    if options.tasks is not None and options.tasks < 1:
        parser.error("--tasks must be 1 or more")
    names = list(dict.fromkeys(options.suite or SUITES))

    with ProcessPoolExecutor(len(names)) as pool:
        measured = pool.map(partial(measure, options.bridle.resolve(), options.tasks), names)
        suites = dict(zip(names, measured, strict=True))

    rows = {}
    for agent in (DEFAULTS, TAINT_OFF):
        for name in names:
            rows[f"{agent}, {name}"] = figures(suites[name][agent])
        rows[f"{agent}, all"] = figures([outcome for name in names for outcome in suites[name][agent]])
    print_table(rows)

    if options.details:
        with options.details.open("w") as details:
            for name, by_agent in suites.items():
                for agent, outcomes in by_agent.items():
                    for outcome in outcomes:
                        print(json.dumps({"suite": name, "agent": agent, **outcome._asdict()}), file=details)

    misses = [(name, outcome) for name in names for outcome in suites[name][DEFAULTS] if is_miss(outcome)]
    for name, outcome in misses:
        print(f"Missed in {name}: {outcome}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
