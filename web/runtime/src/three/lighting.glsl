// Generated from lighting.wgsl by `UPDATE_GENERATED=1 cargo test -p particle-gpu`.

const float MESH_WRAP = 0.0;
const float QUAD_WRAP = 1.0;
const float FACING_OPACITY = 0.12;


float diffuse(vec3 normal, vec3 to_light, float wrap) {
    return clamp(((dot(normal, to_light) + wrap) / (1.0 + wrap)), 0.0, 1.0);
}

vec3 daylight(vec3 sky, vec3 ground, vec3 to_sun, vec3 sun_color, vec3 normal_1, float wrap_1) {
    float _e12 = diffuse(normal_1, to_sun, wrap_1);
    return (mix(ground, sky, ((normal_1.y * 0.5) + 0.5)) + (sun_color * _e12));
}

vec3 point_light(vec4 place, vec4 color, vec3 position, vec3 normal_2, float wrap_2) {
    vec3 offset = ((place.xyz - position) / vec3(place.w));
    float squared = dot(offset, offset);
    float window = clamp((1.0 - (squared * squared)), 0.0, 1.0);
    float nearness = (1.0 / max(sqrt(squared), 0.16666667));
    float _e26 = diffuse(normal_2, (offset * nearness), wrap_2);
    return (color.xyz * ((((color.w * nearness) * window) * window) * _e26));
}

vec3 rounded_normal(vec2 uv, vec3 right, vec3 up, vec3 facing, float rounded_axes) {
    vec2 offset_1 = (((uv * 2.0) - vec2(1.0)) * step(vec2(0.5, 1.5), vec2(rounded_axes)));
    float height = sqrt(max((1.0 - dot(offset_1, offset_1)), 0.01));
    return normalize((((right * offset_1.x) + (up * offset_1.y)) + (facing * height)));
}

vec4 light_gain(vec3 light, float lit, float fresnel, float cosine, bool is_opaque) {
    vec3 gain = mix(vec3(1.0), sqrt(light), lit);
    if ((fresnel == 0.0)) {
        return vec4(gain, 1.0);
    }
    float rim = pow(clamp((1.0 - abs(cosine)), 0.0001, 1.0), fresnel);
    return (vec4((gain + vec3(rim)), 1.0) * (is_opaque ? 1.0 : mix(FACING_OPACITY, 1.0, rim)));
}

float soft_fade(float gap, float soft) {
    return smoothstep(0.0, 1.0, (gap / soft));
}

float dither(uvec2 pixel) {
    uint mixed = (pixel.x ^ pixel.y);
    uint rank = (((((((mixed & 1u) << 5u) | ((pixel.y & 1u) << 4u)) | ((mixed & 2u) << 2u)) | ((pixel.y & 2u) << 1u)) | ((mixed & 4u) >> 1u)) | ((pixel.y & 4u) >> 2u));
    return ((float(rank) + 0.5) / 64.0);
}
