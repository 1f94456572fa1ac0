// Prints an effect's particles at some times, in the form of `simulate --particles --json`.
// Usage: samples SYSTEM.json SEED MS...
#include "support.h"

static void print_vector(const char *key, const float *parts) {
  printf("\"%s\":[%.17g,%.17g,%.17g],", key, parts[0], parts[1], parts[2]);
}

int main(int argc, char **argv) {
  ParticleEffect *effect = load("", argv[1]);
  ParticlePlayOptions options = {.size = sizeof options, .seed = strtoull(argv[2], NULL, 10)};
  ParticlePlay *play;
  OK(particle_play_new(effect, &options, &play));
  int clock_ms = 0;
  for (int index = 3; index < argc; index++) {
    for (; clock_ms < atoi(argv[index]); clock_ms += 10) OK(particle_play_step(play, 10));
    const ParticleSample *particles;
    size_t count;
    OK(particle_play_particles(play, &particles, &count));
    for (const ParticleSample *it = particles; it < particles + count; it++) {
      const char *emitter;
      OK(particle_effect_emitter(effect, it->emitter, &emitter));
      printf("{\"emitter\":\"%s\",", emitter);
      print_vector("position", it->position);
      print_vector("velocity", it->velocity);
      print_vector("color", it->color);
      printf("\"ageMs\":%.17g,\"size\":%.17g,", it->age_ms, it->size);
      printf("\"opacity\":%.17g,\"stretch\":%.17g}\n", it->opacity, it->stretch);
    }
  }
  OK(particle_play_free(play));
  OK(particle_effect_free(effect));
}
