// The TypeScript client against a real server, which has the agents of servertest.Callers and the refunds example.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { Bridle, BridleError, Harmless, Unreported } from "bridle-client";

const approver = new Bridle("refunds", { key: process.env.APPROVER_KEY });
const status = (forModel) => JSON.parse(forModel).status;

function scene(name, play) {
  test(name, () => {
    const s = { user: randomUUID(), paid: [], does: () => ({ id: 1, fee: 2 }), trouble: (url, send) => send() };
    s.gate = new Bridle("refunds", { retryMs: 3000, reportMs: 3000, fetch: async (url, init) => s.trouble(url, () => fetch(url, init)) });
    s.body = (args) => (s.paid.push(args), s.does());
    s.pay = s.gate.tool("pay", s.body);
    s.loseFirstAnswer = (ending) => {
      let lost = false;
      s.trouble = async (url, send) => {
        const response = await send();
        if (lost || !url.endsWith(ending)) return response;
        lost = true;
        throw new TypeError("lost");
      };
    };
    return s.gate.conversation({ thread: s.user, principal: s.user }, (chat) => play(s, chat));
  });
}

scene("the function gets the final arguments, and the model no hidden field", async (s) => {
  assert.deepEqual(JSON.parse(await s.pay({ amount: 19.99, memo: '"12345678901234567890123"' })).result, { id: 1 });
  assert.match(await s.pay({ amount: 13 }), /unlucky/);
  assert.match(await s.pay({ amount: 99 }), /would round a number/);
  assert.deepEqual(s.paid, [{ amount: 19.99, memo: '"12345678901234567890123"', customer: s.user }]);
});

scene("how errors end", async (s) => {
  s.does = () => {};
  assert.equal(status(await s.pay({ amount: 1 })), "executed");
  s.does = () => Promise.reject(new Harmless("no stock"));
  assert.equal(status(await s.pay({ amount: 1 })), "tool_error");
  s.does = () => Promise.reject(new Error("timed out"));
  assert.equal(status(await s.pay({ amount: 1 })), "in_doubt");
  assert.equal(status(await s.pay({ amount: 1 })), "denied");
  assert.equal(s.paid.length, 3);
});

for (const [what, result] of Object.entries({ "a Map": new Map([[1, 2]]), "a generator": (async function* () {})(), "too large": "a".repeat(2_000_000) })) {
  scene(`a result that is ${what} is doubt`, async (s) => {
    s.does = () => result;
    assert.match(await s.pay({ amount: 1 }), /in_doubt.*its result is lost/);
  });
}

scene("a result's BigInt is text, and an argument that would change its type is refused", async (s) => {
  s.does = () => ({ id: 2n ** 64n });
  assert.match(await s.pay({ amount: 1 }), /executed.*"18446744073709551616"/);
  await assert.rejects(s.pay({ amount: 1, memo: new Date() }), /memo would come back as a string/);
});

scene("a permit that a proxy repeats is not used", async (s) => {
  const answers = {};
  s.trouble = async (url, send) => new Response((answers[url] ??= await (await send()).text()));
  await s.pay({ amount: 1 });
  await assert.rejects(s.pay({ amount: 1 }), /another request's/);
  assert.equal(s.paid.length, 1);
});

scene("nothing runs on no answer, or an unclear one", async (s) => {
  for (s.trouble of [() => Promise.reject(new TypeError("refused")), () => new Response("<html>"), () => Response.json({ status: "running" })]) {
    await assert.rejects(s.pay({ amount: 1 }), BridleError);
  }
  assert.deepEqual(s.paid, []);
});

test("nothing runs outside a conversation", () => assert.rejects(approver.tool("pay", assert.fail)({}), /conversation/));

scene("a permit that is lost, late or aborted is given back", async (s) => {
  assert.match(await s.pay({ amount: 1 }, { abortSignal: AbortSignal.abort() }), /tool_error.*aborted/);
  s.loseFirstAnswer("/calls");
  assert.match(await s.pay({ amount: 1 }, { toolCallId: "a" }), /tool_error.*lost/);
  s.trouble = async (url, send) => new Response((await (await send()).text()).replace(/"seconds":[\d.]+/, '"seconds":0'));
  assert.match(await s.pay({ amount: 1 }), /tool_error.*timeout/);
  assert.deepEqual(s.paid, []);
});

scene("trouble with a report runs nothing again", async (s) => {
  s.loseFirstAnswer("/result");
  assert.equal(status(await s.pay({ amount: 1 })), "executed");
  s.trouble = (url, send) => (url.endsWith("/result") ? new Response("", { status: 503 }) : send());
  await assert.rejects(s.pay({ amount: 2 }, { toolCallId: "a" }), Unreported);
  s.trouble = (url, send) => send();
  assert.equal(status(await s.pay({ amount: 2 }, { toolCallId: "a" })), "running");
  assert.equal(s.paid.length, 2);
});

scene("one of several picks an edited approval up", async (s, chat) => {
  await s.pay({ amount: 600 });
  const [call] = chat.waiting;
  assert.ok((await approver.approvals()).some(({ id }) => id === call.approval));
  await approver.approve(call.approval, { args: { amount: 50 } });
  await assert.rejects(new Bridle("own").resume(call.id), /agent refunds/);
  await Promise.all([1, 2, 3].map(() => s.gate.resume(call.id)));
  assert.deepEqual(s.paid, [{ amount: 50, customer: s.user }]);
});

scene("the app relays the user's answer to a call that waits for it", async (s, chat) => {
  await s.pay({ amount: 200 });
  await s.pay({ amount: 300 });
  const [yes, no] = chat.waiting;
  const both = Promise.all([yes, no].map(({ id }) => s.gate.resume(id, { waitMs: 60_000 })));
  await s.gate.approve(yes.approval, { principal: s.user });
  await s.gate.reject(no.approval, { principal: s.user });
  assert.deepEqual((await both).map((call) => call.status), ["executed", "rejected"]);
});

scene("credentials go with a call", (s) =>
  assert.rejects(s.gate.conversation({ thread: "js tokens", credentials: { mail: "token" } }, () => s.pay({ amount: 1 })), /auth: caller/));

test("runs", async () => {
  const own = new Bridle("own");
  const { run } = await own.startRun("Please refund ORD-1015", { principal: "C015", wait: false });
  let last;
  for await (last of own.follow(run));
  assert.equal(last.reason, "approval");
  await own.cancelRun(run);
  assert.equal((await own.getRun(run)).state, "cancelled");
  await assert.rejects(own.follow("run_none").next(), /no such run/);
});
