// A function must get exactly what was approved, and a receipt what was returned. JSON.parse and JSON.stringify change values in silence.

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** @type {(number: string) => string} */
const significantDigits = (number) => number.replace(/[eE].*/, "").replace(/\D/g, "").replace(/^0+|0+$/g, "");

/** @type {(token: string) => boolean} */
const survives = (token) =>
  token.startsWith('"') || (Number.isFinite(Number(token)) && significantDigits(token) === significantDigits(String(Number(token))));

/** Whether parsing an answer keeps every number of its `args`. @type {(answer: string) => boolean} */
export function hasExactArgs(answer) {
  const marked = answer.replace(STRING_OR_NUMBER, (token) => (survives(token) ? token : '"rounded"'));
  return JSON.stringify(JSON.parse(marked).args) === JSON.stringify(JSON.parse(answer).args);
}

/** Refuses what would not come back as it went, such as a Date. @type {(value: unknown) => string} */
export function stringify(value) {
  return JSON.stringify(value, function (name, item) {
    if (typeof this[name] === "object" && typeof item !== "object") throw new TypeError(`${name} would come back as a ${typeof item}; give it as one`);
    return checked(item);
  });
}

/** Writes a Date or a BigInt as text. @type {(value: unknown) => string} */
export function stringifyReport(value) {
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : checked(item)));
}

/** Refuses NaN, which would be written as null, and a Map, a Response or a generator, which would be {}. @type {(item: unknown) => unknown} */
function checked(item) {
  if (typeof item === "number" && !Number.isFinite(item)) throw new TypeError(`${item} is not a number that JSON has`);
  const kind = Object.prototype.toString.call(item).slice("[object ".length, -1);
  if (item && typeof item === "object" && kind !== "Object" && kind !== "Array") throw new TypeError(`JSON has no ${kind}`);
  return item;
}
