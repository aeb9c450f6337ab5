#!/usr/bin/env node
// Verify a bridle ledger export, offline, with nothing but Node 20.
//
// Exits with 0 if the chain is whole, 1 if it is broken, and 2 if it could not be checked.
// README.md in this folder describes the format. Read this file from verify() upward.

import { isUtf8 } from "node:buffer";
import { createHash, createPublicKey, verify as isSigned } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { parseArgs } from "node:util";

/** @typedef {{size: number, hash: string}} Head */
/** @typedef {{seq: number, ts: string, type: string, run: string, body_hash: string, prev_hash: string, hash: string}} Row */
/** @typedef {() => string} Tokens Gives the next token, one character to a byte, or "" at the end. */

const USAGE = "usage: node verify.mjs FILE [--key KEY] [--since FILE [--since-key KEY]]";
const NOT_AN_EXPORT = "the file is cut short or is not a well-formed export";
const MALFORMED_BODY = "the body is malformed";
const GENESIS = { size: 0, hash: "0".repeat(64) };

/** A verdict. Its cause never quotes the file, so it is safe to print. */
class Broken extends Error {
  /** @param {string} cause */
  constructor(cause, seq = -1) {
    super(seq < 0 ? `BROKEN: ${cause}` : `BROKEN AT seq=${seq}: ${cause}`);
  }
}

/** @param {(string | Buffer)[]} parts */
function sha256(...parts) {
  return parts.reduce((digest, part) => digest.update(part), createHash("sha256")).digest("hex");
}

// Checkpoints: signed notes with one signature, whose base64 has no spare bits set.

const KEY = /^bridle\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;
const CHECKPOINT =
  /^(bridle\/([ -~]+)\n(0|[1-9][0-9]{0,14})\n([0-9a-f]{64})\n)\n\u2014 bridle ([A-Za-z0-9+/]{90}[AEIMQUYcgkosw048]=)\n$/;
const P = 2n ** 255n - 19n;
const ORDER_EIGHT_Y = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;

/** The key's id and its point. Anyone can sign for a point of small order. @param {string} key */
function parseKey(key) {
  const match = KEY.exec(key);
  if (match) {
    const tagged = Buffer.from(match[2], "base64");
    const point = tagged.subarray(1);
    const y = BigInt(`0x${Buffer.from(point).reverse().toString("hex")}`) % 2n ** 255n;
    const weak = [y, P - y].some((value) => value <= 1n || value === ORDER_EIGHT_Y);
    if (tagged[0] === 1 && sha256("bridle\n", tagged).startsWith(match[1]) && !weak) {
      const jwk = { kty: "OKP", crv: "Ed25519", x: point.toString("base64url") };
      return { id: match[1], publicKey: createPublicKey({ key: jwk, format: "jwk" }) };
    }
  }
  throw new Broken("the key is not a bridle public key");
}

/** @param {string} subject @param {string} checkpoint @param {string} key @param {string} salt @returns {Head} */
function openCheckpoint(subject, checkpoint, key, salt) {
  const { id, publicKey } = parseKey(key);
  const match = CHECKPOINT.exec(checkpoint);
  if (!match) throw new Broken(`${subject} is missing or malformed`);
  if (match[2] !== salt) throw new Broken(`${subject} belongs to another chain`);
  const signature = Buffer.from(match[5], "base64");
  if (signature.toString("hex", 0, 4) !== id || !isSigned(null, Buffer.from(match[1]), publicKey, signature.subarray(4))) {
    const remedy = subject.includes("kept") ? "; if that was rotated, name the earlier one with --since-key" : "";
    throw new Broken(`${subject} is not signed by the ledger's key${remedy}`);
  }
  return { size: Number(match[3]), hash: match[4] };
}

/** @param {string} text */
const trim = (text) => text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "");

/** Undoes what editors and Windows consoles do to line ends and to the dash, which is not signed. @param {string} text */
const tidyKept = (text) => `${trim(text.replace(/\r\n?/g, "\n"))}\n`.replace(/\n\n[^\x00-\x7f]+ /g, "\n\n\u2014 ");

// JSON, as tokens. JSON.parse would hold the whole file, and forgive repeated keys.

