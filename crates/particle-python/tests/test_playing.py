import base64
import json
import sys
import threading

import numpy as np
import particle_fx as fx
import pytest


def recipe(dimensions, name):
    effect = fx.Effect(dimensions)
    effect.recipe(name)
    return effect


@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_play_has_the_bits_of_simulate(cli, dimensions):
    effect = recipe(dimensions, "explosion")
    effect.save("system.json")
    printed = cli(dimensions, "simulate", "--system", "system.json", "--seed", 5, "--at", 400, "--particles", "--json")
    wanted = json.loads(printed.stdout)["samples"][0]["particles"]
    play = effect.play(seed=5)
    for _ in range(25):
        play.step(16)
    assert play.positions.shape == (play.live_count, 3) == (len(wanted), 3)
    assert len(set(play.ids)) == len(wanted) > 50
    for field in ("position", "velocity", "color", "size", "opacity", "stretch"):
        assert play.particles[field].tolist() == [it[field] for it in wanted]
    assert play.particles["age_ms"].tolist() == [it["ageMs"] for it in wanted]
    assert [play.emitters[index] for index in play.particles["emitter"]] == [it["emitter"] for it in wanted]


def test_an_array_outlives_its_play_and_none_is_changed_by_a_step():
    play = recipe(2, "explosion").play()
    play.seek(200)
    positions = play.positions
    kept = positions.copy()
    play.step(5000)
    assert (play.is_finished, play.positions.shape, play.ids.shape) == (True, (0, 3), (0,))
    del play
    assert np.array_equal(positions, kept)


def test_parameters_emitting_and_events():
    effect = fx.Effect(2)
    effect.add_param("flow", default=1, min=0, max=1)
    effect.add_param("tint", type="color", default="#ff0000")
    effect.add_emitter("drops", rate=100, lifetime=1000, speed=0)
    effect.bind("drops", field="rate", to="100 * flow")
    effect.set_forces(gravity=-100)
    effect.add_collider(shape="plane", y=0, kill=True)
    assert effect.params["flow"] == fx.Param("flow", "number", 1, 0, 1, None)

    play = effect.play(events="collision")
    play.set("flow", np.float32(0))
    play.set("tint", "#00ff00")
    assert (play.get("flow"), play.get("tint")) == (0, (0, 1, 0))
    assert play.emit("drops", 1, position=(7, 12.5)) == 1
    (drop,) = play.ids
    play.step(900)
    (event,) = play.events
    assert (event.kind, event.emitter, event.id, event.normal) == ("collision", "drops", drop, (0, 1, 0))
    assert event.time_ms == pytest.approx(500, abs=5)

    play.set("flow", None)
    play.place((10, 200), scale=0.5)
    play.restart()
    assert play.positions.tolist() == [[10, 200, 0]]
    for error, call in [
        (fx.RefusedError, lambda: play.set("flwo", 1)),
        (fx.UnknownEmitterError, lambda: play.emit("drop")),
        (fx.UsageError, lambda: play.step(float("nan"))),
        (fx.UsageError, lambda: play.set("tint", "green-ish")),
        (fx.UsageError, lambda: play.place((1, 2, 3, 4))),
        (fx.UsageError, lambda: play.listen("hit")),
        (fx.UsageError, lambda: effect.play(seed=-1)),
    ]:
        with pytest.raises(error):
            call()


def test_frames_are_arrays_and_a_notebook_gets_the_command_lines_picture(cli, folder):
    effect = recipe(2, "fire")
    frames = effect.frames(size=32, background="#000000")
    assert (frames.shape, frames.dtype) == ((45, 32, 32, 4), np.uint8)
    assert frames[15, ..., 0].max() > 200
    assert np.array_equal(frames[15], effect.frame(500, size=32, background="#000000"))
    assert effect.sheet().shape[1] == 1500

    cli(2, "recipe", "fire")
    cli(2, "render", "--size", 320)
    assert base64.b64encode((folder / "effect.gif").read_bytes()).decode() in effect._repr_html_()
    assert effect._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("work", ["step", "render"])
def test_stepping_and_rendering_let_other_threads_run(work):
    effect = recipe(2, "fire")
    play, preview = effect.play(), effect._preview({})
    call = {"step": lambda: play.step(1000), "render": lambda: preview.still(9)}[work]
    gate, ran = threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    # So the other thread gets the interpreter only if a call gives it up.
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        for _ in range(5000):
            call()
            if ran:
                break
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()
