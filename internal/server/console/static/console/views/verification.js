import { h } from "../lib/dom.js";
import { action, callout } from "../lib/parts.js";
import { send } from "../lib/staff.js";
import { counted } from "../lib/text.js";
import { time } from "../lib/time.js";

/**
 * Says how far some rows are verified: through which entry, broken where, or not yet.
 * @type {(rows: LedgerRows, problems: HTMLElement, reload: () => Promise<void>) => HTMLElement}
 */
export function verification({ items, checked }, problems, reload) {
  const verify = action("Verify now", "small", problems, () => send("/console/api/ledger/verify").then(reload));
  /** @param {Child[]} text */
  const beside = (...text) => h("div", "line spread verification", h("p", { role: "status" }, text), verify);
  const broken = items.find((row) => row.fault)?.fault ?? checked?.broken;
  if (broken) return callout("bad", "warning", beside(h("strong", {}, "The ledger has been changed. "), broken));
  if (!checked) return callout("plain", "ledger", beside("These rows match their hashes. The whole chain is not yet checked."));
  const later = items.some((row) => row.seq >= checked.rows);
  const through = checked.rows > 0 ? `Verified through entry ${checked.rows - 1}` : "Verified as empty";
  return callout(later ? "plain" : "good", later ? "ledger" : "shield", beside(h("strong", {}, through), " at ", time(checked.at), ". ",
    checked.erased > 0 && `${counted(checked.erased, "row")} had the body erased, on the record. `, later && "Later rows are not yet checked."));
}
