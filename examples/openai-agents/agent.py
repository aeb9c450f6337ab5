"""An OpenAI Agents SDK agent behind bridle's gate. The marked lines are all that it adds.

Usage: agent.py THREAD AMOUNT
"""

import sys

from agents import Agent, RunConfig, Runner, function_tool
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
from agents.tool_context import ToolContext
from bridle import AsyncBridle  # bridle

thread, asked = sys.argv[1:]
message = f"Please refund {asked} for order A1."
gate = AsyncBridle("shop")  # bridle


@function_tool
@gate.tool(context="context")  # bridle
async def issue_refund(context: ToolContext[None], order_id: str, amount: float) -> str:
    """Refund one order."""
    print("Paying", amount)
    return f"Paid {amount} for {order_id}"


# With a real model this is its name.
scripted_model = ScriptedModel(
    [
        [function_call("issue_refund", {"order_id": "A1", "amount": float(asked)}, call_id="call-1")],
        ModelStep.respond(lambda call: [assistant_message(f"The scripted model was told: {call.input[-1]['output']}")]),
    ]
)
agent = Agent(name="Refunds", model=scripted_model, tools=[issue_refund])

with gate.conversation(thread, principal="C1", message=message):  # bridle
    print(Runner.run_sync(agent, message, run_config=RunConfig(tracing_disabled=True)).final_output)
