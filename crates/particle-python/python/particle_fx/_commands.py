"""A method for each command. ``_commands.pyi`` has their signatures."""

from __future__ import annotations

import textwrap
from typing import Callable

from ._grammar import Command, commands, python_name
from ._results import Reply


class Commands:
    def _execute(self, words: list[str]) -> Reply:
        raise NotImplementedError


def _method_for(command: Command) -> Callable[..., Reply]:
    def method(self: Commands, /, *args: object, **flags: object) -> Reply:
        return self._execute(command.words(args, flags))

    flags = (f"{name}: {flag.help}" for name, flag in command.flags.items())
    listed = "\n".join(textwrap.fill(line, 100, subsequent_indent="    ") for line in flags)
    method.__name__ = python_name(command.name)
    method.__qualname__ = f"Effect.{method.__name__}"
    method.__doc__ = f"{command.about}.\n\n{listed}\n\n{command.notes}".strip()
    return method


for _name, _command in commands().items():
    # `Effect` has its own, whose findings are objects.
    if _name != "validate":
        setattr(Commands, _name, _method_for(_command))
