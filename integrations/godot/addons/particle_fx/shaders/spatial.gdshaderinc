// One instance a quad or a mesh. Its switches are:
//   MATERIALS, SOFT
//   MESH, with one of OPAQUE, BACK_FACES and FRONT_FACES
//   SCENE_LIT, for the scene's lights in place of the previews'

render_mode skip_vertex_transform, specular_disabled;
#ifndef OPAQUE
// Godot's fog would add its colour to added light.
render_mode blend_premul_alpha, depth_draw_never, fog_disabled;
#endif
#if defined(BACK_FACES)
render_mode cull_front;
#elif !defined(FRONT_FACES)
render_mode cull_disabled;
#endif
#ifndef SCENE_LIT
render_mode unshaded;
#endif

#include "common.gdshaderinc"

// Compatibility blends in sRGB, as the previews do. The others blend in linear light.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
const bool IS_LINEAR = false;
#else
const bool IS_LINEAR = true;
#endif

uniform float first_instance;
// The density, and for depth fog its beginning, its end and its curve.
uniform vec4 fog;
#ifdef SOFT
uniform highp sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
#endif

void vertex() {
	Surface surface = blank_surface();
#ifdef MESH
	float number = first_instance + float(INSTANCE_ID);
	mat4 placing = placing_of(number);
	vec3 normal = MODELVIEW_NORMAL_MATRIX * placed_normal(placing, NORMAL);
	mesh_vertex(surface, number, (MODELVIEW_MATRIX * placing * vec4(VERTEX, 1.0)).xyz, normal, UV, COLOR, UV2.x);
	VERTEX = surface.place.xyz;
	NORMAL = surface.right.xyz;
#else
	quad_corner(surface, float(INSTANCE_ID), UV, MODELVIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	// A ripple or a scorch mark is born exactly on the surface that its parent met.
	vec3 to_viewer = viewer_direction(surface, PROJECTION_MATRIX[3][3] != 0.0);
	VERTEX = surface.place.xyz + to_viewer * length(surface.place.xyz) * 0.0005;
	NORMAL = to_viewer;
#endif
	PASS_SURFACE;
}

float fog_amount(float range) {
	if (fog.w == 0.0) {
		return 1.0 - exp(-fog.x * range);
	}
	return pow(smoothstep(fog.y, fog.z, range), fog.w) * fog.x;
}

// A pixel's source as the linear light that Godot shades. Compatibility encodes that with a bare power.
vec3 to_light(inout Surface surface, vec4 color) {
	if (IS_LINEAR) {
		return blended(surface, color, true, true).rgb;
	}
	return pow((color.rgb + 0.055) / 1.055, vec3(2.4)) * min(color.rgb * 255.0, vec3(1.0));
}

// Compatibility takes sRGB, and decodes it with a cubic that loses dark colours. So this inverts that cubic.
vec3 to_albedo(vec3 light) {
	if (IS_LINEAR) {
		return light;
	}
	vec3 srgb = pow(light, vec3(0.45));
	for (int turn = 0; turn < 2; turn++) {
		vec3 decoded = srgb * (srgb * (srgb * 0.305306011 + 0.682171111) + 0.012522878);
		srgb -= (decoded - light) / (srgb * (srgb * 0.915918033 + 1.364342222) + 0.012522878);
	}
	return srgb;
}

void fragment() {
	Surface surface = PASSED_SURFACE;
	bool is_parallel = PROJECTION_MATRIX[3][3] != 0.0;
#ifdef OPAQUE
	bool is_opaque = true;
#else
	bool is_opaque = false;
#endif

#ifdef SCENE_LIT
	// What it shows in the dark is emitted, and the rest is for Godot to light.
	vec3 to_viewer = viewer_direction(surface, is_parallel);
	NORMAL = surface_normal(surface, to_viewer, FRONT_FACING);
	vec4 color = shaded_color(surface, vec3(1.0), dot(NORMAL, to_viewer), is_opaque);
	vec4 dark = shaded_color(surface, vec3(0.0), dot(NORMAL, to_viewer), is_opaque);
#else
	vec4 color = daylit_color(surface, VIEW_MATRIX, is_parallel, FRONT_FACING, is_opaque);
#endif

#ifdef OPAQUE
	if (is_hole(surface, color, FRAGCOORD.xy)) {
		discard;
	}
	float gain = 1.0 / color.a;
#else
	float gain = 1.0;
#ifdef SOFT
	float depth = textureLod(scene_depth, SCREEN_UV, 0.0).x;
	vec4 terms = vec4(PROJECTION_MATRIX[2].zw, PROJECTION_MATRIX[3].zw);
	gain = softness_at(surface, depth, IS_LINEAR ? 2.0 : 1.0, terms);
#endif
	gain *= 1.0 - fog_amount(length(VERTEX));
	ALPHA = blended(surface, color * gain, true, false).a;
#endif

	vec3 shown = to_light(surface, color * gain);
#ifdef SCENE_LIT
	vec3 emitted = to_light(surface, dark * gain);
	EMISSION = to_albedo(emitted);
	ALBEDO = to_albedo(max(shown - emitted, vec3(0.0)));
	SPECULAR = 0.0;
#else
	ALBEDO = to_albedo(shown);
#endif
}

#ifdef SCENE_LIT
void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * ATTENUATION * diffuse(NORMAL, LIGHT, light_wrap());
}
#endif
