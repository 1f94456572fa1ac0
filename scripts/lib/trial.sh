# shellcheck shell=bash
# Does a user's whole job with one installed binary, in the current folder, which must be empty. It needs nothing of
# the project, so it can be piped into a container.
# Usage: bash trial.sh TOOL [RENDERER]    RENDERER is the one that must draw the preview
set -euo pipefail
tool=$1
trap 'echo "$tool failed its trial at: $BASH_COMMAND" >&2' ERR

{
  "$tool" recipe explosion
  "$tool" add-emitter --name trial --burst 50 --lifetime 600 --speed 10 --cone-angle 360
  "$tool" set-particle --emitter trial --sprite smoke --opacity-to 0
  "$tool" render --size 128
  "$tool" render --sheet
  "$tool" bake --size 32 --frames 4
  "$tool" validate system.json
} >/dev/null
[[ $(head -c 6 effect.gif) == GIF89a ]]
for picture in sheet.png flipbook.png; do [[ $(head -c 4 $picture) == ?PNG ]]; done
grep -q '"trial"' system.json

# With stderr taken in, any noise from the driver spoils the match.
report=$("$tool" render --frame 6 --size 64 --json 2>&1)
[[ $report == \{*\"peak\":[1-9]*\} && $report != *$'\n'* ]]
[[ -z ${2:-} || $report == *\"renderer\":\"$2\"* ]]
echo "$("$tool" --version) passed its trial${2:+, drawing with $2}"
