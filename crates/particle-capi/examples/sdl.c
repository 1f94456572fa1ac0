// Plays an effect from the front in a window, with SDL 2 and OpenGL ES 2.
//
//   cc sdl.c $(pkg-config --cflags --libs particle sdl2 glesv2) -o play
//   ./play system.json            plays it until the window is closed
//   ./play system.json shot.bmp   saves its frame at 600 ms
#include <SDL.h>
#include <SDL_opengles2.h>
#include <particle.h>

enum { SIDE = 512 };

static const char *const VERTEX_SHADER =
    "uniform float scale; attribute vec3 position; attribute vec4 color; attribute vec2 uv;"
    "varying vec4 v_color; varying vec2 v_uv;"
    "void main() { gl_Position = vec4(position.xy * scale, 0.0, 1.0); v_color = color; v_uv = uv; }";
static const char *const FRAGMENT_SHADER =
    "precision highp float; uniform sampler2D atlas; varying vec4 v_color; varying vec2 v_uv;"
    "void main() { gl_FragColor = texture2D(atlas, v_uv) * v_color; }";

static void require(int holds, const char *(*reason)(void)) {
  if (holds) return;
  SDL_Log("%s", reason());
  exit(1);
}

static void check(ParticleStatus status) { require(status == PARTICLE_STATUS_OK, particle_last_error); }

typedef struct {
  const char *system_path;
  void *last_file;
} Files;

static const void *read_beside_system(void *user, const char *path, size_t *length) {
  Files *files = user;
  const char *slash = SDL_strrchr(files->system_path, '/');
  char full_path[4096];
  int folder_length = slash ? (int)(slash - files->system_path) + 1 : 0;
  SDL_snprintf(full_path, sizeof full_path, "%.*s%s", folder_length, files->system_path, path);
  SDL_free(files->last_file);
  return files->last_file = SDL_LoadFile(full_path, length);
}

static ParticleEffect *load_effect(const char *path) {
  size_t length;
  char *json = SDL_LoadFile(path, &length);
  require(json != NULL, SDL_GetError);
  Files files = {path, NULL};
  ParticleEffect *effect;
  check(particle_effect_load(json, length, read_beside_system, &files, &effect));
  SDL_free(files.last_file);
  SDL_free(json);
  return effect;
}

static void add_shader(GLuint program, GLenum type, const char *source) {
  GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

// `scale` leads from the world to clip space.
static void set_up_gl(const ParticlePicture *atlas, float scale) {
  static const char *const ATTRIBUTES[] = {"position", "color", "uv"};
  GLuint program = glCreateProgram();
  add_shader(program, GL_VERTEX_SHADER, VERTEX_SHADER);
  add_shader(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
  for (GLuint index = 0; index < 3; index++) {
    glBindAttribLocation(program, index, ATTRIBUTES[index]);
    glEnableVertexAttribArray(index);
  }
  glLinkProgram(program);
  glUseProgram(program);
  glUniform1f(glGetUniformLocation(program, "scale"), scale);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, atlas->width, atlas->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, atlas->pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glClearColor(0, 0, 0, 1);
}

static void draw(ParticlePlay *play, float pixels_per_unit) {
  ParticleView view = {.size = sizeof view, .pixels_per_unit = pixels_per_unit};
  ParticleGeometry geometry = {.size = sizeof geometry};
  check(particle_play_geometry(play, &view, &geometry));
  glClear(GL_COLOR_BUFFER_BIT);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(ParticleVertex), geometry.vertices->position);
  glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(ParticleVertex), geometry.vertices->color);
  glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(ParticleVertex), geometry.vertices->uv);
  glDrawElements(GL_TRIANGLES, (GLsizei)geometry.index_count, GL_UNSIGNED_INT, geometry.indices);
}

static void save_screenshot(const char *path) {
  SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGBA32);
  for (int row = 0; row < SIDE; row++) {
    glReadPixels(0, SIDE - 1 - row, SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE, (char *)shot->pixels + row * shot->pitch);
  }
  require(SDL_SaveBMP(shot, path) == 0, SDL_GetError);
  SDL_FreeSurface(shot);
}

int main(int argc, char **argv) {
  if (argc < 2) return SDL_Log("Name a system.json"), 2;
  require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_Window *window = SDL_CreateWindow(argv[1], 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
  require(window && SDL_GL_CreateContext(window), SDL_GetError);
  SDL_GL_SetSwapInterval(1);

  ParticleEffect *effect = load_effect(argv[1]);
  ParticleEffectInfo info = {.size = sizeof info};
  check(particle_effect_info(effect, &info));
  for (uint32_t index = 0; index < info.warning_count; index++) {
    const char *warning;
    check(particle_effect_warning(effect, index, &warning));
    SDL_Log("%s", warning);
  }
  ParticlePicture atlas = {.size = sizeof atlas};
  check(particle_effect_atlas(effect, &atlas));
  set_up_gl(&atlas, 2 / info.world_size);

  ParticlePlay *play;
  ParticlePlayOptions options = {.size = sizeof options, .flags = PARTICLE_PLAY_PERIODIC};
  check(particle_play_new(effect, &options, &play));
  ParticlePlacement at_origin = {.size = sizeof at_origin, .scale = 1};
  check(particle_play_place(play, &at_origin));

  if (argc > 2) {
    check(particle_play_seek(play, 600));
    draw(play, SIDE / info.world_size);
    save_screenshot(argv[2]);
  }
  for (Uint32 last = SDL_GetTicks(); argc == 2 && !SDL_QuitRequested(); SDL_GL_SwapWindow(window)) {
    Uint32 now = SDL_GetTicks();
    check(particle_play_step(play, now - last));
    last = now;
    ParticlePlayState state = {.size = sizeof state};
    check(particle_play_state(play, &state));
    if (state.flags & PARTICLE_STATE_FINISHED) check(particle_play_restart(play, now));
    draw(play, SIDE / info.world_size);
  }
  check(particle_play_free(play));
  check(particle_effect_free(effect));
  SDL_Quit();
  return 0;
}
