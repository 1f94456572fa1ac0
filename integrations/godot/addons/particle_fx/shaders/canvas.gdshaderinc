// One instance a quad. Its switch is MATERIALS.

render_mode blend_premul_alpha, unshaded;

#include "common.gdshaderinc"

uniform bool is_linear;

varying flat vec4 v_modulate;

void vertex() {
	Surface surface = blank_surface();
	// That matrix leads to pixels, so its viewport is 2 units a side.
	vec3 point = quad_corner(surface, float(INSTANCE_ID), UV, mat4(1.0), CANVAS_MATRIX * MODEL_MATRIX, vec2(2.0));
	VERTEX = vec2(point.x, -point.y);
	v_modulate = COLOR;
	PASS_SURFACE;
}

void fragment() {
	Surface surface = PASSED_SURFACE;
	COLOR = blended(surface, flat_color(surface), true, is_linear) * vec4(v_modulate.rgb, 1.0) * v_modulate.a;
}
