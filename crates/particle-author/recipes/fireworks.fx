# Three rockets that burst into a willow and two peonies, then crackle
# color: #ffb040
# anchor: floor
# scale: {1|1.2}
init --width 100 --height 100 --duration 2000

add-emitter --name rocket --y 3 --burst 1 --lifetime 330 --speed {240|225}
set-forces --emitter rocket --drag 1.4 --gravity -130
set-particle --emitter rocket --sprite soft --color-gradient "#ffc880" --intensity 2 --size-keys "1.3@0,1@0.9,0@1" \
  --trail 200 --trail-width 0.5
copy-emitter --name rocket --to rocket-left
edit-emitter --name rocket-left --x 42 {|--z 62} --at 240 --dir-x -{0.28|0.34} --dir-y 1 {|--dir-z 0.34} \
  --speed {196|190}
copy-emitter --name rocket --to rocket-right
edit-emitter --name rocket-right --x 58 {|--z 40} --at 470 --dir-x {0.26|0.3} --dir-y 1 {|--dir-z -0.3} \
  --speed {222|215}

add-emitter --name tail --rate 130 --lifetime 380 --lifetime-spread 160 --speed 9 --speed-spread 8 --cone-angle 360
set-forces --emitter tail --gravity -30
set-particle --emitter tail --sprite soft --color-gradient "#ffd8a0,#ff7020" --intensity 2 --size-keys "0.38@0,0@1" \
  --twinkle 0.6 --twinkle-rate 14

# The shells. Each rocket's death sets off one, with a flash.
add-emitter --name willow --burst {110|140} --lifetime 1100 --lifetime-spread 150 \
  --speed {76|118} --speed-spread {42|14} --cone-angle 360
set-forces --emitter willow --drag 3 --gravity -30
set-particle --emitter willow --sprite soft --color-gradient "#ffd890,#ffb040@0.25,#ff6a18" --intensity 1.5 \
  --size-keys "0.3@0,0.5@0.2,0.42@0.7,0.2@1" --opacity-keys "0.5@0,1@0.2,1@0.65,0@1" --trail 800 --trail-width 0.55 \
  --glow 0.05 --glow-size 9

add-emitter --name glitter --shape sphere --radius 2 --rate 4 --lifetime 330 --lifetime-spread 90 --dir-y -1 --speed 6
set-particle --emitter glitter --sprite spark --color-gradient "#ffe8c0,#ffb040" --size-keys "0@0,0.95@0.4,0@1" \
  --size-spread 0.5 --twinkle 0.8 --twinkle-rate 12

add-emitter --name peony --burst {80|100} --lifetime 880 --lifetime-spread 140 \
  --speed {66|98} --speed-spread {30|10} --cone-angle 360
set-forces --emitter peony --drag 3.7 --gravity -22
set-particle --emitter peony --sprite soft --color-gradient "#ff98b8,#ff3878@0.2,#e030c0" --intensity 1.8 \
  --size-keys "0.3@0,0.58@0.25,0.5@0.7,0.2@1" --opacity-keys "0.5@0,1@0.2,1@0.75,0@1" --trail 420 --trail-width 0.45 \
  --glow 0.08 --glow-size 8
copy-emitter --name peony --to peony-blue
set-particle --emitter peony-blue --color-gradient "#98dcff,#2898ff@0.2,#3858ff"

add-emitter --name pistil --burst 26 --lifetime 620 --lifetime-spread 160 --speed {26|36} --speed-spread 10 \
  --cone-angle 360
set-forces --emitter pistil --drag 3.7 --gravity -22
set-particle --emitter pistil --sprite spark --color-gradient "#ffffff,#ffe8c0" --size-keys "0@0,0.9@0.3,0@1" \
  --twinkle 0.7

add-emitter --name flash --burst 1 --lifetime 300
set-particle --emitter flash --sprite spark --color-gradient "#ffe8c0,#ff8030" --size-keys "9@0:ease-out,3@1" \
  --opacity-keys "1@0:ease-out,0@1" --glow 0.3 --glow-size 2.4

add-emitter --name crackle --shape sphere --radius 2.5 --burst 2 --lifetime 140 --lifetime-spread 40
set-particle --emitter crackle --sprite spark --color-gradient "#ffffff,#ffc880" --size-keys "0@0,1.2@0.2,0@1" \
  --size-spread 0.5

add-subemitter --parent rocket --on step --emitter tail
add-subemitter --parent rocket --on death --emitter flash
add-subemitter --parent rocket --on death --emitter willow
add-subemitter --parent rocket-left --on step --emitter tail
add-subemitter --parent rocket-left --on death --emitter flash
add-subemitter --parent rocket-left --on death --emitter peony
add-subemitter --parent rocket-left --on death --emitter pistil
add-subemitter --parent rocket-right --on step --emitter tail
add-subemitter --parent rocket-right --on death --emitter flash
add-subemitter --parent rocket-right --on death --emitter peony-blue
add-subemitter --parent rocket-right --on death --emitter pistil
add-subemitter --parent willow --on step --emitter glitter
add-subemitter --parent willow --on death --emitter crackle --probability 0.5
add-subemitter --parent peony --on death --emitter crackle --probability 0.6
add-subemitter --parent peony-blue --on death --emitter crackle --probability 0.6
