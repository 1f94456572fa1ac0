//! The box that holds all that can be seen of an effect, in field units.

use crate::backend::VAST;
use crate::camera::Camera;
use crate::hull::{Hulls, each_mesh};
use crate::{Angle, Preview};
use glam::{UVec2, Vec2, Vec3};
use particle_core::model::Blend;
use particle_core::{Batch, DrawList, MeshBatch, MeshInstance, Quad, Shading, View};
use particle_raster::{Fragments, Material, MaterialShader, Texture};
use std::collections::HashMap;
use std::f32::consts::TAU;

/// The corners of a sprite's outline. A circle's is then within half a percent.
const CORNERS: usize = 32;
/// A sprite is read at the first mip level where it is no more than this many texels across.
const TEXELS: u32 = 256;
/// A quad with a material has no fixed outline, so it is shaded at this many steps along each side.
const STEPS: u8 = 24;
/// Half a level is the least that rounds to a change in a pixel.
const LEAST_LEVEL: f32 = 0.5;

/// The lowest and highest corners of the box, or `None` if nothing shows.
///
/// A billboard turns to face any camera, so a 3D effect is looked at along each axis, and the sheet's own camera plays
/// no part.
pub(super) fn of(preview: &Preview) -> Option<[Vec3; 2]> {
    let planar = preview.playback.effect.system().is_planar();
    let angles: &[_] = if planar { &[Angle::Front] } else { &[Angle::Front, Angle::Side, Angle::Top] };
    let views: Vec<View> =
        angles.iter().map(|&angle| preview.playback.with_solo(Camera::new(angle, [1; 2]).sizeless_view())).collect();
    let mut bounds =
        Bounds { preview, outlines: HashMap::new(), fragments: Fragments::default(), low: Vec3::MAX, high: Vec3::MIN };
    let mut hulls = Hulls::new(&preview.sprites);
    let mut simulator = preview.playback.sample_at(0.0);
    let mut list = DrawList::default();
    for snapshot in &preview.survey().snapshots {
        simulator.seek(snapshot.time_ms);
        for view in &views {
            simulator.draw(view, &mut list);
            for batch in list.batches() {
                batch.quads.clone().for_each(|index| bounds.include(&list, index, batch));
            }
        }
        each_mesh(&list).for_each(|(batch, instance, _)| bounds.include_mesh(&mut hulls, batch, instance));
    }
    bounds.low.cmple(bounds.high).all().then_some([bounds.low, bounds.high])
}

struct Bounds<'a> {
    preview: &'a Preview,
    outlines: HashMap<Visible, Vec<Vec2>>,
    fragments: Fragments,
    low: Vec3,
    high: Vec3,
}

/// The texels of a sprite that change a pixel.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visible {
    sprite: u32,
    uv: [u16; 4],
    /// Whether it is their alpha that shows, rather than their light.
    covers: bool,
    /// The least level that shows. It is a power of two, so that a fading particle needs few outlines.
    threshold: u32,
}

