// Plays particle effects. Generated from crates/particle-capi by `UPDATE_GENERATED=1 cargo test -p particle-capi`.
//
// Errors. A call that fails has changed nothing. A null pointer, or a handle that is wrong or has been freed, is an
// error and no crash. Freeing null does nothing.
//
// Structs. Zero each one that starts with `size`, and set that to its sizeof, even for a result. Later releases may add
// to those, and never change the others. Text is UTF-8 that ends in a NUL, and times are in ms.
//
// Memory. What an effect gives lasts until it is freed. An array that a play gives lasts until it is next asked for that,
// or is freed. Once its arrays have grown to fit, a frame allocates nothing.
//
// Threads. Any threads may use an effect at once. A play may move between threads, but a call that overlaps another on
// the same play fails as busy. Different plays never wait for each other's work.

#ifndef PARTICLE_H
#define PARTICLE_H

#include <stddef.h>
#include <stdint.h>

// One number.
#define PARTICLE_PARAM_NUMBER 0

// A place in the game's world.
#define PARTICLE_PARAM_POINT 1

// Three numbers that no placement changes.
#define PARTICLE_PARAM_VECTOR 2

// sRGB, from 0 to 1.
#define PARTICLE_PARAM_COLOR 3

// It follows from others, and cannot be set.
#define PARTICLE_PARAM_DERIVED 4

// Starts a loop in its steady state.
#define PARTICLE_PLAY_PREWARM 1

// Makes a loop repeat exactly, as its preview does.
#define PARTICLE_PLAY_PERIODIC 2

// Nothing is born until `particle_play_emit` or `particle_play_resume`.
#define PARTICLE_PLAY_STOPPED 4

// Particles stay in the world once born, and gravity does not turn with the effect, whatever the system says.
#define PARTICLE_PLAY_WORLD_SPACE 8

// Particles move with the effect, whatever the system says.
#define PARTICLE_PLAY_LOCAL_SPACE 16

// Moves it at once, leaving no particles along the way.
#define PARTICLE_PLACE_TELEPORT 1

// Uses `anchor`, and not the effect's own.
#define PARTICLE_PLACE_ANCHOR 2

// Uses `forward`, and not `rotation`.
#define PARTICLE_PLACE_AIM 4

// Nothing is left to draw, and nothing more will be born.
#define PARTICLE_STATE_FINISHED 1

// It has ceased to emit.
#define PARTICLE_STATE_STOPPED 2

// The last step was so long that its later events were passed over.
#define PARTICLE_STATE_MISSED_EVENTS 4

// All that is behind `position`, where `vector` is the normal.
#define PARTICLE_SHAPE_PLANE 0

// All that is within `radius` of `position`.
#define PARTICLE_SHAPE_SPHERE 1

// A box about `position`, where `vector` is its full extents.
#define PARTICLE_SHAPE_BOX 2

// All that is within `radius` of the line from `position` to `vector`.
#define PARTICLE_SHAPE_CAPSULE 3

// All that is under `height_field`, whose first sample is at `position`.
#define PARTICLE_SHAPE_HEIGHT_FIELD 4

// Uses `bounce`.
#define PARTICLE_COLLIDER_BOUNCE 1

// Uses `friction`.
#define PARTICLE_COLLIDER_FRICTION 2

// Particles die on contact.
#define PARTICLE_COLLIDER_KILL 4

// Takes the effect's authored colliders away, as stand-ins for these.
#define PARTICLE_COLLIDERS_REPLACE 1

// A particle is born.
#define PARTICLE_EVENT_BIRTH 1

// It strikes a collider, or first comes to lie on one.
#define PARTICLE_EVENT_COLLISION 2

// It dies, of age or early.
#define PARTICLE_EVENT_DEATH 4

// Uses `count`, and not the amount that a link would give.
#define PARTICLE_EMIT_COUNT 1

// Uses `position`.
#define PARTICLE_EMIT_POSITION 2

