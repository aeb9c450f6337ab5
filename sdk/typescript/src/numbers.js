// A function must get exactly the amount that was approved, and JSON.parse rounds in silence.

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

/** JSON.stringify, which would write NaN as null. @type {(value: unknown) => string} */
export function stringify(value) {
  return JSON.stringify(value, (_, item) => {
    if (typeof item === "number" && !Number.isFinite(item)) throw new TypeError(`${item} is not a number that JSON has`);
    return item;
  });
}
