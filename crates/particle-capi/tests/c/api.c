// The whole interface, under AddressSanitizer. Usage: api GOLDEN_FOLDER
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include "support.h"

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));

// Drops fall from (50, 50) at 1000 times `flow` a second.
static const char RAIN[] =
    "{\"dimensions\": 2, \"field\": {\"width\": 100, \"height\": 100}, \"durationMs\": 1000, \"fps\": 30,"
    " \"loop\": true, \"params\": [{\"name\": \"flow\", \"default\": 1, \"min\": 0, \"max\": 1},"
    "  {\"name\": \"target\", \"point\": [1, 2, 0]}, {\"name\": \"half\", \"expr\": \"flow / 2\"}],"
    " \"emitters\": [{\"name\": \"drops\", \"shape\": \"point\", \"position\": [50, 50, 0],"
    "  \"extent\": {\"radius\": 1, \"size\": [1, 1, 0]}, \"emission\": {\"mode\": \"rate\", \"rate\": 1000},"
    "  \"lifetimeMs\": 1000, \"speed\": 100, \"direction\": [0, -1, 0], \"coneAngle\": 0,"
    "  \"particle\": {\"sprite\": \"absent\"},"
    "  \"bindings\": [{\"field\": \"/emission/rate\", \"to\": \"1000 * flow\"}]}]}";

static const ParticleView FRONT = {.size = sizeof FRONT, .pixels_per_unit = 4};

static char scenes[4096];
static ParticleEffect *rain;
static atomic_size_t allocations;

static void count_allocation(const volatile void *block, size_t size) {
  (void)block, (void)size;
  allocations++;
}

static void ignore_free(const volatile void *block) { (void)block; }

static ParticlePlay *start(const ParticleEffect *effect, uint32_t flags) {
  ParticlePlayOptions options = {.size = sizeof options, .flags = flags};
  ParticlePlay *play;
  OK(particle_play_new(effect, &options, &play));
  return play;
}

static ParticlePlayState state_of(const ParticlePlay *play) {
  ParticlePlayState state = {.size = sizeof state};
  OK(particle_play_state(play, &state));
  return state;
}

static ParticleSample first_particle(ParticlePlay *play) {
  const ParticleSample *particles;
  size_t count;
  OK(particle_play_particles(play, &particles, &count));
  EXPECT(count > 0);
  return particles[0];
}

static void an_effect_describes_itself(void) {
  ParticleEffectInfo info = {.size = sizeof info};
  OK(particle_effect_info(rain, &info));
  EXPECT(info.size == sizeof info && info.dimensions == 2 && info.field[0] == 100 && info.world_size == 100);
  EXPECT(info.loops && info.max_particles >= 1000 && info.param_count == 3 && info.warning_count == 1);
  const char *text;
  OK(particle_effect_warning(rain, 0, &text));
  EXPECT(strstr(text, "absent.png") != NULL);
  FAILS(particle_effect_emitter(rain, 1, &text), BAD_ARGUMENT, "no emitter 1");
  ParticleParam param = {.size = sizeof param};
  OK(particle_effect_param(rain, 0, &param));
  EXPECT(!strcmp(param.name, "flow") && param.kind == PARTICLE_PARAM_NUMBER && param.max == 1);
  OK(particle_effect_param(rain, 2, &param));
  EXPECT(param.kind == PARTICLE_PARAM_DERIVED && isinf(param.max));
  EXPECT(particle_version()[0] != 0);
}

static void a_bad_system_is_refused(void) {
  ParticleEffect *effect = NULL;
  FAILS(particle_effect_load(RAIN, 40, NULL, NULL, &effect), BAD_SYSTEM, "EOF");
  FAILS(particle_effect_load(NULL, 0, NULL, NULL, &effect), BAD_SYSTEM, "EOF");
  FAILS(particle_effect_load("{\xe9}", 3, NULL, NULL, &effect), BAD_SYSTEM, "UTF-8");
  FAILS(particle_effect_load(NULL, 9, NULL, NULL, &effect), BAD_ARGUMENT, "`json` is null");
  FAILS(particle_effect_load(RAIN, (size_t)-1, NULL, NULL, &effect), BAD_ARGUMENT, "how many");
  FAILS(particle_effect_load(RAIN, strlen(RAIN), NULL, NULL, NULL), BAD_ARGUMENT, "`effect` is null");
  EXPECT(effect == NULL);
}

