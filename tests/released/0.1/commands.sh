#!/usr/bin/env bash
# A script written against release 0.1, which uses every command, flag, exit status and JSON key. It is frozen.
# Usage, in an empty folder: commands.sh particle-2d|particle-3d
set -Eeuo pipefail
tool=$1
reply=$PWD/reply
complaints=$PWD/complaints

fail() {
  echo "$tool, lines ${BASH_LINENO[*]}: $*" >&2
  cat "$complaints" >&2
  exit 1
}
trap 'fail "$BASH_COMMAND"' ERR

spatial() { [[ $tool == particle-3d ]]; }

# What a point has after its x and y, and what a stored one then holds.
if spatial; then tail=,3 z=3; else tail='' z=0; fi

# exits STATUS ARGUMENT...: runs the tool, and keeps what it prints.
exits() {
  local status=0
  "$tool" "${@:2}" >"$reply" 2>"$complaints" || status=$?
  ((status == $1)) || fail "${*:2} exited with $status, not $1"
}

run() { exits 0 "$@"; }

# holds FILTER [FILE]: the jq filter is true of the file, or else of the last reply. Keys may be added, so `like` asks
# only for those that it names, and `typed` for their types.
holds() {
  jq -en '
    def like($want): . as $got | ($want | type) as $type | type == $type and
      if $type == "object" then all($want | keys[]; . as $key | $got[$key] | like($want[$key]))
      elif $type == "array" then length == ($want | length) and all($want | keys[]; . as $i | $got[$i] | like($want[$i]))
      else . == $want end;
    def typed($want): map_values(type) | like($want);
    input | '"$1" "${2:-$reply}" >/dev/null || fail "$1 is not true of $(head -c 3000 "${2:-$reply}")"
}

# shows FILTER: the filter is true of the system that the log gives.
shows() {
  run show --json
  holds ".system | $1"
}

# last OBJECT: the last emitter has these values.
last() { shows ".emitters[-1] | like($1)"; }

# refuses STATUS CODE ARGUMENT...
refuses() {
  exits "$1" "${@:3}" --json
  holds "like({ok: false, error: {code: \"$2\"}}) and typed({warnings: \"array\"}) and .error.message > \"\""
  grep -q "^$tool" "$complaints"
}

# png FILE WIDTH [HEIGHT]
png() {
  local bytes
  read -ra bytes < <(od -An -tu1 -j16 -N8 "$1")
  [[ $(head -c 4 "$1") == ?PNG ]]
  ((bytes[2] * 256 + bytes[3] == $2))
  [[ -z ${3:-} ]] || ((bytes[6] * 256 + bytes[7] == $3))
}