// Uses `velocity`.
#define PARTICLE_EMIT_VELOCITY 4

// Uses `direction`.
#define PARTICLE_EMIT_DIRECTION 8

// Uses `color`.
#define PARTICLE_EMIT_COLOR 16

// The camera is at `eye`. Otherwise the projection is parallel.
#define PARTICLE_VIEW_PERSPECTIVE 1

// Uses `tint`.
#define PARTICLE_VIEW_TINT 2

// For `particle_play_frame`: the renderer draws meshes. Otherwise each is a quad of about its size.
#define PARTICLE_VIEW_MESHES 4

// How a call ended. After any but OK, `particle_last_error` has the cause and the cure.
enum ParticleStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  PARTICLE_STATUS_OK = 0,
  // A pointer is null or misaligned, a `size` is wrong, or a value is out of range.
  PARTICLE_STATUS_BAD_ARGUMENT = 1,
  // A handle is null, has been freed, or is of another kind.
  PARTICLE_STATUS_BAD_HANDLE = 2,
  // The text is not a `system.json` that can be played.
  PARTICLE_STATUS_BAD_SYSTEM = 3,
  // The effect has no such parameter or emitter, or cannot take that input.
  PARTICLE_STATUS_REFUSED = 4,
  // Another thread is in a call on that play.
  PARTICLE_STATUS_BUSY = 5,
  // A fault in this library. The play that it happened to can only be freed.
  PARTICLE_STATUS_INTERNAL = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ParticleStatus ParticleStatus;
#else
typedef int32_t ParticleStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A compiled system, with its sprites and meshes. It never changes, so any threads may share it.
typedef struct ParticleEffect ParticleEffect;

// Ground, as heights on an even grid. It never changes, so any plays and threads may share it.
typedef struct ParticleHeightField ParticleHeightField;

// One play of an effect. Any thread may use it, but only one at a time.
typedef struct ParticlePlay ParticlePlay;

// Premultiplied sRGB and alpha, four bytes a pixel, in rows from the top.
typedef struct ParticlePicture {
  uint32_t size;
  uint32_t width;
  uint32_t height;
  // Null if there is no picture.
  const uint8_t *pixels;
} ParticlePicture;

// A corner of a mesh, in 36 bytes.
typedef struct ParticleMeshVertex {
  float position[3];
  float normal[3];
  // From (0, 0) at the picture's bottom left. It repeats.
  float uv[2];
  // Straight sRGB and opacity.
  uint8_t color[4];
} ParticleMeshVertex;

// Triangles that are counter-clockwise from outside, between -1 and 1.
typedef struct ParticleMesh {
  uint32_t size;
  uint32_t part_count;
  const struct ParticleMeshVertex *vertices;
  size_t vertex_count;
  const uint32_t *indices;
  size_t index_count;
} ParticleMesh;

// A run of a mesh's indices, and the picture that it shows. With no pixels, it is white.
typedef struct ParticleMeshPart {
  uint32_t size;
  uint32_t first_index;
  uint32_t index_count;
  uint32_t width;
  uint32_t height;
  // As in a `ParticlePicture`.
  const uint8_t *pixels;
} ParticleMeshPart;

// What an effect is.
typedef struct ParticleEffectInfo {
  uint32_t size;
  // 2 or 3.
  uint32_t dimensions;
  // The field's width, height and depth.
  float field[3];
  // The length of its longest side, once it is placed at a scale of 1.
  float world_size;
  // Of a one-shot, or of one cycle.
  uint32_t duration_ms;
  // 1 if it loops.
  uint32_t loops;
  // The most particles that it can have alive, less those that a game emits.
  uint32_t max_particles;
  // The most quads that those can make.
  uint32_t max_quads;
  uint32_t emitter_count;
  uint32_t param_count;
  uint32_t sprite_count;
  uint32_t mesh_count;
  uint32_t warning_count;
} ParticleEffectInfo;

