# shellcheck shell=bash
# Shared by the scripts. Sourcing it moves to the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
root=$PWD
target=${CARGO_TARGET_DIR:-target}
[[ $target == /* ]] || target=$root/$target
export CARGO_TARGET_DIR=$target

heading() { printf '\n== %s\n' "$*"; }
warn() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
fail() { warn "$@" && exit 1; }
has() { command -v "$1" >/dev/null; }

# Sets $scratch to an empty folder that is removed when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# Installs Debian packages. Fails where there is no apt, or no way to be root.
apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  has apt-get || return 1
  if ((EUID != 0)); then
    has sudo && sudo true || return 1
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing $*"
  # One unreachable source fails the update, though the others may hold all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# need COMMAND PACKAGE...: installs the packages unless the command is there.
need() {
  has "$1" || apt_install "${@:2}" || fail "install $1 (on Debian: sudo apt-get install ${*:2}), then run this again"
}

need_rust() {
  has cargo || fail "install Rust with rustup, from https://rustup.rs, then run this again"
  need cc gcc libc6-dev
}

need_node() {
  need node nodejs
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
    fail "install Node.js 20 or later (this is $(node --version)), then run this again"
  need npm npm
}

need_screen() { need xvfb-run xvfb xauth libgl1 libgl1-mesa-dri libegl1; }

# Fails if lavapipe, Mesa's software Vulkan driver, is absent and cannot be installed.
install_lavapipe() {
  [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] ||
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null ||
    apt_install mesa-vulkan-drivers libvulkan1
}

# The builder's paths stay out of what is published. Other flags need another folder, or each build would undo the last.
for_release() {
  CARGO_ENCODED_RUSTFLAGS=--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo CARGO_TARGET_DIR=$target/dist "$@"
}

build_for_release() { for_release cargo build --release --locked "$@"; }

host_platform() { rustc --print host-tuple; }
