# shellcheck shell=bash
# The steps of scripts/dist for the C library, the Godot addon and the wheel. They run on Linux.

build_hosts() {
  local release=${target:?}/dist/release suffix sdk
  build_for_release --package particle-capi --package particle-godot
  suffix=$("$release/particle-2d" --version | cut -d' ' -f2)-$(host_platform)

  sdk=${scratch:?}/particle-c-$suffix
  stage_c_library "$release" "$sdk"
  mkdir -p "$sdk"/share/{doc,}/particle
  cp LICENSE "$sdk/share/doc/particle"
  scripts/licences notices "$(host_platform)" particle-capi >"$sdk/share/doc/particle/THIRD-PARTY-LICENSES"
  cp crates/particle-capi/examples/sdl.c "$sdk/share/particle"
  cp -r integrations/csharp/src "$sdk/share/particle/csharp"
  tar -C "$scratch" --owner 0 --group 0 --numeric-owner -czf "${built:?}/${sdk##*/}.tar.gz" "${sdk##*/}"

  stage_godot_addon "$release" "$scratch/addon"
  scripts/licences notices "$(host_platform)" particle-godot >"$scratch/addon/addons/particle_fx/THIRD-PARTY-LICENSES"
  (cd "$scratch/addon" && python -m zipfile --create "$built/particle-godot-$suffix.zip" addons)
}

build_wheel() {
  local notices=crates/particle-python/python/particle_fx/THIRD-PARTY-LICENSES status=0
  scripts/licences notices "$(host_platform)" particle-python >$notices
  for_release maturin build --quiet --release --manifest-path crates/particle-python/Cargo.toml --out "$built" || status=$?
  rm $notices
  return $status
}

try_c_library() (
  mkdir "$scratch/c" && cd "$scratch/c" || exit
  tar --strip-components 1 -xzf "$built"/particle-c-*.tar.gz
  contains share/doc/particle/THIRD-PARTY-LICENSES '= glam '
  export PKG_CONFIG_PATH=$PWD/lib/pkgconfig LD_LIBRARY_PATH=$PWD/lib
  # shellcheck disable=SC2046 # As a user would.
  cc "${root:?}/crates/particle-capi/tests/c/samples.c" $(pkg-config --cflags --libs particle) -o samples
  ./samples "$scratch/particle-3d/system.json" 0 200 >particles.json
  contains particles.json '"trial"'
  echo "The C library plays $(wc -l <particles.json) particles"
)

try_addon() (
  mkdir "$scratch/godot" && cd "$scratch/godot" || exit
  python -m zipfile --extract "$built"/particle-godot-*.zip .
  cp ../particle-3d/system.json .
  echo config_version=5 >project.godot
  cat >trial.gd <<'END'
extends SceneTree

func _initialize() -> void:
	var effect := ParticleEffect3D.new()
	effect.system = load("res://system.json")
	root.add_child(effect)
	await process_frame
	effect.advance(0.2)
	print({the_addon_plays = effect.get_live_count()})
	quit(int(effect.get_live_count() < 50))
END
  import_in_godot .
  in_godot . --headless --script trial.gd
)

try_wheel() (
  mkdir "$scratch/python" && cd "$scratch/python" || exit
  python -m venv env
  env/bin/pip install --quiet --disable-pip-version-check "$built"/particle_fx-*-abi3-*.whl
  cat >trial.py <<'END'
import particle_fx as fx

effect = fx.Effect.load("../particle-3d/system.json")
effect.set_forces(gravity=-9)
play = effect.play()
play.step(200)
assert len(play.positions) >= 50 and effect.frame(size=32).any()
print(f"particle_fx {fx.__version__} plays {play.live_count} particles")
END
  env/bin/python trial.py
  mypy --strict --no-error-summary --python-executable env/bin/python trial.py
  contains env/lib/*/site-packages/particle_fx/THIRD-PARTY-LICENSES '= pyo3 '
)
