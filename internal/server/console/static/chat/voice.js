// The microphone button: press to record, press again to send.

import { fill, h } from "../console/lib/dom.js";
import { icon } from "../console/lib/icons.js";
import { say } from "./phrases.js";

const LONGEST = 60_000;

/** @type {(heard: (audio: Blob, shown: string[]) => Promise<void>, shown: () => string[], report: (error: unknown) => void) => HTMLElement | null} */
export function microphone(heard, shown, report) {
  if (!navigator.mediaDevices || !window.MediaRecorder) return null; // as on a page without HTTPS
  /** @type {MediaRecorder | undefined} */
  let recorder;
  const button = h("button", { type: "button", class: "round microphone" });
  /** @type {(name: "microphone" | "square" | "spinner", label: string) => void} */
  const show = (name, label) => {
    fill(button, icon(name));
    button.ariaLabel = button.title = label;
    button.ariaDisabled = name === "spinner" ? "true" : null;
    button.classList.toggle("recording", name === "square");
  };
  const rest = () => show("microphone", say("speak"));

  const record = async () => {
    const shownAtFirst = shown(); // A question that comes during the recording is not what it answers.
    show("spinner", say("opening"));
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {
      throw new Error(say("noMicrophone"));
    });
    /** @type {Blob[]} */
    const chunks = [];
    try {
      const own = (recorder = new MediaRecorder(stream));
      own.ondataavailable = ({ data }) => chunks.push(data);
      own.start();
      show("square", say("stop"));
      const limit = window.setTimeout(() => own.stop(), LONGEST);
      await new Promise((resolve) => (own.onstop = resolve));
      window.clearTimeout(limit);
    } finally {
      stream.getTracks().forEach((track) => track.stop());
    }
    show("spinner", say("sending"));
    await heard(new Blob(chunks, { type: chunks[0]?.type }), shownAtFirst);
  };
  button.addEventListener("click", () => {
    if (recorder?.state === "recording") recorder.stop();
    else if (!button.ariaDisabled) record().catch(report).finally(rest);
  });
  rest();
  return button;
}

/** @type {(base64: string, type?: string) => Promise<void>} */
export async function play(base64, type) {
  const url = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type }));
  const audio = new Audio(url);
  audio.onended = audio.onerror = () => URL.revokeObjectURL(url);
  await audio.play();
}
