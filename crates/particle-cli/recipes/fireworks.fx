# Three rockets that burst into a willow and two peonies, then crackle
# color: #ffb040
# anchor: floor
# scale: {1|1.3}
init --width 100 --height 100 --duration 2400

# Each rocket's death sets off a flash and a shell.
add-emitter --name rocket --y 3 --burst 1 --lifetime 420 --speed 215
set-forces --emitter rocket --drag 1.4 --gravity -110
set-particle --emitter rocket --sprite soft --color-gradient "#ffd8a0" --intensity 2 --size-keys "0.9@0,0.7@0.9,0@1" --trail 200 --trail-width 0.5 --glow 0.4
copy-emitter --name rocket --to rocket-left
edit-emitter --name rocket-left --x 42 {|--z 64} --at 330 --dir-x -0.36 --dir-y 1 --speed 172
copy-emitter --name rocket --to rocket-right
edit-emitter --name rocket-right --x 58 {|--z 36} --at 620 --dir-x 0.3 --dir-y 1 --speed 196

add-emitter --name tail --rate 110 --lifetime 380 --lifetime-spread 160 --speed 7 --speed-spread 6 --cone-angle 360
set-forces --emitter tail --gravity -30
set-particle --emitter tail --sprite soft --color-gradient "#ffd8a0,#ff7020" --intensity 2 --size-keys "0.34@0,0@1" --twinkle 0.6 --twinkle-rate 14

add-emitter --name flash --burst 1 --lifetime 420
set-particle --emitter flash --sprite spark --color-gradient "#fff4e0,#ffb040" --size-keys "9@0:ease-out,3@1" --opacity-keys "1@0:ease-out,0@1" --glow 0.6 --glow-size 3

add-emitter --name willow --burst {90|120} --lifetime 1350 --lifetime-spread 250 --speed {78|98} --speed-spread {38|10} --cone-angle 360
set-forces --emitter willow --drag 3.2 --gravity -26
set-particle --emitter willow --sprite soft --color-gradient "#fff0c0,#ffb040@0.25,#ff6a18" --intensity 1.6 --size-keys "0.5@0,0.4@0.7,0.2@1" \
  --opacity-keys "1@0.6,0@1" --trail 520 --trail-width 0.55

add-emitter --name peony --burst {70|90} --lifetime 950 --lifetime-spread 160 --speed {64|80} --speed-spread {28|8} --cone-angle 360
set-forces --emitter peony --drag 3.8 --gravity -20
set-particle --emitter peony --sprite soft --color-gradient "#ffd0e0,#ff3878@0.2,#e030c0" --intensity 1.8 --size-keys "0.6@0,0.5@0.7,0.2@1" \
  --opacity-keys "1@0.7,0@1" --trail 300 --trail-width 0.5 --glow 0.14 --glow-size 5
copy-emitter --name peony --to peony-blue
set-particle --emitter peony-blue --color-gradient "#d0f4ff,#30b0ff@0.2,#4060ff"

add-emitter --name crackle --shape sphere --radius 2.5 --burst 2 --lifetime 180 --lifetime-spread 60
set-particle --emitter crackle --sprite spark --color-gradient "#ffffff,#ffd8a0" --size-keys "0@0,1.1@0.2,0@1" --size-spread 0.5

add-subemitter --parent rocket --on step --emitter tail
add-subemitter --parent rocket --on death --emitter flash
add-subemitter --parent rocket --on death --emitter willow
add-subemitter --parent rocket-left --on step --emitter tail
add-subemitter --parent rocket-left --on death --emitter flash
add-subemitter --parent rocket-left --on death --emitter peony
add-subemitter --parent rocket-right --on step --emitter tail
add-subemitter --parent rocket-right --on death --emitter flash
add-subemitter --parent rocket-right --on death --emitter peony-blue
add-subemitter --parent peony --on death --emitter crackle --probability 0.6
add-subemitter --parent peony-blue --on death --emitter crackle --probability 0.6
add-subemitter --parent willow --on death --emitter crackle --probability 0.6
