// What the vertex shaders of quads and of meshes share.
#include <common>
#include <logdepthbuf_pars_vertex>
#include <fog_pars_vertex>
#include <clipping_planes_pars_vertex>
#if SCENE_LIGHTS
  #include <shadowmap_pars_vertex>
#endif

// Hands on where a point is, for depth, fog, clipping and shadows. `point` is in the table's space, and the others are
// in the camera's. The names are those that three.js's chunks read.
void passPlace(vec4 point, vec4 mvPosition, vec3 transformedNormal) {
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <fog_vertex>
  #include <clipping_planes_vertex>
  #if SCENE_LIGHTS
    vec4 worldPosition = modelMatrix * point;
    #include <shadowmap_vertex>
  #endif
  passSurface();
}
