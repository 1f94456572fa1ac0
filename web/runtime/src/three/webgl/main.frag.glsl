// Writes premultiplied colour, with no tone mapping: sRGB as the previews do, or linear light for a render target.
#include <logdepthbuf_pars_fragment>
#include <fog_pars_fragment>
#include <clipping_planes_pars_fragment>

// The size of what is being drawn into.
uniform vec2 targetSize;
// As for `blended`.
uniform bool dims;
uniform bool linear;
// Whether the blend multiplies or subtracts, and so has no colour of its own for fog to replace.
uniform bool filters;

#if SOFT
  // As for `softness_at`.
  uniform highp sampler2D sceneDepth;
  uniform float depthEncoding;
  uniform vec4 depthTerms;
#endif

layout(location = 0) out vec4 color;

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

  passSurface();
  #if NORMALS
    color = litColor();
  #else
    color = source_color(vec3(1.0), 1.0, false);
  #endif
  #if SOLID
    if (is_hole(color, vec2(gl_FragCoord.x, targetSize.y - gl_FragCoord.y))) discard;
    color /= color.a;
  #endif
  #if SOFT
    if (depthEncoding > 0.0 && surface.place.w > 0.0) {
      ivec2 texel = ivec2(gl_FragCoord.xy / targetSize * vec2(textureSize(sceneDepth, 0)));
      color *= softness_at(texelFetch(sceneDepth, texel, 0).x, depthEncoding, depthTerms);
    }
  #endif
  color = blended(color, dims, linear);
  #ifdef USE_FOG
    // What is behind has the fog's colour already, so added light fades to nothing.
    vec4 fogged = !dims || filters ? vec4(0.0) : vec4(fogColor, 1.0) * color.a;
    color = mix(color, fogged, fogAmount());
  #endif
}
