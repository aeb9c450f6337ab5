"""The OpenAI Agents SDK. It stores nothing, but for the RunState of a run that waits for approval."""

# mypy: disable-error-code="import-not-found"

import asyncio
from pathlib import Path

import harness
from agents import Agent, OpenAIChatCompletionsModel, Runner, RunState, function_tool, set_tracing_disabled
from openai import AsyncOpenAI


async def handle(item: int) -> str:
    return harness.call_tool()


set_tracing_disabled(True)
tool = function_tool(
    handle,
    name_override=harness.TOOL,
    description_override=harness.DESCRIPTION,
    needs_approval=harness.TOOL == "reviewed_refund",
)
model = OpenAIChatCompletionsModel("mock", AsyncOpenAI(base_url=harness.URL, api_key="none"))
agent = Agent(name="bench", instructions=harness.INSTRUCTIONS, model=model, tools=[tool])


async def obey(verb: str, run: str) -> str:
    saved = Path(harness.FOLDER, run)
    if verb == "run":
        result = await Runner.run(agent, harness.MESSAGE, max_turns=harness.MAX_STEPS)
    elif not saved.exists():
        return "error: nothing was saved"
    else:
        state = await RunState.from_string(agent, saved.read_text())
        if verb == "approve":
            state.approve(state.get_interruptions()[0])
        result = await Runner.run(agent, state)
    if result.interruptions:
        saved.write_text(result.to_state().to_string())
        return "waiting"
    return str(result.final_output)


with asyncio.Runner() as loop:
    harness.serve(lambda verb, run: loop.run(obey(verb, run)))
