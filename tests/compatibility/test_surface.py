import inspect

import pytest

import memwell
from tests.compatibility import surface

CREWAI = "memwell.integrations.crewai"


def each(parts):
    return [pytest.param(part, marks=[pytest.mark.crewai] * (part == CREWAI)) for part in parts]


def unless_its_extra_is_missing(read, part):
    try:
        return read(part)
    except ImportError as error:
        if "extra" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.mark.parametrize("part", each(surface.PARTS))
def test_the_public_surface_is_what_was_promised(part):
    now = unless_its_extra_is_missing(surface.text, part)
    promised = (surface.PINNED / f"{part}.txt").read_text(encoding="utf-8")
    assert now == promised, "If the change is meant, run: python -m tests.compatibility.surface"


def test_no_promised_module_is_gone():
    assert {path.stem for path in surface.PINNED.iterdir()} == set(surface.PARTS)


@pytest.mark.parametrize("module", each(surface.MODULES))
def test_every_public_class_and_function_has_a_docstring(module):
    things = unless_its_extra_is_missing(surface.exported, module).items()
    defined = {name: thing for name, thing in things if inspect.isclass(thing) or inspect.isfunction(thing)}
    bare = [name for name, thing in defined.items() if surface.is_ours(thing) and not surface.docstring(thing)]
    assert bare == []


@pytest.mark.parametrize(
    "kind", [memwell.Scope, memwell.Memory, *surface.namespaces(memwell.Memory)], ids=lambda kind: kind.__name__
)
def test_every_verb_is_documented_and_has_a_blocking_twin(kind):
    verbs = {name for name in surface.members(kind) if name[0] != "_"} - {"sync", "aclose"}
    twin = surface.exported("memwell")[f"Sync{kind.__name__}"]
    assert sorted(verbs - set(dir(twin))) == []
    assert [name for name in verbs if not inspect.getdoc(getattr(kind, name))] == []
