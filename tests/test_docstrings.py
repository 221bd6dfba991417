"""`help()` is how a notebook user reads the package, so its examples must run."""

import doctest
import inspect
import pkgutil
from fractions import Fraction
from importlib import import_module

import pytest

import calc
from tests.released import surface

MODULES = ["calc", *(found.name for found in pkgutil.walk_packages(calc.__path__, "calc."))]


@pytest.mark.parametrize("name", MODULES)
def test_examples(name, tmp_path, monkeypatch):
    """An example may take `calc` and `Fraction` as imported, and nothing else."""
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    known = {"calc": calc, "Fraction": Fraction}
    assert doctest.testmod(import_module(name), globs=known, optionflags=flags).failed == 0


def has_docstring(value):
    text = inspect.getdoc(value) or ""  # A dataclass makes up one from its signature.
    return bool(text) and not text.startswith(f"{getattr(value, '__name__', '')}(")


def test_every_public_name_has_a_docstring_and_half_an_example():
    public = {name: getattr(calc, name) for name in calc.__all__}
    assert [name for name, value in public.items() if not has_docstring(value)] == []
    assert 2 * sum(">>>" in value.__doc__ for value in public.values()) >= len(public)


def test_every_member_is_described():
    """A method or property has a docstring, and a field is named in its class's."""
    space = calc.Game.no_101().space
    values = [
        *surface.results().values(),
        *(space, space["A1"], space.ask("A1 is safe"), space.two_way("A1 safe", "B1 safe")),
        *(space.distribution("row 1"), calc.mine("A1"), calc.bayes({1: 1}, {1: 1})),
        *(calc.explore(), calc.rule_lab(), calc.ladder_calculator(), calc.exercises(1)),
    ]
    missing = []
    for value in values:
        kind = type(value)
        described = " ".join(base.__doc__ or "" for base in kind.__mro__)
        for name in surface.members(value):
            member = inspect.getattr_static(kind, name, None)
            is_code = inspect.isroutine(member) or isinstance(member, property)
            if not (has_docstring(getattr(kind, name)) if is_code else name in described):
                missing.append(f"{kind.__name__}.{name}")
    assert missing == []


def test_completion_offers_only_public_names():
    assert dir(calc) == sorted(calc.__all__)
    assert "add_traits" not in dir(calc.explore())