// A value that a game sets.
typedef struct ParticleParam {
  uint32_t size;
  // One of `PARTICLE_PARAM_*`.
  uint32_t kind;
  const char *name;
  // A number's range. An end that it lacks is infinite.
  double min;
  double max;
} ParticleParam;

// How to play an effect.
typedef struct ParticlePlayOptions {
  uint32_t size;
  // Any of `PARTICLE_PLAY_*`.
  uint32_t flags;
  // The preview's is 0. Give each play its own for variety.
  uint64_t seed;
  // Nothing is born while this many are alive. 0 stands for 10,000.
  uint32_t max_particles;
  // Must be 0.
  uint32_t reserved;
} ParticlePlayOptions;

// Where an effect is in the game's world, which is right-handed, with y up.
typedef struct ParticlePlacement {
  uint32_t size;
  // Any of `PARTICLE_PLACE_*`.
  uint32_t flags;
  // Where its anchor goes. That is the field's centre, unless the effect has its own.
  float position[3];
  // A quaternion: x, y, z, w. All zero is no turn.
  float rotation[4];
  // 1 is its authored world size, or else a world unit for each of the field's. It cannot be 0.
  float scale;
  // A point of the field.
  float anchor[3];
  // Where its authored forward direction points.
  float forward[3];
  // In world space, the share of the effect's own velocity that its particles are born with.
  float inherit_velocity;
} ParticlePlacement;

// How a play stands.
typedef struct ParticlePlayState {
  uint32_t size;
  // Any of `PARTICLE_STATE_*`.
  uint32_t flags;
  double clock_ms;
  size_t live_count;
} ParticlePlayState;

// One live particle, in 60 bytes.
typedef struct ParticleSample {
  float position[3];
  // In units a second.
  float velocity[3];
  // sRGB, from 0 to 1.
  float color[3];
  // As it is authored, where 1 is a radius of a fiftieth of the field.
  float size;
  float opacity;
  float stretch;
  float age_ms;
  // From 0 at birth to 1.
  float life;
  uint32_t emitter;
} ParticleSample;

// A solid. What the flags do not name is as for each emitter's first authored collider.
typedef struct ParticleCollider {
  uint32_t size;
  // Any of `PARTICLE_COLLIDER_*`.
  uint32_t flags;
  // One of `PARTICLE_SHAPE_*`.
  uint32_t shape;
  float position[3];
  // Turns it about `position`. It is a quaternion: x, y, z, w. All zero is no turn.
  float rotation[4];
  float vector[3];
  float radius;
  // The share of the speed into it that comes back.
  float bounce;
  // The share of the speed along it that each contact takes.
  float friction;
  const struct ParticleHeightField *height_field;
} ParticleCollider;

// One thing that happened to one particle, in 64 bytes.
typedef struct ParticleEvent {
  // On the play's clock.
  double time_ms;
  // As `particle_play_ids` gives it.
  uint64_t id;
  // One of `PARTICLE_EVENT_*`.
  uint32_t kind;
  uint32_t emitter;
  float position[3];
  // In a collision, that with which it arrived.
  float velocity[3];
  // In a collision, the surface's. Otherwise it is zero.
  float normal[3];
  uint32_t reserved;
} ParticleEvent;

// A camera. Quads face it, are sorted for it, and fade if it sees them as less than a pixel.
typedef struct ParticleView {
  uint32_t size;
  // Any of `PARTICLE_VIEW_*`.
  uint32_t flags;
  // The pixels that one world unit spans. In perspective that is at one unit of depth: half the viewport's height
  // over the tangent of half its field of view.
  float pixels_per_unit;
  float eye[3];
  // The screen's axes in the world. If both are zero, they are x and y.
  float right[3];
  float up[3];
  // Multiplies every particle's red, green, blue and opacity.
  float tint[4];
} ParticleView;

