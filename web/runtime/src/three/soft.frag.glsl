// Fades a pixel as it nears what is behind it. It follows main.frag.glsl, where something may be soft.

uniform highp sampler2D sceneDepth;
// 0 if there is none, 1 if it is standard, 2 if it is reversed and 3 if it is logarithmic.
uniform int depthEncoding;
// The projection's terms that give z and w, from z and then from 1. If logarithmic, x is log2 of the far plane plus 1.
uniform vec4 depthTerms;

// In the world's units.
flat in float soft;

// Along the view's axis.
float solidDistance() {
  ivec2 texel = ivec2(gl_FragCoord.xy / targetSize * vec2(textureSize(sceneDepth, 0)));
  float depth = texelFetch(sceneDepth, texel, 0).x;
  if (depthEncoding == 3) return exp2(depth * depthTerms.x) - 1.0;
  if (depthEncoding == 1) depth = depth * 2.0 - 1.0;
  return (depth * depthTerms.w - depthTerms.z) / (depth * depthTerms.y - depthTerms.x);
}

float softness() {
  if (soft <= 0.0 || depthEncoding == 0) return 1.0;
  // The depth test hides what is behind a solid. So a pixel that only the texture puts behind one is at an edge that
  // the texture is too coarse for, or in a hole that it lacks, and must not vanish.
  return soft_fade(min(abs(solidDistance() - vViewPosition.z), soft), soft);
}