differ() { ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"; }

sparks() {
  run add-emitter --name sparks --burst 40 --lifetime 900 --speed 14 --speed-spread 6 --cone-angle 360
  run set-particle --emitter sparks --opacity-to 0
}

check_help() {
  local command shell
  for command in -V --version; do
    run "$command"
    grep -qE "^$tool [0-9]+\.[0-9]+\.[0-9]+" "$reply"
  done
  for command in -h --help help; do
    run "$command"
    grep -q "Usage: $tool" "$reply"
  done
  run man pages --json
  holds 'like({ok: true}) and (.written | length > 27)'
  for command in init recipe add-emitter set-particle set-forces add-attractor add-collider add-subemitter \
    set-timeline edit-emitter copy-emitter rename-emitter move-emitter remove-emitter remove-subemitter unset undo \
    apply import render validate show log simulate bake schema completions; do
    run "$command" --help
    grep -q "Usage: $tool $command" "$reply"
    run "$command" -h
    [[ -s pages/$tool-$command.1 ]]
  done
  run help render
  grep -q -- --sheet "$reply"
  for shell in bash elvish fish powershell zsh; do
    run completions "$shell"
    grep -q add-emitter "$reply"
  done
  run schema
  holds '.properties | has("emitters")'
}

check_settings() {
  run init --width 60 --height 50 --duration 800 --fps 20 --loop --background '#102030'
  holds 'like({width: 60, height: 50, duration_ms: 800, fps: 20, loop: true, background: "#102030"})' "$tool.config.json"
  sparks
  run init --keep-log --loop false --background transparent
  shows 'like({field: {width: 60, height: 50}, durationMs: 800, fps: 20, loop: false, emitters: [{name: "sparks"}]})'
  if spatial; then
    run init --keep-log --depth 40
    shows 'like({dimensions: 3, field: {depth: 40}})'
  fi
  run set-timeline --loop --prewarm
  shows '.loop and .prewarm'
  run set-timeline --loop false --prewarm false
  shows '(.loop or .prewarm) | not'
  run init
  shows '.emitters == []'
}

check_config() {
  echo '{"width": 70, "actions": "a/log.json", "preview": "a/look.gif", "system": "a/fx.json", "fps": 2}' >own.json
  run --config own.json add-emitter --name one --burst 1 --lifetime 500
  run render --config own.json --size 8
  holds 'like({field: {width: 70}, emitters: [{name: "one"}]})' a/fx.json
  holds 'like([{op: "add_emitter", def: {name: "one"}}])' a/log.json
  [[ -s a/look.gif ]]
}

# The two commands take the same flags.
check_emitters() {
  local command shape name=0
  # define FLAG...: gives a new emitter these flags.
  define() {
    name=$((name + 1))
    [[ $command == add-emitter ]] || run add-emitter --name "e$name" --rate 1 --lifetime 1
    run "$command" --name "e$name" --lifetime 300 "$@"
  }
  for command in add-emitter edit-emitter; do
    define --shape box --x 1 --y 2 --size-x 4 --size-y 5 --rate 20 --start 100 --stop 900 --lifetime-spread 50 \
      --speed -6 --speed-spread 2 --dir-x 1 --dir-y -1 --cone-angle 30 --seed 7 --spin 90
    last '{shape: "box", emission: {mode: "rate", rate: 20, startMs: 100, stopMs: 900}, lifetimeMs: 300,
      lifetimeSpread: 50, speed: -6, speedSpread: 2, direction: [1, -1, 0], coneAngle: 30, seed: 7, spin: 90}'
    holds '.system.emitters[-1] | .position[:2] == [1, 2] and .extent.size[:2] == [4, 5]'
    define --shape sphere --radius 4 --inner-radius 2 --radii "5,4$tail" --arc 10,200 --burst 6 --at 50 \
      --interval 200 --repeat 3 --outward --even true
    last "{extent: {radius: 4, innerRadius: 2, radii: [5, 4, $z], arc: [10, 200]}, outward: true, even: true,
      emission: {mode: \"burst\", count: 6, atMs: 50, intervalMs: 200, repeat: 3}}"
    define --shape edge --axis 0,1 --rate 5 --path "1,2$tail@0 4,5$tail@400 7,2$tail@900" --path-smooth
    last "{extent: {axis: [0, 1, 0]}, pathSmooth: true, path: [{atMs: 0, position: [1, 2, $z]}, {atMs: 400}, {}]}"
    define --shape line --from "0,0$tail" --to "6,8$tail" --rate 5
    last "{shape: \"edge\", position: [3, 4, $z]}"
    if spatial; then
      define --shape box --z 9 --size-z 6 --dir-z 1 --spin 10 --spin-axis 1,0,0 --rate 5
      last '{position: [24, 24, 9], extent: {size: [1, 1, 6]}, spinAxis: [1, 0, 0]}'
      holds '.system.emitters[-1].direction[2] == 1'
      define --shape disc --normal 0,0,1 --rate 5
      last '{extent: {normal: [0, 0, 1]}}'
    fi
  done
  command=add-emitter
  for shape in point:point disc:disc cone:cone ring:disc shell:sphere arc:disc; do
    define --shape "${shape%:*}" --rate 5
    last "{shape: \"${shape#*:}\"}"
  done
  define --shape ellipse --radii 5,2 --rate 5
  run edit-emitter --emitter "e$name" --rate 9
  last '{shape: "disc", emission: {rate: 9}}'
  run unset --emitter e1 seed,start stop spin
  run unset --name e2 interval outward even inner-radius radii arc
  run unset --emitter e3 path axis
  shows '[.emitters[:3][] | .seed, .spin, .outward, .even, .path, (.emission | .startMs, .stopMs, .intervalMs, .repeat),
    (.extent | .innerRadius, .radii, .arc, .axis)] | all(. == null)'
}

