# shellcheck shell=bash
# Lays out what the native hosts ship. It follows common.sh. BUILT is the folder that cargo has built into.

# stage_c_library BUILT FOLDER: as under /usr/local.
stage_c_library() {
  local version
  version=$(cargo pkgid --package particle-capi | sed 's/.*[#@]//')
  mkdir -p "$2"/{include,lib/pkgconfig}
  cp crates/particle-capi/include/particle.h "$2/include"
  cp "$1"/libparticle.{a,so} "$2/lib"
  sed "s/@VERSION@/$version/" crates/particle-capi/particle.pc.in >"$2/lib/pkgconfig/particle.pc"
}

# stage_python_module BUILT FOLDER: the module that a wheel would hold.
stage_python_module() {
  cp -r crates/particle-python/python/particle_fx "$2"
  cp "$1/libparticle_python.so" "$2/particle_fx/_native.abi3.so"
}

# stage_godot_addon BUILT PROJECT
stage_godot_addon() {
  mkdir -p "$2/addons"
  cp -r integrations/godot/addons/particle_fx "$2/addons"
  mkdir -p "$2/addons/particle_fx/bin"
  cp "$1/libparticle_godot.so" "$2/addons/particle_fx/bin"
  cp LICENSE "$2/addons/particle_fx"
}

# stage_godot_demo BUILT PROJECT
stage_godot_demo() {
  local recipe tool
  stage_godot_addon "$@"
  cp -r integrations/godot/{demo,project.godot,export_presets.cfg} "$2"
  for recipe in fire shatter shield portal lightning thruster; do
    tool=$1/particle-3d
    [[ $recipe != thruster ]] || tool=$1/particle-2d
    mkdir -p "$2/demo/fx/$recipe"
    (cd "$2/demo/fx/$recipe" && "$tool" recipe $recipe && "$tool" render --frame 0 --size 8 && rm frame.png) >/dev/null
  done
}

# Sets $godot to a command that runs Godot on a virtual screen: $GODOT, or else Debian sid's.
need_godot() {
  need_screen
  godot=(xvfb-run -a -s "-screen 0 1600x1000x24")
  if [[ -n ${GODOT:-} ]]; then
    godot+=("$GODOT")
    return
  fi
  unpack_sid godot godot mesa-vulkan-drivers libvulkan1 libgl1 libgl1-mesa-dri libegl1 \
    libxcursor1 libxinerama1 libxrandr2 libxi6 libxkbcommon0 ||
    fail "name a Godot 4.6 binary in GODOT, then run this again"
  godot+=("${root:?}/scripts/lib/in-sid" godot godot)
}

# in_godot FOLDER ARGUMENT...: fails if Godot does, or if a script or a shader does.
in_godot() {
  local log=${scratch:?}/godot.log
  mkdir -p "$scratch/home"
  if ! (cd "$1" && HOME=$scratch/home timeout 600 "${godot[@]:?}" --audio-driver Dummy "${@:2}") >"$log" 2>&1 ||
    grep -qE 'SCRIPT ERROR|SHADER ERROR|compilation failed|leaked' "$log"; then
    cat "$log"
    fail "Godot failed, with ${*:2}"
  fi
  grep -E '^[0-9]+ tests|^\{' "$log" || true
}

import_in_godot() {
  # Godot 4.6 crashes if it quits straight after finding a new extension, so it is told of this one.
  mkdir "$1/.godot"
  echo res://addons/particle_fx/particle_fx.gdextension >"$1/.godot/extension_list.cfg"
  in_godot "$1" --headless --import
}

# Puts a virtual environment with the pinned tools first on the path.
need_python() {
  local folder=$root/.tools/python pins=$root/scripts/lib/requirements.txt
  need python3 python3
  if ! cmp -s "$pins" "$folder/requirements.txt"; then
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv || true
    python3 -m venv --clear "$folder" || fail "install Python 3.11 or later with its venv module, then run this again"
    "$folder/bin/pip" install --quiet --disable-pip-version-check --requirement "$pins"
    cp "$pins" "$folder"
  fi
  PATH=$folder/bin:$PATH
}
