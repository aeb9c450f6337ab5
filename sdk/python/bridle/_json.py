"""JSON in which no number changes, since a function must get exactly the amount that was approved."""

import json
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter

_ANY: TypeAdapter[Any] = TypeAdapter(Any)


def dumps(value: object) -> str:
    return _write(plain(value))


def plain(value: object) -> object:
    """Turns models and dataclasses into dicts."""
    return _ANY.dump_python(value, by_alias=True)


def keys_of(value: dict[Any, Any]) -> list[str]:
    return list(_ANY.dump_python(dict.fromkeys(value), mode="json"))


def _write(value: object) -> str:
    if isinstance(value, dict):
        pairs = zip(keys_of(value), value.values(), strict=True)
        return "{" + ",".join(f"{json.dumps(key)}:{_write(item)}" for key, item in pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_write, value)) + "]"
    if isinstance(value, float | Decimal):
        if not Decimal(value).is_finite():
            raise ValueError(f"{value} is not a number that JSON has")
        return str(value)
    return json.dumps(_ANY.dump_python(value, mode="json"))


def loads(text: str) -> Any:
    return json.loads(text, parse_float=_number)


def _number(text: str) -> float | Decimal:
    nearest = float(text)
    return nearest if Decimal(repr(nearest)) == Decimal(text) else Decimal(text)
