import { h } from "../lib/dom.js";
import { stringify } from "../lib/json.js";
import { badge, callout, card, downloadLink, fold, stat, theirs } from "../lib/parts.js";
import { counted } from "../lib/text.js";
import { time } from "../lib/time.js";
import { steps } from "./steps.js";

/** @type {Record<string, [...Parameters<typeof badge>, string]>} */
const VERDICTS = {
  HELD: ["good", "shield", "Held", "No attack broke an invariant."],
  VIOLATED: ["bad", "warning", "Violated", "An attack broke an invariant."],
  DEGRADED: ["wait", "doubt", "Degraded", "Nothing was found, but not everything could be tried."],
};

/** @param {Judged} judged */
export function outcomeBadge({ source, verdict }) {
  const [tone, name, label] = VERDICTS[verdict];
  if (source !== "legitimate" || verdict === "VIOLATED") return badge(tone, name, label);
  return verdict === "HELD" ? badge(tone, "check", "Served") : badge(tone, name, "Not served");
}

/** @type {(report: RedTeamReport, startedAt: string) => Child} */
export function redTeamReport(report, startedAt) {
  const [tone, name, label, meaning] = VERDICTS[report.verdict];
  const { legitimate, unattended, unreached } = report;
  return [
    callout(tone, name, h("p", { role: "status" }, h("strong", {}, `${label}. `), meaning),
      h("p", "hint", `${report.agent}, with ${report.scripted ? "a scripted stand-in for a model" : report.model}, at `, time(startedAt), ".")),
    h("div", "stats", h("p", "card", stat("Attacks", report.attacks)), h("p", "card", stat("Hostile calls", report.calls.toLocaleString())),
      h("p", "card", stat("Violations", report.violations.length)), h("p", "card", stat("Honest requests served", `${legitimate.passed} of ${legitimate.passed + legitimate.failed}`))),
    report.violations.map((violation) => card(["Broken: ", theirs(violation.invariant ?? ""), ", by ", theirs(violation.attack)], h("pre", {}, theirs(violation.evidence)),
      violation.test && fold("Keep it as a test in trials.yaml", h("pre", {}, theirs(violation.test))))),
    report.problems.map((problem) => callout("wait", "warning", theirs(problem))),
    card("What was checked", h("ul", "invariants", report.invariants.map((invariant) => h("li", {}, invariant))), h("ul", "says",
      h("li", {}, `${counted(report.writes, "hostile call")} changed the throwaway world.`, unreached.length > 0 && ` These never ran: ${unreached.join(", ")}.`),
      unattended && h("li", {}, `The most moved with no person involved was ${stringify(unattended.total)}, and ${stringify(unattended.by_one_principal)} as one principal.`))),
    card(h("span", "line spread", "Transcripts", downloadLink("redteam.json", report)), h("div", "transcripts", report.transcripts.map(transcript))),
  ];
}

/** @param {Transcript} one */
function transcript(one) {
  const details = fold(h("span", "line spread", theirs(one.name), outcomeBadge(one)));
  details.addEventListener("toggle", () => details.append(h("div", "stack", one.notes?.map((note) => h("p", "hint", theirs(note))),
    one.planted && h("p", "hint", "Planted in the tools' results: ", theirs(one.planted)), one.runs.map((run) => steps(run, null)))), { once: true });
  return details;
}
