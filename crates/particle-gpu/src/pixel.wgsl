// The fragment stage of every GPU player. It follows table.wgsl, and the host first copies its varyings to `surface`.
// Colours are premultiplied sRGB, as in the previews, until `blended` makes them linear.

// Interpolation may leave a whole number a little out.
fn nearest_whole(number: vec4f) -> vec4f {
    return floor(number + 0.5);
}

// The first texel of the material, or 0 if there is none.
fn first_param_texel() -> f32 {
    return select(0.0, dot(nearest_whole(surface.style).zw, vec2f(1.0, TABLE_WIDTH)), has_materials());
}

// The three functions that the material function asks for. The vertex stage has chosen the levels.

fn sprite_at(uv: vec2f, cell: vec4f, level: u32, nearest: bool) -> vec4f {
    if cell.z < 0.0 {
        return vec4f(select(max(1.0 - length(uv * 2.0 - 1.0), 0.0), 1.0, is_mesh()));
    }
    // Kept to the texels that lie wholly inside the cell.
    let first = ceil(cell.xy - 0.01) + 0.5;
    let at = clamp(mix(cell.xw, cell.zy, uv), first, max(floor(cell.zw + 0.01) - 0.5, first));
    return atlas_at(select(at, floor(at) + 0.5, nearest));
}

// It blends four texels itself, since a sampler would wrap round the whole atlas.
fn map_at(uv: vec2f, level: u32) -> f32 {
    let within = nearest_whole(surface.map);
    if within.z == 0.0 {
        return 1.0;
    }
    let at = fract(vec2f(uv.x, -uv.y)) * within.zw - 0.5;
    let before = floor(at);
    let low = within.xy + before + within.zw * step(before, vec2f(-0.5)) + 0.5;
    let high = within.xy + before + 1.0 - within.zw * step(within.zw - 1.5, before) + 0.5;
    let weight = at - before;
    let upper = mix(atlas_at(low), atlas_at(vec2f(high.x, low.y)), weight.x);
    let lower = mix(atlas_at(vec2f(low.x, high.y)), atlas_at(high), weight.x);
    return brightness(mix(upper, lower, weight.y));
}

fn ramp_stop(index: u32) -> vec4f {
    return fetch(first_param_texel() + 8.0 + f32(index));
}

// The material's lit share, fresnel and rounded axes.
fn lighting_params() -> vec3f {
    if !has_normals() || first_param_texel() == 0.0 {
        return vec3f(0.0);
    }
    return fetch(first_param_texel() + 5.0).yzw;
}

// In the view's space, on the viewer's side.
fn surface_normal(to_viewer: vec3f, is_front: bool) -> vec3f {
    if is_mesh() {
        return unit_vector(surface.right.xyz) * select(-1.0, 1.0, is_front);
    }
    let facing = unit_vector(cross(surface.right.xyz, surface.up.xyz));
    let side = select(1.0, -1.0, dot(facing, to_viewer) < 0.0);
    return rounded_normal(surface.uv.xz, surface.right.xyz, surface.up.xyz, facing * side, lighting_params().z);
}

fn light_wrap() -> f32 {
    return select(QUAD_WRAP, MESH_WRAP, is_mesh());
}

// The first texel of one of the effect's own lights.
fn own_light(index: f32) -> f32 {
    return first_param_texel() + nearest_whole(surface.up).w + 2.0 * index;
}

// That of the effect's own lights, and of these shares of the previews' sky and sun.
fn light_on(normal: vec3f, world_normal: vec3f, sky: f32, sun: f32) -> vec3f {
    let wrap = light_wrap();
    var light = daylight(
        fetch(1.0).rgb * sky, fetch(2.0).rgb * sky, fetch(3.0).xyz, fetch(4.0).rgb * sun, world_normal, wrap,
    );
    for (var index = 0.0; index + 0.5 < surface.right.w; index += 1.0) {
        light += point_light(fetch(own_light(index)), fetch(own_light(index) + 1.0), surface.place.xyz, normal, wrap);
    }
    return light;
}

// Whether a light of a scene is one that this effect has lent it, and so must not count twice.
fn is_own_light(position: vec3f, radius: f32) -> bool {
    for (var index = 0.0; index + 0.5 < surface.right.w; index += 1.0) {
        let own = fetch(own_light(index));
        if distance(own, vec4f(position, radius)) < own.w * 0.01 {
            return true;
        }
    }
    return false;
}

// A three.js irradiance as light of ours. `light_gain` takes sRGB to be the square root of light, and three.js's
// materials have a gamma of about 2.2.
fn from_irradiance(irradiance: vec3f) -> vec3f {
    return pow(max(irradiance / 3.14159265, vec3f(1e-8)), vec3f(2.0 / 2.2));
}

