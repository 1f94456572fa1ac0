"""One play of an effect."""

from __future__ import annotations

import json
import math
import numbers
import warnings
from collections.abc import Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import EffectWarning, UsageError
from ._results import Event, Param, Vector, param_from

Numbers = Union[Sequence[float], NDArray[Any]]

PARTICLE = np.dtype(
    [
        ("position", "f4", 3),
        ("velocity", "f4", 3),
        ("color", "f4", 3),
        ("size", "f4"),
        ("opacity", "f4"),
        ("stretch", "f4"),
        ("age_ms", "f4"),
        ("life", "f4"),
        ("emitter", "u4"),
    ]
)
"""The type of `Play.particles`. ``emitter`` is an index into `Play.emitters`."""


def milliseconds(time_ms: float) -> float:
    if not 0 <= time_ms < math.inf:
        raise UsageError(f"a time is 0 or more ms, not {time_ms!r}")
    return time_ms


def checked_seed(seed: int) -> int:
    if not (isinstance(seed, numbers.Integral) and 0 <= seed < 2**64):
        raise UsageError(f"a seed is a whole number, 0 or more, not {seed!r}")
    return int(seed)


def _vector(value: Numbers | str) -> Vector:
    """Two or three numbers, or a colour as ``#rrggbb``."""
    if isinstance(value, str):
        return _native.parse_color(value)
    parts = [float(part) for part in value]
    if len(parts) not in (2, 3) or not all(map(math.isfinite, parts)):
        raise UsageError(f"a vector is two or three finite numbers, not {value!r}")
    return parts[0], parts[1], parts[2] if len(parts) == 3 else 0.0


class Play:
    """One play, which `Effect.play` starts. Until it is placed, it is in the field's coordinates, with y up.

    Each array is new, and is of the particles alive now, in one order.
    """

    emitters: tuple[str, ...]
    params: dict[str, Param]

    def __init__(self, simulator: _native.Simulator) -> None:
        self._simulator = simulator
        emitters, params = simulator.describe()
        self.emitters = tuple(emitters)
        self.params = {param["name"]: param_from(param) for param in json.loads(params)}

    def step(self, dt_ms: float) -> None:
        """Moves time on."""
        self._simulator.step(milliseconds(dt_ms))

    def seek(self, time_ms: float) -> None:
        """Goes to any time, with no events."""
        self._simulator.seek(milliseconds(time_ms))

    def restart(self, seed: int | None = None) -> None:
        """Starts again from time 0, with the same seed or another."""
        self._simulator.restart(None if seed is None else checked_seed(seed))

    def stop(self) -> None:
        """Ceases to emit. Live particles play out."""
        self._simulator.set_emitting(False)

    def resume(self) -> None:
        """Emits again."""
        self._simulator.set_emitting(True)

    def place(
        self, position: Numbers, *, forward: Numbers | None = None, scale: float = 1.0, teleport: bool = False
    ) -> None:
        """Puts its anchor at a point, at its world size times `scale`, and turns its forward direction."""
        if not math.isfinite(scale):
            raise UsageError(f"a scale is a finite number, not {scale!r}")
        self._simulator.place(_vector(position), None if forward is None else _vector(forward), scale, teleport)

    def set(self, name: str, value: float | Numbers | str | None) -> None:
        """Sets a parameter to a number, a point or a colour. None is its default again."""
        given: Any = value
        is_vector = not (value is None or isinstance(value, numbers.Real))
        self._simulator.set(name, _vector(given) if is_vector else given)

    def get(self, name: str) -> float | Vector:
        """A parameter's value now."""
        value = self._simulator.get(name)
        return (value[0], value[1], value[2]) if isinstance(value, list) else value

    def emit(
        self,
        emitter: str,
        count: int | None = None,
        *,
        position: Numbers | None = None,
        velocity: Numbers | None = None,
        direction: Numbers | None = None,
        color: Numbers | str | None = None,
    ) -> int:
        """Gives birth to an emitter's particles now, and returns how many the cap let through."""
        if count is not None and not 0 <= count < 2**32:
            raise UsageError(f"a count is a whole number, 0 or more, not {count!r}")
        vectors = [None if it is None else _vector(it) for it in (position, velocity, direction, color)]
        return self._simulator.emit(emitter, count, vectors)

    def listen(self, *kinds: str) -> None:
        """Chooses what `events` holds: any of ``birth``, ``collision`` and ``death``."""
        self._simulator.listen(list(kinds))

    @property
    def events(self) -> list[Event]:
        """Those of the last step, in order."""
        if self._simulator.state()[3]:
            warnings.warn(EffectWarning("some events are left out, as the step was too long"), stacklevel=2)
        return [Event(it[0], self.emitters[it[1]], *it[2:]) for it in self._simulator.events()]

    @property
    def clock_ms(self) -> float:
        """The time since it began."""
        return self._simulator.state()[0]

    @property
    def live_count(self) -> int:
        """The particles alive now."""
        return self._simulator.state()[1]

    @property
    def is_finished(self) -> bool:
        """Whether nothing is left to draw, and nothing more will be born."""
        return self._simulator.state()[2]

    @property
    def particles(self) -> NDArray[np.void]:
        """All their fields at once, as a structured array of `PARTICLE`."""
        return np.asarray(self._simulator.particles()).view(PARTICLE)

    @property
    def positions(self) -> NDArray[np.float32]:
        """N × 3."""
        return self.particles["position"]

    @property
    def velocities(self) -> NDArray[np.float32]:
        """N × 3, in units a second."""
        return self.particles["velocity"]

    @property
    def colors(self) -> NDArray[np.float32]:
        """N × 3, as sRGB from 0 to 1."""
        return self.particles["color"]

    @property
    def ids(self) -> NDArray[np.uint64]:
        """Each is its particle's for life."""
        return np.asarray(self._simulator.ids()).view(np.uint64)
