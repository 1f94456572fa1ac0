# Effects that run for ever, with no seam: auras, markers, fountains and idle glows
# Rates run on from cycle to cycle, and particles outlive the end, so most layers loop by themselves if they fade in and
# out. For one steady thing, relay it: --rate 2000 / lifetime, with --opacity-keys "0,1,0", keeps two alive that add up
# to one. For a beat, give a --burst an --interval that divides the duration. A --spin must make whole turns in a cycle,
# and a --path must end where it began. For solid things that stay, or that circle, give a --burst the duration as its
# lifetime, and an --orbit whole turns: each is replaced where it dies, and its trail carries on unbroken. Give those
# --even and no spreads, since a game makes new random draws in each cycle. --prewarm starts a game's play already full.
# The sheet shows the seam.
init --defaults --width 100 --height 100 --duration 2000 --loop
set-timeline --loop true --prewarm true
let hue "#18c878"

add-emitter --name pool --y 20 --rate 2 --lifetime 1000
set-particle --emitter pool --sprite soft --plane xz --color $hue --size-keys 44u --opacity-keys "0,0.8,0"
set-material --emitter pool --additive 0.2

add-emitter --name beat --y 20 --burst 1 --interval 1000 --lifetime 1400
set-particle --emitter beat --sprite ring --ring-thickness 0.08 --plane xz --color $hue --size-keys "6u@0:ease-out,40u@1" --opacity-keys "0@0,1@0.15,0@1"
set-material --emitter beat --additive 0.1 --layer 1

add-emitter --name rays --shape {edge --size-x 44|disc --radius 22} --y 34 --even --rate 14 --lifetime 1300 --speed 12
set-particle --emitter rays --sprite soft --aspect 0.12 --color $hue --size-keys "16u,26u" --size-spread 0.3 --opacity-keys "0,0.9,0"
set-material --emitter rays --additive 0.15 --layer 1

add-emitter --name sparkles --shape {edge --size-x 50|arc --arc 0,20 --radius 24 --spin 360} --y 22 --even --rate 20 --lifetime 1600 --lifetime-spread 300 --speed 32 --speed-spread 8
set-particle --emitter sparkles --sprite spark --palette "$hue,#90f0b0" --size-keys "0@0,4.5u@0.2,0@1" --size-spread 0.4 --twinkle 0.4
set-material --emitter sparkles --additive 0.15 --layer 2
