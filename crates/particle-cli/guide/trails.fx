# Projectiles, comets, wisps and all that leaves a tail
# Let one particle lead, and hang the rest on it with step links, which stay behind in the air; a death link is its
# landing. A ribbon's head is square and a wide one creases on bends, so round it with --trail-width-keys, keep it
# narrower than the head, and bend the way gently. --inherit-size lets the wake shrink with the leader. For a wisp, give
# the leader --speed 20 upwards and --sway 5,0.6 with no gravity, and a --trail of 900.
init --defaults --width 100 --height 100 --duration 1900
let ramp "#6018d8@0.1,#e040c0@0.5,#fff0f8@0.85"

add-emitter --name head --x 12 --y 30{| --z 75} --burst 1 --lifetime 900 --dir-x 1 --dir-y 1.3{| --dir-z -0.7} --speed {125|138}
set-forces --emitter head --gravity -220
set-particle --emitter head --sprite soft --size-keys "0@0:ease-out,10u@0.1" --trail 380 --trail-sprite ribbon --trail-width 0.5 --trail-width-keys "0.3@0,1@0.12,0@1" --trail-opacity-keys "0@0,1@0.08,0.5@1"
set-material --emitter head --ramp $ramp --additive 0.1 --layer 2

add-emitter --name wake --shape sphere --radius 1.5 --rate 60 --lifetime 600 --lifetime-spread 150 --speed 5 --cone-angle 360
set-particle --emitter wake --sprite smoke --color-gradient "#d040c0,#5820c8" --size-keys "3.5u,8u" --opacity-keys "0@0,0.5@0.15,0@1" --angle-spread 180
set-material --emitter wake --additive 0.2
add-subemitter --parent head --on step --emitter wake --inherit-size

add-emitter --name glints --shape sphere --radius 3 --rate 45 --lifetime 550 --lifetime-spread 200 --speed 14 --cone-angle 360
set-forces --emitter glints --gravity -25
set-particle --emitter glints --sprite spark --color "#ff70d8" --size-keys "3u@0.3,0@1" --size-spread 0.5 --twinkle 0.5
set-material --emitter glints --additive 0.2 --layer 1
add-subemitter --parent head --on step --emitter glints

add-emitter --name flash --burst 1 --lifetime 300
set-particle --emitter flash --sprite spark --size-keys "10u@0:ease-out,20u@0.25,0@1"
set-material --emitter flash --ramp $ramp --additive 0.1 --layer 3

add-emitter --name shards --burst 30 --lifetime 500 --lifetime-spread 200 --speed 60 --speed-spread 40 --cone-angle 360
set-forces --emitter shards --drag 6
set-particle --emitter shards --sprite soft --color-gradient "#ff90e0,#8020e0" --size-keys "1.5u@0.5,0@1" --streak 70
set-material --emitter shards --additive 0.2 --layer 2

repeat child in flash shards
  add-subemitter --parent head --on death --emitter $child
end
