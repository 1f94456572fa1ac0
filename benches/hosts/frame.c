// As benches/src/bin/frame.rs, through the shared library. Usage: frame SYSTEM.json draw|geometry
#include <time.h>

#include "../../crates/particle-capi/tests/c/support.h"

enum { ROUNDS = 40, FRAMES = 120 };

static double microseconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  int is_raw = !strcmp(argv[2], "draw");
  ParticlePlayOptions options = {.size = sizeof options, .flags = PARTICLE_PLAY_PERIODIC};
  ParticlePlay *play;
  OK(particle_play_new(load("", argv[1]), &options, &play));
  ParticleView view = {.size = sizeof view, .pixels_per_unit = 8};
  ParticleFrame frame = {.size = sizeof frame};
  ParticleGeometry geometry = {.size = sizeof geometry};
  double best = 1e30;
  for (int round = 0; round < ROUNDS; round++) {
    double start = microseconds();
    for (int index = 0; index < FRAMES; index++) {
      OK(particle_play_step(play, 1000.0 / 60));
      OK(is_raw ? particle_play_frame(play, &view, &frame) : particle_play_geometry(play, &view, &geometry));
    }
    double each = (microseconds() - start) / FRAMES;
    if (each < best) best = each;
  }
  EXPECT(frame.quad_count + geometry.vertex_count / 4 > 9900);
  printf("%.1f\n", best);
}