check_looks() {
  local value
  run add-emitter --name a --rate 5 --lifetime 500
  run set-particle --emitter a --size-from 2 --size-to 3 --size-spread 0.5 --aspect 0.7 --opacity-from 0.9 \
    --opacity-to 0.1 --color-gradient '#fff,#f80@0.3,#400' --palette '#f00,#00ff00' --blend alpha --intensity 2 \
    --glow 0.4 --glow-size 5 --twinkle 0.6 --twinkle-rate 7 --sprite star --sprite-grid 2x3 --sprite-fps 12 \
    --sprite-random --angle 10 --angle-spread 20 --rotation -30 --rotation-spread 40 --tumble 50 --stretch 1.5 \
    --streak 60 --trail 70 --trail-width 0.8
  last '{particle: {sizeCurve: {from: 2, to: 3}, sizeSpread: 0.5, aspect: 0.7, opacityCurve: {from: 0.9, to: 0.1},
    colorGradient: [{color: "#ffffff", at: 0}, {color: "#ff8800", at: 0.3}, {color: "#440000", at: 1}],
    palette: ["#ff0000", "#00ff00"], blend: "alpha", intensity: 2, glow: 0.4, glowSize: 5, twinkle: 0.6,
    twinkleRate: 7, sprite: "star", spriteGrid: [2, 3], spriteFps: 12, spriteRandom: true, angle: 10, angleSpread: 20,
    rotation: -30, rotationSpread: 40, tumble: 50, stretch: 1.5, streakMs: 60, trailMs: 70, trailWidth: 0.8}}'
  for value in constant linear bezier ease-in ease-out ease-in-out; do
    run set-particle --emitter a --size-curve "$value" --opacity-curve "$value"
    last "{particle: {sizeCurve: {interp: \"$value\", from: 2}, opacityCurve: {interp: \"$value\"}}}"
  done
  for value in xz xy yz; do
    run set-particle --emitter a --plane "$value"
    last "{particle: {plane: \"$value\"}}"
  done
  run set-particle --name a --color '#123' --blend additive --size-keys '0@0:ease-out,2@1' \
    --opacity-keys '1@0:bezier(0.1,0.8,0.3,1),0@1'
  last '{particle: {blend: "additive", sizeCurve: {keys: [{at: 0, value: 0, interp: "ease-out"}, {at: 1, value: 2}]},
    opacityCurve: {keys: [{handles: [0.1, 0.8, 0.3, 1]}, {}]}}}'
  holds '.system.emitters[0].particle.colorGradient[0].color == "#112233"'
  run unset --emitter a size opacity color size-spread aspect palette blend intensity glow glow-size twinkle \
    twinkle-rate sprite sprite-grid sprite-fps sprite-random angle angle-spread rotation rotation-spread tumble plane \
    stretch streak trail trail-width
  shows '.emitters[0].particle == {}'
}

check_forces() {
  run add-emitter --name a --rate 5 --lifetime 500
  run set-forces --gravity -6 --wind "-3,1$tail" --radial 2 --drag 1.5 --speed-keys 0@0,1@1 \
    --bounds "0,0${tail/3/0}:9,8$tail" --turbulence 20,0.1 --turbulence-drift 0.5 --vortex 4 --vortex-falloff 10 --orbit 90
  shows ".forces | like({gravity: -6, gravityDir: [0, 1, 0], wind: [-3, 1, $z], radial: 2, drag: 1.5,
    speedCurve: {keys: [{value: 0}, {value: 1}]}, bounds: {min: [0, 0, 0], max: [9, 8, $z]}, turbulenceDrift: 0.5,
    turbulence: {amplitude: 20, scale: 0.1}, vortex: 4, vortexFalloff: 10, orbit: 90})"
  run unset gravity gravity-dir wind radial drag speed-keys bounds turbulence turbulence-drift vortex vortex-falloff orbit
  shows '.forces == {}'
  run set-forces --emitter a --gravity 5 --gravity-dir none
  shows '.emitters[0].forces == {gravity: 5}'
  run set-forces --name a --gravity-dir 1,0 --bounds field
  last '{forces: {gravityDir: [1, 0, 0], bounds: {min: [0, 0, 0]}}}'

  run add-attractor --strength -5 --x 1 --y 2 --falloff inverse-square --radius 3
  run add-attractor --emitter a --strength 6 --falloff constant --radii "5,4$tail"
  shows "(.forces.attractors[0] | like({strength: -5, falloff: \"inverse-square\"}) and .position[:2] == [1, 2]
    and .radii[0] == 3) and (.emitters[0].forces.attractors | like([{strength: 6, radii: [5, 4, $z]}]))"
  run add-collider --floor 2 --bounce 0.5 --friction 0.25
  run add-collider --shape plane --x 3 --y 4 --normal -1,0
  run add-collider --shape box --size-x 5 --size-y 6
  run add-collider --emitter a --shape sphere --radius 7 --kill
  last '{forces: {colliders: [{shape: "sphere", radius: 7, kill: true}]}}'
  holds '.system.forces.colliders | .[0].position[1] == 2 and .[1].position[:2] == [3, 4] and .[2].size[:2] == [5, 6]
    and like([{shape: "plane", bounce: 0.5, friction: 0.25}, {normal: [-1, 0, 0]}, {shape: "box"}])'
  run unset colliders attractors
  shows '.forces == {}'

  spatial || return 0
  run set-forces --vortex 1 --vortex-axis 1,0,0 --orbit 1 --orbit-axis 0,0,1
  run add-attractor --strength 1 --z 5
  run add-collider --shape box --z 6 --size-z 7
  shows '.forces | like({vortexAxis: [1, 0, 0], orbitAxis: [0, 0, 1], attractors: [{position: [24, 24, 5]}],
    colliders: [{position: [24, 24, 6], size: [1, 1, 7]}]})'
}

