// One instance a mesh.

uniform float firstInstance;

in vec4 partColor;
in float partPicture;

void main() {
  float instance = firstInstance + float(gl_InstanceID);
  mat4 placing = placing_of(instance);
  // In three.js's own steps, so that a depth pre-pass gets the same depth.
  vec4 point = placing * vec4(position, 1.0);
  vec4 mvPosition = modelViewMatrix * point;
  mesh_vertex(instance, mvPosition.xyz, normalMatrix * placed_normal(placing, normal), uv, partColor, partPicture);
  passPlace(point, mvPosition, surface.right.xyz);
}