static void a_wrong_handle_is_an_error(void) {
  ParticlePlay *play = start(rain, 0);
  FAILS(particle_play_step(NULL, 1), BAD_HANDLE, "is null");
  FAILS(particle_play_step((ParticlePlay *)rain, 1), BAD_HANDLE, "other handle");
  FAILS(particle_play_step((ParticlePlay *)&play, 1), BAD_HANDLE, "other handle");
  FAILS(particle_effect_free((ParticleEffect *)play), BAD_HANDLE, "other handle");
  OK(particle_play_free(play));
  ParticlePlay *next = start(rain, 0);
  FAILS(particle_play_step(play, 1), BAD_HANDLE, "has been freed");
  FAILS(particle_play_free(play), BAD_HANDLE, "has been freed");
  OK(particle_play_free(next));
  OK(particle_play_free(NULL));
}

static void a_null_or_wrong_argument_is_an_error(void) {
  ParticlePlay *play = start(rain, 0);
  ParticleFrame frame = {.size = sizeof frame};
  ParticleGeometry geometry = {0};
  const ParticleEvent *events;
  size_t count;
  FAILS(particle_play_step(play, NAN), BAD_ARGUMENT, "`dt_ms` is NaN");
  FAILS(particle_play_seek(play, -1), BAD_ARGUMENT, "`time_ms` is -1");
  FAILS(particle_play_set_emission_scale(play, NAN), BAD_ARGUMENT, "finite");
  FAILS(particle_play_frame(play, NULL, &frame), BAD_ARGUMENT, "`view` is null");
  FAILS(particle_play_frame(play, &FRONT, NULL), BAD_ARGUMENT, "`frame` is null");
  FAILS(particle_play_geometry(play, &FRONT, &geometry), BAD_ARGUMENT, "sizeof");
  FAILS(particle_play_events(play, NULL, &count), BAD_ARGUMENT, "`items` is null");
  FAILS(particle_play_events(play, &events, NULL), BAD_ARGUMENT, "`count` is null");
  FAILS(particle_play_listen(play, 64), BAD_ARGUMENT, "0x40");
  FAILS(particle_play_set_number(play, NULL, 1), BAD_ARGUMENT, "`name` is null");
  FAILS(particle_play_set_number(play, "\xff", 1), BAD_ARGUMENT, "UTF-8");
  FAILS(particle_play_get(play, "flow", NULL), BAD_ARGUMENT, "`value` is null");
  FAILS(particle_play_set_colliders(play, NULL, 1, 0), BAD_ARGUMENT, "`colliders` is null");
  FAILS(particle_play_set_colliders(play, NULL, 65, 0), BAD_ARGUMENT, "limit");
  FAILS(particle_play_state(play, NULL), BAD_ARGUMENT, "`state` is null");
  FAILS(particle_effect_atlas(rain, NULL), BAD_ARGUMENT, "`atlas` is null");
  ParticleView blind = {.size = sizeof blind};
  FAILS(particle_play_frame(play, &blind, &frame), BAD_ARGUMENT, "`pixels_per_unit` is 0");
  blind.pixels_per_unit = blind.right[0] = blind.up[0] = 1;
  FAILS(particle_play_frame(play, &blind, &frame), BAD_ARGUMENT, "right angles");
  ParticlePlacement placement = {.size = sizeof placement};
  FAILS(particle_play_place(play, &placement), BAD_ARGUMENT, "`scale` is 0");
  ParticleHeightField *ground;
  FAILS(particle_height_field_new(NULL, 1 << 20, 1 << 20, 1, 1, &ground), BAD_ARGUMENT, "limit");
  EXPECT(state_of(play).clock_ms == 0);
  OK(particle_play_free(play));
}

static void a_newer_callers_structs_work_while_it_leaves_their_new_fields_alone(void) {
  struct {
    ParticleView view;
    uint32_t added[2];
  } newer = {FRONT, {0}};
  struct {
    ParticleFrame frame;
    uint64_t added;
  } result = {{.size = sizeof result}, 7};
  newer.view.size = sizeof newer;
  ParticlePlay *play = start(rain, PARTICLE_PLAY_PREWARM);
  OK(particle_play_frame(play, &newer.view, &result.frame));
  EXPECT(result.frame.quad_count >= 999 && result.frame.size == sizeof result && result.added == 7);
  newer.added[1] = 1;
  FAILS(particle_play_frame(play, &newer.view, &result.frame), BAD_ARGUMENT, "newer library");
  OK(particle_play_free(play));
}

