"""What goes wrong, and what may have. Each message is the command line's."""

from __future__ import annotations

import sys
import warnings
from typing import TypeVar

T = TypeVar("T")


class EffectError(Exception):
    """Why nothing was done."""


class UsageError(EffectError, ValueError):
    """A keyword is unknown, or a value has the wrong form."""


class RefusedError(EffectError, ValueError):
    """A value is out of range, or does not fit the effect."""


class UnknownEmitterError(RefusedError):
    """The effect has no emitter of that name."""


class OverBudgetError(RefusedError):
    """The change would take the effect over its budget."""


class BadFileError(EffectError):
    """A config, log, script or ``system.json`` is missing or malformed."""


class WriteError(EffectError, OSError):
    """A file could not be written."""


class EffectWarning(UserWarning):
    """Something worked, but perhaps not as it was meant."""

    code: str = ""
    """A stable name for this sort of warning."""


_BY_CODE: dict[str, type[EffectError]] = {
    "usage": UsageError,
    "unknown-emitter": UnknownEmitterError,
    "over-budget": OverBudgetError,
    "bad-file": BadFileError,
    "io": WriteError,
}


def error_for(code: str, message: str) -> EffectError:
    """The native module raises what this gives."""
    return _BY_CODE.get(code, RefusedError)(message)


def heed(answer: tuple[T, list[tuple[str, str]]]) -> T:
    """Issues a native call's warnings, at the user's own line, and gives its result."""
    result, found = answer
    level = 1
    while found and sys._getframe(level - 1).f_globals.get("__package__") == __package__:
        level += 1
    for code, message in found:
        warning = EffectWarning(message)
        warning.code = code
        warnings.warn(warning, stacklevel=level)
    return result
