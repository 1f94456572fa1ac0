// Hands a quad's shading to shaded.frag.glsl. It follows quads.vert.glsl, in an effect that has a material.

out float erosion;
flat out vec4 nextCell;
// The sprite's, then the map's.
flat out vec4 scrolls;
// The cell's width and height in pixels, the cell blend and the warp's phase.
flat out vec4 scalars;
flat out float intensity;

void passShading(uvec4 style) {
  int first = capacity * 5 + gl_InstanceID * 4;
  uvec4 cells = fetch(first);
  vec4 spanAndPixels = uintBitsToFloat(fetch(first + 1));
  vec4 rest = uintBitsToFloat(fetch(first + 3));

  vec2 size = halves(style.y);
  cell = cellOf(cells.xy, size);
  detail = size.x > 0.0 ? coarsestLevel(cell.zw - cell.xy, size) : -1.0;
  cell += halves(style.x).xyxy;
  nextCell = cellOf(cells.zw, size) + halves(style.x).xyxy;
  share.y = mix(spanAndPixels.x, spanAndPixels.y, corner.y);
  erosion = mix(rest.x, rest.y, corner.y);
  scrolls = uintBitsToFloat(fetch(first + 2));
  scalars = vec4(spanAndPixels.zw, rest.zw);
  intensity = uintBitsToFloat(style.w);
}