check_links() {
  local on
  run add-emitter --name a --burst 2 --lifetime 500
  run add-emitter --name b --burst 2 --lifetime 500
  for on in death step birth; do run add-subemitter --parent a --on "$on" --emitter b; done
  run add-subemitter --parent a --on collision --child b --inherit-velocity 0.5 --inherit-color --probability 0.25 \
    --max-collisions 3
  run add-subemitter --parent a --on death --emitter b --again --inherit-velocity
  shows '.subEmitters | like([{parent: "a", on: "death", emitter: "b"}, {on: "step"}, {trigger: "birth"},
    {trigger: "collision", inheritVelocity: 0.5, inheritColor: true, probability: 0.25, maxCollisions: 3},
    {inheritVelocity: 1}])'
  for on in step birth collision; do run remove-subemitter --parent a --on "$on" --child b; done
  shows '.subEmitters | length == 2'
  run remove-subemitter --parent a --on death --emitter b
  run add-subemitter --parent a --on step --emitter b
  run remove-subemitter --parent a --emitter b --json
  holds '.warnings[0] | like({code: "orphan"}) and typed({message: "string"})'
  shows '.subEmitters == []'
}

check_revising() {
  local flag
  sparks
  for flag in --name --emitter; do
    run copy-emitter "$flag" sparks --to copy
    run rename-emitter "$flag" copy --to twin
    run move-emitter "$flag" twin --before sparks
    shows '[.emitters[].name] == ["twin", "sparks"]'
    run move-emitter "$flag" twin
    last '{name: "twin", particle: {opacityCurve: {to: 0}}}'
    run remove-emitter "$flag" twin
  done
  run undo
  last '{name: "twin"}'
  run undo 4
  shows '[.emitters[].name] == ["sparks"]'
  run log --json
  holds 'like({ok: true, warnings: []}) and (.operations[0] | like({number: 1, continues: false,
    operation: {op: "add_emitter"}}) and typed({summary: "string"}))'
}

check_dry_runs() {
  local line words
  sparks
  run copy-emitter --name sparks --to twin
  run add-subemitter --parent sparks --on death --emitter twin
  run render --frame 0 --size 8
  echo 'set-forces --drag 1' >drag.fx
  cp actions.json before
  for line in init 'recipe fire' 'add-emitter --name b --rate 1 --lifetime 9' 'set-particle --emitter twin --glow 1' \
    'set-forces --drag 1' 'add-attractor --strength 1' 'add-collider --floor 0' 'set-timeline --loop' \
    'add-subemitter --parent sparks --on birth --emitter twin' 'edit-emitter --name twin --speed 1' \
    'copy-emitter --name twin --to b' 'rename-emitter --name twin --to b' 'move-emitter --name sparks' \
    'remove-emitter --name twin' 'remove-subemitter --parent sparks --emitter twin' 'unset --emitter twin opacity' \
    undo 'apply drag.fx' 'import system.json'; do
    read -ra words <<<"$line"
    run "${words[@]}" --dry-run --json
    holds 'like({ok: true, dryRun: true, budget: 10000}) and typed({operationCount: "number", recorded: "array",
      summary: "array", projected: "number", warnings: "array"})'
    cmp actions.json before
  done
  run set-forces --drag 1 --json
  holds 'like({dryRun: false, operationCount: 5, recorded: [{op: "set_forces", forces: {drag: 1}}]})'
  run set-forces --drag 2
  grep -q 'recorded operation 6' "$reply"
}

