"""Between a Python function's parameters and a call's arguments."""

import functools
import inspect
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from ._json import keys_of, plain


class Function:
    def __init__(
        self, body: Callable[..., object], name: str | None, given: Collection[str], context: str | None, wait: float
    ) -> None:
        self.body, self.name, self.context, self.wait = body, name or body.__name__, context, wait
        if inspect.isgeneratorfunction(body) or inspect.isasyncgenfunction(body):
            raise TypeError(f"{self.name} yields, so it would act after its report; have it return its result")
        self.signature = inspect.signature(body)
        self.hints = get_type_hints(body, include_extras=True)
        parameters = self.signature.parameters
        given = [given] if isinstance(given, str) else given
        for named in [*given, context] if context else given:
            if named not in parameters:
                raise TypeError(f"{self.name} has no parameter {named!r}; it has {', '.join(parameters) or 'none'}")
        for parameter in parameters.values():
            if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
                raise TypeError(f"bridle passes arguments by name, which {parameter} of {self.name} cannot take")
        if (first := next(iter(parameters), None)) in ("self", "cls") and first != context:
            raise TypeError(f"{self.name} would send {first} to bridle; gate the bound method: tool(thing.{self.name})")
        offered = [
            parameter.replace(annotation=self.hints.get(named, parameter.empty))
            for named, parameter in parameters.items()
            if named not in given
        ]
        self.offered = inspect.Signature(offered, return_annotation=str)

    def disguise(self, wrapper: Callable[..., object]) -> None:
        """Has a framework see the wrapper as the function, less the parameters that the gate gives."""
        functools.update_wrapper(wrapper, self.body)
        del wrapper.__dict__["__wrapped__"]  # Nothing that unwraps a tool may reach the ungated function.
        wrapper.__dict__["__signature__"] = self.offered
        wrapper.__name__ = self.name
        hints = {named: hint for named, hint in self.hints.items() if named in self.offered.parameters}
        wrapper.__annotations__ = {**hints, "return": str}

    def propose(self, args: tuple[object, ...], kwargs: Mapping[str, object]) -> tuple[dict[str, object], object]:
        """Returns the arguments for the gate to judge, defaults included, and the framework's context."""
        bound = self.offered.bind(*args, **kwargs)
        bound.apply_defaults()
        proposed: dict[str, object] = {}
        for name, value in bound.arguments.items():
            parameter = self.offered.parameters[name]
            if parameter.kind is parameter.VAR_KEYWORD:
                proposed.update(value)
            elif name != self.context and not (value is None and parameter.default is None):
                if hasattr(value, "tool_call_id"):  # It holds the app's own objects, which must not reach the ledger.
                    raise TypeError(f"{name} is the framework's context; gate {self.name} with context={name!r}")
                proposed[name] = value
        return proposed, bound.arguments.get(self.context or "")

    def bind(self, final: Mapping[str, Any], context: object) -> Callable[[], object]:
        """Returns the function, ready to run with the gate's final arguments as the types that it declares."""
        arguments = {name: self._convert(name, value) for name, value in final.items()}
        if self.context:
            arguments[self.context] = context
        self.signature.bind(**arguments)
        for name, parameter in self.offered.parameters.items():
            if name not in arguments and parameter.default is not None and parameter.default is not parameter.empty:
                raise ValueError(f"they leave out {name}, whose default the gate has not judged")
        return functools.partial(self.body, **arguments)

    def _convert(self, name: str, value: object) -> object:
        converted = TypeAdapter(self.hints.get(name, Any)).validate_python(value, strict=False)  # JSON has no dates.
        _check_kept(name, value, plain(converted))
        return converted


def _check_kept(place: str, final: object, converted: object) -> None:
    """Refuses a type that rounds, drops or rewrites what the gate judged, as a validator does that is run twice."""
    match final, converted:
        case dict(), dict():
            fields = dict(zip(keys_of(converted), converted.values(), strict=True))
            for name, value in final.items():
                if name not in fields:
                    raise ValueError(f"its type would drop {place}.{name}")
                _check_kept(f"{place}.{name}", value, fields[name])
        case list(), list() | tuple():
            if len(final) != len(converted):
                raise ValueError(f"its type would change the length of {place}")
            for value, item in zip(final, converted, strict=True):
                _check_kept(place, value, item)
        case int() | float() | Decimal(), int() | float() | Decimal() if _exact(final) != _exact(converted):
            raise ValueError(f"its type would change {place}; declare it as a Decimal, with no validator that converts")
        case _ if hasattr(converted, "get_secret_value"):
            raise ValueError(f"{place} is a secret, which bridle is not sent; have the function fetch it")
        case str(), str() if final != converted:
            raise ValueError(f"its type would change {place}")


def _exact(number: float | Decimal) -> Decimal:
    return Decimal(repr(float(number))) if isinstance(number, float) else Decimal(number)
