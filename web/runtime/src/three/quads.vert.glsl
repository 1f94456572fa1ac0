// One instance a quad, read from the texture that quad-texture.ts fills.

uniform vec2 viewport;
// The texel at which the quads' soft distances start.
uniform int firstSoft;

in vec2 corner;

#if LIT
  // `share` runs along a whole strip, and this along the one quad.
  out float ownV;
  flat out vec3 quadRight;
  flat out vec3 quadUp;
#endif
#if MATERIALS
  flat out int materialIndex;
#endif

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
  mat4 corners = transpose(mat4(fetchFloats(first), fetchFloats(first + 1), fetchFloats(first + 2), vec4(1.0)));
  uvec4 paint = fetch(first + 3);
  uvec4 style = fetch(capacity * 4 + gl_InstanceID);
  mat4 view = modelViewMatrix * corners;
  mat4 clip = projectionMatrix * view;

  share = corner;
  vec4 mvPosition = mix(mix(view[0], view[1], share.x), mix(view[3], view[2], share.x), share.y);
  gl_Position = projectionMatrix * mvPosition;

  vec4 color = channels(share.y > 0.5 ? paint.y : paint.x);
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
    if (materialIndex != 0) passShading(capacity * 5 + first, style.xy, uintBitsToFloat(style.w));
  #endif
  #if SOFT
    soft = fetchFloats(firstSoft + gl_InstanceID / 4)[gl_InstanceID % 4] * worldScale();
  #endif
  #if LIT
    vec3 rising = view[2].xyz - view[0].xyz;
    vec3 falling = view[3].xyz - view[1].xyz;
    quadRight = (rising - falling) / max(length(rising - falling), 1e-20);
    quadUp = (rising + falling) / max(length(rising + falling), 1e-20);
    ownV = corner.y;
  #endif
  vec4 point = mix(mix(corners[0], corners[1], corner.x), mix(corners[3], corners[2], corner.x), corner.y);
  passPlace(point, mvPosition, vec3(0.0, 0.0, 1.0));
}
