// What the shared shaders ask of their host, and the varyings that carry their `Surface`.

uniform highp sampler2D table : filter_nearest, repeat_disable;
uniform sampler2D atlas : filter_linear, repeat_disable;

vec4 table_at(vec2 texel) {
	return texelFetch(table, ivec2(texel), 0);
}

vec4 atlas_at(vec2 at) {
	return textureLod(atlas, at / vec2(textureSize(atlas, 0)), 0.0);
}

bool has_materials() {
#ifdef MATERIALS
	return true;
#else
	return false;
#endif
}

bool has_normals() {
	return has_materials();
}

bool is_mesh() {
#ifdef MESH
	return true;
#else
	return false;
#endif
}

#include "shading.gdshaderinc"

varying vec4 v_tint;
varying vec4 v_uv;
varying flat vec4 v_cell;
varying flat vec4 v_next_cell;
varying flat vec4 v_style;
varying flat vec4 v_scrolls;
varying flat vec4 v_map;
varying flat vec4 v_scalars;
varying vec4 v_place;
varying vec4 v_right;
varying flat vec4 v_up;

Surface blank_surface() {
	vec4 zero = vec4(0.0);
	return Surface(zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero);
}

// Only a stage's own function may name a varying.
#define PASS_SURFACE \
	v_tint = surface.tint; v_uv = surface.uv; v_cell = surface.cell; v_next_cell = surface.next_cell; \
	v_style = surface.style; v_scrolls = surface.scrolls; v_map = surface.map; v_scalars = surface.scalars; \
	v_place = surface.place; v_right = surface.right; v_up = surface.up
#define PASSED_SURFACE \
	Surface(v_tint, v_uv, v_cell, v_next_cell, v_style, v_scrolls, v_map, v_scalars, v_place, v_right, v_up)
