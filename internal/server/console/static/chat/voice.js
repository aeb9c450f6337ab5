// The microphone button: press to record, press again to send.

import { fill, h } from "../console/lib/dom.js";
import { icon } from "../console/lib/icons.js";

const LONGEST = 60_000;

/** @type {(heard: (audio: Blob) => Promise<void>, report: (error: unknown) => void) => HTMLElement | null} */
export function microphone(heard, report) {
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
  const rest = () => show("microphone", "Speak");

  const record = async () => {
    show("spinner", "Opening the microphone");
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {
      throw new Error("The microphone could not be used. Allow it in your browser, or type instead.");
    });
    /** @type {Blob[]} */
    const chunks = [];
    try {
      const own = (recorder = new MediaRecorder(stream));
      own.ondataavailable = ({ data }) => chunks.push(data);
      own.start();
      show("square", "Stop and send");
      const limit = window.setTimeout(() => own.stop(), LONGEST);
      await new Promise((resolve) => (own.onstop = resolve));
      window.clearTimeout(limit);
    } finally {
      stream.getTracks().forEach((track) => track.stop());
    }
    show("spinner", "Sending what you said");
    await heard(new Blob(chunks, { type: chunks[0]?.type }));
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
