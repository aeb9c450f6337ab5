"""LangGraph's tool-calling graph, on its SQLite checkpointer. The options are `deltas`, `careful` and `bridle`."""

# mypy: disable-error-code="import-not-found"

import sqlite3
from typing import Annotated, TypedDict

import harness
from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from langgraph.channels.delta import DeltaChannel
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.func import task
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.message import _messages_delta_reducer
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt
from pydantic import SecretStr

CAREFUL = harness.OPTION == "careful"


class DeltaState(TypedDict):
    messages: Annotated[list[AnyMessage], DeltaChannel(_messages_delta_reducer)]


def handle(item: int) -> str:
    if harness.TOOL == "reviewed_refund":
        interrupt(f"Refund {item}?")
    return str(task(harness.call_tool)().result()) if CAREFUL else harness.call_tool()


if harness.OPTION == "bridle":
    import gated

tool = gated.handle if harness.OPTION == "bridle" else handle
tools = [StructuredTool.from_function(tool, name=harness.TOOL, description=harness.DESCRIPTION)]
model = ChatOpenAI(model="mock", base_url=harness.URL, api_key=SecretStr("none")).bind_tools(tools)


def call_model(state: DeltaState | MessagesState) -> dict[str, list[AnyMessage]]:
    return {"messages": [model.invoke([SystemMessage(harness.INSTRUCTIONS), *state["messages"]])]}


database = sqlite3.connect(harness.FOLDER + "/checkpoints.db", check_same_thread=False)
graph = (
    StateGraph(DeltaState if harness.OPTION == "deltas" else MessagesState)
    .add_node("model", call_model)
    .add_node("tools", ToolNode(tools))
    .add_edge(START, "model")
    .add_conditional_edges("model", tools_condition)
    .add_edge("tools", "model")
    .compile(checkpointer=SqliteSaver(database))
)


def obey(verb: str, run: str) -> str:
    config: RunnableConfig = {"configurable": {"thread_id": run}, "recursion_limit": harness.MAX_STEPS}
    given: Command[str] | MessagesState | None = None
    if verb == "run":
        given = {"messages": [HumanMessage(harness.MESSAGE)]}
    elif verb == "approve":
        given = Command(resume=True)
    state = graph.invoke(given, config, durability="sync" if CAREFUL else None)
    return "waiting" if "__interrupt__" in state else str(state["messages"][-1].content)


harness.serve(gated.around(obey) if harness.OPTION == "bridle" else obey)
database.close()