static void parameters_steer_it(void) {
  ParticlePlay *play = start(rain, 0);
  double value[3];
  OK(particle_play_set_number(play, "flow", 0.25));
  OK(particle_play_get(play, "half", value));
  EXPECT(value[0] == 0.125);
  OK(particle_play_step(play, 800));
  EXPECT(state_of(play).live_count >= 199 && state_of(play).live_count <= 201);
  OK(particle_play_set_vector(play, "target", 7, 8, 0));
  OK(particle_play_get(play, "target", value));
  EXPECT(value[0] == 7 && value[1] == 8);
  OK(particle_play_unset(play, "flow"));
  OK(particle_play_get(play, "flow", value));
  EXPECT(value[0] == 1);
  FAILS(particle_play_set_number(play, "flwo", 1), REFUSED, "flow");
  FAILS(particle_play_set_number(play, "flow", NAN), REFUSED, "flow");
  OK(particle_play_stop(play));
  OK(particle_play_step(play, 1100));
  EXPECT(state_of(play).flags == (PARTICLE_STATE_STOPPED | PARTICLE_STATE_FINISHED));
  OK(particle_play_resume(play));
  OK(particle_play_step(play, 100));
  EXPECT(state_of(play).live_count > 50);
  OK(particle_play_restart(play, 1));
  EXPECT(state_of(play).clock_ms == 0);
  OK(particle_play_free(play));
}

static void it_is_placed_and_aimed(void) {
  ParticlePlay *play = start(rain, 0);
  ParticlePlacement placement = {
      .size = sizeof placement, .flags = PARTICLE_PLACE_AIM, .position = {10, 20}, .scale = 0.5f, .forward = {1}};
  OK(particle_play_place(play, &placement));
  OK(particle_play_step(play, 100));
  ParticleSample drop = first_particle(play);
  EXPECT(fabsf(drop.position[0] - (10 - drop.age_ms / 20)) < 0.01f && fabsf(drop.position[1] - 20) < 0.01f);
  OK(particle_play_free(play));
}

static void an_emitted_drop_lands_on_the_games_ground_once(void) {
  ParticlePlay *play = start(rain, PARTICLE_PLAY_STOPPED);
  ParticleHeightField *ground;
  OK(particle_height_field_new((float[]){10, 10}, 2, 1, 100, 1, &ground));
  ParticleCollider solids[] = {
      {.size = sizeof *solids, .shape = PARTICLE_SHAPE_SPHERE, .position = {90, 90}, .radius = 1},
      {.size = sizeof *solids,
       .shape = PARTICLE_SHAPE_HEIGHT_FIELD,
       .flags = PARTICLE_COLLIDER_KILL,
       .height_field = ground},
  };
  OK(particle_play_set_colliders(play, solids, 2, 0));
  OK(particle_height_field_free(ground));
  FAILS(particle_play_set_colliders(play, solids, 2, 0), BAD_HANDLE, "height field");
  OK(particle_play_listen(play, PARTICLE_EVENT_COLLISION | PARTICLE_EVENT_DEATH));

  uint32_t flags = PARTICLE_EMIT_COUNT | PARTICLE_EMIT_POSITION;
  ParticleEmitOptions options = {.size = sizeof options, .flags = flags, .count = 1, .position = {30, 40}};
  uint32_t born;
  FAILS(particle_play_emit(play, "drop", &options, &born), REFUSED, "drops");
  OK(particle_play_emit(play, "drops", &options, &born));
  const uint64_t *ids;
  size_t count;
  OK(particle_play_ids(play, &ids, &count));
  EXPECT(born == 1 && count == 1);

  const ParticleEvent *events;
  OK(particle_play_step(play, 500));
  OK(particle_play_events(play, &events, &count));
  EXPECT(count == 2 && events[0].kind == PARTICLE_EVENT_COLLISION && events[1].kind == PARTICLE_EVENT_DEATH);
  EXPECT(events[0].id == ids[0] && fabs(events[0].time_ms - 300) < 1 && events[0].normal[1] == 1);
  OK(particle_play_step(play, 500));
  OK(particle_play_events(play, &events, &count));
  EXPECT(count == 0);
  OK(particle_play_free(play));
}

