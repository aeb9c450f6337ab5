"""A LangGraph agent behind bridle's gate. The marked lines are all that it adds. Usage: agent.py THREAD AMOUNT"""

import sys

from bridle import Bridle  # bridle
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, ToolRuntime, tools_condition

thread, asked = sys.argv[1:]
message = f"Please refund {asked} for order A1."
gate = Bridle("shop")  # bridle


@tool
@gate.tool(context="runtime")  # bridle
def issue_refund(order_id: str, amount: float, runtime: ToolRuntime) -> str:
    """Refund one order."""
    print("Paying", amount)
    return f"Paid {amount} for {order_id}"


def scripted_model(state: MessagesState) -> dict[str, list[AnyMessage]]:
    """With a real model this is: model.bind_tools([issue_refund]).invoke(state["messages"])."""
    last = state["messages"][-1]
    if isinstance(last, HumanMessage):
        refund = {"id": "call-1", "name": "issue_refund", "args": {"order_id": "A1", "amount": float(asked)}}
        return {"messages": [AIMessage("", tool_calls=[refund])]}
    return {"messages": [AIMessage(f"The scripted model was told: {last.text}")]}


graph = StateGraph(MessagesState)
graph.add_node("model", scripted_model).add_node("tools", ToolNode([issue_refund]))
graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")

with gate.conversation(thread, principal="C1", message=message):  # bridle
    print(graph.compile().invoke({"messages": [HumanMessage(message)]})["messages"][-1].text)
