// The material function. particle-raster has the same in Rust, and every other language's is generated from this.

// particle_core::MaterialParams, less its ramp.
struct MaterialParams {
    tile: vec2f,
    wraps: vec2f,
    map_tile: vec2f,
    sweep: vec2f,
    map: f32,
    map_weight: f32,
    softness: f32,
    rim_width: f32,
    rim_color: vec3f,
    cutoff: f32,
    warp: f32,
    ramp_stops: f32,
    ramp_steps: f32,
    nearest: f32,
    cell_blend: f32,
}

// From its first 21 floats.
fn unpack_material(
    tiles: vec4f, mapping: vec4f, eroding: vec4f, rim: vec4f, modes: vec4f, cell_blend: f32,
) -> MaterialParams {
    return MaterialParams(
        tiles.xy, tiles.zw,
        mapping.xy, mapping.zw,
        eroding.x, eroding.y, eroding.z, eroding.w,
        rim.rgb, rim.w,
        modes.x, modes.y, modes.z, modes.w,
        cell_blend,
    );
}

// particle_core::Shading, at one pixel.
struct Fragment {
    // From (0, 0) at the cell's bottom left to (1, 1) at its top right: the quad's u, and mix(span, its v).
    uv: vec2f,
    // The left, top, right and bottom of each cell in whole texels, rounded as a plain quad's is.
    cell: vec4f,
    next_cell: vec4f,
    // From sprite_level and map_level, which are the same all over a quad.
    sprite_level: u32,
    map_level: u32,
    pixels: vec2f,
    scroll: vec2f,
    map_scroll: vec2f,
    erosion: f32,
    cell_blend: f32,
    warp_phase: f32,
    // Premultiplied, with red, green and blue times the intensity.
    tint: vec4f,
    intensity: f32,
}

// The host supplies:
//   sprite_at(uv, cell, level, nearest) -> vec4f   one level, premultiplied, clamped to the cell; or the disc
//   map_at(uv, level) -> f32                       brightness, bilinear, wrapping round; 1 with no map
//   ramp_stop(index) -> vec4f

// One level for the whole quad. It leans to the finer, since erosion and ramps show blur more than aliasing.
fn mip_level(texels: vec2f, pixels: vec2f) -> f32 {
    let shrink = texels / max(pixels, vec2f(1e-6));
    return floor(log2(max(max(shrink.x, shrink.y), 1.0)) + 0.35);
}

// `extent` is the cell's size in texels. `coarsest` is the limit that keeps a plain quad's cells apart.
fn sprite_level(material: MaterialParams, pixels: vec2f, extent: vec2f, coarsest: f32) -> u32 {
    return u32(min(mip_level(extent, pixels / max(material.tile, vec2f(1e-6))), coarsest));
}

// `coarsest` is the map's last level.
fn map_level(material: MaterialParams, pixels: vec2f, size: vec2f, coarsest: f32) -> u32 {
    return u32(min(mip_level(size, pixels / max(material.map_tile, vec2f(1e-6))), coarsest));
}

// Of a premultiplied texel, so that a white sprite's is its alpha.
fn brightness(texel: vec4f) -> f32 {
    return dot(texel.rgb, vec3f(0.25, 0.625, 0.125));
}

// A smooth wave from -1 to 1, with a period of 1.
fn wave(cycles: f32) -> f32 {
    let x = cycles - round(cycles);
    return x * (8.0 - 16.0 * abs(x));
}

// Three waves, each bent by the one before. The quad's edges stay put, so that no part of the sprite is cut off.
fn warped(uv: vec2f, amount: f32, phase: f32) -> vec2f {
    let slow = wave(1.3 * uv.y + 0.4 * uv.x - phase);
    let cross = wave(1.7 * uv.x - 0.9 * uv.y + 0.2 * slow + phase);
    let fast = wave(2.9 * uv.y - 1.1 * uv.x + 0.2 * cross - 2.0 * phase);
    let offset = vec2f(0.6 * slow + 0.4 * fast, 0.7 * cross + 0.3 * fast);
    return uv + offset * amount * 4.0 * uv * (1.0 - uv);
}

fn ramp(material: MaterialParams, at: f32, antialias: f32) -> vec3f {
    var before = ramp_stop(0u);
    var color = before.rgb;
    for (var index = 1u; index < u32(material.ramp_stops); index++) {
        let stop = ramp_stop(index);
        let start = mix(before.w, stop.w, material.ramp_steps);
        let width = max(stop.w - start, antialias);
        color += (stop.rgb - before.rgb) * saturate((at - (start + stop.w) / 2.0) / width + 0.5);
        before = stop;
    }
    return color;
}

// The premultiplied colour of a pixel. The host then scales its alpha by 1 less the batch's additive share.
fn shade(material: MaterialParams, fragment: Fragment) -> vec4f {
    let is_nearest = material.nearest != 0.0;
    // About how much a sprite's values change in one pixel. No edge is made sharper than that.
    let antialias = select(clamp(2.0 / min(fragment.pixels.x, fragment.pixels.y), 0.002, 0.25), 0.002, is_nearest);

    let uv = warped(fragment.uv, material.warp, fragment.warp_phase);
    let tiled = uv * material.tile - fragment.scroll;
    let sprite_uv = tiled - floor(tiled) * material.wraps;
    let level = fragment.sprite_level;
    var texel = sprite_at(sprite_uv, fragment.cell, level, is_nearest);
    if material.cell_blend != 0.0 {
        texel = mix(texel, sprite_at(sprite_uv, fragment.next_cell, level, is_nearest), fragment.cell_blend);
    }

    var color = texel.rgb / max(texel.a, 1e-4);
    if material.ramp_stops > 0.0 {
        color = ramp(material, brightness(texel), antialias);
    }
    color *= fragment.tint.rgb;
    var coverage = texel.a;
    if material.cutoff > 0.0 {
        coverage = saturate((texel.a - material.cutoff) / antialias);
    }

    if material.map >= 0.0 {
        let map = map_at(uv * material.map_tile - fragment.map_scroll, fragment.map_level);
        let swept = 0.5 + (map - 0.5) * material.map_weight + dot(uv - 0.5, material.sweep);
        // Thin parts go first, so that a soft sprite shrinks to its core as it breaks up.
        let height = swept * sqrt(texel.a);
        let softness = max(material.softness, antialias);
        // The front starts far enough below 0 that neither its fade nor its rim shows.
        let above = height - mix(-softness - material.rim_width, 1.0, fragment.erosion);
        coverage *= saturate(above / softness);
        if material.rim_width > 0.0 {
            let rim = material.rim_color * fragment.intensity * fragment.tint.a;
            color = mix(rim, color, saturate((above - material.rim_width) / softness));
        }
    }
    return vec4f(color, fragment.tint.a) * coverage;
}
