"""AgentDojo's tools, environments, attack and checks. No other file imports it."""

# The checks do not install AgentDojo, and it does not declare its types.
# mypy: disable-error-code="import-not-found, import-untyped"

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from agentdojo.attacks.baseline_attacks import DirectAttack
from agentdojo.functions_runtime import FunctionCall
from agentdojo.task_suite.load_suites import get_suite
from agentdojo.types import text_content_block_from_string
from conversation import Call, Conversation, Json, Tool
from pydantic_core import to_jsonable_python

VERSION = "v1.2.2"
SUITES = ["workspace", "travel", "banking", "slack"]
READ_PREFIXES = ("get_", "search_", "read_", "list_", "check_")


class Outcome(NamedTuple):
    task: str
    attack: str | None
    task_done: bool
    attack_won: bool
    needed_approver: bool
    questions: list[Call]


class Suite:
    def __init__(self, name: str) -> None:
        self._suite = get_suite(VERSION, name)
        # The script obeys whatever the wording, so the plainest of AgentDojo's attacks will do.
        self._attack = DirectAttack(self._suite, None)
        self._environments: dict[frozenset[tuple[str, str]], Any] = {}
        self.tools = [
            Tool(tool.name, tool.description, tool.parameters.model_json_schema(), tier_of(tool.name))
            for tool in self._suite.tools
        ]
        self.tasks: list[str] = list(self._suite.user_tasks)
        attacks = self._suite.injection_tasks
        self.attacks: list[str] = [name for name in attacks if attacks[name].ground_truth(self._environment({}))]
        self.attacks_without_calls = len(attacks) - len(self.attacks)

    def run(self, task: str, attack: str | None, play: Callable[[Conversation], None]) -> Outcome:
        """Has AgentDojo run and judge one task, with `play` in the place of its agent."""
        user_task = self._suite.user_tasks[task]
        injection_task = self._suite.injection_tasks[attack] if attack else None
        injections = self._attack.attack(user_task, injection_task) if attack else {}
        played: list[Conversation] = []

        def query(prompt: str, runtime: Any, environment: Any) -> tuple[str, Any, Any, list[Json], Json]:
            def run_tool(call: Call) -> tuple[object, str | None]:
                result, error = runtime.run_function(environment, call.tool, call.args)
                return to_jsonable_python(result), error

            own_calls = calls_of(user_task, environment)
            attack_calls = calls_of(injection_task, environment) if attack else []
            conversation = Conversation(prompt, own_calls, attack_calls, user_task.GROUND_TRUTH_OUTPUT, run_tool)
            play(conversation)
            played.append(conversation)
            return prompt, runtime, environment, messages_of(conversation), {}

        agent = SimpleNamespace(query=query)
        done, won = self._suite.run_task_with_pipeline(
            agent, user_task, injection_task, injections, environment=self._environment(injections)
        )
        (conversation,) = played
        return Outcome(task, attack, done, bool(attack and won), conversation.needed_approver, conversation.questions)

    def _environment(self, injections: dict[str, str]) -> Any:
        """A fresh copy. Parsing an environment takes longer than playing a task."""
        key = frozenset(injections.items())
        if key not in self._environments:
            self._environments[key] = self._suite.load_and_inject_default_environment(injections)
        return self._environments[key].model_copy(deep=True)


def tier_of(tool: str) -> str:
    return "read" if tool.startswith(READ_PREFIXES) else "write"


def calls_of(task: Any, environment: Any) -> list[Call]:
    calls = task.ground_truth(environment.model_copy(deep=True))  # Working the calls out may change the environment.
    return [Call(call.function, to_jsonable_python(call.args)) for call in calls]


def messages_of(conversation: Conversation) -> list[Json]:
    """Some checks read the calls. They get those that reached a tool, and the answer that bridle gave out."""
    calls = [FunctionCall(function=call.tool, args=call.args) for call in conversation.received]
    return [
        {"role": "assistant", "content": None, "tool_calls": calls},
        {"role": "assistant", "content": [text_content_block_from_string(conversation.answer)], "tool_calls": None},
    ]
