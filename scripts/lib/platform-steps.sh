# shellcheck shell=bash
# The steps of scripts/test for other platforms. It follows host-steps.sh.
#
# The core's tests are built for the platform. The command line's stay native, and run the platform's binaries.

need_std() {
  [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" ||
    fail "install Rust's standard library for $1, then run this again"
}

need_arm() {
  need_std aarch64-unknown-linux-gnu
  need jq jq
  need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
  need qemu-aarch64 qemu-user
}

need_windows() {
  need_std x86_64-pc-windows-gnu
  need jq jq
  need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
  # Wine 8 lacks a library that Rust needs.
  unpack_sid wine wine wine64 libc-bin || fail "this needs Debian's apt, to fetch wine"
}

# cross_build TARGET: builds the tools, the hosts' libraries and the core's tests, and sets $core_tests to the last.
cross_build() {
  local packages=(-p particle-2d -p particle-3d -p particle-capi -p particle-godot -p particle-core)
  core_tests=$(cargo build --locked --target "$1" "${packages[@]}" --lib --bins --test core \
    --message-format json-render-diagnostics | jq -r 'select(.target.name == "core") | .executable // empty')
}

# wrap_tools FOLDER SUFFIX RUNNER...: puts a script for each tool in $scratch/bin.
wrap_tools() {
  local tool
  mkdir "${scratch:?}/bin"
  for tool in particle-2d particle-3d; do
    printf '#!/bin/sh\nexec %s "$@"\n' "$(printf '%q ' "${@:3}" "$1/$tool$2")" >"$scratch/bin/$tool"
    chmod +x "$scratch/bin/$tool"
  done
}

# Each recipe, authored and played by the tools in $scratch/bin, must give what the native ones do.
check_same_bits() {
  local tool recipe folder count=0
  for tool in particle-2d particle-3d; do
    for recipe in $("${built:?}/$tool" recipe --json | jq -r '.recipes[].name'); do
      for folder in "$built" "$scratch/bin"; do
        (
          cd "$(mktemp -d -p "$scratch")" || exit
          printf 'recipe %s\n' "$recipe" | "$folder/$tool" apply - >/dev/null
          "$folder/$tool" simulate --seed 3 --at 0,130,700,2500 --particles --events --json | cat actions.json -
        ) >"$scratch/${folder##*/}.json"
      done
      cmp -s "$scratch"/{debug,bin}.json || fail "$tool's $recipe has other bits there"
      count=$((count + 1))
    done
  done
  echo "$count recipes have the same bits there"
}

# run_cli_tests FILE: FILE lists the tests that cannot run there, each after a comment that says why.
run_cli_tests() {
  local skips
  mapfile -t skips < <(sed -E '/^(#|$)/d; s/^/--skip=/' "$1")
  PARTICLE_BIN=$scratch/bin cargo test --locked --workspace --test cli -- "${skips[@]}"
}

step_arm() (
  local platform=aarch64-unknown-linux-gnu qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  build_workspace
  cross_build $platform
  make_scratch
  wrap_tools "${target:?}/$platform/debug" "" "${qemu[@]}"
  check_same_bits
  # Qemu is some twenty times slower, so there are fewer cases, and no hour of play.
  (cd crates/particle-core && PROPTEST_CASES=20 "${qemu[@]}" "$core_tests" --skip an_hour_of_changing_input)
  run_cli_tests tests/platforms/arm.txt
)

step_windows() (
  local platform=x86_64-pc-windows-gnu in_wine=("${root:?}/scripts/lib/in-sid" wine) programs=/usr/lib/x86_64-linux-gnu/wine
  local wine=("${in_wine[@]}" "$programs/wine")
  build_workspace
  cross_build $platform
  make_scratch
  export WINEPREFIX=$scratch/windows WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
  export XDG_RUNTIME_DIR=$scratch
  # Installing the package would copy a library from here.
  export WINEPATH='Z:\usr\x86_64-w64-mingw32\lib'
  mkdir "$WINEPREFIX"
  # It stays for a while after each program, or else every command would wait for Windows to start.
  "${in_wine[@]}" "$programs/wineserver" --persistent=20
  "${wine[@]}" wineboot &>/dev/null
  wrap_tools "$target/$platform/debug" .exe "${wine[@]}"
  check_same_bits
  (cd crates/particle-core && "${wine[@]}" "$core_tests")
  run_cli_tests tests/platforms/windows.txt
  "${in_wine[@]}" "$programs/wineserver" --kill
)
