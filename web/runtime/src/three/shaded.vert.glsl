// Hands the shading of a quad or a mesh to shaded.frag.glsl. It follows common.vert.glsl, where there is a material.

out float erosion;
flat out vec4 nextCell;
// The sprite's, then the map's.
flat out vec4 scrolls;
// The cell's width and height in pixels, the cell blend and the warp's phase.
flat out vec4 scalars;
flat out float intensity;

// `first` is the shading's first texel, and `place` is the sprite's in its atlas. `share` must have been set.
void passShading(int first, uvec2 place, float batchIntensity) {
  uvec4 cells = fetch(first);
  vec4 spanAndPixels = fetchFloats(first + 1);
  vec4 rest = fetchFloats(first + 3);

  vec2 size = halves(place.y);
  cell = cellOf(cells.xy, size);
  detail = size.x > 0.0 ? coarsestLevel(cell.zw - cell.xy, size) : -1.0;
  cell += halves(place.x).xyxy;
  nextCell = cellOf(cells.zw, size) + halves(place.x).xyxy;
  erosion = mix(rest.x, rest.y, share.y);
  share.y = mix(spanAndPixels.x, spanAndPixels.y, share.y);
  scrolls = fetchFloats(first + 2);
  scalars = vec4(spanAndPixels.zw, rest.zw);
  intensity = batchIntensity;
}
