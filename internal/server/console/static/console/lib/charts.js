// Charts are SVG. Each says in text all that it draws.

import { h, svg } from "./dom.js";
import { fold, table } from "./parts.js";
import { VERDICT_TONES } from "./status.js";
import { clock } from "./time.js";

const VERDICTS = /** @type {const} */ (["allow", "ask", "deny"]);

/** @param {Span} span */
const total = (span) => span.allow + span.ask + span.deny;

/** @param {Span[]} spans */
export function verdictColumns(spans) {
  const [most, width] = [Math.max(0, ...spans.map(total)), 100 / spans.length];
  const columns = spans.map((span, i) => {
    let top = 100;
    return svg("g", {}, svg("title", {}, `From ${clock(span.from)}: ${VERDICTS.map((name) => `${span[name]} ${name}`).join(", ")}`),
      svg("rect", { class: "track", x: `${(i + 0.12) * width}%`, width: `${width * 0.76}%`, height: "100%", rx: 3 }),
      VERDICTS.map((name) => {
        const height = (100 * span[name]) / (most || 1);
        top -= height;
        return height > 0 && svg("rect", { class: VERDICT_TONES[name], x: `${(i + 0.12) * width}%`, width: `${width * 0.76}%`, y: `${top}%`, height: `${height}%`, rx: 3 });
      }));
  });
  return [
    h("p", "axis", h("span", {}, most > 0 ? `Tallest bar: ${most.toLocaleString()}` : "None in this period"), h("span", "legend", VERDICTS.map((name) => h("span", VERDICT_TONES[name], name)))),
    svg("svg", { class: "columns", role: "img", "aria-label": "Verdicts over time. The table below has the figures." }, columns),
    h("p", "axis", h("span", {}, clock(spans[0].from)), h("span", {}, "now")),
    fold("As a table", table(["From", "Allowed", "Asked", "Denied"], spans.filter(total).map((span) => [clock(span.from), span.allow, span.ask, span.deny]))),
  ];
}

/** @type {(share: number, tone: Tone) => SVGElement} */
const meter = (share, tone) =>
  svg("svg", { class: "meter", "aria-hidden": "true" }, svg("rect", { class: "track", width: "100%", height: "100%", rx: 4 }),
    svg("rect", { class: tone, width: `${100 * share}%`, height: "100%", rx: 4 }));

/** @param {{label: Child, figure: Child, share: number, tone: Tone}[]} items */
export const bars = (items) =>
  h("ul", "bars", items.map(({ label, figure, share, tone }) => h("li", {}, h("span", {}, label), h("span", "figure", figure), meter(share, tone))));
