"""Turns a call's arguments into a command's words."""

from __future__ import annotations

import difflib
import functools
import json
import keyword
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._errors import UsageError


def python_name(name: str) -> str:
    """``cone-angle`` is ``cone_angle``, and ``from`` is ``from_``."""
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


def _is_list(value: object) -> bool:
    return isinstance(value, (list, tuple, range)) or (isinstance(value, np.ndarray) and value.ndim > 0)


@dataclass(frozen=True)
class Flag:
    name: str
    kind: str
    is_positional: bool
    repeats: bool
    may_be_bare: bool
    form: str
    help: str

    def words(self, value: object) -> list[str]:
        if isinstance(value, np.generic):
            value = value.item()
        if self.kind == "switch" and not isinstance(value, bool):
            raise UsageError(f"{python_name(self.name)} takes True or False, not {value!r}")
        if isinstance(value, bool) and self.kind != "bool" and (self.kind == "switch" or self.may_be_bare):
            return [f"--{self.name}"] * value
        if isinstance(value, Mapping):
            texts = [f"{key}={self._text(item)}" for key, item in value.items()]
        elif self.repeats and _is_list(value):
            texts = [self._text(item) for item in _items(value)]
        else:
            texts = [self._text(value)]
        # Joined to its flag, no value can be taken for another flag.
        return texts if self.is_positional else [f"--{self.name}={text}" for text in texts]

    def _text(self, value: object) -> str:
        if isinstance(value, (str, os.PathLike)):
            return os.path.abspath(value) if self.kind == "path" else os.fspath(value)
        if isinstance(value, (bool, np.bool_)):
            return str(value).lower()
        if isinstance(value, numbers.Real):
            return str(value).removesuffix(".0")
        if not _is_list(value):
            raise UsageError(f"{python_name(self.name)} cannot be {value!r}; give text, a number or a list of them")
        items = _items(value)
        return self._separator(items).join(map(self._text, items))

    def _separator(self, items: list[object]) -> str:
        if any(map(_is_list, items)):
            return ":" if ":" in self.form else " "
        return "x" if self.form in ("PIXELS", "COLSxROWS") else ","


def _items(value: Any) -> list[object]:
    return list(value)


@dataclass(frozen=True)
class Command:
    name: str
    about: str
    notes: str
    flags: dict[str, Flag]
    """By their Python names."""

    @property
    def leading(self) -> list[str]:
        """Those that may be given with no keyword: its own positional ones, or else what it acts on."""
        positional = [name for name, flag in self.flags.items() if flag.is_positional]
        return positional or [name for name in self.flags if name in ("name", "emitter")][:1]

    def words(self, args: tuple[object, ...], keywords: Mapping[str, object]) -> list[str]:
        method = python_name(self.name)
        given = dict(zip(self.leading, args))
        if len(given) < len(args):
            raise UsageError(f"{method} takes {len(self.leading)} of its values without a keyword; name the others")
        if twice := given.keys() & keywords.keys():
            raise UsageError(f"{method} was given {min(twice)} twice")
        named: list[str] = []
        positional: list[str] = []
        for name, value in {**given, **keywords}.items():
            if name not in self.flags:
                nearest = difflib.get_close_matches(name, self.flags, n=1)
                advice = f"did you mean {nearest[0]}?" if nearest else f"see help(particle_fx.Effect.{method})"
                raise UsageError(f"{method} has no {name}; {advice}")
            if value is not None:
                flag = self.flags[name]
                (positional if flag.is_positional else named).extend(flag.words(value))
        return [self.name, *named, "--", *positional]


@functools.cache
def commands() -> dict[str, Command]:
    """By their Python names. Those that serve only a shell are left out."""
    found = {}
    for command in json.loads(_native.commands()):
        flags = {python_name(flag["name"]): Flag(**flag) for flag in command["flags"]}
        if command["name"] not in ("completions", "help", "man"):
            found[python_name(command["name"])] = Command(command["name"], command["about"], command["notes"], flags)
    return found
