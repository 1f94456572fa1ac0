"""An effect that is being authored."""

from __future__ import annotations

import base64
import json
import math
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._commands import Commands
from ._errors import BadFileError, UsageError, heed
from ._grammar import commands
from ._play import Play, checked_seed, milliseconds
from ._results import Param, Reply, Report, param_from, report_from

AnyPath = Union[str, "os.PathLike[str]"]
Pixels = NDArray[np.uint8]

_NOTEBOOK_SIDE = 320


def _pixels(picture: tuple[int, int, _native.Memory]) -> Pixels:
    height, width, memory = picture
    return np.asarray(memory).reshape(height, width, 4)


def _checked_dimensions(dimensions: int) -> int:
    if dimensions not in (2, 3):
        raise UsageError(f"dimensions is 2 or 3, not {dimensions!r}")
    return dimensions


class Effect(Commands):
    """An effect that is being authored. Each command is a method, and each flag a keyword.

    A new one keeps its log to itself, and writes nothing until it is asked to. Its sprites and meshes are in `folder`,
    which is where ``render`` and ``bake`` write. The other keywords are those of `init`.
    """

    dimensions: int
    folder: Path

    def __init__(self, dimensions: int, *, folder: AnyPath = ".", **settings: Any) -> None:
        own_folder = Path(tempfile.mkdtemp(prefix="particle-fx-"))
        weakref.finalize(self, _remove_if_ours, own_folder, os.getpid())
        config = own_folder / "config.json"
        # With no config, the command line's previews have this background.
        keys = {"actions": str(own_folder / "actions.json"), **({} if settings else {"background": "#14141a"})}
        config.write_text(json.dumps(keys), encoding="utf-8")
        self._attach(folder, dimensions, config)
        if settings:
            self.init(**settings)

    def _attach(self, folder: AnyPath, dimensions: int, config: AnyPath | None) -> None:
        self.dimensions = _checked_dimensions(dimensions)
        self.folder = Path(folder).absolute()
        self._project = _native.Project(self.folder, dimensions == 2, config)

    @classmethod
    def open(cls, folder: AnyPath = ".", *, dimensions: int | None = None, config: AnyPath | None = None) -> Effect:
        """The effect in a folder of the command line's. Each change is written there at once, under its lock.

        `dimensions` is needed unless the folder's config or ``system.json`` tells. `config` is as ``--config``.
        """
        if Path(folder).is_file():
            raise UsageError(
                f"{os.fspath(folder)} is a file; Effect.open takes a folder, and Effect.load a system.json"
            )
        effect = cls.__new__(cls)
        effect._attach(folder, _dimensions_in(Path(folder)) if dimensions is None else dimensions, config)
        return effect

    @classmethod
    def load(cls, path: AnyPath) -> Effect:
        """A new effect that starts as a ``system.json``, with the sprites beside it. The file is only read."""
        effect = cls(_native.dimensions_of(path), folder=Path(path).parent)
        effect.import_(path)
        return effect

    def _execute(self, words: list[str], script: str | None = None) -> Reply:
        text, data = heed(self._project.run(words, script))
        return Reply(text, json.loads(data))

    def run(self, script: str) -> Reply:
        """Runs commands, one a line, all or nothing, as `apply` does a file."""
        return self._execute(["apply", "-"], script)

    def copy(self) -> Effect:
        """A new effect that starts as this one is now, with the same folder."""
        made = Effect(self.dimensions, folder=self.folder)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "system.json")
            path.write_text(heed(self._project.system()), encoding="utf-8")
            made.import_(path)
        return made

    def __copy__(self) -> Effect:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Effect:
        return self.copy()

    @property
    def system(self) -> dict[str, Any]:
        """A copy of what its ``system.json`` holds."""
        system: dict[str, Any] = json.loads(heed(self._project.system()))
        return system

    @property
    def params(self) -> dict[str, Param]:
        """Its parameters, by name."""
        return {param["name"]: param_from(param) for param in self.system.get("params", [])}

    def save(self, path: AnyPath | None = None) -> Path:
        """Writes its ``system.json``. Outside its own folder, its sprites and meshes are copied beside that."""
        if path is None:
            return Path(heed(self._project.publish()))
        heed(self._project.save(Path(path).absolute()))
        return Path(path)

    def validate(
        self,
        *,
        strict: bool = False,
        allow: Iterable[str] = (),
        warn: Iterable[str] = (),
        platform: str | None = None,
        budget: int | None = None,
        portable: bool = False,
        fix: bool = False,
    ) -> Report:
        """Checks the effect as it is now. `warn` names the notes that count as warnings, or is ``"all"``.

        With `fix`, it first runs the cures, as one change.
        """
        codes = [[given] if isinstance(given, str) else list(given) for given in (allow, warn)]
        return report_from(json.loads(heed(self._project.lint((strict, portable, fix), codes, platform, budget))))

    def play(
        self,
        seed: int = 0,
        *,
        periodic: bool = False,
        prewarm: bool = False,
        stopped: bool = False,
        world_space: bool | None = None,
        max_particles: int = 10_000,
        events: Iterable[str] = (),
    ) -> Play:
        """Starts a play of the effect as it is now. `events` are the kinds that `Play.events` is to hold."""
        switches = (periodic, prewarm, stopped)
        play = Play(heed(self._project.play(checked_seed(seed), max_particles, switches, world_space)))
        play.listen(*([events] if isinstance(events, str) else events))
        return play

    def _preview(self, flags: dict[str, Any], **job: Any) -> _native.Preview:
        if unwanted := flags.keys() & {"out", "sheet", "sweep", "frame", "apng", "sequence"}:
            raise UsageError(f"{min(unwanted)} is for render, which writes files")
        return heed(self._project.preview(commands()["render"].words((), {**flags, **job})))

    def frame(self, time_ms: float | None = None, **flags: Any) -> Pixels:
        """Its picture at a time, or else at its fullest: rows × columns × straight RGBA. It takes `render`'s flags."""
        preview = self._preview(flags, frame=0)
        if time_ms is None:
            return _pixels(preview.still(preview.fullest_frame()))
        return _pixels(preview.still_at(milliseconds(time_ms)))

    def frames(self, **flags: Any) -> Pixels:
        """Its whole animation: frames × rows × columns × straight RGBA. It takes `render`'s flags."""
        count, memory = self._preview(flags, sequence=True).frames()
        rgba = np.asarray(memory)
        side = math.isqrt(rgba.size // (4 * count))
        return rgba.reshape(count, side, side, 4)

    def sheet(self, **flags: Any) -> Pixels:
        """Its contact sheet, as `frame` gives a picture."""
        return _pixels(self._preview(flags, sheet=True).sheet())

    def _repr_html_(self) -> str:
        gif = base64.b64encode(self._preview({"size": _NOTEBOOK_SIDE}).gif()).decode()
        return f'<img alt="A particle effect" src="data:image/gif;base64,{gif}">'

    def _repr_png_(self) -> bytes:
        return self._preview({"size": _NOTEBOOK_SIDE, "background": "#14141a"}, frame=0).png()

    def __repr__(self) -> str:
        return f"<particle_fx.Effect, {self.dimensions}D, in {str(self.folder)!r}>"


def _remove_if_ours(folder: Path, owner: int) -> None:
    # A forked process ends with a copy of the effect, which its parent may still be using.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _dimensions_in(folder: Path) -> int:
    configured = [count for count in (2, 3) if (folder / f"particle-{count}d.config.json").is_file()]
    if len(configured) == 1:
        return configured[0]
    if not configured and (folder / "system.json").is_file():
        return _native.dimensions_of(folder / "system.json")
    raise BadFileError(f"nothing in {folder} says whether its effect is 2D or 3D; give dimensions=2 or dimensions=3")