// A tinted, textured quad, in 64 bytes. Its corners are the sprite's bottom left, bottom right, top right and top left.
typedef struct ParticleQuad {
  float x[4];
  float y[4];
  float z[4];
  // Straight sRGB and opacity along the bottom edge, and then along the top.
  uint8_t colors[8];
  // The left, top, right and bottom of the part of the sprite that it shows, where 65,535 is the whole side.
  uint16_t uv[4];
} ParticleQuad;

// The part of a material that differs from quad to quad, in 64 bytes. The manual's page on materials gives the fields.
typedef struct ParticleShading {
  uint16_t cell[4];
  uint16_t next_cell[4];
  float span[2];
  float pixels[2];
  float scroll[2];
  float map_scroll[2];
  float erosion[2];
  float cell_blend;
  float warp_phase;
} ParticleShading;

// A run of quads that draw alike, in 32 bytes.
//
// A pixel's source is the sprite's texel times the quad's premultiplied colour, with red, green and blue also times
// `intensity`. It is added to the picture, once that is dimmed by the source's alpha times `covering`.
typedef struct ParticleBatch {
  uint32_t first_quad;
  uint32_t quad_count;
  uint32_t sprite;
  // An index into the frame's materials, or 0 for none.
  uint32_t material;
  float intensity;
  // From 0 for added light to 1 for smoke.
  float covering;
  // The distance from what is behind it within which a pixel fades, or 0.
  float soft;
  uint32_t reserved;
} ParticleBatch;

// The part of a material that all its quads share, as the 64 floats that the manual's page on materials gives.
typedef struct ParticleMaterial {
  float floats[64];
} ParticleMaterial;

// One placed and tinted copy of a mesh, in 64 bytes.
typedef struct ParticleInstance {
  // The three rows of the matrix that places a vertex (x, y, z, 1).
  float rows[12];
  // Straight sRGB and opacity.
  uint8_t color[4];
  uint32_t reserved[3];
} ParticleInstance;

// A run of instances that draw alike, in 304 bytes. Its `intensity`, `covering` and `soft` are as for quads.
typedef struct ParticleMeshBatch {
  uint32_t first_instance;
  uint32_t instance_count;
  uint32_t mesh;
  // With -1, each of the mesh's parts shows its own picture.
  int32_t sprite;
  // 0 is opaque and comes first, 1 is blended before the quads, and 2 after them.
  uint32_t pass;
  // 0 is all triangles, 1 those that face away, and 2 those that face the viewer.
  uint32_t faces;
  float intensity;
  float covering;
  float soft;
  uint32_t reserved[3];
  struct ParticleMaterial material;
} ParticleMeshBatch;

// A point light, in 32 bytes. At a distance d it gives about color x intensity x radius / d, fading out at `radius`.
typedef struct ParticleLight {
  float position[3];
  float radius;
  // Linear.
  float color[3];
  float intensity;
} ParticleLight;

// All that a play draws now, in order.
typedef struct ParticleFrame {
  uint32_t size;
  const struct ParticleQuad *quads;
  size_t quad_count;
  // Beside the quads, as far as the last that has a material.
  const struct ParticleShading *shading;
  size_t shading_count;
  const struct ParticleBatch *batches;
  size_t batch_count;
  const struct ParticleMaterial *materials;
  size_t material_count;
  const struct ParticleInstance *instances;
  // Beside the instances.
  const struct ParticleShading *instance_shading;
  size_t instance_count;
  const struct ParticleMeshBatch *mesh_batches;
  size_t mesh_batch_count;
  const struct ParticleLight *lights;
  size_t light_count;
} ParticleFrame;

// A corner of a quad, in 36 bytes.
typedef struct ParticleVertex {
  float position[3];
  // Premultiplied sRGB, which may be past 1. Added light has no alpha.
  float color[4];
  // In the atlas, where v is 0 at its first row.
  float uv[2];
} ParticleVertex;

