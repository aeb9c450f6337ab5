import { path } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { keepFresh } from "../lib/live.js";
import { alerts, card, empty, table } from "../lib/parts.js";
import { href, pageHead } from "../lib/route.js";
import { get, isAdmin } from "../lib/staff.js";
import { time } from "../lib/time.js";
import { verification } from "./verification.js";

/** @param {LedgerRow} row */
const cells = (row) => [row.seq, time(row.ts, true), [row.type, row.erased && " (erased)", row.fault && h("span", "verdict bad", " changed")],
  row.run && (row.erased ? h("code", {}, row.run) : h("a", { href: href("runs", row.run, { view: "rows", entry: String(row.seq) }) }, h("code", {}, row.run))),
  h("code", { title: row.hash }, `${row.hash.slice(0, 16)}…`)];

/** @type {View} */
export async function ledgerView({ root, route, session, signal }) {
  const [body, problems] = [h("div", "stack"), alerts()];
  const before = route.query.get("before") ?? "";
  const waiting = h("span", { class: "hint", role: "status" });
  /** @type {LedgerRows | undefined} */
  let shown;
  const load = async () => {
    /** @type {LedgerRows} */
    const latest = await get(path`/console/api/ledger?cursor=${before}`);
    const rows = (shown = shown && body.querySelector("tbody:is(:hover, :focus-within)") ? shown : latest);
    const arrivals = (latest.items[0]?.seq ?? 0) - (rows.items[0]?.seq ?? 0);
    fill(waiting, arrivals > 0 && `${arrivals} new, shown when you point away from the table`);
    redraw(body, verification(latest, problems, () => reload()),
      rows.items.length === 0 ? empty("ledger", "Nothing is recorded yet", "The first run writes the first rows.")
        : h("div", "card ledger", table(["Entry", "Time", "Type", "Run", "Hash"], rows.items.map(cells))),
      h("div", "buttons", before && h("a", { class: "button", href: href("ledger") }, "Newest"),
        rows.next && h("a", { class: "button", href: href("ledger", "", { before: rows.next }) }, "Older")),
      latest.checked?.key && card("Signed by", h("code", "hash", latest.checked.key), h("p", "hint", "This server checked its own ledger. To rely on nobody, run ",
        h("code", {}, "bridle ledger verify ledger.json --key KEY"), " on an export, with a key that you kept elsewhere.")));
  };
  /** @type {() => Promise<void>} */
  const reload = await keepFresh(signal, () => true, load, { every: 2000 });
  fill(root, h("div", "page stack", pageHead("Ledger", "Every step leaves a signed receipt, chained to the one before.", waiting,
    isAdmin(session) && !session.agents && h("a", { class: "button", href: "/console/api/ledger/export", download: true }, icon("download"), "Export")), problems, body));
}
