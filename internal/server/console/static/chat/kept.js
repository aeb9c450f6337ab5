// What lasts as long as the tab. Where storage is blocked, as it can be in a frame, it lasts until a reload.

/** @typedef {"token" | "anewAfter" | "outcomes"} Name */

/** @type {Map<Name, string>} */
const inMemory = new Map();

/** @type {(name: Name, value: string) => void} */
export function keep(name, value) {
  inMemory.set(name, value);
  try {
    sessionStorage.setItem(`bridle.${name}`, value);
  } catch {
    // It is in memory.
  }
}

/** @param {Name} name */
export function kept(name) {
  try {
    return inMemory.get(name) ?? sessionStorage.getItem(`bridle.${name}`) ?? "";
  } catch {
    return "";
  }
}
