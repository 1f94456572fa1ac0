"""As benches/src/bin/frame.rs, with the particles as a NumPy array. Usage: frame.py SYSTEM.json"""

import sys
import timeit

import particle_fx as fx

ROUNDS = 40
FRAMES = 120

play = fx.Effect.load(sys.argv[1]).play(periodic=True)


def frame() -> None:
    play.step(1000 / 60)
    assert len(play.positions) > 9900


print(f"{min(timeit.repeat(frame, number=FRAMES, repeat=ROUNDS)) * 1e6 / FRAMES:.1f}")
