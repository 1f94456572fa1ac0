"""Authors, checks, plays and draws particle effects.

Each command of ``particle-2d`` and ``particle-3d`` is a method of `Effect`, and each flag a keyword.
"""

from ._effect import Effect
from ._errors import (
    BadFileError,
    EffectError,
    EffectWarning,
    OverBudgetError,
    RefusedError,
    UnknownEmitterError,
    UsageError,
    WriteError,
)
from ._native import VERSION as __version__
from ._play import PARTICLE, Play
from ._results import Event, Finding, Param, Reply, Report

__all__ = [
    "PARTICLE",
    "BadFileError",
    "Effect",
    "EffectError",
    "EffectWarning",
    "Event",
    "Finding",
    "OverBudgetError",
    "Param",
    "Play",
    "RefusedError",
    "Reply",
    "Report",
    "UnknownEmitterError",
    "UsageError",
    "WriteError",
    "__version__",
]
