# shellcheck shell=bash
# The steps of scripts/test for C, C#, Python and Godot. It follows hosts.sh.

built=${target:?}/debug
c_flags=(-std=c11 -Wall -Wextra -Wpedantic -Werror -g)

# With a test among the targets, features are as for `cargo test --workspace`, so nothing is compiled twice.
build_workspace() { cargo build --locked --workspace --lib --bins --test generated; }

# Makes $scratch/NAME/system.json with a recipe.
make_recipe() (
  mkdir -p "${scratch:?}/$2" && cd "$scratch/$2" || exit
  "$built/particle-$1" recipe "$2" >/dev/null
  "$built/particle-$1" render --frame 18 --background "#000000" >/dev/null 2>&1
)

# matches_simulate COMMAND...: it takes a system's path, a seed and times, and must print the particles to the bit.
matches_simulate() {
  local pair system
  for pair in "2d explosion" "3d shatter" "3d fireworks"; do
    make_recipe "${pair% *}" "${pair#* }"
    system=$scratch/${pair#* }/system.json
    "$@" "$system" 7 100 450 900 >"$scratch/ours.json"
    "$built/particle-3d" simulate --system "$system" --seed 7 --at 100,450,900 --particles --json |
      jq --exit-status --slurpfile ours "$scratch/ours.json" '[.samples[].particles[]] | length > 100 and . == $ours' \
        >/dev/null || fail "$1 differs from simulate on $pair"
  done
  echo "It has the bits of simulate"
}

step_c() (
  build_workspace
  make_scratch
  stage_c_library "$built" "$scratch/sdk"
  export PKG_CONFIG_PATH=$scratch/sdk/lib/pkgconfig LD_LIBRARY_PATH=$scratch/sdk/lib
  local sources=crates/particle-capi sanitized=("${c_flags[@]}" "-fsanitize=address,undefined" -fno-sanitize-recover=all)
  local shared static with_sdl recipe
  read -ra shared <<<"$(pkg-config --cflags --libs particle)"
  read -ra static <<<"$(pkg-config --cflags --libs --static particle | sed 's/-lparticle/-l:libparticle.a/')"
  read -ra with_sdl <<<"$(pkg-config --cflags --libs particle sdl2 glesv2 libpng)"

  c++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -x c++ "$scratch/sdk/include/particle.h"
  cc "${sanitized[@]}" $sources/tests/c/api.c "${shared[@]}" -pthread -lm -o "$scratch/api"
  # Some kernels lay memory out in a way that this sanitizer cannot start in.
  setarch --addr-no-randomize "$scratch/api" tests/golden
  cc "${sanitized[@]}" $sources/tests/c/samples.c "${static[@]}" -o "$scratch/samples"
  matches_simulate setarch --addr-no-randomize "$scratch/samples"

  cc "${c_flags[@]}" $sources/examples/sdl.c "${with_sdl[@]}" -o "$scratch/example"
  cc "${c_flags[@]}" $sources/tests/c/pictures.c "${with_sdl[@]}" -o "$scratch/pictures"
  for recipe in victory magic; do
    make_recipe 2d $recipe
    xvfb-run -a "$scratch/example" "$scratch/$recipe/system.json" "$scratch/$recipe.bmp"
    "$scratch/pictures" "$scratch/$recipe.bmp" "$scratch/$recipe/frame.png"
  done
)

step_csharp() (
  build_workspace
  make_scratch
  # Unity compiles C# 9, so this is well within it.
  local compile=(mcs -langversion:7 -unsafe -warn:4 -warnaserror)
  # The generated file turns off two warnings that this compiler does not know.
  "${compile[@]}" -nowarn:1691,1692 -target:library -out:"$scratch/ParticleFx.dll" integrations/csharp/src/*.cs
  "${compile[@]}" -reference:"$scratch/ParticleFx.dll" -out:"$scratch/Tests.exe" integrations/csharp/tests/*.cs
  ln -s "$built/libparticle.so" "$scratch"
  make_recipe 2d thruster
  mono "$scratch/Tests.exe" "$scratch/thruster/system.json" tests/golden
  matches_simulate mono "$scratch/Tests.exe" --samples
)

# It tests the development build. scripts/dist builds and tries the wheel.
step_python() (
  build_workspace
  make_scratch
  stage_python_module "$built" "$scratch"
  PYTHONPATH=$scratch PYTHONDONTWRITEBYTECODE=1 PARTICLE_BIN=$built \
    pytest --quiet -p no:cacheprovider -W error crates/particle-python/tests
  ruff check --no-cache
  ruff format --no-cache --check --quiet
  mypy --strict --cache-dir "$target/mypy" crates/particle-python/python
)

step_gdscript() {
  gdlint integrations/godot benches/godot
  gdformat --check integrations/godot benches/godot
}

# It leaves its screenshots in target/godot.
step_godot() (
  build_workspace
  make_scratch
  local project=$scratch/project game=$scratch/game pictures=$target/godot renderer
  mkdir -p "$pictures" "$game/addons/particle_fx" "$project/golden"
  stage_godot_demo "$built" "$project"

  # This is the project's first opening, as a user's is.
  cp -r "$project" "$scratch/edited"
  cp -r integrations/godot/tests/editor "$scratch/edited/addons"
  sed -i 's|plugin.cfg")|plugin.cfg", "res://addons/editor/plugin.cfg")|' "$scratch/edited/project.godot"
  in_godot "$scratch/edited" --rendering-method gl_compatibility --editor demo/demo.tscn -- "$pictures/editor.png"

  mkdir "$project/tests"
  cp integrations/godot/tests/*.gd "$project/tests"
  cp -r tests/golden/{materials,scenes} "$project/golden"
  import_in_godot "$project"
  for renderer in forward_plus gl_compatibility; do
    in_godot "$project" --rendering-method $renderer --script tests/nodes.gd
    in_godot "$project" --rendering-method $renderer --script tests/goldens.gd -- res://golden "$pictures/$renderer"
    in_godot "$project" --rendering-method $renderer --fixed-fps 30 -- "$pictures/$renderer.png"
  done
  PARTICLE_GODOT_FRAMES=$pictures cargo test --locked --workspace --test images godot:: -- --ignored

  in_godot "$project" --headless --export-pack Linux "$game/game.pck"
  cp -r "$project/addons/particle_fx/bin" "$game/addons/particle_fx"
  in_godot "$game" --main-pack game.pck --rendering-method gl_compatibility --script tests/exported.gd

  sed -i 's|"all_resources"|"scenes"\nexport_files=PackedStringArray("res://demo/demo.tscn")|' "$project/export_presets.cfg"
  in_godot "$project" --headless --export-pack Linux "$game/game.pck"
  local filter
  filter=$(grep -oP 'add \K\S+(?= to the preset)' "$scratch/godot.log") || fail "an export without the addon gave no error"
  sed -i "s|include_filter=.*|include_filter=\"$filter\"|" "$project/export_presets.cfg"
  in_godot "$project" --headless --export-pack Linux "$game/game.pck"
  in_godot "$game" --main-pack game.pck --rendering-method gl_compatibility --quit-after 5
)
