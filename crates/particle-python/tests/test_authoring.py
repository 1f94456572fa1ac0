import copy
import json
import re
import shlex
import shutil
import threading
import warnings
from pathlib import Path

import numpy as np
import particle_fx as fx
import pytest
from conftest import ROOT
from particle_fx._grammar import commands, python_name

PUFF = next((ROOT / "tests/golden/materials/sprites").glob("*.png"))


def sparks(**settings):
    effect = fx.Effect(dimensions=2, **settings)
    effect.add_emitter("sparks", burst=200, lifetime=900, speed=60, cone_angle=360)
    return effect


def test_the_same_edits_give_the_command_lines_bytes(cli):
    effect = sparks(width=128, height=128, duration=1500)
    effect.set_particle("sparks", color_gradient=["#fff", "#fb3", "#e31"], opacity_to=0)
    effect.set_particle("sparks", sprite="star", sprite_grid=(2, 2))
    effect.set_forces(gravity=-40, drag=np.float32(1.5), wind=np.array([1.0, -2.5]))
    effect.edit_emitter("sparks", path=[(10, 10), (90, 40.5)])
    effect.add_beam("ray", from_=(0, 0), to=(50, 50), width=2)
    effect.set_timeline(loop=True)
    effect.save("system.json")
    for line in [
        "init --width 128 --height 128 --duration 1500",
        "add-emitter --name sparks --burst 200 --lifetime 900 --speed 60 --cone-angle 360",
        "set-particle --emitter sparks --color-gradient '#fff,#fb3,#e31' --opacity-to 0",
        "set-particle --emitter sparks --sprite star --sprite-grid 2x2",
        "set-forces --gravity -40 --drag 1.5 --wind 1,-2.5",
        "edit-emitter --name sparks --path '10,10 90,40.5'",
        "add-beam --name ray --from 0,0 --to 50,50 --width 2",
        "set-timeline --loop true",
        "render --frame 0",
    ]:
        cli(2, *shlex.split(line), cwd="cli")
    assert Path("system.json").read_bytes() == Path("cli/system.json").read_bytes()


def call_for(words):
    """The method and the keywords of one line of a script."""
    keywords = {}
    for word in words[1:]:
        if re.match("--[a-z]", word):
            flag, is_joined, value = word[2:].partition("=")
            name = python_name(flag)
            keywords[name] = value if is_joined else True
        else:
            keywords[name] = word
    return python_name(words[0]), keywords


@pytest.mark.parametrize("dimensions", [2, 3])
def test_every_recipes_script_can_be_said_in_keywords(dimensions):
    recipes = fx.Effect(dimensions).recipe()["recipes"]
    assert len(recipes) > 20
    for recipe in recipes:
        original, rebuilt = fx.Effect(dimensions), fx.Effect(dimensions)
        original.recipe(recipe["name"])
        for line in original.show(script=True)["script"].replace("\\\n", " ").splitlines():
            words = shlex.split(line, comments=True)
            if words:
                method, keywords = call_for(words[words[0].startswith("particle-") :])
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", fx.EffectWarning)
                    getattr(rebuilt, method)(**keywords)
        assert rebuilt.system == original.system, recipe["name"]


def test_every_command_is_a_method_with_its_help(cli):
    listed = re.findall(r"^  ([a-z-]+)  ", cli(3, "--help").stdout.split("Commands:")[1], re.MULTILINE)
    assert set(map(python_name, listed)) - {"completions", "help"} == set(commands())
    assert all(callable(getattr(fx.Effect, name)) for name in commands())
    assert "cone_angle: " in fx.Effect.add_emitter.__doc__


def test_errors_are_typed_and_have_the_command_lines_messages(cli):
    effect = sparks()
    cli(2, *shlex.split("add-emitter --name sparks --burst 200 --lifetime 900 --speed 60 --cone-angle 360"))
    before = effect.system
    for error, call, line in [
        (fx.UnknownEmitterError, lambda: effect.remove_emitter("spark"), "remove-emitter --name spark"),
        (
            fx.OverBudgetError,
            lambda: effect.edit_emitter("sparks", burst=20000),
            "edit-emitter --name sparks --burst 20000",
        ),
        (fx.RefusedError, lambda: effect.set_forces(drag=-1), "set-forces --drag -1"),
        (fx.UsageError, lambda: effect.set_forces(drag="thick"), "set-forces --drag thick"),
    ]:
        with pytest.raises(error) as caught:
            call()
        assert f"particle-2d: error: {caught.value}\n" == cli(2, *line.split(), check=False).stderr
    assert effect.system == before


@pytest.mark.parametrize(
    ("error", "call", "words"),
    [
        (fx.UsageError, lambda it: it.set_forces(gravty=1), "did you mean gravity"),
        (fx.UsageError, lambda it: it.set_forces(drag=object()), "cannot be"),
        (fx.UsageError, lambda it: it.set_forces(dry_run="no"), "True or False"),
        (fx.UsageError, lambda it: it.remove_emitter("a", "b"), "name the others"),
        (fx.UsageError, lambda it: it.remove_emitter("a", name="b"), "twice"),
        (fx.UsageError, lambda it: it.validate(allow=["pip"]), "pop"),
        (fx.UsageError, lambda it: it.validate(platform="toaster"), "mobile-low"),
        (fx.UsageError, lambda it: it.frame(out="a.png"), "is for render"),
        (fx.UsageError, lambda _: fx.Effect(4), "2 or 3"),
        (fx.BadFileError, lambda _: fx.Effect.load("absent.json"), "no such file"),
        (fx.BadFileError, lambda _: fx.Effect.open("."), "dimensions=2"),
        (fx.WriteError, lambda it: it.save("."), "cannot write"),
    ],
)
def test_a_mistake_names_its_cure(error, call, words):
    with pytest.raises(error, match=words):
        call(sparks())


