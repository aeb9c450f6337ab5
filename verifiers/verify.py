#!/usr/bin/env python3
"""Verify a bridle ledger export, offline, with nothing but Python's standard library.

Exits with 0 if the chain is whole, 1 if it is broken, and 2 if it could not be checked.
README.md in this folder describes the format. Read this file from verify() upward.
"""

from __future__ import annotations

import argparse
import base64
import codecs
import json
import re
import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256, sha512
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

NOT_AN_EXPORT = "the file is cut short or is not a well-formed export"
MALFORMED_BODY = "the body is malformed"


class Broken(Exception):
    """A verdict. Its cause never quotes the file, so it is safe to print."""

    def __init__(self, cause: str, seq: int = -1) -> None:
        super().__init__(f"BROKEN: {cause}" if seq < 0 else f"BROKEN AT seq={seq}: {cause}")


# Ed25519, after RFC 8032 section 5.1. Nothing here is secret, so plain affine arithmetic will do.

P = 2**255 - 19
D = -121665 * pow(121666, -1, P) % P
ORDER = 2**252 + 27742317777372353535851937790883648493
ORDER_EIGHT_Y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
BASE = (4 * pow(5, -1, P) % P).to_bytes(32, "little")
Point = tuple[int, int]


def add(a: Point, b: Point) -> Point:
    xx, yy = a[0] * b[0], a[1] * b[1]
    twist = D * xx * yy % P
    return (a[0] * b[1] + a[1] * b[0]) * pow(1 + twist, -1, P) % P, (yy + xx) * pow(1 - twist, -1, P) % P


def multiply(scalar: int, point: Point) -> Point:
    total = (0, 1)
    for bit in f"{scalar:b}":
        total = add(total, total)
        if bit == "1":
            total = add(total, point)
    return total


