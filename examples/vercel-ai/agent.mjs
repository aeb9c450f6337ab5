// A Vercel AI SDK agent behind bridle's gate. The marked lines are all that it adds. Usage: node agent.mjs THREAD AMOUNT

import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { Bridle } from "bridle-client"; // bridle
import { z } from "zod";

const [thread, asked] = process.argv.slice(2);
const message = `Please refund ${asked} for order A1.`;
const gate = new Bridle("shop"); // bridle

/** @param {{order_id: string, amount: number}} args */
function refund({ order_id, amount }) {
  console.log("Paying", amount);
  return `Paid ${amount} for ${order_id}`;
}

const issue_refund = tool({
  description: "Refund one order.",
  inputSchema: z.object({ order_id: z.string(), amount: z.number() }),
  execute: gate.tool("issue_refund", refund), // bridle
});

// With a real model this is its provider's.
const scriptedModel = new MockLanguageModelV4({
  async doGenerate({ prompt }) {
    const last = prompt.at(-1)?.content.at(-1);
    const told = typeof last === "object" && last.type === "tool-result" && "value" in last.output && last.output.value;
    const input = JSON.stringify({ order_id: "A1", amount: Number(asked) });
    return {
      content: [told ? { type: "text", text: `The scripted model was told: ${told}` }
        : { type: "tool-call", toolCallId: "call-1", toolName: "issue_refund", input }],
      finishReason: { unified: told ? "stop" : "tool-calls", raw: undefined },
      usage: { inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 }, outputTokens: { total: 0, text: 0, reasoning: 0 } },
      warnings: [],
    };
  },
});

const reply = () => generateText({ model: scriptedModel, tools: { issue_refund }, stopWhen: stepCountIs(5), prompt: message });
const { text } = await gate.conversation({ thread, principal: "C1", message }, reply); // bridle
console.log(text);
