"""A Pydantic AI agent behind bridle's gate. The marked lines are all that it adds. Usage: agent.py THREAD AMOUNT"""

import sys

from bridle import AsyncBridle  # bridle
from pydantic_ai import Agent, ModelMessage, ModelResponse, RunContext, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

thread, asked = sys.argv[1:]
message = f"Please refund {asked} for order A1."
gate = AsyncBridle("shop")  # bridle


def scripted_model(messages: list[ModelMessage], _: AgentInfo) -> ModelResponse:
    last = messages[-1].parts[-1]
    if isinstance(last, ToolReturnPart):
        return ModelResponse([TextPart(f"The scripted model was told: {last.content}")])
    return ModelResponse([ToolCallPart("issue_refund", {"order_id": "A1", "amount": float(asked)}, "call-1")])


agent = Agent(FunctionModel(scripted_model))  # With a real model this is its name.


@agent.tool
@gate.tool(context="context")  # bridle
async def issue_refund(context: RunContext[None], order_id: str, amount: float) -> str:
    """Refund one order."""
    print("Paying", amount)
    return f"Paid {amount} for {order_id}"


with gate.conversation(thread, principal="C1", message=message):  # bridle
    print(agent.run_sync(message).output)
