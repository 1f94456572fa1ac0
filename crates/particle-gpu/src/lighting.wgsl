// Light, soft edges and the dither. particle-raster has the same in Rust, and every other language's is generated from
// this. Light is linear, and light of 1 shows a surface in its own colour.

// How far light wraps round to the side that faces away from it. A quad stands for something thin or cloudy.
const MESH_WRAP: f32 = 0.0;
const QUAD_WRAP: f32 = 1.0;

// The part of a translucent surface that a fresnel leaves where it faces the viewer.
const FACING_OPACITY: f32 = 0.12;

fn diffuse(normal: vec3f, to_light: vec3f, wrap: f32) -> f32 {
    return saturate((dot(normal, to_light) + wrap) / (1.0 + wrap));
}

// From a particle_core::Daylight.
fn daylight(sky: vec3f, ground: vec3f, to_sun: vec3f, sun_color: vec3f, normal: vec3f, wrap: f32) -> vec3f {
    return mix(ground, sky, normal.y * 0.5 + 0.5) + sun_color * diffuse(normal, to_sun, wrap);
}

// From a particle_core::PointLight: its position and radius, and its colour and intensity.
fn point_light(place: vec4f, color: vec4f, position: vec3f, normal: vec3f, wrap: f32) -> vec3f {
    let offset = (place.xyz - position) / place.w;
    let squared = dot(offset, offset);
    let window = saturate(1.0 - squared * squared);
    let nearness = 1.0 / max(sqrt(squared), 1.0 / 6.0);
    return color.rgb * (color.a * nearness * window * window * diffuse(normal, offset * nearness, wrap));
}

// The normal at a quad's own UV. `right` and `up` are unit vectors along its diagonals' difference and sum, and
// `facing` is its unit normal on the viewer's side. It curves along none of those axes, across, or both.
fn rounded_normal(uv: vec2f, right: vec3f, up: vec3f, facing: vec3f, rounded_axes: f32) -> vec3f {
    let offset = (uv * 2.0 - 1.0) * step(vec2f(0.5, 1.5), vec2f(rounded_axes));
    let height = sqrt(max(1.0 - dot(offset, offset), 0.01));
    return normalize(right * offset.x + up * offset.y + facing * height);
}

// What multiplies a pixel's premultiplied tint before `shade`, so an eroding rim is not darkened. `cosine` is the dot
// product of the normal and the unit vector to the viewer.
fn light_gain(light: vec3f, lit: f32, fresnel: f32, cosine: f32, is_opaque: bool) -> vec4f {
    // Colours are sRGB, which is about the square root of light.
    let gain = mix(vec3f(1.0), sqrt(light), lit);
    if fresnel == 0.0 {
        return vec4f(gain, 1.0);
    }
    let rim = pow(clamp(1.0 - abs(cosine), 1e-4, 1.0), fresnel);
    return vec4f(gain + rim, 1.0) * select(mix(FACING_OPACITY, 1.0, rim), 1.0, is_opaque);
}

// What multiplies a soft pixel's source. `gap` is how far it is in front of what is behind it, along the view's axis.
fn soft_fade(gap: f32, soft: f32) -> f32 {
    return smoothstep(0.0, 1.0, gap / soft);
}

// An 8 by 8 Bayer matrix, between 0 and 1, at a pixel's centre from the picture's top left. It is in floats for WebGL 1.
fn dither(pixel: vec2f) -> f32 {
    let column_bits = step(vec3f(0.5), fract(pixel.x / vec3f(2.0, 4.0, 8.0)));
    let row_bits = step(vec3f(0.5), fract(pixel.y / vec3f(2.0, 4.0, 8.0)));
    let rank = dot(2.0 * abs(column_bits - row_bits) + row_bits, vec3f(16.0, 4.0, 1.0));
    return (rank + 0.5) / 64.0;
}
