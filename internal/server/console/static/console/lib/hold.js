// A press that comes just after the page has changed was aimed at what was there before: a repeated tap, or a key held down.

const MILLISECONDS = 600;
let timer = 0;

/** For a moment, the buttons inside anything of the class "decides" take no press. */
export function holdPresses() {
  document.documentElement.classList.add("holding");
  window.clearTimeout(timer);
  timer = window.setTimeout(() => document.documentElement.classList.remove("holding"), MILLISECONDS);
}

addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest(".holding .decides button"))) return;
  event.preventDefault();
  event.stopPropagation();
  holdPresses(); // Somebody who keeps tapping is still at the press before, and must not reach the next request.
}, { capture: true });

addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && holdPresses(), { capture: true });