def decode_point(encoded: bytes) -> Point:
    odd, y = divmod(int.from_bytes(encoded, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    turned = root * pow(2, (P - 1) // 4, P)
    for x in (root, -root % P, turned % P, -turned % P):
        if y < P and x * x % P == square and x % 2 == odd:
            return x, y
    raise ValueError("not a point of the curve")


def is_signed(public: bytes, message: bytes, signature: bytes) -> bool:
    try:
        key, commitment = decode_point(public), decode_point(signature[:32])
    except ValueError:
        return False
    response = int.from_bytes(signature[32:], "little")
    challenge = int.from_bytes(sha512(signature[:32] + public + message).digest(), "little") % ORDER
    return response < ORDER and multiply(response, decode_point(BASE)) == add(commitment, multiply(challenge, key))


# Checkpoints: signed notes with one signature, whose base64 has no spare bits set.

KEY = re.compile(r"bridle\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})")
CHECKPOINT = re.compile(
    r"(bridle/([ -~]+)\n(0|[1-9][0-9]{0,14})\n([0-9a-f]{64})\n)"
    r"\n\u2014 bridle ([A-Za-z0-9+/]{90}[AEIMQUYcgkosw048]=)\n"
)


class Head(NamedTuple):
    size: int
    hash: bytes  # in hex


GENESIS = Head(0, b"0" * 64)


def parse_key(key: str) -> tuple[bytes, bytes]:
    """The key's four-byte id and its point. Anyone can sign for a point of small order."""
    if match := KEY.fullmatch(key):
        key_id, tagged = bytes.fromhex(match[1]), base64.b64decode(match[2])
        y = int.from_bytes(tagged[1:], "little") % 2**255
        weak = min(y, P - y) <= 1 or min(y, P - y) == ORDER_EIGHT_Y
        if tagged[0] == 1 and sha256(b"bridle\n" + tagged).digest()[:4] == key_id and not weak:
            return key_id, tagged[1:]
    raise Broken("the key is not a bridle public key")


def open_checkpoint(subject: str, checkpoint: str, key: str, salt: str) -> Head:
    key_id, public = parse_key(key)
    match = CHECKPOINT.fullmatch(checkpoint)
    if not match:
        raise Broken(f"{subject} is missing or malformed")
    if match[2] != salt:
        raise Broken(f"{subject} belongs to another chain")
    signature = base64.b64decode(match[5])
    if signature[:4] != key_id or not is_signed(public, match[1].encode(), signature[4:]):
        remedy = "; if that was rotated, name the earlier one with --since-key" if "kept" in subject else ""
        raise Broken(f"{subject} is not signed by the ledger's key{remedy}")
    return Head(int(match[3]), match[4].encode())


def tidy_kept(text: str) -> str:
    """Undo what editors and Windows consoles do to line ends and to the dash, which is not signed."""
    text = re.sub(r"\r\n?", "\n", text).strip(" \t\n") + "\n"
    return re.sub(r"\n\n[^\x00-\x7f]+ ", "\n\n\u2014 ", text)


# JSON, as tokens. json.load would hold the whole file, and forgive repeated keys.

TOKEN = re.compile(
    rb"[][{}:,]"
    rb'|"[^"\\]*"'  # a string without escapes
    rb'|".*?(?<!\\)(?:\\\\)*"'  # any string: it ends at a quote after an even number of backslashes
    rb'|".*'  # a string that has not ended
    rb'|[^][{}:," \t\r\n]+',
    re.DOTALL,
)
INTEGER = re.compile(rb"0|[1-9][0-9]{0,14}")
Tokens = Iterator[bytes]


def read_utf8(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        start = file.read(3)
        chunks = chain([start.removeprefix(codecs.BOM_UTF8)], iter(lambda: file.read(1 << 16), b""))
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            yield from map(str.encode, codecs.iterdecode(chunks, "utf-16"))
        else:
            yield from chunks


def tokenize(chunks: Iterable[bytes]) -> Tokens:
    def batches() -> Iterator[list[bytes]]:
        pending, held = bytearray(), 0
        for chunk in chunks:
            pending += chunk
            if len(pending) >= 2 * held:  # so that a long token is scanned in linear time
                batch = TOKEN.findall(pending)
                last = batch.pop() if batch else b""  # the next chunk may continue it
                pending = bytearray(last if pending.endswith(last) else last + b" ")
                held = len(pending)
                yield batch
        yield TOKEN.findall(pending)

    return chain.from_iterable(batches())


def take(tokens: Tokens, count: int) -> list[bytes]:
    taken = list(islice(tokens, count))
    return taken + [b""] * (count - len(taken))


def integer(token: bytes) -> int:
    return int(token) if INTEGER.fullmatch(token) else -1


def string(token: bytes) -> bytes | None:
    """None unless the token is a string of Unicode text: encode() refuses a lone surrogate."""
    try:
        return str.encode(json.loads(token.decode())) if token.startswith(b'"') else None
    except ValueError:
        return None


def items(tokens: Tokens, size: int) -> Iterator[list[bytes]]:
    """Each item of an open list, as `size` tokens. They are empty where a comma is missing."""
    first = True
    while (token := next(tokens, b"")) != b"]":
        if first:
            yield [token, *take(tokens, size - 1)]
        else:
            yield take(tokens, size) if token == b"," else [b""] * size
        first = False


def objects(tokens: Tokens, names: str) -> Iterator[list[bytes]]:
    """Each object's values, in the order of `names`. They are empty unless it has just those fields."""
    keys = [b'"%s"' % name.encode() for name in names.split()]
    marks = [b"{", *[b":", b","] * (len(keys) - 1), b":", b"}"]
    for item in items(tokens, 4 * len(keys) + 1):
        fields = dict(zip(item[1::4], item[3::4]))
        whole = item[::2] == marks and fields.keys() == set(keys)
        yield [fields[key] if whole else b"" for key in keys]


# The export. It is read three times over, so that no more than one row and one body are held.

ROW = re.compile(b"\n".join([rb'"([ !#-\[\]-~]*)"'] * 3 + [rb'"([0-9a-f]{64})"'] * 3))
NONCE = re.compile(rb'"([0-9a-f]{32})"')  # at any other length, bytes could move to or from the body


class Row(NamedTuple):
    seq: int
    ts: bytes
    type: bytes
    run: bytes
    body_hash: bytes
    prev_hash: bytes
    hash: bytes


def read_header(path: Path) -> tuple[str, str, str]:
    """The salt, key and checkpoint. Checks the outer object to the end of the file."""
    tokens = tokenize(read_utf8(path))
    fields: dict[bytes, bytes] = {}
    token = next(tokens, b"")
    while token == (b"," if fields else b"{"):
        name, colon, value = take(tokens, 3)
        if name in fields or colon != b":":
            raise Broken(NOT_AN_EXPORT)
        if name == b'"format"' and integer(value) >= 0:
            if value != b"1":
                raise Broken("the export's format is not 1; use a verifier that knows it")
        elif name in (b'"salt"', b'"key"', b'"checkpoint"') and (text := string(value)) is not None:
            value = text
        elif name not in (b'"rows"', b'"bodies"') or value != b"[" or b"]" not in tokens:  # skips the list
            raise Broken(NOT_AN_EXPORT)
        fields[name] = value
        token = next(tokens, b"")
    if token != b"}" or next(tokens, b""):
        raise Broken(NOT_AN_EXPORT)
    for wanted in ("format", "salt", "key", "checkpoint", "rows", "bodies"):
        if f'"{wanted}"'.encode() not in fields:
            raise Broken(f"the export has no {wanted}")
    return fields[b'"salt"'].decode(), fields[b'"key"'].decode(), fields[b'"checkpoint"'].decode()


def open_list(path: Path, wanted: bytes) -> Tokens:
    tokens = tokenize(read_utf8(path))
    for _ in tokens:  # "{" or ","
        name, _, value = take(tokens, 3)
        if name == wanted:
            return tokens
        if value == b"[" and b"]" not in tokens:
            break
    raise Broken(NOT_AN_EXPORT)


def read_entries(path: Path) -> Iterator[tuple[Row, bytes, bytes | None]]:
    """Each row with its nonce and body. The body is None if it is absent."""
    rows = objects(open_list(path, b'"rows"'), "seq ts type run body_hash prev_hash hash")
    bodies = objects(open_list(path, b'"bodies"'), "seq nonce body")

    def next_body(seq: int) -> tuple[int, bytes, bytes]:
        fields = next(bodies, None)
        if fields is None:
            return sys.maxsize, b"", b""
        found = integer(fields[0])
        if found < 0:
            raise Broken(MALFORMED_BODY, seq)
        if found < seq:
            raise Broken("the body is repeated or out of order", found)
        return found, fields[1], fields[2]

    seq, body_seq, nonce_token, body_token = 0, -1, b"", b""
    for fields in rows:
        texts = ROW.fullmatch(b"\n".join(fields[1:]))
        if not texts or integer(fields[0]) < 0:
            raise Broken("the row is malformed", seq)
        row = Row(int(fields[0]), *texts.groups())
        if body_seq < seq:
            body_seq, nonce_token, body_token = next_body(seq)
        if body_seq > seq:
            yield row, b"", None
        elif (nonce := NONCE.fullmatch(nonce_token)) and (body := string(body_token)) is not None:
            yield row, bytes.fromhex(nonce[1].decode()), body
        else:
            raise Broken(MALFORMED_BODY, seq)
        seq += 1
    if body_seq < seq:
        body_seq = next_body(seq)[0]
    if body_seq != sys.maxsize:
        raise Broken("the body has no row", body_seq)


def erased_ranges(body: bytes, seq: int) -> list[tuple[int, int]]:
    malformed = Broken("the erasure record is malformed", seq)
    tokens = tokenize([body])
    ranges, found, depth, previous = [], 0, 0, b""
    for token in tokens:
        depth += (token in (b"{", b"[")) - (token in (b"}", b"]"))
        if depth == 1 and previous == b'"erased"' and token == b":":
            found += 1
            value = next(tokens, b"")
            if value not in (b"[", b"null"):
                raise malformed
            for item in items(tokens, 5) if value == b"[" else []:
                first, last = integer(item[1]), integer(item[3])
                if item[::2] != [b"[", b",", b"]"] or not 0 <= first <= last:
                    raise malformed
                ranges.append((first, last))
        previous = token
    if found != 1:
        raise malformed
    return ranges


# The chain.


def hash_row(salt: str, row: Row) -> bytes:
    layout = b'{"body_hash":"%s","prev_hash":"%s","run":"%s","seq":%d,"ts":"%s","type":"%s"}'
    text = layout % (row.body_hash, row.prev_hash, row.run, row.seq, row.ts, row.type)
    return sha256(salt.encode() + bytes.fromhex(row.prev_hash.decode()) + text).hexdigest().encode()


def verify(path: Path, pinned_key: str | None, since: str | None, since_key: str | None) -> str:
    """The report on a whole chain. Raises Broken at the first fault."""
    salt, key, checkpoint = read_header(path)
    if pinned_key is not None and pinned_key.strip(" \t\r\n") != key:
        raise Broken("the ledger's key is not the pinned key")
    signed = open_checkpoint("the checkpoint", checkpoint, key, salt)
    kept_key = key if since_key is None else since_key.strip(" \t\r\n")
    kept = GENESIS if since is None else open_checkpoint("the kept checkpoint", tidy_kept(since), kept_key, salt)

    head, absent, extends_kept = GENESIS, 0, kept == GENESIS
    unexplained = bytearray()  # by seq: 1 if the body is absent, and no erasure has covered it yet
    for row, nonce, body in read_entries(path):
        seq = head.size
        if row.seq != seq:
            raise Broken("the row is missing or out of order", seq)
        if hash_row(salt, row) != row.hash:
            raise Broken("the row does not match its hash", seq)
        if body is not None and sha256(nonce + body).hexdigest().encode() != row.body_hash:
            raise Broken("the body does not match its hash", seq)
        if row.prev_hash != head.hash:
            raise Broken("the row does not follow the one before it", seq)
        if body is not None and row.type == b"erased":
            for first, last in erased_ranges(body, seq):
                unexplained[first : last + 1] = bytes(max(0, min(last + 1, seq) - first))
        unexplained.append(body is None)
        absent += body is None
        head = Head(seq + 1, row.hash)
        extends_kept = extends_kept or head == kept

    if head.size != signed.size:
        raise Broken(f"the checkpoint covers {signed.size} rows, but the chain has {head.size}")
    if head != signed:
        raise Broken("the last hash is not the one that the checkpoint signs")
    if 1 in unexplained:
        raise Broken("the body is missing, and no later row records its erasure", unexplained.index(1))
    if not extends_kept:
        raise Broken("the chain does not extend the kept checkpoint: it was cut or rewritten, or is older")

    report = f"CHAIN OK {head.size} rows\n"
    if absent:
        report += f"Bodies erased: {absent}, each recorded by a later row.\n"
    if pinned_key is not None:
        return f"{report}Signed by the pinned key {key}"
    return f"{report}Signed by {key}\nNo key was pinned, so anyone could have made this chain; pin one with --key."


def main() -> int:
    parser = argparse.ArgumentParser(description="Verify a bridle ledger export.", allow_abbrev=False)
    parser.add_argument("file", metavar="FILE", type=Path, help="the output of `bridle ledger export`")
    parser.add_argument("--key", help="the public key that must have signed it")
    parser.add_argument("--since", metavar="FILE", type=Path, help="a checkpoint that it must extend")
    parser.add_argument("--since-key", metavar="KEY", help="the key that signed that checkpoint, if it was rotated")
    args = parser.parse_args()
    if args.since_key is not None and args.since is None:
        parser.error("--since-key names the key that signed the checkpoint of --since; give both")
    try:
        since = b"".join(read_utf8(args.since)).decode() if args.since else None
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read the kept checkpoint: {error}")
    try:
        if not args.file.is_file():
            parser.error(f"{args.file} is missing or is not a regular file; save the export to one")
        print(verify(args.file, args.key, since, args.since_key))
        return 0
    except OSError as error:
        parser.error(f"cannot read the export: {error}")
    except UnicodeError:
        print(Broken(NOT_AN_EXPORT))
    except Broken as verdict:
        print(verdict)
    return 1


if __name__ == "__main__":
    sys.exit(main())