def test_text_stays_text():
    effect = fx.Effect(2)
    effect.add_emitter("--dry-run", burst=1, lifetime=100, speed=1)
    assert effect.system["emitters"][0]["name"] == "--dry-run"


def test_a_warning_has_a_code_and_points_at_the_callers_line():
    with pytest.warns(fx.EffectWarning, match="smoke") as caught:
        sparks().set_particle("sparks", sprite="smoek")
    assert (caught[0].message.code, caught[0].filename) == ("missing-sprite", __file__)


def test_a_new_effect_writes_and_prints_nothing_until_it_is_asked(folder, capfd):
    effect = sparks()
    effect.validate(fix=True), effect.frame(), effect.simulate(at=[100]), effect.undo(), effect._repr_html_()
    assert (list(folder.iterdir()), capfd.readouterr()) == ([], ("", ""))


def test_findings_are_objects_whose_cures_run():
    effect = sparks()
    report = effect.validate(strict=True)
    assert (bool(report), report.peak, report.findings[0].code) == (False, 200, "pop")
    assert effect.validate(strict=True, allow=[it.code for it in report.findings])
    effect.run("\n".join(report.findings[0].cure))
    assert "pop" not in [it.code for it in effect.validate().findings]


def test_a_note_fails_nothing_unless_it_is_asked_for():
    effect = sparks()
    allow = [it.code for it in effect.validate().findings]
    report = effect.validate(strict=True, allow=allow)
    assert (bool(report), [it.code for it in report.notes]) == (True, ["daylight"])
    for warn in ("daylight", ["all"]):
        report = effect.validate(strict=True, allow=allow, warn=warn)
        assert (bool(report), report.notes, report.findings[-1].code) == (False, (), "daylight")
    with pytest.raises(fx.UsageError, match="ropes"):
        effect.validate(warn="pop")


def test_validate_holds_it_to_the_budget_that_is_given():
    effect = sparks()
    assert effect.validate(budget=200)
    assert effect.validate(budget=199).findings[0].code == "over-budget"
    with pytest.raises(fx.UsageError, match="4000000"):
        effect.validate(budget=4_000_001)


def test_a_copy_goes_its_own_way():
    effect = sparks(duration=900)
    other = copy.copy(effect)
    assert other.system == effect.system
    other.remove_emitter("sparks")
    assert (len(effect.system["emitters"]), len(other.system["emitters"])) == (1, 0)


def test_messages_name_no_file_of_its_own():
    with pytest.raises(fx.BadFileError, match=r"^the script: line 2"):
        sparks().run("set-forces --drag 1\nset-forces --drog 1")
    with pytest.warns(fx.EffectWarning) as caught:
        sparks().render(frame=0)
    assert not any("--config" in str(it.message) for it in caught)


def test_it_opens_a_folder_of_the_command_lines_and_shares_its_lock(cli):
    cli(3, "init", "--width", 40, cwd="fx")
    effect = fx.Effect.open("fx")

    def add_by_cli():
        for index in range(10):
            cli(3, "add-emitter", "--name", f"cli{index}", "--burst", 1, "--lifetime", 99, "--speed", 1, cwd="fx")

    other = threading.Thread(target=add_by_cli)
    other.start()
    for index in range(20):
        effect.add_emitter(f"py{index}", burst=1, lifetime=99, speed=1)
    other.join()
    assert len(json.loads(cli(3, "show", "--json", cwd="fx").stdout)["emitters"]) == 30
    effect.render(sheet=True)
    effect.bake(size=(8, 4), frames=2)
    assert {"sheet.png", "flipbook.png", "system.json"} <= {path.name for path in Path("fx").iterdir()}
    assert effect.save() == Path("fx/system.json").absolute()


def test_saving_elsewhere_takes_its_sprites_and_loses_nothing():
    shutil.copy(PUFF, "puff.png")
    effect = sparks()
    effect.set_particle("sparks", sprite="puff")
    effect.save("game/boom.json")
    assert Path("game/puff.png").read_bytes() == PUFF.read_bytes()
    assert np.array_equal(
        fx.Effect.load("game/boom.json").frame(300, background="#000"), effect.frame(300, background="#000")
    )

    Path("game/notes.json").write_text("mine")
    with pytest.warns(fx.EffectWarning, match="kept as"):
        effect.save("game/notes.json")
    assert Path("game/notes.json.bak").read_text() == "mine"
    Path("game/puff.png").write_text("another")
    with pytest.raises(fx.RefusedError, match="differs"):
        effect.save("game/boom.json")


def test_the_manuals_examples_run():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    for block in blocks:
        exec(block, names)
    assert len(blocks) >= 3
    assert Path("system.json").exists()
