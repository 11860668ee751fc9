"""LangGraph's search filters, with the meaning that they have in its SQL stores.

It differs from that of `where`: a dot reaches into a value, a missing field is null, and null is never unequal.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from memwell import InvalidInput

_Test = tuple[tuple[str, ...], str, Any]

_ORDERINGS: Mapping[str, Callable[[Any, Any], bool]] = {
    "$gt": operator.gt,
    "$gte": operator.ge,
    "$lt": operator.lt,
    "$lte": operator.le,
}
_OPERATORS = ("$eq", "$ne", *_ORDERINGS)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def predicate(filter: Mapping[str, Any]) -> Callable[[Any], bool]:
    tests = list(_tests((), filter))
    return lambda value: all(_holds(_at(value, path), name, wanted) for path, name, wanted in tests)


def _tests(path: tuple[str, ...], wanted: Any) -> Iterator[_Test]:
    if not isinstance(wanted, Mapping):
        yield path, "$eq", wanted
        return
    for name, inner in wanted.items():
        if name in _OPERATORS and path:
            yield path, name, inner
        elif name.startswith("$"):
            raise InvalidInput("The filter has an unknown operator.", f"Under a field, use: {', '.join(_OPERATORS)}.")
        else:
            yield from _tests((*path, *name.split(".")), inner)


def _at(value: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _holds(found: Any, name: str, wanted: Any) -> bool:
    if name == "$eq":
        return bool(found == wanted)
    if name == "$ne":
        return found is not None and found != wanted
    if isinstance(wanted, int | float):
        number = float(found) if isinstance(found, str) and _NUMBER.fullmatch(found) else found
        return isinstance(number, int | float) and _ORDERINGS[name](number, wanted)
    return isinstance(found, str) and isinstance(wanted, str) and _ORDERINGS[name](found, wanted)