/** @param {string} path @returns {Generator<Buffer>} */
function* readUtf8(path) {
  const file = openSync(path, "r");
  const read = () => {
    const chunk = Buffer.allocUnsafe(1 << 16);
    return chunk.subarray(0, readSync(file, chunk));
  };
  try {
    let chunk = read();
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[chunk.toString("hex", 0, 2)];
    const decoder = encoding && new TextDecoder(encoding, { fatal: true });
    if (chunk.toString("hex", 0, 3) === "efbbbf") chunk = chunk.subarray(3);
    for (; chunk.length > 0; chunk = read()) yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    if (decoder) decoder.decode(); // throws if the file ends inside a character
  } finally {
    closeSync(file);
  }
}

/** A token is a punctuation mark, a string with its quotes, or a run of anything else. @param {string} text @param {number} start */
function tokenEnd(text, start) {
  let end = start + 1;
  if (text[start] === '"') {
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    return end + 1;
  }
  if ("[]{}:,".includes(text[start])) return end;
  while (end < text.length && !'[]{}:," \t\r\n'.includes(text[end])) end++;
  return end;
}

/** @param {Iterator<Buffer>} chunks @returns {Tokens} */
function tokenize(chunks) {
  let [text, start, ended] = ["", 0, false];
  return () => {
    for (;;) {
      while (start < text.length && " \t\r\n".includes(text[start])) start++;
      const end = start < text.length ? tokenEnd(text, start) : start;
      if (end < text.length || ended) {
        const token = text.slice(start, end);
        start = end;
        return token;
      }
      [text, start] = [text.slice(start), 0];
      // Doubling what is held lets a long token be scanned in linear time.
      for (const wanted = 2 * text.length; text.length <= wanted && !ended; ) {
        const chunk = chunks.next();
        if (chunk.done) ended = true;
        else text += chunk.value.toString("latin1");
      }
    }
  };
}

/** @param {string} token */
const integer = (token) => (/^(0|[1-9][0-9]{0,14})$/.test(token) ? Number(token) : -1);

/** Null unless the token is a string of Unicode text. @param {string} token @returns {string | null} */
function string(token) {
  const bytes = Buffer.from(token, "latin1");
  try {
    const text = token.startsWith('"') && isUtf8(bytes) ? JSON.parse(bytes.toString()) : null;
    return text?.isWellFormed() ? text : null;
  } catch {
    return null;
  }
}

/** @param {Tokens} next */
function skipList(next) {
  for (let token = next(); token; token = next()) if (token === "]") return true;
  return false;
}

/** Each item of an open list, as `size` tokens; none where a comma is missing. @param {Tokens} next @param {number} size */
function* items(next, size) {
  for (let token = next(), first = true; token !== "]"; token = next(), first = false) {
    const item = first ? [token] : [];
    if (first || token === ",") while (item.length < size) item.push(next());
    yield item;
  }
}

/** Each object's values, in the order of `names`; empty unless it has just those fields. @param {Tokens} next @param {string} names */
function* objects(next, names) {
  const keys = names.split(" ").map((name) => `"${name}"`);
  for (const item of items(next, 4 * keys.length + 1)) {
    const values = keys.map(() => "");
    const whole = keys.every((_, i) => {
      const field = keys.indexOf(item[4 * i + 1]);
      if (item[4 * i] !== (i ? "," : "{") || values[field] !== "" || item[4 * i + 2] !== ":") return false;
      return (values[field] = item[4 * i + 3]);
    });
    yield whole && item.at(-1) === "}" ? values : values.fill("");
  }
}

// The export. It is read three times over, so that no more than one row and one body are held.

const PLAIN = /^"[ !#-[\]-~]*"$/;
const HASH = /^"[0-9a-f]{64}"$/;
const NONCE = /^"[0-9a-f]{32}"$/; // at any other length, bytes could move to or from the body

