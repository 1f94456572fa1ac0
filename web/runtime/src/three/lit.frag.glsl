// The light on a pixel, in the camera's space. It follows main.frag.glsl, where something is lit or has a fresnel.

// Each light's position and radius, and then its colour and intensity.
uniform vec4 ownLights[OWN_LIGHTS * 2];
uniform int ownLightCount;
// The previews' sky, ground, sun direction and sun colour, in the world's space.
uniform vec3 previewLight[4];
uniform float skyShare;
// Whether the scene's lights take the place of the previews' sun.
uniform bool isSceneLit;

#if MESHES
  #define WRAP MESH_WRAP
  in vec3 viewNormal;
#else
  #define WRAP QUAD_WRAP
  in float ownV;
  flat in vec3 quadRight;
  flat in vec3 quadUp;
#endif

#if SCENE_LIGHTS
  #include <common>
  #include <packing>
  #include <lights_pars_begin>
  #include <shadowmap_pars_fragment>

  // Whether a light of the scene is one that this effect has lent it.
  bool isOwn(vec3 position, float radius) {
    for (int index = 0; index < ownLightCount; index++) {
      vec4 own = ownLights[index * 2];
      if (distance(own, vec4(position, radius)) < own.w * 0.01) return true;
    }
    return false;
  }

  // three.js's own chunk goes through the lights and their shadows, and these say what to do with each.
  #define getPointLightInfo(point, at, incident) getPointLightInfo(point, at, incident); \
    if (point.decay == 1.0 && isOwn(point.position, point.distance)) incident.color = vec3(0.0)
  #define GATHER(incident) direct += incident.color * diffuse(normal, incident.direction, WRAP)
  #if GEOMETRIC_CONTEXT
    #define RE_Direct(incident, a, b, c) GATHER(incident)
  #else
    #define RE_Direct(incident, a, b, c, d, e, f) GATHER(incident)
  #endif
  #define RE_IndirectDiffuse

  vec3 sceneLight(vec3 normal) {
    vec3 direct = vec3(0.0);
    #include <lights_fragment_begin>
    // `light_gain` takes sRGB to be the square root of light, and three.js's materials have a gamma of about 2.2.
    return pow(max((direct + irradiance) * RECIPROCAL_PI, 1e-8), vec3(2.0 / 2.2));
  }
#endif

vec3 lightAt(vec3 normal) {
  vec3 sun = isSceneLit ? vec3(0.0) : previewLight[3];
  vec3 worldNormal = normalize(normal * mat3(viewMatrix));
  vec3 sky = previewLight[0] * skyShare;
  vec3 ground = previewLight[1] * skyShare;
  vec3 light = daylight(sky, ground, previewLight[2], sun, worldNormal, WRAP);
  #if SCENE_LIGHTS
    light += sceneLight(normal);
  #endif
  for (int index = 0; index < ownLightCount; index++) {
    light += point_light(ownLights[index * 2], ownLights[index * 2 + 1], -vViewPosition, normal, WRAP);
  }
  return light;
}

vec3 unit(vec3 vector) {
  return vector / max(length(vector), 1e-20);
}

vec3 normalAt(vec3 toViewer, float roundedAxes) {
  #if MESHES
    // To draw back faces, three.js calls them the front.
    #ifdef FLIP_SIDED
      return -unit(viewNormal);
    #else
      return unit(gl_FrontFacing ? viewNormal : -viewNormal);
    #endif
  #else
    vec3 facing = unit(cross(quadRight, quadUp));
    if (dot(facing, toViewer) < 0.0) facing = -facing;
    return rounded_normal(vec2(share.x, ownV), quadRight, quadUp, facing, roundedAxes);
  #endif
}

// `lighting` is a material's lit share, fresnel and rounded axes.
vec4 gainAt(vec3 lighting) {
  if (lighting.xy == vec2(0.0)) return vec4(1.0);
  vec3 toViewer = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
  vec3 normal = normalAt(toViewer, lighting.z);
  vec3 light = vec3(1.0);
  if (lighting.x > 0.0) light = lightAt(normal);
  return light_gain(light, lighting.x, lighting.y, dot(normal, toViewer), SOLID == 1);
}

// What the scene lights is tone-mapped with it, or a bright sun would burn it out beside the scene's own materials.
vec4 toneMapped(vec4 source, float lit) {
  #ifdef TONE_MAPPING
    if (isSceneLit && lit > 0.0) {
      vec3 mapped = linearToOutputTexel(vec4(toneMapping(decode(source.rgb / max(source.a, 1e-6))), 1.0)).rgb;
      source.rgb = mix(source.rgb, mapped * source.a, lit);
    }
  #endif
  return source;
}
