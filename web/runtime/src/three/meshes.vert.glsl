// One instance a mesh, read from the texture that instance-texture.ts fills.

uniform int firstInstance;
// The corner and the size of its sprite in `picture`, as the atlas gives them. With no size it is white.
uniform uvec2 picturePlace;
// The intensity, the covering and the soft distance.
uniform vec3 batchStyle;

in vec4 vertexColor;

out vec3 viewNormal;

void main() {
  int instance = firstInstance + gl_InstanceID;
  int first = instance * 4;
  vec4 lastRow = vec4(0.0, 0.0, 0.0, 1.0);
  mat4 placing = transpose(mat4(fetchFloats(first), fetchFloats(first + 1), fetchFloats(first + 2), lastRow));
  // In three.js's own steps, so that a depth pre-pass gets the same depth.
  vec4 point = placing * vec4(position, 1.0);
  vec4 mvPosition = modelViewMatrix * point;
  gl_Position = projectionMatrix * mvPosition;

  // Under an uneven scale, its axes need not be at right angles.
  mat3 axes = mat3(placing) / length(placing[0].xyz);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  viewNormal = normalize(normalMatrix * (cofactors * normal));

  share = uv;
  tint = channels(fetch(first + 3).x) * vertexColor * vec4(batchStyle.xxx, 1.0);
  covers = batchStyle.y;
  #if SOFT
    soft = batchStyle.z * worldScale();
  #endif
  passShading(capacity * 4 + first, picturePlace, batchStyle.x);
  passPlace(point, mvPosition, viewNormal);
}
