// Talk with an agent through the official AG-UI client. Arguments: the URL and a token. It prints what the client holds after each run.
const { HttpAgent } = require("@ag-ui/client");
const [url, token] = process.argv.slice(2);
const connect = (threadId = "thread-1") => new HttpAgent({ url, threadId, headers: { Authorization: `Bearer ${token}` } });

/** @type {(agent: HttpAgent, name: string, parameters?: object) => Promise<void>} */
async function run(agent, name, parameters = {}) {
  await agent.runAgent(parameters, {
    onTextMessageContentEvent: ({ event }) => void console.log("delta", event.delta),
    onRunErrorEvent: ({ event }) => void console.log("error", name, event.code),
  });
  console.log(name, [...agent.messages.map(({ role, content }) => `${role}: ${content}`), ...agent.pendingInterrupts.map(({ message }) => `asks: ${message}`)]
    .join(" | ").replaceAll("\n", " "));
}

async function main() {
  const agent = connect();
  /** @param {string} content */
  const say = (content) => agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
  say("A pen.");
  await run(agent, "asked");
  await run(agent, "confirmed", { resume: [{ interruptId: agent.pendingInterrupts[0].id, status: "resolved", payload: { approved: true } }] });
  say("Ink.");
  await run(agent, "again");
  say("A person.");
  await run(agent, "cancelled", { resume: [{ interruptId: agent.pendingInterrupts[0].id, status: "cancelled" }] });
  await run(connect(), "restored");

  const failing = connect("thread-2");
  failing.addMessage({ id: crypto.randomUUID(), role: "user", content: "A cup." });
  await run(failing, "cup");
  await run(failing, "failed", { resume: [{ interruptId: failing.pendingInterrupts[0].id, status: "resolved", payload: { approved: true } }] });
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
