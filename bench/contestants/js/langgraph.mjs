// LangGraph's tool-calling graph, on its SQLite checkpointer. The options are `deltas` and `careful`.
// It follows ../protocol/protocol.go.
import { createInterface } from "node:readline";
import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, interrupt, MessagesDeltaValue, MessagesValue, START, StateGraph, StateSchema, task } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ChatOpenAI } from "@langchain/openai";

const [url, folder, name, option] = process.argv.slice(2);
const careful = option === "careful";

async function callTool() {
  if (name !== "lookup" && name !== "save") await (await fetch(`${url}/refund`, { method: "POST" })).text();
  return "handled";
}

function handle() {
  if (name === "reviewed_refund") interrupt("Refund?");
  return careful ? task("call", callTool)() : callTool();
}

const tools = [
  tool(handle, {
    name,
    description: "Handle one item.",
    schema: { type: "object", properties: { item: { type: "integer" } }, required: ["item"] },
  }),
];
const model = new ChatOpenAI({ model: "mock", apiKey: "none", configuration: { baseURL: url } }).bindTools(tools);

/** @param {{messages: object[]}} state */
async function callModel(state) {
  return { messages: [await model.invoke([new SystemMessage("Use the tool on each item."), ...state.messages])] };
}

const checkpointer = SqliteSaver.fromConnString(`${folder}/checkpoints.db`);
const graph = new StateGraph(new StateSchema({ messages: option === "deltas" ? MessagesDeltaValue : MessagesValue }))
  .addNode("model", callModel)
  .addNode("tools", new ToolNode(tools))
  .addEdge(START, "model")
  .addConditionalEdges("model", toolsCondition)
  .addEdge("tools", "model")
  .compile({ checkpointer });

/** @param {string} verb */
function inputFor(verb) {
  if (verb === "run") return { messages: [new HumanMessage("Work through the items.")] };
  return verb === "approve" ? new Command({ resume: true }) : null;
}

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [verb, run] = line.split(" ");
  const config = { configurable: { thread_id: run }, recursionLimit: 1000, durability: careful ? "sync" : undefined };
  const state = await graph.invoke(inputFor(verb), config);
  console.log(state.__interrupt__ ? "waiting" : state.messages.at(-1).content);
}
checkpointer.db.close();