check_recipes() {
  local name
  run recipe --json
  holds '.ok and all(.recipes[]; typed({name: "string", description: "string", loop: "boolean", durationMs: "number",
    color: "string"}))'
  for name in explosion fire magic smoke muzzle-flash impact exhaust splash victory fireworks trail rain snow; do
    run recipe "$name" --dry-run --json
    holds '.projected > 0'
  done
  run recipe fire --color '#38a0ff' --scale 0.5
  shows '.loop and (.emitters | length > 1)'
}

check_scripts() {
  sparks
  run show --json
  holds 'like({ok: true, projected: 40, budget: 10000, drawCalls: 1, emitters: [{name: "sparks", projected: 40}]})
    and (.emitters[0] | typed({share: "number", summary: "array"}))'
  jq .system "$reply" >shown.json
  run show --system shown.json --script --json
  holds '.ok and (.script | contains("add-emitter"))'
  run show --script
  cp "$reply" sparks.fx
  mkdir applied imported
  cd applied
  run apply ../sparks.fx
  shows ". == $(<../shown.json)"
  run apply - --json <<<$'set-forces --drag 1 # a comment\nrender --frame 0 --size 8'
  holds 'like({results: [{written: ["system.json", "frame.png"]}]})'
  cd ../imported
  run import ../shown.json
  shows ". == $(<../shown.json)"
}

check_simulate() {
  run add-emitter --name a --x 10 --y 10 --burst 2 --lifetime 900 --speed 10 --dir-x 1
  run simulate --at 500,1000 --particles --json
  holds '.samples | like([{timeMs: 500, live: 2, liveByEmitter: [2]}, {live: 0}]) and (.[0].particles[0] |
    like({emitter: "a", velocity: [10, 0, 0], ageMs: 500, size: 1, opacity: 1, color: [1, 1, 1], stretch: 1})
    and (.position[0] - 15 | fabs) < 0.01)'
  run add-emitter --name a --rate 10 --lifetime 1000 --speed 10 --cone-angle 360
  run set-timeline --loop
  run render --frame 0 --size 8
  run simulate --system system.json --periodic --seed 1 --at 50 --particles --json
  holds '.samples[0].live == 10'
  cp "$reply" first
  run simulate --periodic --seed 2 --at 50 --particles --json
  differ first "$reply"
}