impl Bounds<'_> {
    fn include(&mut self, list: &DrawList, index: usize, batch: &Batch) {
        let quad = &list.quads()[index];
        let corners: [Vec3; 4] = std::array::from_fn(|index| Vec3::new(quad.x[index], quad.y[index], quad.z[index]));
        if corners.iter().all(|&corner| self.holds(corner)) || !corners.iter().all(|corner| corner.length() < VAST) {
            return;
        }
        match self.preview.material(batch, list) {
            Some(material) => self.include_shaded(quad, corners, list.shading()[index], &material, batch),
            None => self.include_plain(quad, corners, batch),
        }
    }

    fn include_mesh(&mut self, hulls: &mut Hulls, batch: &MeshBatch, instance: &MeshInstance) {
        let boxed = hulls.boxed(batch.mesh, instance);
        let shows = batch.blend == Blend::Alpha || instance.color[..3] != [0; 3];
        if shows && !boxed.iter().all(|&corner| self.holds(corner)) && boxed.iter().all(|corner| corner.length() < VAST)
        {
            for point in hulls.tight(batch.mesh, instance) {
                self.low = self.low.min(point);
                self.high = self.high.max(point);
            }
        }
    }

    fn holds(&self, point: Vec3) -> bool {
        point.cmpge(self.low).all() && point.cmple(self.high).all()
    }

    fn include_shaded(
        &mut self,
        quad: &Quad,
        corners: [Vec3; 4],
        mut shading: Shading,
        material: &Material,
        batch: &Batch,
    ) {
        // A mip level as coarse as the steps, so that no thin line falls between them.
        let span = (shading.span[1] - shading.span[0]).abs().max(1e-3);
        shading.pixels = [f32::from(STEPS), f32::from(STEPS) / span];
        let Some(shader) = MaterialShader::new(quad, &shading, material) else { return };

        let [bottom_left, bottom_right, top_right, top_left] = corners;
        let place = |[u, v]: [f32; 2]| bottom_left.lerp(top_left, v).lerp(bottom_right.lerp(top_right, v), u);
        let steps = || (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let grid = steps().flat_map(|v| steps().map(move |u| [u, v]));
        let outside: Vec<_> = grid.filter(|&uv| !self.holds(place(uv))).collect();
        shader.colors_at(&outside, &mut self.fragments, |index, [r, g, b, alpha]| {
            let cover = if batch.blend == Blend::Alpha { alpha } else { 0.0 };
            if r.max(g).max(b).max(cover) * 255.0 >= LEAST_LEVEL {
                self.low = self.low.min(place(outside[index]));
                self.high = self.high.max(place(outside[index]));
            }
        });
    }

    fn include_plain(&mut self, quad: &Quad, corners: [Vec3; 4], batch: &Batch) {
        let Some(visible) = Visible::of(quad, batch) else { return };
        let outline = self.outlines.entry(visible).or_insert_with(|| match self.preview.sprites.get(batch.sprite) {
            Some(texture) => visible.outline(texture.raster()),
            None => visible.disc_outline(),
        });
        let [bottom_left, bottom_right, top_right, top_left] = corners;
        for at in outline {
            let point = top_left.lerp(top_right, at.x).lerp(bottom_left.lerp(bottom_right, at.x), at.y);
            self.low = self.low.min(point);
            self.high = self.high.max(point);
        }
    }
}

impl Visible {
    fn of(quad: &Quad, batch: &Batch) -> Option<Self> {
        let covers = batch.blend == Blend::Alpha;
        let gain = |[r, g, b, opacity]: [u8; 4]| {
            let light = f32::from(r.max(g).max(b)) / 255.0 * batch.intensity;
            f32::from(opacity) / 255.0 * if covers { 1.0 } else { light }
        };
        let least = LEAST_LEVEL / gain(quad.colors[0]).max(gain(quad.colors[1]));
        let threshold = (least <= 255.0).then(|| (least.ceil() as u32).next_power_of_two().min(255))?;
        Some(Self { sprite: batch.sprite, uv: quad.uv, covers, threshold })
    }

    /// Points round the visible part, from (0, 0) at the quad's top left corner to (1, 1) at its bottom right.
    fn outline(&self, texture: &Texture) -> Vec<Vec2> {
        let [from, to] = texture.cell(self.uv);
        let shrink = to.saturating_sub(from).max_element().div_ceil(TEXELS).next_power_of_two();
        let (size, texels) = texture.level(shrink.ilog2() as usize);
        let first = (from / shrink).min(UVec2::from(size) - 1);
        // A ribbon's cell has no height: one row serves all along it.
        let extent = (to / shrink).saturating_sub(first).max(UVec2::ONE);

        let shows = |&[r, g, b, alpha]: &[u8; 4]| {
            u32::from(if self.covers { alpha } else { r.max(g).max(b) }) >= self.threshold
        };
        let mut row_ends = Vec::new();
        for y in 0..extent.y {
            let row = &texels[((first.y + y) * size[0] + first.x) as usize..][..extent.x as usize];
            let Some((left, right)) = row.iter().position(shows).zip(row.iter().rposition(shows)) else { continue };
            for x in [left as u32, right as u32 + 1] {
                row_ends.extend([y, y + 1].map(|y| UVec2::new(x, y).as_vec2() / extent.as_vec2()));
            }
        }
        let farthest =
            |towards: Vec2| row_ends.iter().copied().max_by(|a, b| a.dot(towards).total_cmp(&b.dot(towards)));
        directions().filter_map(farthest).collect()
    }

    fn disc_outline(&self) -> Vec<Vec2> {
        let radius = 0.5 * (1.0 - self.threshold as f32 / 255.0);
        directions().map(|direction| direction * radius + 0.5).collect()
    }
}