/** The salt, key and checkpoint. Checks the outer object to the end of the file. @param {string} path */
function readHeader(path) {
  const next = tokenize(readUtf8(path));
  /** @type {Map<string, string | null>} */
  const fields = new Map();
  let token = next();
  for (; token === (fields.size ? "," : "{"); token = next()) {
    const [name, colon, value] = [next(), next(), next()];
    if (fields.has(name) || colon !== ":") throw new Broken(NOT_AN_EXPORT);
    fields.set(name, string(value));
    if (name === '"format"' && integer(value) >= 0) {
      if (value !== "1") throw new Broken("the export's format is not 1; use a verifier that knows it");
    } else if (/^"(rows|bodies)"$/.test(name)) {
      if (value !== "[" || !skipList(next)) throw new Broken(NOT_AN_EXPORT);
    } else if (!/^"(salt|key|checkpoint)"$/.test(name) || fields.get(name) === null) {
      throw new Broken(NOT_AN_EXPORT);
    }
  }
  if (token !== "}" || next()) throw new Broken(NOT_AN_EXPORT);
  for (const name of ["format", "salt", "key", "checkpoint", "rows", "bodies"]) {
    if (!fields.has(`"${name}"`)) throw new Broken(`the export has no ${name}`);
  }
  return ['"salt"', '"key"', '"checkpoint"'].map((name) => fields.get(name) ?? "");
}

/** @param {string} path @param {string} wanted */
function openList(path, wanted) {
  const next = tokenize(readUtf8(path));
  while (next() /* "{" or "," */) {
    const [name, , value] = [next(), next(), next()];
    if (name === wanted) return next;
    if (value === "[") skipList(next);
  }
  throw new Broken(NOT_AN_EXPORT);
}

/** Each row with its nonce and body. The body is null if it is absent. @param {string} path */
function* readEntries(path) {
  const rows = objects(openList(path, '"rows"'), "seq ts type run body_hash prev_hash hash");
  const bodies = objects(openList(path, '"bodies"'), "seq nonce body");
  let seq = 0;
  let ahead = { seq: -1, nonce: "", body: "" };

  const advance = () => {
    if (ahead.seq >= seq) return;
    const fields = bodies.next().value;
    ahead = fields ? { seq: integer(fields[0]), nonce: fields[1], body: fields[2] } : { ...ahead, seq: Infinity };
    if (ahead.seq < 0) throw new Broken(MALFORMED_BODY, seq);
    if (ahead.seq < seq) throw new Broken("the body is repeated or out of order", ahead.seq);
  };

  for (const [number, ...texts] of rows) {
    if (integer(number) < 0 || !texts.every((text, i) => (i < 3 ? PLAIN : HASH).test(text))) {
      throw new Broken("the row is malformed", seq);
    }
    const [ts, type, run, body_hash, prev_hash, hash] = texts.map((text) => text.slice(1, -1));
    const row = { seq: Number(number), ts, type, run, body_hash, prev_hash, hash };
    advance();
    const body = ahead.seq === seq ? string(ahead.body) : null;
    if (ahead.seq === seq && (body === null || !NONCE.test(ahead.nonce))) throw new Broken(MALFORMED_BODY, seq);
    yield { row, nonce: Buffer.from(ahead.nonce.slice(1, -1), "hex"), body };
    seq++;
  }
  advance();
  if (ahead.seq !== Infinity) throw new Broken("the body has no row", ahead.seq);
}

/** @param {string} body @param {number} seq */
function erasedRanges(body, seq) {
  const malformed = new Broken("the erasure record is malformed", seq);
  const next = tokenize([Buffer.from(body)].values());
  const ranges = [];
  let [found, depth, previous] = [0, 0, ""];
  for (let token = next(); token; previous = token, token = next()) {
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (depth !== 1 || previous !== '"erased"' || token !== ":") continue;
    found++;
    const value = next();
    if (value !== "[" && value !== "null") throw malformed;
    for (const [open, from, comma, to, close] of value === "[" ? items(next, 5) : []) {
      const [first, last] = [integer(from), integer(to)];
      if (open !== "[" || comma !== "," || close !== "]" || first < 0 || last < first) throw malformed;
      ranges.push({ first, last });
    }
  }
  if (found !== 1) throw malformed;
  return ranges;
}

// The chain.

/** @param {string} salt @param {Row} row */
function hashRow(salt, { body_hash, prev_hash, run, seq, ts, type }) {
  return sha256(salt, Buffer.from(prev_hash, "hex"), JSON.stringify({ body_hash, prev_hash, run, seq, ts, type }));
}

