// Generated from material.wgsl by `UPDATE_GENERATED=1 cargo test -p particle-gpu`.

struct MaterialParams {
    vec2 tile;
    vec2 wraps;
    vec2 map_tile;
    vec2 sweep;
    float map;
    float map_weight;
    float softness;
    float rim_width;
    vec3 rim_color;
    float cutoff;
    float warp;
    float ramp_stops;
    float ramp_steps;
    float nearest;
    float cell_blend;
};
struct Fragment {
    vec2 uv;
    vec4 cell;
    vec4 next_cell;
    uint sprite_level;
    uint map_level;
    vec2 pixels;
    vec2 scroll;
    vec2 map_scroll;
    float erosion;
    float cell_blend;
    float warp_phase;
    vec4 tint;
    float intensity;
};

vec4 sprite_at(vec2 uv, vec4 cell, uint level, bool nearest);

float map_at(vec2 uv_1, uint level_1);

vec4 ramp_stop(uint index);

MaterialParams unpack_material(vec4 tiles, vec4 mapping, vec4 eroding, vec4 rim, vec4 modes, float cell_blend) {
    return MaterialParams(tiles.xy, tiles.zw, mapping.xy, mapping.zw, eroding.x, eroding.y, eroding.z, eroding.w, rim.xyz, rim.w, modes.x, modes.y, modes.z, modes.w, cell_blend);
}

float mip_level(vec2 texels, vec2 pixels) {
    vec2 shrink = (texels / max(pixels, vec2(1e-6)));
    return floor((log2(max(max(shrink.x, shrink.y), 1.0)) + 0.35));
}

uint sprite_level(MaterialParams material, vec2 pixels_1, vec2 extent, float coarsest) {
    float _e9 = mip_level(extent, (pixels_1 / max(material.tile, vec2(1e-6))));
    return uint(min(_e9, coarsest));
}

uint map_level(MaterialParams material_1, vec2 pixels_2, vec2 size, float coarsest_1) {
    float _e9 = mip_level(size, (pixels_2 / max(material_1.map_tile, vec2(1e-6))));
    return uint(min(_e9, coarsest_1));
}

float brightness(vec4 texel) {
    return dot(texel.xyz, vec3(0.25, 0.625, 0.125));
}

float wave(float cycles) {
    float x = (cycles - roundEven(cycles));
    return (x * (8.0 - (16.0 * abs(x))));
}

vec2 warped(vec2 uv_2, float amount, float phase) {
    float _e11 = wave((((1.3 * uv_2.y) + (0.4 * uv_2.x)) - phase));
    float _e23 = wave(((((1.7 * uv_2.x) - (0.9 * uv_2.y)) + (0.2 * _e11)) + phase));
    float _e37 = wave(((((2.9 * uv_2.y) - (1.1 * uv_2.x)) + (0.2 * _e23)) - (2.0 * phase)));
    vec2 offset = vec2(((0.6 * _e11) + (0.4 * _e37)), ((0.7 * _e23) + (0.3 * _e37)));
    return (uv_2 + ((((offset * amount) * 4.0) * uv_2) * (vec2(1.0) - uv_2)));
}

vec3 ramp(MaterialParams material_2, float at, float antialias) {
    vec4 before = vec4(0.0);
    vec3 color = vec3(0.0);
    uint index_1 = 1u;
    vec4 _e4 = ramp_stop(0u);
    before = _e4;
    vec4 _e6 = before;
    color = _e6.xyz;
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            uint _e42 = index_1;
            index_1 = (_e42 + 1u);
        }
        loop_init = false;
        uint _e11 = index_1;
        if ((_e11 < uint(material_2.ramp_stops))) {
        } else {
            break;
        }
        {
            uint _e15 = index_1;
            vec4 _e16 = ramp_stop(_e15);
            float _e18 = before.w;
            float start = mix(_e18, _e16.w, material_2.ramp_steps);
            float width = max((_e16.w - start), antialias);
            vec3 _e25 = color;
            vec4 _e27 = before;
            color = (_e25 + ((_e16.xyz - _e27.xyz) * clamp((((at - ((start + _e16.w) / 2.0)) / width) + 0.5), 0.0, 1.0)));
            before = _e16;
        }
    }
    vec3 _e44 = color;
    return _e44;
}

vec4 shade(MaterialParams material_3, Fragment fragment) {
    vec4 texel_1 = vec4(0.0);
    vec3 color_1 = vec3(0.0);
    float coverage = 0.0;
    bool is_nearest = (material_3.nearest != 0.0);
    float antialias_1 = (is_nearest ? 0.002 : clamp((2.0 / min(fragment.pixels.x, fragment.pixels.y)), 0.002, 0.25));
    vec2 _e20 = warped(fragment.uv, material_3.warp, fragment.warp_phase);
    vec2 tiled = ((_e20 * material_3.tile) - fragment.scroll);
    vec2 sprite_uv = (tiled - (floor(tiled) * material_3.wraps));
    uint level_2 = fragment.sprite_level;
    vec4 _e31 = sprite_at(sprite_uv, fragment.cell, level_2, is_nearest);
    texel_1 = _e31;
    if ((material_3.cell_blend != 0.0)) {
        vec4 _e36 = texel_1;
        vec4 _e38 = sprite_at(sprite_uv, fragment.next_cell, level_2, is_nearest);
        texel_1 = mix(_e36, _e38, fragment.cell_blend);
    }
    vec4 _e41 = texel_1;
    float _e44 = texel_1.w;
    color_1 = (_e41.xyz / vec3(max(_e44, 0.0001)));
    if ((material_3.ramp_stops > 0.0)) {
        vec4 _e53 = texel_1;
        float _e54 = brightness(_e53);
        vec3 _e55 = ramp(material_3, _e54, antialias_1);
        color_1 = _e55;
    }
    vec3 _e56 = color_1;
    color_1 = (_e56 * fragment.tint.xyz);
    float _e61 = texel_1.w;
    coverage = _e61;
    if ((material_3.cutoff > 0.0)) {
        float _e67 = texel_1.w;
        coverage = clamp(((_e67 - material_3.cutoff) / antialias_1), 0.0, 1.0);
    }
    if ((material_3.map >= 0.0)) {
        float _e80 = map_at(((_e20 * material_3.map_tile) - fragment.map_scroll), fragment.map_level);
        float swept = ((0.5 + ((_e80 - 0.5) * material_3.map_weight)) + dot((_e20 - vec2(0.5)), material_3.sweep));
        float _e94 = texel_1.w;
        float height = (swept * sqrt(_e94));
        float softness = max(material_3.softness, antialias_1);
        float above = (height - mix((-(softness) - material_3.rim_width), 1.0, fragment.erosion));
        float _e106 = coverage;
        coverage = (_e106 * clamp((above / softness), 0.0, 1.0));
        if ((material_3.rim_width > 0.0)) {
            vec3 rim_1 = ((material_3.rim_color * fragment.intensity) * fragment.tint.w);
            vec3 _e119 = color_1;
            color_1 = mix(rim_1, _e119, clamp(((above - material_3.rim_width) / softness), 0.0, 1.0));
        }
    }
    vec3 _e125 = color_1;
    float _e129 = coverage;
    return (vec4(_e125, fragment.tint.w) * _e129);
}
