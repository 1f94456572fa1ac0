// Writes premultiplied colour, with no tone mapping: sRGB as the previews do, or linear light for a render target.
#include <logdepthbuf_pars_fragment>
#include <fog_pars_fragment>
#include <clipping_planes_pars_fragment>

uniform sampler2D atlas;
// Whether some quad is alpha-blended. Added light must then have no alpha, so that one blend state serves both.
uniform bool mixed;
uniform bool linear;
// Whether the blend multiplies or subtracts, and so has no colour of its own for fog to replace.
uniform bool filters;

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

// Above 1 it goes on in a straight line, so that an intensity of 16 feeds a bloom 16 times white, and not 600.
vec3 decode(vec3 srgb) {
  vec3 shown = min(srgb, 1.0);
  vec3 curve = pow((shown + 0.055) / 1.055, vec3(2.4));
  return mix(curve, shown / 12.92, lessThanEqual(shown, vec3(0.04045))) + (srgb - shown);
}

// Linear blending makes faint light far brighter over a dark scene, which would turn the rim of every glow into a haze.
// So added light is dimmed below an opacity of a quarter. There, that brings fire a third nearer to its preview.
vec4 toLinear(vec4 source, bool adds) {
  float dimming = adds ? min(0.3 + 2.8 * source.a, 1.0) : 1.0;
  return vec4(decode(source.rgb / max(source.a, 1e-6)) * source.a * dimming, source.a);
}

#ifdef USE_FOG
  float fogAmount() {
    #ifdef FOG_EXP2
      return 1.0 - exp(-fogDensity * fogDensity * vFogDepth * vFogDepth);
    #else
      return smoothstep(fogNear, fogFar, vFogDepth);
    #endif
  }
#endif

void main() {
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>

  vec4 texel = vec4(max(1.0 - length(share * 2.0 - 1.0), 0.0));
  #if SPRITES
    if (detail >= 0.0) texel = mix(tap(floor(detail)), tap(floor(detail) + 1.0), fract(detail));
  #endif
  color = tint * texel;
  bool adds = covers < 0.5;
  float brightness = min(max(color.r, max(color.g, color.b)), 1.0);
  if (linear) color = toLinear(color, adds);
  if (adds) color.a = mixed ? 0.0 : brightness;
  #ifdef USE_FOG
    // What is behind has the fog's colour already, so added light fades to nothing.
    vec4 fogged = adds || filters ? vec4(0.0) : vec4(fogColor, 1.0) * color.a;
    color = mix(color, fogged, fogAmount());
  #endif
}
