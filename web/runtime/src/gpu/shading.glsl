// Generated from the WGSL of particle-gpu by `UPDATE_GENERATED=1 cargo test -p particle-gpu`.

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
    int sprite_level;
    int map_level;
    vec2 pixels;
    vec2 scroll;
    vec2 map_scroll;
    float erosion;
    float cell_blend;
    float warp_phase;
    vec4 tint;
    float intensity;
};
struct Surface {
    vec4 tint;
    vec4 uv;
    vec4 cell;
    vec4 next_cell;
    vec4 style;
    vec4 scrolls;
    vec4 map;
    vec4 scalars;
    vec4 place;
    vec4 right;
    vec4 up;
};
const float TABLE_WIDTH = 1024.0;
const float MESH_WRAP = 0.0;
const float QUAD_WRAP = 1.0;
const float FACING_OPACITY = 0.12;
const float FIRST_QUAD = 5.0;

Surface surface = Surface(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));


vec4 table_at(vec2 texel);

vec4 atlas_at(vec2 position);

bool has_materials();

bool has_normals();

bool is_mesh();

MaterialParams unpack_material(vec4 tiles, vec4 mapping, vec4 eroding, vec4 rim, vec4 modes, float cell_blend) {
    return MaterialParams(tiles.xy, tiles.zw, mapping.xy, mapping.zw, eroding.x, eroding.y, eroding.z, eroding.w, rim.xyz, rim.w, modes.x, modes.y, modes.z, modes.w, cell_blend);
}

float mip_level(vec2 texels, vec2 pixels) {
    vec2 shrink = (texels / max(pixels, vec2(1e-6)));
    return floor((log2(max(max(shrink.x, shrink.y), 1.0)) + 0.35));
}

int sprite_level(MaterialParams material, vec2 pixels_1, vec2 extent, float coarsest) {
    float _e9 = mip_level(extent, (pixels_1 / max(material.tile, vec2(1e-6))));
    return int(min(_e9, coarsest));
}

int map_level(MaterialParams material_1, vec2 pixels_2, vec2 size, float coarsest_1) {
    float _e9 = mip_level(size, (pixels_2 / max(material_1.map_tile, vec2(1e-6))));
    return int(min(_e9, coarsest_1));
}

float brightness(vec4 texel_1) {
    return dot(texel_1.xyz, vec3(0.25, 0.625, 0.125));
}

float wave(float cycles) {
    float x = (cycles - floor(0.5 + cycles));
    return (x * (8.0 - (16.0 * abs(x))));
}

vec2 warped(vec2 uv, float amount, float phase) {
    float _e11 = wave((((1.3 * uv.y) + (0.4 * uv.x)) - phase));
    float _e23 = wave(((((1.7 * uv.x) - (0.9 * uv.y)) + (0.2 * _e11)) + phase));
    float _e37 = wave(((((2.9 * uv.y) - (1.1 * uv.x)) + (0.2 * _e23)) - (2.0 * phase)));
    vec2 offset = vec2(((0.6 * _e11) + (0.4 * _e37)), ((0.7 * _e23) + (0.3 * _e37)));
    return (uv + ((((offset * amount) * 4.0) * uv) * (vec2(1.0) - uv)));
}

vec2 texel_of(float index) {
    float row = floor((index / TABLE_WIDTH));
    return vec2((index - (row * TABLE_WIDTH)), row);
}

vec4 fetch(float index_1) {
    vec2 _e1 = texel_of(index_1);
    vec4 _e2 = table_at(_e1);
    return _e2;
}

vec4 nearest_whole(vec4 number) {
    return floor((number + vec4(0.5)));
}

float first_param_texel() {
    vec4 _e2 = surface.style;
    vec4 _e3 = nearest_whole(_e2);
    bool _e9 = has_materials();
    return (_e9 ? dot(_e3.zw, vec2(1.0, 1024.0)) : 0.0);
}

vec4 ramp_stop(int index_2) {
    float _e1 = first_param_texel();
    vec4 _e6 = fetch(((_e1 + 8.0) + float(index_2)));
    return _e6;
}