// Triangles to draw in order, from both sides, writing no depth. A pixel is the atlas's texel times the vertices'
// colour, and is blended with the factors ONE and ONE_MINUS_SRC_ALPHA.
typedef struct ParticleGeometry {
  uint32_t size;
  const struct ParticleVertex *vertices;
  size_t vertex_count;
  // Those of a frame begin with those of any that has fewer, so they need uploading only when they grow.
  const uint32_t *indices;
  size_t index_count;
  const struct ParticleLight *lights;
  size_t light_count;
} ParticleGeometry;

// Where and how to emit, in the game's world. What the flags do not name is as it was authored.
typedef struct ParticleEmitOptions {
  uint32_t size;
  // Any of `PARTICLE_EMIT_*`.
  uint32_t flags;
  uint32_t count;
  // Where the emitter's shape is centred.
  float position[3];
  // Is added to each particle's own.
  float velocity[3];
  // Where the effect's forward direction points, as along a hit's normal.
  float direction[3];
  // Multiplies each particle's. It is sRGB, from 0 to 1.
  float color[3];
} ParticleEmitOptions;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the one texture that `particle_play_geometry` refers to. Sample it bilinearly, and make it no mip levels.
ParticleStatus particle_effect_atlas(const struct ParticleEffect *effect, struct ParticlePicture *atlas);

// Gives the sprite that a raw batch has the index of. One with no pixels is the disc, or as a map is white.
ParticleStatus particle_effect_sprite(const struct ParticleEffect *effect,
                                      uint32_t index,
                                      struct ParticlePicture *sprite);

// Gives the mesh that a raw batch has the index of.
ParticleStatus particle_effect_mesh(const struct ParticleEffect *effect, uint32_t index, struct ParticleMesh *mesh);

// Gives one part of a mesh.
ParticleStatus particle_effect_mesh_part(const struct ParticleEffect *effect,
                                         uint32_t mesh,
                                         uint32_t index,
                                         struct ParticleMeshPart *part);

// Compiles the bytes of a `system.json`, and loads its sprites and meshes.
//
// `read_file` is called, before this returns, for each file that the system may mean. The path is from the system's
// folder, has `/` between its parts, and never leads out. It returns the bytes and sets `length`, or returns null if
// there is no such file, which is usual. They need last only until it is next called, or this returns. It may itself be
// null. A file that is missing or damaged is a warning, and not an error.
ParticleStatus particle_effect_load(const char *json,
                                    size_t json_length,
                                    const void *(*read_file)(void *user, const char *path, size_t *length),
                                    void *user,
                                    struct ParticleEffect **effect);

// Frees an effect, and the texts, pixels and meshes that it has given. Its plays go on.
ParticleStatus particle_effect_free(struct ParticleEffect *effect);

// Describes an effect.
ParticleStatus particle_effect_info(const struct ParticleEffect *effect, struct ParticleEffectInfo *info);

// Gives the name of the emitter that a particle or an event has the index of.
ParticleStatus particle_effect_emitter(const struct ParticleEffect *effect, uint32_t index, const char **name);

// Says why a sprite or a mesh could not be used. Show these to the game's developer.
ParticleStatus particle_effect_warning(const struct ParticleEffect *effect, uint32_t index, const char **message);

// Describes a parameter.
ParticleStatus particle_effect_param(const struct ParticleEffect *effect, uint32_t index, struct ParticleParam *param);

// Starts a play at time 0. Until it is placed, it is in the field's own coordinates. `options` may be null.
ParticleStatus particle_play_new(const struct ParticleEffect *effect,
                                 const struct ParticlePlayOptions *options,
                                 struct ParticlePlay **play);

// Frees a play, and the arrays that it has given.
ParticleStatus particle_play_free(struct ParticlePlay *play);

// Moves time on.
ParticleStatus particle_play_step(struct ParticlePlay *play, double dt_ms);

// Goes to any time, with no events.
ParticleStatus particle_play_seek(struct ParticlePlay *play, double time_ms);

// Starts again from time 0. It keeps the placement, the parameters, the colliders and its memory, so it serves a pool.
ParticleStatus particle_play_restart(struct ParticlePlay *play, uint64_t seed);