static void the_host_supplies_meshes_and_their_pictures(void) {
  ParticleEffect *effect = load(scenes, "file_mesh.json");
  ParticleEffectInfo info = {.size = sizeof info};
  OK(particle_effect_info(effect, &info));
  EXPECT(info.warning_count == 0);
  ParticlePlay *play = start(effect, 0);
  OK(particle_play_seek(play, 600));
  ParticleView view = FRONT;
  view.flags = PARTICLE_VIEW_MESHES;
  ParticleFrame frame = {.size = sizeof frame};
  OK(particle_play_frame(play, &view, &frame));
  EXPECT(frame.quad_count == 0 && frame.mesh_batch_count > 0 && frame.instance_count > 0);

  ParticleMesh mesh = {.size = sizeof mesh};
  OK(particle_effect_mesh(effect, frame.mesh_batches[0].mesh, &mesh));
  for (size_t index = 0; index < mesh.index_count; index++) EXPECT(mesh.indices[index] < mesh.vertex_count);
  size_t indices = 0;
  size_t pixels = 0;
  for (uint32_t index = 0; index < mesh.part_count; index++) {
    ParticleMeshPart part = {.size = sizeof part};
    OK(particle_effect_mesh_part(effect, frame.mesh_batches[0].mesh, index, &part));
    indices += part.index_count;
    pixels += part.width * part.height;
  }
  EXPECT(indices == mesh.index_count && pixels > 0);
  ParticlePicture disc = {.size = sizeof disc};
  OK(particle_effect_sprite(effect, 0, &disc));
  EXPECT(disc.pixels == NULL);

  // Its plays outlive it. As geometry, each mesh is a quad.
  size_t instance_count = frame.instance_count;
  OK(particle_effect_free(effect));
  ParticleGeometry geometry = {.size = sizeof geometry};
  OK(particle_play_geometry(play, &view, &geometry));
  EXPECT(geometry.vertex_count == instance_count * 4 && geometry.index_count == instance_count * 6);
  EXPECT(geometry.indices[geometry.index_count - 1] == geometry.vertex_count - 1);
  OK(particle_play_free(play));
}

static void a_frame_allocates_nothing(void) {
  ParticlePlay *play = start(rain, PARTICLE_PLAY_WORLD_SPACE);
  OK(particle_play_listen(play, PARTICLE_EVENT_BIRTH | PARTICLE_EVENT_COLLISION));
  ParticleCollider floor = {.size = sizeof floor, .shape = PARTICLE_SHAPE_PLANE, .position = {0, -40}, .vector = {0, 1}};
  ParticlePlacement placement = {.size = sizeof placement, .scale = 1};
  ParticleFrame frame = {.size = sizeof frame};
  ParticleGeometry geometry = {.size = sizeof geometry};
  const ParticleEvent *events;
  size_t count;
  EXPECT(allocations > 0);
  for (int index = 0; index < 400; index++) {
    if (index == 200) allocations = 0;
    placement.position[0] = (float)index;
    OK(particle_play_place(play, &placement));
    OK(particle_play_set_number(play, "flow", index < 200 ? 1 : 0.9 - index / 1000.0));
    OK(particle_play_set_colliders(play, &floor, 1, 0));
    OK(particle_play_step(play, 16));
    OK(particle_play_events(play, &events, &count));
    OK(particle_play_frame(play, &FRONT, &frame));
    OK(particle_play_geometry(play, &FRONT, &geometry));
  }
  EXPECT(allocations == 0 && count > 0 && geometry.vertex_count > 2000);
  OK(particle_play_free(play));
}

// Returns how many of its steps were taken.
static void *step_many(void *play) {
  uintptr_t taken = 0;
  for (int index = 0; index < 2000; index++) {
    ParticleStatus status = particle_play_step(play, 1);
    EXPECT(status == PARTICLE_STATUS_OK || status == PARTICLE_STATUS_BUSY);
    taken += status == PARTICLE_STATUS_OK;
    OK(particle_play_free(start(rain, 0)));
  }
  return (void *)taken;
}

static void threads_share_an_effect_and_cannot_corrupt_a_play(void) {
  ParticlePlay *shared = start(rain, 0);
  pthread_t threads[4];
  uintptr_t steps = 0;
  for (int index = 0; index < 4; index++) pthread_create(&threads[index], NULL, step_many, shared);
  for (int index = 0; index < 4; index++) {
    void *taken;
    pthread_join(threads[index], &taken);
    steps += (uintptr_t)taken;
  }
  EXPECT(state_of(shared).clock_ms == (double)steps);
  OK(particle_play_free(shared));
}

int main(int argc, char **argv) {
  EXPECT(argc == 2);
  _Static_assert(sizeof(ParticleEvent) == 64 && sizeof(ParticleBatch) == 32 && sizeof(ParticleMeshBatch) == 304, "");
  snprintf(scenes, sizeof scenes, "%s/scenes", argv[1]);
  EXPECT(__sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free));
  OK(particle_effect_load(RAIN, strlen(RAIN), NULL, NULL, &rain));
  an_effect_describes_itself();
  a_bad_system_is_refused();
  a_wrong_handle_is_an_error();
  a_null_or_wrong_argument_is_an_error();
  a_newer_callers_structs_work_while_it_leaves_their_new_fields_alone();
  parameters_steer_it();
  it_is_placed_and_aimed();
  an_emitted_drop_lands_on_the_games_ground_once();
  the_host_supplies_meshes_and_their_pictures();
  a_frame_allocates_nothing();
  threads_share_an_effect_and_cannot_corrupt_a_play();
  OK(particle_effect_free(rain));
  puts("The C interface passed");
}
