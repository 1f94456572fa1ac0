// Writes premultiplied colour, with no tone mapping: sRGB as the previews do, or linear light for a render target.
#include <logdepthbuf_pars_fragment>
#include <fog_pars_fragment>
#include <clipping_planes_pars_fragment>

uniform sampler2D atlas;
// Where the sprite is. A mesh's own picture is in an atlas of its own.
#if MESHES
  uniform sampler2D picture;
#else
  #define picture atlas
#endif
// The size of what is being drawn into.
uniform vec2 targetSize;
// Whether some quad is alpha-blended. Added light must then have no alpha, so that one blend state serves both.
uniform bool mixed;
uniform bool linear;
// Whether the blend multiplies or subtracts, and so has no colour of its own for fog to replace.
uniform bool filters;

centroid in vec4 tint;
in vec2 share;
flat in vec4 cell;
flat in float detail;
flat in float covers;

layout(location = 0) out vec4 color;

#if LIT || SOFT
  in vec3 vViewPosition;
#endif
#if MATERIALS && !MESHES
  flat in int materialIndex;
#endif

vec4 shaded(vec4 premultipliedTint);
float softness();

vec4 disc(vec2 uv) {
  return vec4(max(1.0 - length(uv * 2.0 - 1.0), 0.0));
}

// Where a UV falls in one level, kept to the texels that lie wholly inside the cell.
vec2 texelPosition(vec2 uv, vec4 wholeCell, float level) {
  vec4 edges = wholeCell / exp2(level);
  vec2 first = ceil(edges.xy) + 0.5;
  return clamp(mix(edges.xw, edges.zy, uv), first, max(floor(edges.zw) - 0.5, first));
}

vec4 sampleAtlas(vec2 at, float level) {
  return textureLod(picture, at * exp2(level) / vec2(textureSize(picture, 0)), level);
}

vec4 tap(float level) {
  return sampleAtlas(texelPosition(share, cell, level), level);
}

vec4 plain() {
  vec4 texel = disc(share);
  #if SPRITES
    if (detail >= 0.0) texel = mix(tap(floor(detail)), tap(floor(detail) + 1.0), fract(detail));
  #endif
  return tint * texel;
}

// Above 1 it goes on in a straight line, so that an intensity of 16 feeds a bloom 16 times white, and not 600.
vec3 decode(vec3 srgb) {
  vec3 shown = min(srgb, 1.0);
  vec3 curve = pow((shown + 0.055) / 1.055, vec3(2.4));
  return mix(curve, shown / 12.92, lessThanEqual(shown, vec3(0.04045))) + (srgb - shown);
}

// Linear blending makes faint light far brighter over a dark scene, which would turn the rim of every glow into a haze.
// So added light is dimmed below an opacity of a quarter. There, that brings fire a third nearer to its preview.
vec4 toLinear(vec4 source) {
  float dimming = mix(min(0.3 + 2.8 * source.a, 1.0), 1.0, covers);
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

  #if SOLID
    color = shaded(vec4(tint.rgb, 1.0));
    if (color.a < 0.5 || tint.a <= dither(uvec2(gl_FragCoord.x, targetSize.y - gl_FragCoord.y))) discard;
    color /= color.a;
  #elif MESHES
    color = shaded(vec4(tint.rgb, 1.0) * tint.a);
  #elif MATERIALS
    if (materialIndex != 0) color = shaded(tint);
    else color = plain();
  #else
    color = plain();
  #endif
  #if SOFT
    color *= softness();
  #endif
  float peak = min(max(color.r, max(color.g, color.b)), 1.0);
  if (linear) color = toLinear(color);
  color.a = mixed ? color.a * covers : peak;
  #ifdef USE_FOG
    // What is behind has the fog's colour already, so added light fades to nothing.
    vec4 fogged = !mixed || filters ? vec4(0.0) : vec4(fogColor, 1.0) * color.a;
    color = mix(color, fogged, fogAmount());
  #endif
}
