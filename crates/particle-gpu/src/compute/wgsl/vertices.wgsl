// Hands a frame's items to table.wgsl. One that is on the device is made up as texels in row −1 of the table.
//
// The host declares the buffers, and stored_at(texel) -> vec4f, which reads the table itself. It takes its `table_at`
// from here.

// The column of a made-up look. A quad or an instance comes before it.
const MADE_LOOK = 4u;
// Stands for an item that has nothing to draw.
const NO_ITEM = -GREATEST_FLOAT;

var<private> made: array<vec4f, 10>;

fn table_at(texel: vec2f) -> vec4f {
    if texel.y < 0.0 {
        return made[u32(texel.x)];
    }
    return stored_at(texel);
}

// From the play's space to the table's.
fn to_table(viewer: Viewer) -> mat3x4f {
    return mat3x4f(viewer.to_table_x, viewer.to_table_y, viewer.to_table_z);
}

// Returns its place among the looks.
fn make_look(segment: Segment, live: Live, shape: Shape) -> f32 {
    let first_look = stored_at(vec2f(0.0)).z;
    let style = first_look + f32(segment.style);
    let has_material = has_materials() && stored_at(texel_of(style + 1.0)).w != 0.0;
    let shades = shades_for(segment, live, shape, has_material);
    let look = f32(MADE_LOOK) - TABLE_WIDTH;
    made[MADE_LOOK] = vec4f(shades.cell);
    made[MADE_LOOK + 1u] = vec4f(style - look);
    made[MADE_LOOK + 2u] = vec4f(shades.next_cell);
    made[MADE_LOOK + 3u] = shades.span_and_pixels;
    made[MADE_LOOK + 4u] = shades.scrolls;
    made[MADE_LOOK + 5u] = shades.rest;
    return look - first_look;
}

// The number by which `quad_corner` finds the quad that is drawn in this turn.
fn make_quad(turn: u32) -> f32 {
    let viewer = the_viewer();
    if turn >= viewer.quads {
        return NO_ITEM;
    }
    let item = item_drawn(viewer, turn);
    let segment = segment_at(viewer, item.segment);
    if segment.kind == CPU_QUADS {
        return f32(listed_quad(viewer, segment, item.index));
    }
    let slot = nth_slot(segment.ring, item.index);
    if !is_shown(slot) {
        return NO_ITEM;
    }
    let live = live_in(slot, segment, viewer);
    let quad = quad_of(viewer, segment, live);
    var corners = quad_corners(quad);
    if viewer.is_moved != 0u {
        corners = mat4x4f(corners[0], corners[1], corners[2], vec4f(1.0)) * to_table(viewer);
    }
    let opacity = quad.color >> 24u;
    made[0] = corners[0];
    made[1] = corners[1];
    made[2] = vec4f(vec2f(f32(quad.color & 0xffffffu)), f32(opacity * 0x101u), make_look(segment, live, quad));
    made[3] = corners[2];
    return select((-TABLE_WIDTH - FIRST_QUAD) / 4.0, NO_ITEM, opacity == 0u);
}

// The number by which `placing_of` and `mesh_vertex` find an item.
fn make_instance(number: u32) -> f32 {
    let viewer = the_viewer();
    let item = item_numbered(viewer, number);
    let segment = segment_at(viewer, item.segment);
    let slot = nth_slot(segment.ring, item.index);
    if !is_shown(slot) {
        return NO_ITEM;
    }
    let live = live_in(slot, segment, viewer);
    let mesh = mesh_of(viewer, segment, live);
    var rows = mesh_rows(mesh);
    if viewer.is_moved != 0u {
        rows = mat4x4f(rows[0], rows[1], rows[2], vec4f(0.0, 0.0, 0.0, 1.0)) * to_table(viewer);
        // A mirror must not turn the faces inside out.
        let unmirror = vec4f(sign(determinant(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz))), 1.0, 1.0, 1.0);
        rows = mat3x4f(rows[0] * unmirror, rows[1] * unmirror, rows[2] * unmirror);
    }
    let opacity = mesh.color >> 24u;
    made[0] = rows[0];
    made[1] = rows[1];
    made[2] = rows[2];
    made[3] = vec4f(f32(mesh.color & 0xffffffu), f32(opacity) / 255.0, make_look(segment, live, mesh), 1.0);
    return select((-TABLE_WIDTH - stored_at(vec2f(0.0)).y) / 4.0, NO_ITEM, opacity == 0u);
}
