// One instance a quad.

uniform vec2 viewport;

in vec2 corner;

void main() {
  vec4 point = vec4(quad_corner(float(gl_InstanceID), corner, modelViewMatrix, projectionMatrix, viewport), 1.0);
  passPlace(point, vec4(surface.place.xyz, 1.0), vec3(0.0, 0.0, 1.0));
}