check_render() {
  local flags words cpu=()
  ! spatial || cpu=(--renderer cpu)
  run init --duration 1000 --fps 4
  sparks
  run add-emitter --name still --x 5 --burst 1 --lifetime 900
  run render --size 32 --json "${cpu[@]}"
  holds 'like({ok: true, written: ["system.json", "effect.gif"], frames: 5, renderer: "cpu", peak: 41, projected: 41})'
  [[ $(head -c 6 effect.gif) == GIF89a ]]
  run render --sheet "${cpu[@]}"
  png sheet.png 1500
  run render --apng --size 16 "${cpu[@]}"
  grep -qa acTL effect.apng
  run render --sequence --size 16 "${cpu[@]}"
  png frames/frame_0004.png 16 16
  run render --frame 1 --size 64 "${cpu[@]}"
  png frame.png 64 64
  run render --system system.json --frame 1 --size 64 --out same.png "${cpu[@]}"
  cmp frame.png same.png
  local variations=('--background #102030' '--seed 1' '--solo sparks' --fit --guides)
  ! spatial || variations+=(--orbit '--view front' '--view side' '--view top')
  for flags in "${variations[@]}"; do
    read -ra words <<<"$flags"
    run render --frame 1 --size 64 --out other.png "${words[@]}" "${cpu[@]}"
    differ frame.png other.png
  done

  run bake --json "${cpu[@]}"
  holds 'like({ok: true, written: ["flipbook.png", "flipbook.json"], frames: 5, frameMs: 200, peak: 41})
    and .columns * .rows >= 5'
  png flipbook.png $(($(jq .columns "$reply") * 130))
  run bake --system system.json --out boom.png --size 16x8 --frames 6 --columns 3 --padding 2 --alpha premultiplied \
    "${cpu[@]}"
  png boom.png 60 24
  holds '(.animations.boom | length == 6) and like({meta: {image: "boom.png", format: "RGBA8888", scale: "1",
    size: {w: 60, h: 24}, premultipliedAlpha: true, frameRate: 6, loop: false, columns: 3, rows: 2}})
    and (.frames.boom_0001 | like({frame: {x: 22, y: 2, w: 16, h: 8}, rotated: false, trimmed: false,
      spriteSourceSize: {x: 0, y: 0, w: 16, h: 8}, sourceSize: {w: 16, h: 8}}) and typed({duration: "number"})
      and all(.anchor, .pivot; typed({x: "number", y: "number"})))' boom.json
  run bake --frame-size 32 --alpha straight --out plain.png "${cpu[@]}"
  variations=('--seed 1' '--solo sparks' --fit)
  ! spatial || variations+=('--view front' '--view side' '--view top')
  for flags in "${variations[@]}"; do
    read -ra words <<<"$flags"
    run bake --size 32 --out other-sheet.png "${words[@]}" "${cpu[@]}"
    differ plain.png other-sheet.png
  done

  spatial || return 0
  # Which of these draws depends on the machine's drivers.
  for flags in auto wgpu; do
    for words in render bake; do
      "$tool" "$words" --size 8 --view iso --renderer "$flags" --json >"$reply" 2>"$complaints" || [[ $flags == wgpu ]]
      holds '.ok or .error.code != "usage"'
    done
  done
}

check_validate() {
  local platform
  sparks
  run render --frame 0 --size 8
  run validate --strict --portable --json
  holds 'like({files: [{path: "system.json", ok: true, peak: 40, playedPeak: 40, drawCalls: 1, findings: []}]})'
  cp system.json good.json
  run unset --emitter sparks opacity
  run render --frame 0 --size 8
  run validate good.json system.json
  exits 1 validate --strict --json
  holds '.files[0] | (.ok | not) and (.findings[0] | typed({line: "number", message: "string"})
    and like({severity: "warning", code: "pop", pointer: "/emitters/0/particle/opacityCurve"}))'
  run validate --strict --allow pop --allow out-of-field,invisible,cut-off,blown-out,overdraw,missing-sprite \
    --allow idle-link,duplicate-name,unknown-key,stale

  # finds CODE ARGUMENT...
  finds() {
    exits 1 validate "${@:2}" --json
    holds "any(.files[0].findings[]; like({severity: \"error\", code: \"$1\"}))"
  }
  jq '.emitters[0].emission.count = 501' good.json >many.json
  finds over-budget many.json --platform mobile-low
  for platform in mobile-high vr pc-low console pc-high; do run validate many.json --platform "$platform"; done
  jq '.emitters[0].particle.glow = 0.5' good.json >glowing.json
  finds not-portable glowing.json --portable
  jq '.emitters = []' good.json >bare.json
  finds empty bare.json
  echo '{' >broken.json
  finds malformed broken.json
  finds unreadable absent.json
}

check_errors() {
  sparks
  cp actions.json before
  refuses 2 usage no-such-command
  refuses 2 usage set-forces --drag
  refuses 1 refused set-particle --emitter absent --glow 1
  refuses 1 over-budget add-emitter --name flood --rate 20000 --lifetime 1600
  grep -q 'about 32040 particles' "$complaints"
  grep -q '10000-particle budget' "$complaints"
  grep -qE '^  flood +~32000 live' "$complaints"
  echo '{' >broken.json
  refuses 1 bad-file import broken.json
  refuses 1 io render --frame 0 --size 8 --out before/frame.png
  spatial || refuses 1 refused add-emitter --name deep --z 1 --burst 1 --lifetime 9
  cmp actions.json before
}

top=$PWD
for part in help settings config emitters looks forces links revising dry_runs recipes scripts simulate render \
  validate errors; do
  mkdir "$top/$part"
  cd "$top/$part"
  "check_$part"
done
echo "$tool passed"
