# Rain, snow, leaves, petals, fireflies and all that fills the air
# Depth comes from layers: far ones are many, small, slow and faint, and near ones few, large and fast. Give birth all
# through the field and fade in and out, so that it is even. Use a steady --speed and no gravity. --sway and --tumble
# make things flutter; strong turbulence would herd them into ropes. For rain, use --sprite soft --size-keys 0.4u
# --speed 160 --streak 60 --lifetime 450; for fireflies, --speed 4 --cone-angle 360 --glow 0.5 --twinkle 0.9.
init --defaults --width 100 --height 100 --duration 3000 --loop

add-emitter --name haze --shape box --size-x 60 --size-y 55{| --size-z 60} --rate 4 --lifetime 3000 --dir-x 1 --speed 6
set-particle --emitter haze --sprite smoke --blend alpha --color "#d8a870" --aspect 1.6 --size-keys 16u --opacity-keys "0,0.12,0"

# near is 1 for the far layer, and 3 for the near one.
repeat near in 1..3
  add-emitter --name leaves$near --shape box --x $(50 - 3 * near) --y $(52 + 5 * near) --size-x 82 --size-y $(90 - 10 * near){| --size-z 90} --rate $(36 / near / near) --lifetime 2400 --dir-x 0.4 --dir-y -1 --cone-angle 25 --speed $(3 + 4 * near) --speed-spread 2
  set-forces --emitter leaves$near --sway $(1.2 * near),0.7
  set-particle --emitter leaves$near --sprite leaf --blend alpha --palette "#e8a020,#d85818,#a83018" --size-keys $(0.6 + 1.3 * near)u --size-spread 0.25 --opacity-keys "0@0,$(0.4 + 0.2 * near)@0.15,$(0.4 + 0.2 * near)@0.85,0@1" --angle-spread 180 --rotation-spread 100 --tumble 200
  set-material --emitter leaves$near --layer $near
end
