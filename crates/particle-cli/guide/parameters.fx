# Effects that a game steers: a throttle, a charge, a target or a team's colour
# Author it at full strength, then bind several fields to one parameter, so that it changes in kind and not only in
# amount. size, opacity and color multiply the curves; any other field is replaced. Keep a little alive at 0. To compare
# values: render --sheet --sweep power
init --defaults --width 100 --height 100 --duration 1000 --loop
add-param --name power --default 1 --min 0 --max 1
add-param --name team --type color --default "#2090ff"

add-emitter --name jet --y 14 --rate 50 --lifetime 550 --speed 110 --speed-spread 20 --cone-angle 8
set-particle --emitter jet --sprite flame --size-keys "8u@0,13u@0.3,5u@1" --aspect 0.7 --opacity-keys "0@0,0.6@0.1,0@1"
set-material --emitter jet --additive 0.2
bind --emitter jet --field color --to team
bind --emitter jet --field speed --to "mix(20, 110, power) * (1 + 0.08 * noise(9 * time))"
bind --emitter jet --field size --to "0.5 + 0.5 * power"

add-emitter --name core --y 14 --rate 60 --lifetime 250 --speed 90
set-particle --emitter core --sprite soft --stretch 2 --size-keys "6u,2u" --opacity-keys "0@0,0.8@0.15,0@1"
set-material --emitter core --layer 1
bind --emitter core --field speed --to "mix(10, 90, power)"
bind --emitter core --field size --to "0.6 + 0.4 * power"

# These come only near the top of the range.
add-emitter --name sparks --y 16 --rate 50 --lifetime 500 --speed 120 --speed-spread 40 --cone-angle 36
set-particle --emitter sparks --sprite soft --color "#ffb030" --size-keys "1.1u,0" --streak 50
set-material --emitter sparks --additive 0.1 --layer 1
bind --emitter sparks --field rate --to "50 * smoothstep(0.6, 1, power)"
