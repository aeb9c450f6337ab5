import { hasStatus, messageOf, path, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { alerts, failure, field } from "../lib/parts.js";

const REFUSED = "That key is unknown or has been revoked.";

/**
 * Trades a key for the session's cookie. The page keeps no key.
 * @param {string} key
 * @returns {Promise<string>} why not, or ""
 */
export async function signIn(key) {
  if (!/^[!-~]+$/.test(key.trim())) return REFUSED;
  try {
    await request("/v1/session", { method: "POST", headers: { Authorization: `Bearer ${key.trim()}` } });
    return "";
  } catch (error) {
    if (hasStatus(error, 403)) return "That key is not for the console. Use one with the role approver or admin.";
    return hasStatus(error, 401) ? REFUSED : messageOf(error);
  }
}

/** @type {(notice: string, signedIn: () => void) => Promise<void>} */
export async function signInView(notice, signedIn) {
  /** @type {Features} */
  const features = await request("features.json");
  const key = h("input", { type: "password", name: "key", required: true, autocomplete: "current-password", placeholder: "bk_…" });
  const problems = alerts();
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const refusal = await signIn(key.value);
    if (refusal) fill(problems, failure(refusal));
    else signedIn();
  };
  document.title = "Sign in · bridle";
  fill(document.body, h("main", "sign-in", h("form", { class: "card stack", onsubmit },
    h("img", { src: "icon.svg", alt: "bridle", width: 40, height: 40 }),
    h("div", {}, h("h1", {}, "Sign in to bridle"), h("p", "soft", "Review what your agents ask to do.")),
    features.oidc && h("a", { class: "button primary", href: path`/auth/login?next=${`/console/${location.hash}`}` }, "Sign in with your organisation"),
    h("input", { autocomplete: "username", value: "bridle", hidden: true }), // A password manager files the key under it.
    field("Key", key), problems, h("button", features.oidc ? "" : "primary", "Sign in with a key"),
    h("p", "hint", "No key? Whoever runs the server can make one with ", h("code", {}, "bridle keys create"), "."))));
  fill(problems, notice && failure(notice));
  if (!features.oidc) key.focus();
}
