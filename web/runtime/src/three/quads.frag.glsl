// Writes premultiplied sRGB as it is stored, with no tone mapping, as the previews do.
#include <logdepthbuf_pars_fragment>

uniform sampler2D atlas;
// Whether some quad is alpha-blended. Added light must then have no alpha, so that one blend state serves both.
uniform bool mixed;

in vec4 tint;
in vec2 share;
flat in vec4 cell;
flat in float detail;
flat in float covers;

layout(location = 0) out vec4 color;

// Samples one level, using only the texels that lie wholly inside the cell.
vec4 tap(float level) {
  float shrink = exp2(level);
  vec4 edges = cell / shrink;
  vec2 first = ceil(edges.xy) + 0.5;
  vec2 at = clamp(mix(edges.xw, edges.zy, share), first, max(floor(edges.zw) - 0.5, first));
  return textureLod(atlas, at * shrink / vec2(textureSize(atlas, 0)), level);
}

void main() {
  #include <logdepthbuf_fragment>

  vec4 texel = vec4(max(1.0 - length(share * 2.0 - 1.0), 0.0));
  #if SPRITES
    if (detail >= 0.0) texel = mix(tap(floor(detail)), tap(floor(detail) + 1.0), fract(detail));
  #endif
  color = tint * texel;
  if (covers < 0.5) color.a = mixed ? 0.0 : max(color.r, max(color.g, color.b));
}
