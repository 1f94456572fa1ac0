"""The methods' signatures. `UPDATE_GENERATED=1 scripts/test python` writes them."""

import os

from conftest import ROOT
from particle_fx._grammar import commands

STUBS = ROOT / "crates/particle-python/python/particle_fx/_commands.pyi"
TYPES = {"switch": "bool", "bool": "bool", "path": "_Path", "float": "float", "int": "int", "text": "str"}
HEAD = """# Generated from the command line's grammar by `UPDATE_GENERATED=1 scripts/test python`.
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from numpy.typing import NDArray

from ._results import Reply

_Path = str | PathLike[str]
_Value = str | float | Sequence[Any] | Mapping[str, Any] | NDArray[Any]

class Commands:
    def _execute(self, words: list[str]) -> Reply: ...
"""


def parameter(name, flag):
    kind = TYPES.get(flag.kind, "_Value")
    if flag.repeats and kind != "_Value":
        kind = f"{kind} | Sequence[{kind}]"
    if flag.may_be_bare and kind not in ("bool", "_Value"):
        kind += " | bool"
    return f"{name}: {kind} | None = None"


def method(name, command):
    leading = [parameter(it, command.flags[it]) for it in command.leading]
    named = [parameter(it, flag) for it, flag in command.flags.items() if it not in command.leading]
    lines = "".join(f"        {it},\n" for it in ["self", *leading, *["*"] * bool(named), *named])
    return f'    def {name}(\n{lines}    ) -> Reply:\n        """{command.about}."""\n'


def test_the_stubs_are_current():
    wanted = HEAD + "".join(method(name, command) for name, command in commands().items() if name != "validate")
    if "UPDATE_GENERATED" in os.environ:
        STUBS.write_text(wanted, encoding="utf-8")
    assert STUBS.read_text(encoding="utf-8") == wanted
