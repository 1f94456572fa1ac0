"""What calls give back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

Vector = tuple[float, float, float]


@dataclass(frozen=True, repr=False)
class Reply:
    """What a command said. ``reply["projected"]`` is a key of its ``--json``."""

    text: str
    data: dict[str, Any]

    def __getitem__(self, key: str) -> Any:
        return self.data[key]

    def __repr__(self) -> str:
        return self.text.rstrip() or f"<Reply with {', '.join(self.data)}>"


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with an effect."""

    severity: str
    """``error`` or ``warning``."""
    code: str
    message: str
    pointer: str
    """Where it is in ``system.json``."""
    cure: tuple[str, ...]
    """The commands that mend it, for `Effect.run`. With none, only the author can decide."""


@dataclass(frozen=True)
class Report:
    """What lint found. It is true if no finding fails the effect."""

    ok: bool
    findings: tuple[Finding, ...]
    peak: int
    """The most particles that can be alive at once."""
    draw_calls: int
    data: dict[str, Any]
    """All that ``validate --json`` gives of one file."""
    notes: tuple[Finding, ...] = ()
    """Advice that fails nothing."""

    def __bool__(self) -> bool:
        return self.ok


def findings_from(listed: list[dict[str, Any]]) -> tuple[Finding, ...]:
    return tuple(
        Finding(it["severity"], it["code"], it["message"], it["pointer"], tuple(it.get("cure", ()))) for it in listed
    )


def report_from(data: dict[str, Any]) -> Report:
    findings, notes = findings_from(data["findings"]), findings_from(data["notes"])
    return Report(data["ok"], findings, data["peak"], data["drawCalls"], data, notes)


@dataclass(frozen=True)
class Param:
    """A value that a game sets."""

    name: str
    type: str
    """``number``, ``point``, ``vector``, ``color``, or ``derived`` for one that cannot be set."""
    default: float | Vector | str | None
    min: float | None
    max: float | None
    expr: str | None


def param_from(data: dict[str, Any]) -> Param:
    key = next((key for key in ("default", "point", "vector", "color") if key in data), "derived")
    default: Any = tuple(data[key]) if key in ("point", "vector") else data.get(key)
    kind = "number" if key == "default" else key
    return Param(data["name"], kind, default, data.get("min"), data.get("max"), data.get("expr"))


@dataclass(frozen=True)
class Event:
    """One thing that happened to one particle."""

    kind: str
    """``birth``, ``collision`` or ``death``."""
    emitter: str
    time_ms: float
    id: int
    """The particle's, as in `Play.ids`."""
    position: Vector
    velocity: Vector
    normal: Vector
    """In a collision, the surface's. Otherwise it is zero."""