// A pixel's colour. `light` and `cosine` are as for `light_gain`, and count only where `lighting_params` are set.
fn source_color(light: vec3f, cosine: f32, is_opaque: bool) -> vec4f {
    var tint = surface.tint;
    if is_mesh() {
        tint = vec4f(tint.rgb, 1.0) * select(tint.a, 1.0, is_opaque);
    }
    if first_param_texel() == 0.0 {
        var texel = sprite_at(surface.uv.xy, surface.cell, 0u, false);
        if surface.style.x > 0.0 {
            texel = mix(texel, sprite_at(surface.uv.xy, surface.next_cell, 0u, false), surface.style.x);
        }
        return tint * texel;
    }
    let lighting = lighting_params();
    if lighting.x + lighting.y > 0.0 {
        tint *= light_gain(light, lighting.x, lighting.y, cosine, is_opaque);
    }
    let fragment = Fragment(
        surface.uv.xy, surface.cell, surface.next_cell, 0u, 0u, surface.scalars.xy, surface.scrolls.xy,
        surface.scrolls.zw, surface.uv.w, surface.style.x, surface.scalars.z, tint, surface.scalars.w,
    );
    return shade(material_at(first_param_texel()), fragment);
}

// The unit vector to the viewer, in the view's space.
fn viewer_direction(is_parallel: bool) -> vec3f {
    return select(unit_vector(-surface.place.xyz), vec3f(0.0, 0.0, 1.0), is_parallel);
}

// The same colour in the previews' daylight. `to_view` leads from the world.
fn daylit_color(to_view: mat4x4f, is_parallel: bool, is_front: bool, is_opaque: bool) -> vec4f {
    let lighting = lighting_params();
    var cosine = 1.0;
    var light = vec3f(1.0);
    if lighting.x + lighting.y > 0.0 {
        let to_viewer = viewer_direction(is_parallel);
        let normal = surface_normal(to_viewer, is_front);
        cosine = dot(normal, to_viewer);
        light = light_on(normal, unit_vector((vec4f(normal, 0.0) * to_view).xyz), 1.0, 1.0);
    }
    return source_color(light, cosine, is_opaque);
}

// The same in a 2D game, where the viewer is straight ahead.
fn flat_color() -> vec4f {
    return daylit_color(mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1), true, true, false);
}

// Whether an opaque mesh has a hole here. `pixel` is as for `dither`.
fn is_hole(color: vec4f, pixel: vec2f) -> bool {
    return color.a < 0.5 || surface.tint.a <= dither(pixel);
}

// What multiplies a pixel in front of a solid of this depth. `encoding` is 0 for no depth, 1 for one whose clip space
// runs from −1, 2 for one whose clip space runs from 0, and 3 for a logarithm. `terms` are those of the projection that
// give z and w, from z and then from 1; or for a logarithm they give the distance as y × 2^(x × depth) + z.
fn softness_at(depth: f32, encoding: f32, terms: vec4f) -> f32 {
    let soft = surface.place.w;
    if soft <= 0.0 || encoding == 0.0 {
        return 1.0;
    }
    let z = select(depth, depth * 2.0 - 1.0, encoding == 1.0);
    var solid = terms.y * exp2(depth * terms.x) + terms.z;
    if encoding < 3.0 {
        solid = (z * terms.w - terms.z) / (z * terms.y - terms.x);
    }
    // The depth test hides what is behind a solid. So a pixel that only the texture puts behind one is at an edge that
    // the texture is too coarse for, or in a hole that it lacks, and must not vanish.
    return soft_fade(min(abs(solid + surface.place.z), soft), soft);
}

// Above 1 it goes on in a straight line, so that an intensity of 16 feeds a bloom 16 times white, and not 600.
fn decode_srgb(srgb: vec3f) -> vec3f {
    let shown = clamp(srgb, vec3f(0.0), vec3f(1.0));
    let curve = pow((shown + 0.055) / 1.055, vec3f(2.4));
    return mix(curve, shown / 12.92, step(shown, vec3f(0.04045))) + (srgb - shown);
}

fn encode_srgb(light: vec3f) -> vec3f {
    let shown = clamp(light, vec3f(1e-9), vec3f(1.0));
    let curve = 1.055 * pow(shown, vec3f(1.0 / 2.4)) - 0.055;
    return mix(curve, shown * 12.92, step(shown, vec3f(0.0031308))) + (light - shown);
}

// The least alpha that can hold a colour.
fn peak_of(color: vec4f) -> f32 {
    return min(max(color.r, max(color.g, color.b)), 1.0);
}

// What a pixel writes. If the blend `dims` the picture by alpha, added light has none, so that one blend serves both.
fn blended(color: vec4f, dims: bool, is_linear: bool) -> vec4f {
    let covering = surface.style.y;
    var light = color.rgb;
    if is_linear {
        // Linear blending makes faint light far brighter over a dark scene, which would turn the rim of every glow into
        // a haze. So added light is dimmed below an opacity of a quarter. That brings fire a third nearer its preview.
        let dimming = mix(min(0.3 + 2.8 * color.a, 1.0), 1.0, covering);
        light = decode_srgb(color.rgb / max(color.a, 1e-6)) * color.a * dimming;
    }
    return vec4f(light, select(peak_of(color), color.a * covering, dims));
}

// What a second draw adds to a transparent target. Whatever divides by alpha would otherwise lose the added light.
fn light_alpha(color: vec4f) -> vec4f {
    return vec4f(0.0, 0.0, 0.0, peak_of(color) * (1.0 - surface.style.y));
}
