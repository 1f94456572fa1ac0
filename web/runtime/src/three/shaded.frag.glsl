// Supplies what material.glsl asks for. The two follow main.frag.glsl, where there is a material.

// The table that materials.ts fills, or for a mesh one row of it.
#if MESHES
  uniform vec4 batchMaterial[18];
#else
  uniform highp sampler2D materials;
#endif

in float erosion;
flat in vec4 nextCell;
flat in vec4 scrolls;
flat in vec4 scalars;
flat in float intensity;

// The left, top, width and height of the map in the atlas. One that is missing has no size.
vec4 mapPlace;

vec4 materialTexel(int index) {
  #if MESHES
    return batchMaterial[index];
  #else
    return texelFetch(materials, ivec2(index, materialIndex), 0);
  #endif
}

vec4 sprite_at(vec2 uv, vec4 edges, uint level, bool nearest) {
  if (detail < 0.0) return MESHES == 1 ? vec4(1.0) : disc(uv);
  vec2 at = texelPosition(uv, edges, float(level));
  return sampleAtlas(nearest ? floor(at) + 0.5 : at, float(level));
}

float mapTexel(vec2 corner, vec2 at, uint level) {
  return brightness(texelFetch(atlas, ivec2(corner + at), int(level)));
}

// It blends four texels itself, since a sampler would wrap round the whole atlas.
float map_at(vec2 uv, uint level) {
  if (mapPlace.z == 0.0) return 1.0;
  vec4 place = vec4(uvec4(mapPlace) >> level);
  vec2 size = max(place.zw, 1.0);
  vec2 at = fract(vec2(uv.x, -uv.y)) * size - 0.5;
  vec2 before = floor(at);
  vec2 low = mix(before, size - 1.0, lessThan(before, vec2(0.0)));
  vec2 high = mix(before + 1.0, vec2(0.0), greaterThanEqual(before + 1.0, size));
  vec2 weight = at - before;
  float upper = mix(mapTexel(place.xy, low, level), mapTexel(place.xy, vec2(high.x, low.y), level), weight.x);
  float lower = mix(mapTexel(place.xy, vec2(low.x, high.y), level), mapTexel(place.xy, high, level), weight.x);
  return mix(upper, lower, weight.y);
}

vec4 ramp_stop(uint index) {
  return materialTexel(8 + int(index));
}

vec4 shaded(vec4 premultipliedTint) {
  MaterialParams material = unpack_material(
    materialTexel(0), materialTexel(1), materialTexel(2), materialTexel(3), materialTexel(4), materialTexel(5).x
  );
  mapPlace = materialTexel(16);

  Fragment fragment;
  fragment.uv = share;
  fragment.cell = cell;
  fragment.next_cell = nextCell;
  fragment.pixels = scalars.xy;
  fragment.sprite_level = sprite_level(material, fragment.pixels, cell.zw - cell.xy, max(detail, 0.0));
  fragment.map_level = map_level(material, fragment.pixels, mapPlace.zw, materialTexel(17).x);
  fragment.scroll = scrolls.xy;
  fragment.map_scroll = scrolls.zw;
  fragment.erosion = erosion;
  fragment.cell_blend = scalars.z;
  fragment.warp_phase = scalars.w;
  fragment.tint = premultipliedTint;
  fragment.intensity = intensity;
  #if LIT
    vec3 lighting = materialTexel(5).yzw;
    fragment.tint *= gainAt(lighting);
    return toneMapped(shade(material, fragment), lighting.x);
  #else
    return shade(material, fragment);
  #endif
}