// Ceases to emit. Live particles play out.
ParticleStatus particle_play_stop(struct ParticlePlay *play);

// Emits again.
ParticleStatus particle_play_resume(struct ParticlePlay *play);

// Emits this share of the authored particles, from 0 to 1, for a distant effect or a slow device.
ParticleStatus particle_play_set_emission_scale(struct ParticlePlay *play, float scale);

// Moves a play. In world space, the births of the next step are spread along the move.
ParticleStatus particle_play_place(struct ParticlePlay *play, const struct ParticlePlacement *placement);

// Says how a play stands.
ParticleStatus particle_play_state(const struct ParticlePlay *play, struct ParticlePlayState *state);

// Gives the live particles, by emitter and then in a stable order.
ParticleStatus particle_play_particles(struct ParticlePlay *play, const struct ParticleSample **items, size_t *count);

// Gives those particles' ids, in the same order. Each is its particle's for life.
ParticleStatus particle_play_ids(struct ParticlePlay *play, const uint64_t **items, size_t *count);

// Copies `columns` by `rows` heights, which are in rows along x, from the lowest z. `width` and `depth` are the
// distances from the first to the last along x and z. A 2D game has one row.
ParticleStatus particle_height_field_new(const float *heights,
                                         uint32_t columns,
                                         uint32_t rows,
                                         float width,
                                         float depth,
                                         struct ParticleHeightField **height_field);

// Frees a height field. Plays that collide with it go on doing so.
ParticleStatus particle_height_field_free(struct ParticleHeightField *height_field);

// Replaces the game's colliders. They stay put however the effect moves. `flags` are any of `PARTICLE_COLLIDERS_*`.
ParticleStatus particle_play_set_colliders(struct ParticlePlay *play,
                                           const struct ParticleCollider *colliders,
                                           size_t count,
                                           uint32_t flags);

// Chooses the kinds of event to report: any of `PARTICLE_EVENT_*`. At first there are none, and they cost nothing.
ParticleStatus particle_play_listen(struct ParticlePlay *play, uint32_t kinds);

// Gives the events of the last step, in order of time. Each comes once, whatever the size of the steps.
ParticleStatus particle_play_events(struct ParticlePlay *play, const struct ParticleEvent **items, size_t *count);

// Gives a frame as raw streams. They last until the next call of this or of `particle_play_geometry` on the play.
ParticleStatus particle_play_frame(struct ParticlePlay *play,
                                   const struct ParticleView *view,
                                   struct ParticleFrame *frame);

// Gives a frame as buffers that need no shader of ours. So meshes are quads, and materials, lighting and soft edges are
// left out. They last until the next call of this or of `particle_play_frame` on the play.
ParticleStatus particle_play_geometry(struct ParticlePlay *play,
                                      const struct ParticleView *view,
                                      struct ParticleGeometry *geometry);

// Sets a parameter that is a number, within its range.
ParticleStatus particle_play_set_number(struct ParticlePlay *play, const char *name, double value);

// Sets a point, a vector or a colour.
ParticleStatus particle_play_set_vector(struct ParticlePlay *play, const char *name, double x, double y, double z);

// Puts a parameter back to its default.
ParticleStatus particle_play_unset(struct ParticlePlay *play, const char *name);

// Writes a parameter's value now to three doubles. A number goes in all three.
ParticleStatus particle_play_get(const struct ParticlePlay *play, const char *name, double *value);

// Gives birth to an emitter's particles now. `born` gets how many the cap let through. It and `options` may be null.
ParticleStatus particle_play_emit(struct ParticlePlay *play,
                                  const char *emitter,
                                  const struct ParticleEmitOptions *options,
                                  uint32_t *born);

// The message of the last call that failed on this thread, which lasts until another does. It is never null.
const char *particle_last_error(void);

// The library's release, such as "0.1.0".
const char *particle_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PARTICLE_H */
