// Splits what was drawn into the two images that a canvas lays down, side by side at the top of this one.
precision highp float;

uniform sampler2D painted;
// The width of an image, and the height of this canvas.
uniform highp ivec2 sizes;

out vec4 color;

void main() {
  highp ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 texel = texelFetch(painted, ivec2(pixel.x % sizes.x, sizes.y - 1 - pixel.y), 0);
  // The cover is the colour that the alpha can hold. The light is the rest, with the least alpha that can hold it.
  vec3 cover = min(texel.rgb, texel.a);
  vec3 light = texel.rgb - cover;
  color = pixel.x < sizes.x ? vec4(cover, texel.a) : vec4(light, max(light.r, max(light.g, light.b)));
}
