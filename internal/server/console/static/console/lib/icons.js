import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const SHAPES = {
  check: "m5 12.5 4.5 4.5L19 7.5",
  cross: "m6 6 12 12M18 6 6 18",
  stop: `${RING}M5.7 5.7l12.6 12.6`,
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c.8-3.3 3.7-5 7.5-5s6.7 1.7 7.5 5",
  spinner: "M21 12a9 9 0 1 1-9-9",
  clock: `${RING}M12 7.5V12l3 2`,
  doubt: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2.9-1.2 1.8M12 16.8v.2`,
  warning: "M12 4 2.8 19.5h18.4zM12 10v4M12 16.8v.2",
  info: `${RING}M12 11v5.5M12 7.7v.2`,
  halt: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM8 12h8",
  pause: "M9 5v14M15 5v14",
  inbox: "M3 13.5 5.5 5h13l2.5 8.5V19H3zM3 13.5h5l1.5 2.5h5l1.5-2.5h5",
  runs: "M3 12h4l3-7 4 14 3-7h4",
  chart: "M5 20v-8M12 20V4M19 20V9",
  policy: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  ledger: "m10 14 4-4M11 6.5l1.3-1.3a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5l-1.3 1.3a4.5 4.5 0 0 1-6.5-6.5L6.5 11",
  shield: "M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6z",
  back: "m14 6-6 6 6 6",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19z",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  send: "M12 19V5m-6 6 6-6 6 6",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3M5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  square: "M7 7h10v10H7z",
};

/** @typedef {keyof typeof SHAPES} IconName */

/** @param {IconName} name */
export const icon = (name) => svg("svg", { class: `icon ${name}-icon`, viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: SHAPES[name] }));
