// One instance a quad, read from the texture that quads.ts fills.
#include <common>
#include <logdepthbuf_pars_vertex>
#include <fog_pars_vertex>
#include <clipping_planes_pars_vertex>

uniform highp usampler2D quads;
uniform int capacity;
uniform vec2 viewport;

in vec2 corner;

// Premultiplied sRGB, times the intensity. Multisampling would otherwise read it outside a strip's thin quads, where it
// can be hundreds of times too bright, or negative.
centroid out vec4 tint;
// From (0, 0) at the sprite's bottom left to (1, 1) at its top right.
out vec2 share;
// The left, top, right and bottom of the part of the atlas that is shown, in texels.
flat out vec4 cell;
// The mip level, or -1 for the disc. With a material, it is the coarsest that may be used.
flat out float detail;
// The part of its alpha that dims the picture.
flat out float covers;

#if MATERIALS
  flat out int materialIndex;
  void passShading(uvec4 style);
#endif

uvec4 fetch(int index) {
  int width = textureSize(quads, 0).x;
  return texelFetch(quads, ivec2(index % width, index / width), 0);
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

// One level for the whole quad.
float chooseDetail(mat4 clip, vec2 extent, vec2 size) {
  vec2 at[4];
  for (int index = 0; index < 4; index++) at[index] = clip[index].xy / max(clip[index].w, 1e-6) * viewport / 2.0;
  vec2 sides = vec2(distance(at[0], at[1]) + distance(at[3], at[2]), distance(at[0], at[3]) + distance(at[1], at[2]));
  vec2 shrink = extent / max(sides / 2.0, 1e-6);
  return min(log2(max(max(shrink.x, shrink.y), 1.0)), coarsestLevel(extent, size));
}

void main() {
  int first = gl_InstanceID * 4;
  mat4 corners = transpose(
    mat4(uintBitsToFloat(fetch(first)), uintBitsToFloat(fetch(first + 1)), uintBitsToFloat(fetch(first + 2)), vec4(1.0))
  );
  uvec4 paint = fetch(first + 3);
  uvec4 style = fetch(capacity * 4 + gl_InstanceID);
  mat4 view = modelViewMatrix * corners;
  mat4 clip = projectionMatrix * view;

  share = corner;
  vec4 mvPosition = mix(mix(view[0], view[1], share.x), mix(view[3], view[2], share.x), share.y);
  gl_Position = projectionMatrix * mvPosition;

  vec4 color = vec4((uvec4(share.y > 0.5 ? paint.y : paint.x) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu) / 255.0;
  tint = vec4(color.rgb * uintBitsToFloat(style.w), 1.0) * color.a;
  covers = halves(style.z).x / 65535.0;

  #if SPRITES
    vec2 size = halves(style.y);
    cell = cellOf(paint.zw, size);
    detail = size.x > 0.0 ? chooseDetail(clip, cell.zw - cell.xy, size) : -1.0;
    cell += halves(style.x).xyxy;
  #endif
  #if MATERIALS
    materialIndex = int(style.z >> 16);
    if (materialIndex != 0) passShading(style);
  #endif

  #include <logdepthbuf_vertex>
  #include <fog_vertex>
  #include <clipping_planes_vertex>
}
