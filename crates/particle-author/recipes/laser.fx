# A steady beam with a hot core and a streaming sheath, from a muzzle to sparks at its target
# color: #ff3060
# anchor: centre
# aim: 1,0
# scale: {1|1.35}
init --width 100 --height 60 --duration 500 --loop
add-param --name target --type point --default 82,30{|,50}

# Each layer is a relay of beams that overlap in time, so the loop has no seam at any length.
add-beam --name halo --from 14,30{|,50} --to 82,30{|,50} --width 26 --rate 4 --lifetime 500
set-particle --emitter halo --sprite ribbon --color-gradient "#e01050" --opacity-keys "0@0,0.4@0.5,0@1" \
  --trail-opacity-keys "0@0,1@0.2,1@0.85,0@1"
set-material --emitter halo --additive 0.5

# A map of streaks tears the sheath. A positive V scrolls it from --from towards --to.
add-beam --name sheath --from 14,30{|,50} --to 82,30{|,50} --width 17 --rate 4 --lifetime 500
set-particle --emitter sheath --sprite ribbon --opacity-keys "0@0,1@0.2,1@0.8,0@1" \
  --trail-width-keys "0.4@0:ease-out,1@0.4" --trail-opacity-keys "0@0,1@0.06,1@0.94,0@1"
set-material --emitter sheath --ramp "#a00848@0.1,#e81048@0.5,#ff3060@0.9" --erode-map streaks \
  --erode-keys "0.7@0,0.3@0.4,0.3@0.6,0.7@1" --erode-tile 1.3,1.5 --erode-scroll 0,4 --additive 0 --layer 1

add-beam --name core --from 14,30{|,50} --to 82,30{|,50} --width 7.5 --rate 8 --lifetime 250
set-particle --emitter core --sprite ribbon --size-keys "0.8@0,1.15@0.4,0.7@1" --opacity-keys "0@0,1@0.25,1@0.75,0@1"
set-material --emitter core --ramp "#ff3060@0.35,#ffa098@0.65,#ffffff@0.85" --warp 0.03,6 --additive 0 --layer 2

add-beam --name crackle --from 14,30{|,50} --to 82,30{|,50} --width 1.1 --jitter 7 --rate 12 --lifetime 125
set-particle --emitter crackle --sprite ribbon --size-keys "1@0.5,0@1"
set-material --emitter crackle --ramp "#ff3060@0.35,#ffd0c8@0.9" --additive 0 --layer 2

# Rings leave the muzzle and close in on the beam. A stretch turns them to face along it, wherever it is aimed.
add-emitter --name rings --x 16 --rate 6 --lifetime 500 --speed 44 --dir-x 1
set-particle --emitter rings --sprite ring --ring-thickness 0.14 --stretch 1.01 --aspect 3 --blend alpha \
  --color-gradient "#ffc0b8,#ff3060@0.6" --size-keys "1@0:ease-out,2.1@0.2,1.1@1" --opacity-keys "1@0.5,0@1"
set-material --emitter rings --layer 3

# A beam's ends are square, so a flare covers each of them.
add-emitter --name muzzle --x 14 --rate 16 --lifetime 190
set-particle --emitter muzzle --sprite soft --size-keys "5@0,6.4@1" --opacity-keys "0@0,1@0.3,1@0.6,0@1"
set-material --emitter muzzle --ramp "#e01050@0.05,#ff3060@0.25,#ffffff@0.6" --additive 0.1 --layer 4
add-emitter --name glint --x 14 --rate 8 --lifetime 250
set-particle --emitter glint --sprite spark --aspect 0.55 --size-keys "7@0,12@0.5,7@1" --size-spread 0.15 \
  --opacity-keys "0@0,1@0.3,1@0.7,0@1"
set-material --emitter glint --ramp "#e01050@0.05,#ff3060@0.25,#ffffff@0.6" --additive 0.1 --layer 5
add-emitter --name flare --x 82 --rate 16 --lifetime 190 --attached
set-particle --emitter flare --sprite soft --size-keys "7@0,9@1" --opacity-keys "0@0,1@0.3,1@0.6,0@1"
set-material --emitter flare --ramp "#e01050@0.05,#ff3060@0.25,#ffffff@0.6" --additive 0.1 --layer 4
add-emitter --name impact --x 82 --rate 16 --lifetime 120 --attached
set-particle --emitter impact --sprite burst --size-keys "5@0:ease-out,8@1" --aspect 0.8 --size-spread 0.2 \
  --angle-spread 180
set-material --emitter impact --ramp "#e01050@0.45,#ff6878@0.7,#ffffff@0.92" --erode-keys "0@0.3,1@1" --additive 0.15 \
  --layer 3

add-emitter --name sparks --x 82 --rate 70 --lifetime 360 --lifetime-spread 120 --speed 125 --speed-spread 45 \
  --dir-x -1 --cone-angle 190
set-forces --emitter sparks --drag 3.6 --gravity -40
set-particle --emitter sparks --sprite shard --blend alpha --color-gradient "#fff0e0@0.1,#ff6878@0.5,#f01850" \
  --intensity 1.2 --size-keys "0.6@0,0.5@0.7,0@1" --size-spread 0.3 --stretch 2 --streak 55
set-material --emitter sparks --layer 3

# All that is at the far end follows the target. The flares are attached, so that they keep up with the beam.
bind --emitter halo --field to --to target
bind --emitter sheath --field to --to target
bind --emitter core --field to --to target
bind --emitter crackle --field to --to target
bind --emitter flare --field position --to target
bind --emitter impact --field position --to target
bind --emitter sparks --field position --to target
bind --emitter sparks --field direction --to "(14, 30{|, 50}) - target"
bind --emitter rings --field direction --to "target - (14, 30{|, 50})"
bind --emitter rings --field position --to "mix((14, 30{|, 50}), target, 0.03)"