/**
 * The report on a whole chain. Throws Broken at the first fault.
 * @param {string} path @param {string | undefined} pinnedKey @param {string | undefined} since
 * @param {string | undefined} sinceKey
 */
function verify(path, pinnedKey, since, sinceKey) {
  const [salt, key, checkpoint] = readHeader(path);
  if (pinnedKey !== undefined && trim(pinnedKey) !== key) throw new Broken("the ledger's key is not the pinned key");
  const signed = openCheckpoint("the checkpoint", checkpoint, key, salt);
  const keptKey = sinceKey === undefined ? key : trim(sinceKey);
  const kept = since === undefined ? GENESIS : openCheckpoint("the kept checkpoint", tidyKept(since), keptKey, salt);

  let [head, absent, extendsKept] = [GENESIS, 0, kept.size === 0 && kept.hash === GENESIS.hash];
  let unexplained = Buffer.alloc(1024); // by seq: 1 if the body is absent, and no erasure has covered it yet
  for (const { row, nonce, body } of readEntries(path)) {
    const seq = head.size;
    if (row.seq !== seq) throw new Broken("the row is missing or out of order", seq);
    if (hashRow(salt, row) !== row.hash) throw new Broken("the row does not match its hash", seq);
    if (body !== null && sha256(nonce, body) !== row.body_hash) throw new Broken("the body does not match its hash", seq);
    if (row.prev_hash !== head.hash) throw new Broken("the row does not follow the one before it", seq);
    if (seq === unexplained.length) unexplained = Buffer.concat([unexplained], 2 * seq);
    if (body === null) {
      unexplained[seq] = 1;
      absent++;
    } else if (row.type === "erased") {
      for (const { first, last } of erasedRanges(body, seq)) unexplained.subarray(first, Math.min(last + 1, seq)).fill(0);
    }
    head = { size: seq + 1, hash: row.hash };
    extendsKept ||= head.size === kept.size && head.hash === kept.hash;
  }

  if (head.size !== signed.size) throw new Broken(`the checkpoint covers ${signed.size} rows, but the chain has ${head.size}`);
  if (head.hash !== signed.hash) throw new Broken("the last hash is not the one that the checkpoint signs");
  if (unexplained.includes(1)) {
    throw new Broken("the body is missing, and no later row records its erasure", unexplained.indexOf(1));
  }
  if (!extendsKept) throw new Broken("the chain does not extend the kept checkpoint: it was cut or rewritten, or is older");

  let report = `CHAIN OK ${head.size} rows\n`;
  if (absent) report += `Bodies erased: ${absent}, each recorded by a later row.\n`;
  if (pinnedKey !== undefined) return `${report}Signed by the pinned key ${key}`;
  return `${report}Signed by ${key}\nNo key was pinned, so anyone could have made this chain; pin one with --key.`;
}

function main() {
  const { values, positionals } = parseArgs({
    options: {
      key: { type: "string" }, since: { type: "string" }, "since-key": { type: "string" }, help: { type: "boolean", short: "h" },
    },
    allowPositionals: true,
  });
  if (values.help) return USAGE;
  if (positionals.length !== 1) throw new Error("name one file, the output of `bridle ledger export`");
  if (values["since-key"] !== undefined && values.since === undefined) {
    throw new Error("--since-key names the key that signed the checkpoint of --since; give both");
  }
  const [path] = positionals;
  if (!statSync(path).isFile()) throw new Error(`${path} is not a regular file; save the export to one`);
  const since = values.since === undefined ? undefined : Buffer.concat([...readUtf8(values.since)]);
  if (since && !isUtf8(since)) throw new Error("the kept checkpoint is not text; save it as UTF-8");
  try {
    return verify(path, values.key, since?.toString(), values["since-key"]);
  } catch (error) {
    const isBadText = error instanceof Error && "code" in error && error.code === "ERR_ENCODING_INVALID_ENCODED_DATA";
    throw isBadText ? new Broken(NOT_AN_EXPORT) : error;
  }
}

try {
  console.log(main());
} catch (error) {
  if (error instanceof Broken) console.log(error.message);
  else console.error(`${USAGE}\nerror: ${error instanceof Error ? error.message : error}`);
  process.exitCode = error instanceof Broken ? 1 : 2;
}