vec3 ramp(MaterialParams material_2, float at, float antialias) {
    vec4 before = vec4(0.0);
    vec3 color = vec3(0.0);
    int index_3 = 1;
    vec4 _e4 = ramp_stop(0);
    before = _e4;
    vec4 _e6 = before;
    color = _e6.xyz;
    bool loop_init = true;
    for (int turn = 0; turn < 9; turn++) {
        if (!loop_init) {
            int _e42 = index_3;
            index_3 = (_e42 + 1);
        }
        loop_init = false;
        int _e11 = index_3;
        if ((_e11 < int(material_2.ramp_stops))) {
        } else {
            break;
        }
        {
            int _e15 = index_3;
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

vec4 sprite_at(vec2 uv_1, vec4 cell, int level, bool nearest) {
    if ((cell.z < 0.0)) {
        bool _e17 = is_mesh();
        return vec4((_e17 ? 1.0 : max((1.0 - length(((uv_1 * 2.0) - vec2(1.0)))), 0.0)));
    }
    vec2 first_1 = (ceil((cell.xy - vec2(0.01))) + vec2(0.5));
    vec2 at_1 = clamp(mix(cell.xw, cell.zy, uv_1), first_1, max((floor((cell.zw + vec2(0.01))) - vec2(0.5)), first_1));
    vec4 _e47 = atlas_at((nearest ? (floor(at_1) + vec2(0.5)) : at_1));
    return _e47;
}

float map_at(vec2 uv_2, int level_1) {
    vec4 _e4 = surface.map;
    vec4 _e5 = nearest_whole(_e4);
    if ((_e5.z == 0.0)) {
        return 1.0;
    }
    vec2 at_2 = ((fract(vec2(uv_2.x, -(uv_2.y))) * _e5.zw) - vec2(0.5));
    vec2 before_1 = floor(at_2);
    vec2 low = (((_e5.xy + before_1) + (_e5.zw * step(before_1, vec2(-0.5)))) + vec2(0.5));
    vec2 high = ((((_e5.xy + before_1) + vec2(1.0)) - (_e5.zw * step((_e5.zw - vec2(1.5)), before_1))) + vec2(0.5));
    vec2 weight = (at_2 - before_1);
    vec4 _e49 = atlas_at(low);
    vec4 _e53 = atlas_at(vec2(high.x, low.y));
    vec4 upper = mix(_e49, _e53, weight.x);
    vec4 _e59 = atlas_at(vec2(low.x, high.y));
    vec4 _e60 = atlas_at(high);
    vec4 lower = mix(_e59, _e60, weight.x);
    float _e65 = brightness(mix(upper, lower, weight.y));
    return _e65;
}

vec4 shade(MaterialParams material_3, Fragment fragment) {
    vec4 texel_2 = vec4(0.0);
    vec3 color_1 = vec3(0.0);
    float coverage = 0.0;
    bool is_nearest = (material_3.nearest != 0.0);
    float antialias_1 = (is_nearest ? 0.002 : clamp((2.0 / min(fragment.pixels.x, fragment.pixels.y)), 0.002, 0.25));
    vec2 _e20 = warped(fragment.uv, material_3.warp, fragment.warp_phase);
    vec2 tiled = ((_e20 * material_3.tile) - fragment.scroll);
    vec2 sprite_uv = (tiled - (floor(tiled) * material_3.wraps));
    int level_4 = fragment.sprite_level;
    vec4 _e31 = sprite_at(sprite_uv, fragment.cell, level_4, is_nearest);
    texel_2 = _e31;
    if ((material_3.cell_blend != 0.0)) {
        vec4 _e36 = texel_2;
        vec4 _e38 = sprite_at(sprite_uv, fragment.next_cell, level_4, is_nearest);
        texel_2 = mix(_e36, _e38, fragment.cell_blend);
    }
    vec4 _e41 = texel_2;
    float _e44 = texel_2.w;
    color_1 = (_e41.xyz / vec3(max(_e44, 0.0001)));
    if ((material_3.ramp_stops > 0.0)) {
        vec4 _e53 = texel_2;
        float _e54 = brightness(_e53);
        vec3 _e55 = ramp(material_3, _e54, antialias_1);
        color_1 = _e55;
    }
    vec3 _e56 = color_1;
    color_1 = (_e56 * fragment.tint.xyz);
    float _e61 = texel_2.w;
    coverage = _e61;
    if ((material_3.cutoff > 0.0)) {
        float _e67 = texel_2.w;
        coverage = clamp(((_e67 - material_3.cutoff) / antialias_1), 0.0, 1.0);
    }
    if ((material_3.map >= 0.0)) {
        float _e80 = map_at(((_e20 * material_3.map_tile) - fragment.map_scroll), fragment.map_level);
        float swept = ((0.5 + ((_e80 - 0.5) * material_3.map_weight)) + dot((_e20 - vec2(0.5)), material_3.sweep));
        float _e94 = texel_2.w;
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

float diffuse(vec3 normal, vec3 to_light, float wrap) {
    return clamp(((dot(normal, to_light) + wrap) / (1.0 + wrap)), 0.0, 1.0);
}

vec3 daylight(vec3 sky, vec3 ground, vec3 to_sun, vec3 sun_color, vec3 normal_1, float wrap_1) {
    float _e12 = diffuse(normal_1, to_sun, wrap_1);
    return (mix(ground, sky, ((normal_1.y * 0.5) + 0.5)) + (sun_color * _e12));
}

vec3 point_light(vec4 place, vec4 color_2, vec3 position_1, vec3 normal_2, float wrap_2) {
    vec3 offset_1 = ((place.xyz - position_1) / vec3(place.w));
    float squared = dot(offset_1, offset_1);
    float window = clamp((1.0 - (squared * squared)), 0.0, 1.0);
    float nearness = (1.0 / max(sqrt(squared), 0.16666667));
    float _e26 = diffuse(normal_2, (offset_1 * nearness), wrap_2);
    return (color_2.xyz * ((((color_2.w * nearness) * window) * window) * _e26));
}

vec3 rounded_normal(vec2 uv_3, vec3 right, vec3 up, vec3 facing, float rounded_axes) {
    vec2 offset_2 = (((uv_3 * 2.0) - vec2(1.0)) * step(vec2(0.5, 1.5), vec2(rounded_axes)));
    float height_1 = sqrt(max((1.0 - dot(offset_2, offset_2)), 0.01));
    return normalize((((right * offset_2.x) + (up * offset_2.y)) + (facing * height_1)));
}

vec4 light_gain(vec3 light, float lit, float fresnel, float cosine, bool is_opaque) {
    vec3 gain = mix(vec3(1.0), sqrt(light), lit);
    if ((fresnel == 0.0)) {
        return vec4(gain, 1.0);
    }
    float rim_2 = pow(clamp((1.0 - abs(cosine)), 0.0001, 1.0), fresnel);
    return (vec4((gain + vec3(rim_2)), 1.0) * (is_opaque ? 1.0 : mix(FACING_OPACITY, 1.0, rim_2)));
}

float soft_fade(float gap, float soft) {
    return smoothstep(0.0, 1.0, (gap / soft));
}

float dither(vec2 pixel) {
    vec3 column_bits = step(vec3(0.5), fract((vec3(pixel.x) / vec3(2.0, 4.0, 8.0))));
    vec3 row_bits = step(vec3(0.5), fract((vec3(pixel.y) / vec3(2.0, 4.0, 8.0))));
    float rank = dot(((2.0 * abs((column_bits - row_bits))) + row_bits), vec3(16.0, 4.0, 1.0));
    return ((rank + 0.5) / 64.0);
}

MaterialParams material_at(float first) {
    vec4 _e1 = fetch(first);
    vec4 _e4 = fetch((first + 1.0));
    vec4 _e7 = fetch((first + 2.0));
    vec4 _e10 = fetch((first + 3.0));
    vec4 _e13 = fetch((first + 4.0));
    vec4 _e16 = fetch((first + 5.0));
    MaterialParams _e18 = unpack_material(_e1, _e4, _e7, _e10, _e13, _e16.x);
    return _e18;
}

vec3 bytes_of(float number_1) {
    vec3 shifted = floor((vec3(number_1) / vec3(1.0, 256.0, 65536.0)));
    return ((shifted - (floor((shifted / vec3(256.0))) * 256.0)) / vec3(255.0));
}

vec3 unit_vector(vec3 vector) {
    return (vector / vec3(max(length(vector), 1e-20)));
}

float power_of_two(float power) {
    return floor((exp2(power) + 0.5));
}

float last_level(vec2 size_1) {
    return floor(log2((max(size_1.x, size_1.y) + 0.5)));
}

vec4 level_place(vec4 picture, float level_2) {
    if ((level_2 < 0.5)) {
        return picture;
    }
    float _e10 = power_of_two((level_2 - 1.0));
    vec2 before_2 = floor(((picture.zw + vec2(0.5)) / vec2(_e10)));
    vec2 along = ((picture.z >= picture.w) ? vec2(before_2.x, 0.0) : vec2(0.0, before_2.y));
    return vec4(((picture.xy + picture.zw) - along), max(floor((before_2 / vec2(2.0))), vec2(1.0)));
}

vec4 cell_of(vec4 fractions, vec4 picture_1) {
    return floor((((fractions * picture_1.zwzw) / vec4(65535.0)) + vec4(0.5)));
}

vec4 cell_edges(vec4 whole, vec4 picture_2, float level_3) {
    vec4 _e3 = level_place(picture_2, level_3);
    float _e4 = power_of_two(level_3);
    vec4 edges = (whole / vec4(_e4));
    return (vec4(min(edges.xy, (_e3.zw - vec2(1.0))), edges.zw) + _e3.xyxy);
}

float coarsest_level(vec2 extent_1, vec2 size_2) {
    vec2 is_partial = (step(vec2(0.5), extent_1) * step((extent_1 + vec2(0.5)), size_2));
    vec2 limits = mix(vec2(99.0), (floor(log2((max(extent_1, vec2(2.0)) + vec2(0.5)))) - vec2(1.0)), is_partial);
    float _e24 = last_level(size_2);
    return min(_e24, min(limits.x, limits.y));
}

void take_plain_look(float look, vec4 picture_3, vec2 pixels_3) {
    if ((picture_3.z == 0.0)) {
        return;
    }
    vec4 _e6 = fetch(look);
    vec4 _e7 = cell_of(_e6, picture_3);
    vec2 extent_2 = (_e7.zw - _e7.xy);
    vec2 shrink_1 = (extent_2 / max(pixels_3, vec2(1e-6)));
    float _e16 = coarsest_level(extent_2, picture_3.zw);
    float detail = min(log2(max(max(shrink_1.x, shrink_1.y), 1.0)), _e16);
    vec4 _e27 = cell_edges(_e7, picture_3, floor(detail));
    surface.cell = _e27;
    vec4 _e34 = cell_edges(_e7, picture_3, min((floor(detail) + 1.0), _e16));
    surface.next_cell = _e34;
    surface.style.x = fract(detail);
    return;
}

void take_shaded_look(float look_1, vec4 picture_4, float first_param) {
    MaterialParams _e3 = material_at(first_param);
    vec4 _e6 = fetch((look_1 + 3.0));
    vec4 _e9 = fetch((look_1 + 5.0));
    vec2 pixels_5 = _e6.zw;
    if ((picture_4.z > 0.0)) {
        vec4 _e14 = fetch(look_1);
        vec4 _e15 = cell_of(_e14, picture_4);
        vec2 extent_3 = (_e15.zw - _e15.xy);
        float _e20 = coarsest_level(extent_3, picture_4.zw);
        int _e21 = sprite_level(_e3, pixels_5, extent_3, _e20);
        float level_5 = float(_e21);
        vec4 _e25 = cell_edges(_e15, picture_4, level_5);
        surface.cell = _e25;
        vec4 _e30 = fetch((look_1 + 2.0));
        vec4 _e31 = cell_of(_e30, picture_4);
        vec4 _e32 = cell_edges(_e31, picture_4, level_5);
        surface.next_cell = _e32;
    }
    vec4 _e35 = fetch((first_param + 16.0));
    if ((_e35.z > 0.0)) {
        float _e43 = last_level(_e35.zw);
        int _e44 = map_level(_e3, pixels_5, _e35.zw, _e43);
        vec4 _e46 = level_place(_e35, float(_e44));
        surface.map = _e46;
    }
    float v = surface.uv.y;
    float _e56 = surface.uv.x;
    surface.uv = vec4(_e56, mix(_e6.x, _e6.y, v), v, mix(_e9.x, _e9.y, v));
    float _e70 = surface.style.y;
    vec2 _e71 = texel_of(first_param);
    surface.style = vec4(_e9.z, _e70, _e71);
    vec4 _e77 = fetch((look_1 + 4.0));
    surface.scrolls = _e77;
    float _e84 = surface.scalars.w;
    surface.scalars = vec4(pixels_5, _e9.w, _e84);
    return;
}

void take_look(float look_2, vec2 uv_4, vec2 pixels_4, float own_picture) {
    vec4 picture_5 = vec4(0.0);
    bool local = false;
    bool local_1 = false;
    bool local_2 = false;
    vec4 _e6 = fetch((look_2 + 1.0));
    float style = (look_2 + _e6.x);
    vec4 _e11 = fetch((style + 1.0));
    vec4 _e12 = fetch(style);
    picture_5 = _e12;
    surface.uv = vec4(uv_4, uv_4.y, 0.0);
    surface.cell = vec4(-1.0);
    surface.next_cell = vec4(-1.0);
    surface.style = vec4(0.0, _e11.y, 0.0, 0.0);
    surface.scalars.w = _e11.x;
    surface.place.w = _e11.z;
    bool _e42 = has_materials();
    if (!(!(_e42))) {
        local = (_e11.w == 0.0);
    } else {
        local = true;
    }
    bool _e51 = local;
    if (_e51) {
        vec4 _e52 = picture_5;
        take_plain_look(look_2, _e52, pixels_4);
        return;
    }
    vec4 _e55 = fetch((style + 2.0));
    bool _e56 = is_mesh();
    if (_e56) {
        local_1 = (_e55.z > 0.0);
    } else {
        local_1 = false;
    }
    bool _e63 = local_1;
    if (_e63) {
        local_2 = (own_picture >= 0.0);
    } else {
        local_2 = false;
    }
    bool _e69 = local_2;
    if (_e69) {
        vec4 _e73 = fetch(((style + _e55.z) + own_picture));
        picture_5 = _e73;
    }
    surface.right.w = _e55.y;
    surface.up.w = (_e55.x - _e11.w);
    vec4 _e84 = picture_5;
    take_shaded_look(look_2, _e84, (style + _e11.w));
    return;
}

vec2 on_screen(vec3 point, mat4 to_clip, vec2 viewport) {
    vec4 clip = (to_clip * vec4(point, 1.0));
    return (((clip.xy / vec2(max(clip.w, 1e-6))) * viewport) / vec2(2.0));
}

vec2 corner_of(float number_2) {
    bool local_3 = false;
    bool local_4 = false;
    bool local_5 = false;
    if (!((number_2 == 1.0))) {
        local_3 = (number_2 == 2.0);
    } else {
        local_3 = true;
    }
    bool _e9 = local_3;
    if (!(_e9)) {
        local_4 = (number_2 == 4.0);
    } else {
        local_4 = true;
    }
    bool is_right = local_4;
    if (!((number_2 == 2.0))) {
        local_5 = (number_2 >= 4.0);
    } else {
        local_5 = true;
    }
    bool _e26 = local_5;
    return vec2(float(is_right), float(_e26));
}

vec3 quad_corner(float quad, vec2 corner, mat4 to_view, mat4 projection, vec2 viewport_1) {
    vec4 zs = vec4(0.0);
    vec4 _e6 = fetch(0.0);
    float first_2 = (FIRST_QUAD + (quad * _e6.x));
    vec4 _e11 = fetch(first_2);
    vec4 _e14 = fetch((first_2 + 1.0));
    vec4 _e17 = fetch((first_2 + 2.0));
    if ((_e6.x > 3.0)) {
        vec4 _e26 = fetch((first_2 + 3.0));
        zs = _e26;
    }
    float _e30 = zs.x;
    vec3 bottom_left = vec3(_e11.x, _e14.x, _e30);
    float _e35 = zs.y;
    vec3 bottom_right = vec3(_e11.y, _e14.y, _e35);
    float _e40 = zs.z;
    vec3 top_right = vec3(_e11.z, _e14.z, _e40);
    float _e45 = zs.w;
    vec3 top_left = vec3(_e11.w, _e14.w, _e45);
    mat4 to_clip_1 = (projection * to_view);
    vec2 _e48 = on_screen(bottom_left, to_clip_1, viewport_1);
    vec2 _e49 = on_screen(bottom_right, to_clip_1, viewport_1);
    vec2 _e50 = on_screen(top_right, to_clip_1, viewport_1);
    vec2 _e51 = on_screen(top_left, to_clip_1, viewport_1);
    vec2 pixels_6 = (vec2((distance(_e48, _e49) + distance(_e51, _e50)), (distance(_e48, _e51) + distance(_e49, _e50))) / vec2(2.0));
    take_look((_e6.z + _e17.w), corner, pixels_6, -1.0);
    bool is_right_1 = (corner.x > 0.5);
    bool is_top = (corner.y > 0.5);
    vec3 point_1 = (is_top ? (is_right_1 ? top_right : top_left) : (is_right_1 ? bottom_right : bottom_left));
    vec3 _e76 = bytes_of(_e17.z);
    vec3 _e80 = bytes_of((is_top ? _e17.y : _e17.x));
    float _e86 = surface.scalars.w;
    surface.tint = (vec4((_e80 * _e86), 1.0) * (is_top ? _e76.y : _e76.x));
    float _e103 = surface.place.w;
    surface.place = vec4((to_view * vec4(point_1, 1.0)).xyz, _e103);
    bool _e105 = has_normals();
    if (_e105) {
        vec3 rising = (to_view * vec4((top_right - bottom_left), 0.0)).xyz;
        vec3 falling = (to_view * vec4((top_left - bottom_right), 0.0)).xyz;
        vec3 _e119 = unit_vector((rising - falling));
        float _e123 = surface.right.w;
        surface.right = vec4(_e119, _e123);
        vec3 _e128 = unit_vector((rising + falling));
        float _e132 = surface.up.w;
        surface.up = vec4(_e128, _e132);
    }
    return point_1;
}

mat4 placing_of(float instance) {
    vec4 _e2 = fetch(0.0);
    float first_3 = (_e2.y + (instance * 4.0));
    vec4 _e7 = fetch(first_3);
    vec4 _e10 = fetch((first_3 + 1.0));
    vec4 _e13 = fetch((first_3 + 2.0));
    return mat4(vec4(_e7.x, _e10.x, _e13.x, 0.0), vec4(_e7.y, _e10.y, _e13.y, 0.0), vec4(_e7.z, _e10.z, _e13.z, 0.0), vec4(_e7.w, _e10.w, _e13.w, 1.0));
}

vec4 paint_of(float instance_1) {
    vec4 _e2 = fetch(0.0);
    vec4 _e9 = fetch(((_e2.y + (instance_1 * 4.0)) + 3.0));
    return _e9;
}

vec3 placed_normal(mat4 placing, vec3 normal_3) {
    float scale = length(placing[0].xyz);
    vec3 x_1 = (placing[0].xyz / vec3(scale));
    vec3 y = (placing[1].xyz / vec3(scale));
    vec3 z = (placing[2].xyz / vec3(scale));
    return (((cross(y, z) * normal_3.x) + (cross(z, x_1) * normal_3.y)) + (cross(x_1, y) * normal_3.z));
}

void mesh_vertex(float instance_2, vec3 position_2, vec3 normal_4, vec2 uv_5, vec4 color_3, float own_picture_1) {
    vec4 _e6 = paint_of(instance_2);
    vec4 _e8 = fetch(0.0);
    take_look((_e8.z + _e6.z), uv_5, vec2(0.0), own_picture_1);
    vec3 _e17 = bytes_of(_e6.x);
    float _e21 = surface.scalars.w;
    surface.tint = (vec4((_e17 * _e21), _e6.y) * color_3);
    float _e31 = surface.place.w;
    surface.place = vec4(position_2, _e31);
    vec3 _e35 = unit_vector(normal_4);
    float _e39 = surface.right.w;
    surface.right = vec4(_e35, _e39);
    return;
}

vec3 lighting_params() {
    bool local_6 = false;
    bool _e0 = has_normals();
    if (!(!(_e0))) {
        float _e5 = first_param_texel();
        local_6 = (_e5 == 0.0);
    } else {
        local_6 = true;
    }
    bool _e9 = local_6;
    if (_e9) {
        return vec3(0.0);
    }
    float _e12 = first_param_texel();
    vec4 _e15 = fetch((_e12 + 5.0));
    return _e15.yzw;
}

vec3 surface_normal(vec3 to_viewer, bool is_front) {
    bool _e2 = is_mesh();
    if (_e2) {
        vec4 _e5 = surface.right;
        vec3 _e7 = unit_vector(_e5.xyz);
        return (_e7 * (is_front ? 1.0 : -1.0));
    }
    vec4 _e14 = surface.right;
    vec4 _e18 = surface.up;
    vec3 _e21 = unit_vector(cross(_e14.xyz, _e18.xyz));
    float side = ((dot(_e21, to_viewer) < 0.0) ? -1.0 : 1.0);
    vec4 _e30 = surface.uv;
    vec4 _e34 = surface.right;
    vec4 _e38 = surface.up;
    vec3 _e41 = lighting_params();
    vec3 _e43 = rounded_normal(_e30.xz, _e34.xyz, _e38.xyz, (_e21 * side), _e41.z);
    return _e43;
}

float light_wrap() {
    bool _e2 = is_mesh();
    return (_e2 ? MESH_WRAP : QUAD_WRAP);
}

float own_light(float index_4) {
    float _e1 = first_param_texel();
    vec4 _e4 = surface.up;
    vec4 _e5 = nearest_whole(_e4);
    return ((_e1 + _e5.w) + (2.0 * index_4));
}

vec3 light_on(vec3 normal_5, vec3 world_normal, float sky_1, float sun) {
    vec3 light_1 = vec3(0.0);
    float index_5 = 0.0;
    float _e4 = light_wrap();
    vec4 _e6 = fetch(1.0);
    vec4 _e10 = fetch(2.0);
    vec4 _e14 = fetch(3.0);
    vec4 _e17 = fetch(4.0);
    vec3 _e20 = daylight((_e6.xyz * sky_1), (_e10.xyz * sky_1), _e14.xyz, (_e17.xyz * sun), world_normal, _e4);
    light_1 = _e20;
    bool loop_init_1 = true;
    for (int turn = 0; turn < 9; turn++) {
        if (!loop_init_1) {
            float _e47 = index_5;
            index_5 = (_e47 + 1.0);
        }
        loop_init_1 = false;
        float _e24 = index_5;
        float _e30 = surface.right.w;
        if (((_e24 + 0.5) < _e30)) {
        } else {
            break;
        }
        {
            vec3 _e32 = light_1;
            float _e33 = index_5;
            float _e34 = own_light(_e33);
            vec4 _e35 = fetch(_e34);
            float _e36 = index_5;
            float _e37 = own_light(_e36);
            vec4 _e40 = fetch((_e37 + 1.0));
            vec4 _e43 = surface.place;
            vec3 _e45 = point_light(_e35, _e40, _e43.xyz, normal_5, _e4);
            light_1 = (_e32 + _e45);
        }
    }
    vec3 _e50 = light_1;
    return _e50;
}

bool is_own_light(vec3 position_3, float radius) {
    float index_6 = 0.0;
    bool loop_init_2 = true;
    for (int turn = 0; turn < 9; turn++) {
        if (!loop_init_2) {
            float _e22 = index_6;
            index_6 = (_e22 + 1.0);
        }
        loop_init_2 = false;
        float _e4 = index_6;
        float _e10 = surface.right.w;
        if (((_e4 + 0.5) < _e10)) {
        } else {
            break;
        }
        {
            float _e12 = index_6;
            float _e13 = own_light(_e12);
            vec4 _e14 = fetch(_e13);
            if ((distance(_e14, vec4(position_3, radius)) < (_e14.w * 0.01))) {
                return true;
            }
        }
    }
    return false;
}

vec3 from_irradiance(vec3 irradiance) {
    return pow(max((irradiance / vec3(3.1415927)), vec3(1e-8)), vec3(0.90909094));
}

vec4 source_color(vec3 light_2, float cosine_1, bool is_opaque_1) {
    vec4 tint = vec4(0.0);
    vec4 texel_3 = vec4(0.0);
    vec4 _e5 = surface.tint;
    tint = _e5;
    bool _e7 = is_mesh();
    if (_e7) {
        vec4 _e8 = tint;
        float _e13 = tint.w;
        tint = (vec4(_e8.xyz, 1.0) * (is_opaque_1 ? 1.0 : _e13));
    }
    float _e17 = first_param_texel();
    if ((_e17 == 0.0)) {
        vec4 _e22 = surface.uv;
        vec4 _e26 = surface.cell;
        vec4 _e29 = sprite_at(_e22.xy, _e26, 0, false);
        texel_3 = _e29;
        float _e34 = surface.style.x;
        if ((_e34 > 0.0)) {
            vec4 _e37 = texel_3;
            vec4 _e40 = surface.uv;
            vec4 _e44 = surface.next_cell;
            vec4 _e47 = sprite_at(_e40.xy, _e44, 0, false);
            float _e51 = surface.style.x;
            texel_3 = mix(_e37, _e47, _e51);
        }
        vec4 _e53 = tint;
        vec4 _e54 = texel_3;
        return (_e53 * _e54);
    }
    vec3 _e56 = lighting_params();
    if (((_e56.x + _e56.y) > 0.0)) {
        vec4 _e62 = tint;
        vec4 _e65 = light_gain(light_2, _e56.x, _e56.y, cosine_1, is_opaque_1);
        tint = (_e62 * _e65);
    }
    vec4 _e69 = surface.uv;
    vec4 _e73 = surface.cell;
    vec4 _e76 = surface.next_cell;
    vec4 _e81 = surface.scalars;
    vec4 _e85 = surface.scrolls;
    vec4 _e89 = surface.scrolls;
    float _e94 = surface.uv.w;
    float _e98 = surface.style.x;
    float _e102 = surface.scalars.z;
    vec4 _e103 = tint;
    float _e107 = surface.scalars.w;
    Fragment fragment_1 = Fragment(_e69.xy, _e73, _e76, 0, 0, _e81.xy, _e85.xy, _e89.zw, _e94, _e98, _e102, _e103, _e107);
    float _e109 = first_param_texel();
    MaterialParams _e110 = material_at(_e109);
    vec4 _e111 = shade(_e110, fragment_1);
    return _e111;
}

vec3 viewer_direction(bool is_parallel) {
    vec4 _e3 = surface.place;
    vec3 _e6 = unit_vector(-(_e3.xyz));
    return (is_parallel ? vec3(0.0, 0.0, 1.0) : _e6);
}

vec4 daylit_color(mat4 to_view_1, bool is_parallel_1, bool is_front_1, bool is_opaque_2) {
    float cosine_2 = 1.0;
    vec3 light_3 = vec3(1.0);
    vec3 _e4 = lighting_params();
    if (((_e4.x + _e4.y) > 0.0)) {
        vec3 _e15 = viewer_direction(is_parallel_1);
        vec3 _e16 = surface_normal(_e15, is_front_1);
        cosine_2 = dot(_e16, _e15);
        vec3 _e22 = unit_vector((vec4(_e16, 0.0) * to_view_1).xyz);
        vec3 _e25 = light_on(_e16, _e22, 1.0, 1.0);
        light_3 = _e25;
    }
    vec3 _e26 = light_3;
    float _e27 = cosine_2;
    vec4 _e28 = source_color(_e26, _e27, is_opaque_2);
    return _e28;
}

vec4 flat_color() {
    vec4 _e24 = daylit_color(mat4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0), vec4(0.0, 0.0, 0.0, 1.0)), true, true, false);
    return _e24;
}

bool is_hole(vec4 color_4, vec2 pixel_1) {
    bool local_7 = false;
    if (!((color_4.w < 0.5))) {
        float _e11 = surface.tint.w;
        float _e12 = dither(pixel_1);
        local_7 = (_e11 <= _e12);
    } else {
        local_7 = true;
    }
    bool _e15 = local_7;
    return _e15;
}

float softness_at(float depth, float encoding, vec4 terms) {
    bool local_8 = false;
    float solid = 0.0;
    float soft_1 = surface.place.w;
    if (!((soft_1 <= 0.0))) {
        local_8 = (encoding == 0.0);
    } else {
        local_8 = true;
    }
    bool _e15 = local_8;
    if (_e15) {
        return 1.0;
    }
    float z_1 = ((encoding == 1.0) ? ((depth * 2.0) - 1.0) : depth);
    solid = ((terms.y * exp2((depth * terms.x))) + terms.z);
    if ((encoding < 3.0)) {
        solid = (((z_1 * terms.w) - terms.z) / ((z_1 * terms.y) - terms.x));
    }
    float _e43 = solid;
    float _e47 = surface.place.z;
    float _e51 = soft_fade(min(abs((_e43 + _e47)), soft_1), soft_1);
    return _e51;
}

vec3 decode_srgb(vec3 srgb) {
    vec3 shown = clamp(srgb, vec3(0.0), vec3(1.0));
    vec3 curve = pow(((shown + vec3(0.055)) / vec3(1.055)), vec3(2.4));
    return (mix(curve, (shown / vec3(12.92)), step(shown, vec3(0.04045))) + (srgb - shown));
}

vec3 encode_srgb(vec3 light_4) {
    vec3 shown_1 = clamp(light_4, vec3(1e-9), vec3(1.0));
    vec3 curve_1 = ((1.055 * pow(shown_1, vec3(0.41666666))) - vec3(0.055));
    return (mix(curve_1, (shown_1 * 12.92), step(shown_1, vec3(0.0031308))) + (light_4 - shown_1));
}

float peak_of(vec4 color_5) {
    return min(max(color_5.x, max(color_5.y, color_5.z)), 1.0);
}

vec4 blended(vec4 color_6, bool dims, bool is_linear) {
    vec3 light_5 = vec3(0.0);
    float covering = surface.style.y;
    light_5 = color_6.xyz;
    if (is_linear) {
        float dimming = mix(min((0.3 + (2.8 * color_6.w)), 1.0), 1.0, covering);
        vec3 _e24 = decode_srgb((color_6.xyz / vec3(max(color_6.w, 1e-6))));
        light_5 = ((_e24 * color_6.w) * dimming);
    }
    vec3 _e28 = light_5;
    float _e29 = peak_of(color_6);
    return vec4(_e28, (dims ? (color_6.w * covering) : _e29));
}

vec4 light_alpha(vec4 color_7) {
    float _e1 = peak_of(color_7);
    float _e5 = surface.style.y;
    return vec4(0.0, 0.0, 0.0, (_e1 * (1.0 - _e5)));
}
