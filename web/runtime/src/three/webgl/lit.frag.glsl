// The light on a pixel, in the camera's space, where something is lit or has a fresnel.

uniform float skyShare;
// Whether the scene's lights take the place of the previews' sun.
uniform bool isSceneLit;

#if SCENE_LIGHTS
  #include <common>
  #include <packing>
  #include <lights_pars_begin>
  #include <shadowmap_pars_fragment>

  // three.js's own chunk goes through the lights and their shadows, and these say what to do with each.
  #define getPointLightInfo(point, at, incident) getPointLightInfo(point, at, incident); if (point.decay == 1.0 && is_own_light(point.position, point.distance)) incident.color = vec3(0.0)
  #define GATHER(incident) direct += incident.color * diffuse(normal, incident.direction, light_wrap())
  #if GEOMETRIC_CONTEXT
    #define RE_Direct(incident, a, b, c) GATHER(incident)
  #else
    #define RE_Direct(incident, a, b, c, d, e, f) GATHER(incident)
  #endif
  #define RE_IndirectDiffuse

  vec3 sceneLight(vec3 normal) {
    vec3 vViewPosition = -surface.place.xyz;
    vec3 direct = vec3(0.0);
    #include <lights_fragment_begin>
    return from_irradiance(direct + irradiance);
  }
#endif

vec4 litColor() {
  vec3 lighting = lighting_params();
  vec3 toViewer = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-surface.place.xyz);
  vec3 normal = toViewer;
  vec3 light = vec3(1.0);
  if (lighting.x + lighting.y > 0.0) {
    // To draw back faces, three.js calls them the front.
    #ifdef FLIP_SIDED
      normal = surface_normal(toViewer, false);
    #else
      normal = surface_normal(toViewer, gl_FrontFacing);
    #endif
  }
  if (lighting.x > 0.0) {
    light = light_on(normal, normalize(normal * mat3(viewMatrix)), skyShare, isSceneLit ? 0.0 : 1.0);
    #if SCENE_LIGHTS
      light += sceneLight(normal);
    #endif
  }
  vec4 source = source_color(light, dot(normal, toViewer), SOLID == 1);
  // What the scene lights is tone-mapped with it, or a bright sun would burn it out beside the scene's own materials.
  #ifdef TONE_MAPPING
    if (isSceneLit && lighting.x > 0.0) {
      vec3 mapped = linearToOutputTexel(vec4(toneMapping(decode_srgb(source.rgb / max(source.a, 1e-6))), 1.0)).rgb;
      source.rgb = mix(source.rgb, mapped * source.a, lighting.x);
    }
  #endif
  return source;
}