fn directions() -> impl Iterator<Item = Vec2> {
    (0..CORNERS).map(|corner| Vec2::from_angle(corner as f32 / CORNERS as f32 * TAU))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Sprites};
    use particle_core::Effect;

    /// Of one particle with a radius of 20, at the centre of a field of 100.
    fn bounds(dimensions: u32, look: &str, angle: Angle) -> Option<[Vec3; 2]> {
        shaded_bounds(dimensions, look, "", angle)
    }

    fn shaded_bounds(dimensions: u32, look: &str, material: &str, angle: Angle) -> Option<[Vec3; 2]> {
        let depth = if dimensions == 3 { r#", "depth": 100"# } else { "" };
        let effect = Effect::from_json(&format!(
            r#"{{"dimensions": {dimensions}, "field": {{"width": 100, "height": 100{depth}}}, "durationMs": 1000,
            "fps": 30, "loop": false, "emitters": [{{"name": "a", "shape": "point", "position": [50, 50, 50],
            "extent": {{"radius": 1, "size": [1, 1, 1]}}, "emission": {{"mode": "burst", "count": 1, "atMs": 0}},
            "lifetimeMs": 1000, "speed": 0, "direction": [0, 1, 0], "material": {{{material}}},
            "particle": {{"sizeCurve": {{"interp": "constant", "from": 10, "to": 10}}{look}}}}}]}}"#
        ));
        let effect = effect.unwrap();
        of(&Preview::new(&effect, &Sprites::load(&effect, ".".as_ref()).0, Options { angle, ..Options::default() }))
    }

    #[track_caller]
    fn assert_spans(bounds: Option<[Vec3; 2]>, half: [f32; 3]) {
        let [low, high] = bounds.unwrap();
        assert!(((high - low) / 2.0).abs_diff_eq(half.into(), 0.4), "{low} to {high}");
    }

    #[test]
    fn the_clear_parts_of_a_quad_do_not_count() {
        assert_spans(bounds(2, r#", "rotation": 90"#, Angle::Front), [20.0, 20.0, 0.0]);
        assert_spans(bounds(2, r#", "rotation": 90, "sprite": "circle""#, Angle::Front), [19.4, 19.4, 0.0]);
        assert_spans(bounds(2, r#", "sprite": "square""#, Angle::Front), [18.4, 18.4, 0.0]);
        let [low, high] = bounds(2, r#", "sprite": "star""#, Angle::Front).unwrap();
        assert!((high.y - 69.6).abs() < 1.0 && (low.y - 34.0).abs() < 1.0, "{low} to {high}");
    }

    #[test]
    fn black_shows_as_smoke_but_not_as_light() {
        let black = r##", "colorGradient": [{"color": "#000", "at": 0}]"##;
        assert_eq!(bounds(2, black, Angle::Front), None);
        assert_spans(bounds(2, &format!(r#"{black}, "blend": "alpha""#), Angle::Front), [20.0, 20.0, 0.0]);
    }

    #[test]
    fn what_a_material_removes_does_not_count() {
        assert_spans(shaded_bounds(2, "", r#""cutoff": 0.48"#, Angle::Front), [10.0, 10.0, 0.0]);
        let eroded = |erosion| {
            let material = format!(
                r#""erodeSweep": [0, 1], "erodeCurve": {{"interp": "constant", "from": {erosion}, "to": {erosion}}}"#
            );
            shaded_bounds(2, r#", "sprite": "square""#, &material, Angle::Front)
        };
        let [low, high] = eroded(0.55).unwrap();
        assert!((low.y - 51.0).abs() < 2.0 && high.y > 66.0, "{low} to {high}");
        assert_eq!(eroded(1.0), None);
    }

    #[test]
    fn a_mesh_counts_by_its_own_shape() {
        assert_spans(bounds(3, r#", "mesh": "cube", "scale3d": [0.5, 1, 2]"#, Angle::Iso), [10.0, 20.0, 40.0]);
        assert_spans(bounds(3, r#", "mesh": "torus""#, Angle::Iso), [20.0, 5.0, 20.0]);
    }

    #[test]
    fn the_camera_plays_no_part() {
        for angle in [Angle::Iso, Angle::Front, Angle::Side, Angle::Top] {
            assert_spans(bounds(3, "", angle), [20.0; 3]);
            assert_spans(bounds(3, r#", "plane": "xz""#, angle), [20.0, 0.0, 20.0]);
        }
    }
}
