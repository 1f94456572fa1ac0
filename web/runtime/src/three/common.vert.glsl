// What the vertex shaders of quads and of meshes share.
#include <common>
#include <logdepthbuf_pars_vertex>
#include <fog_pars_vertex>
#include <clipping_planes_pars_vertex>
#if SCENE_LIGHTS
  #include <shadowmap_pars_vertex>
#endif

// The quads or the instances, and the number that it has room for.
uniform highp usampler2D list;
uniform int capacity;

// Premultiplied sRGB, times the intensity. Multisampling would otherwise read it outside a strip's thin quads, where it
// can be hundreds of times too bright, or negative. A mesh's is straight.
centroid out vec4 tint;
// From (0, 0) at the sprite's bottom left to (1, 1) at its top right.
out vec2 share;
// The left, top, right and bottom of the part of the atlas that is shown, in texels.
flat out vec4 cell;
// The mip level, or -1 for the disc. With a material, it is the coarsest that may be used.
flat out float detail;
// The part of its alpha that dims the picture.
flat out float covers;

#if LIT || SOFT
  // From the point to the camera, in the camera's space.
  out vec3 vViewPosition;
#endif
#if SOFT
  flat out float soft;
#endif

uvec4 fetch(int index) {
  int width = textureSize(list, 0).x;
  return texelFetch(list, ivec2(index % width, index / width), 0);
}

vec4 fetchFloats(int index) {
  return uintBitsToFloat(fetch(index));
}

vec4 channels(uint word) {
  return vec4((uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu) / 255.0;
}

vec2 halves(uint word) {
  return vec2(word & 0xffffu, word >> 16);
}

// The part of a sprite that four 16-bit fractions name, in whole texels.
vec4 cellOf(uvec2 uv, vec2 size) {
  return floor(vec4(halves(uv.x), halves(uv.y)) * size.xyxy / 65535.0 + 0.5);
}

// As in the previews, no level is so coarse that a sheet's cells run together.
float coarsestLevel(vec2 extent, vec2 size) {
  float coarsest = floor(log2(max(size.x, size.y) + 0.5));
  // Past this, a long, thin sprite would run into its neighbours in the atlas.
  coarsest = min(coarsest, max(ceil(log2(min(size.x, size.y) - 0.5)), float(SURE_LEVELS)));
  for (int axis = 0; axis < 2; axis++) {
    bool partial = extent[axis] > 0.0 && extent[axis] < size[axis];
    if (partial) coarsest = min(coarsest, floor(log2(max(extent[axis], 2.0) + 0.5)) - 1.0);
  }
  return coarsest;
}

// The world's units in one of the effect's.
float worldScale() {
  return pow(abs(determinant(mat3(modelViewMatrix))), 1.0 / 3.0);
}

// Hands on where a point is, for depth, fog, clipping and light. `point` is in the effect's space, and the others are
// in the camera's. The names are those that three.js's chunks read.
void passPlace(vec4 point, vec4 mvPosition, vec3 transformedNormal) {
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
  #include <clipping_planes_vertex>
  #if LIT || SOFT
    vViewPosition = -mvPosition.xyz;
  #endif
  #if SCENE_LIGHTS
    vec4 worldPosition = modelMatrix * point;
    #include <shadowmap_vertex>
  #endif
}
