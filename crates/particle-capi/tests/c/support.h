// What the C tests share.
#include <particle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == PARTICLE_STATUS_OK)
// The call ends with that status, and its message holds those words.
#define FAILS(call, status, words) EXPECT((call) == PARTICLE_STATUS_##status && strstr(particle_last_error(), words))

static inline void expect(int holds, const char *condition, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\nThe last error was: %s\n", file, line, condition, particle_last_error());
  exit(1);
}

// The bytes last until the next call.
static inline const void *read_file(void *folder, const char *path, size_t *length) {
  static char bytes[1 << 20];
  char full_path[4096];
  snprintf(full_path, sizeof full_path, "%s/%s", (const char *)folder, path);
  FILE *file = fopen(full_path, "rb");
  if (!file) return NULL;
  *length = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  return bytes;
}

static inline ParticleEffect *load(const char *folder, const char *name) {
  size_t length;
  const void *bytes = read_file((void *)folder, name, &length);
  EXPECT(bytes != NULL);
  char *json = memcpy(malloc(length), bytes, length);
  ParticleEffect *effect;
  OK(particle_effect_load(json, length, read_file, (void *)folder, &effect));
  free(json);
  return effect;
}
