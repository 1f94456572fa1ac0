//! Where an effect's particles go, leaving out the few that stray.

use crate::backend::VAST;
use glam::Vec3;
use particle_core::Quad;

/// The share of an effect at each end of each axis that may be left out, if it is far from the rest.
const OUTSKIRTS: f32 = 0.1;
/// How far that is, as a multiple of the size of the rest.
const FAR: f32 = 1.5;
/// The share at each end that is left out anyway.
const FRINGE: f32 = 0.0005;

/// A quad that stands for some of its neighbours in the draw list.
pub(super) struct Speck {
    pub corners: [Vec3; 4],
    /// The opacity of all that it stands for.
    pub opacity: f32,
    pub area: f32,
}

impl Speck {
    fn centre(&self) -> Vec3 {
        self.corners[0].midpoint(self.corners[2])
    }
}

/// About `room` of the quads, and every one that is far larger than most.
pub(super) fn specks(quads: &[Quad], room: usize) -> impl Iterator<Item = Speck> {
    let specks = quads.iter().map(|quad| {
        let corners: [Vec3; 4] = std::array::from_fn(|index| Vec3::new(quad.x[index], quad.y[index], quad.z[index]));
        let area = (corners[2] - corners[0]).cross(corners[3] - corners[1]).length() / 2.0;
        Speck { corners, opacity: f32::from(quad.colors[0][3].max(quad.colors[1][3])) / 255.0, area }
    });
    let specks = specks.filter(|speck| speck.area > 0.0 && speck.area < VAST && speck.centre().length() < VAST);
    let large = specks.clone().map(|speck| speck.area).sum::<f32>() * 8.0 / room as f32;
    let stride = quads.len().div_ceil(room);
    specks.enumerate().filter_map(move |(index, speck)| match speck.area > large {
        true => Some(speck),
        false => (index % stride == 0).then_some(Speck { opacity: speck.opacity * stride as f32, ..speck }),
    })
}

/// The corners of the specks that belong to the effect, whether it is weighed by particles or by light. A few large
/// puffs so count for as much as a thousand sparks.
pub(super) fn outline(specks: &[Speck]) -> Vec<Vec3> {
    let boxes = [bounds(specks, |speck| speck.opacity), bounds(specks, |speck| speck.opacity * speck.area)];
    let belongs = |at: Vec3| boxes.iter().any(|&[low, high]| at.cmpge(low).all() && at.cmple(high).all());
    specks.iter().filter(|speck| belongs(speck.centre())).flat_map(|speck| speck.corners).collect()
}

fn bounds(specks: &[Speck], weight: impl Fn(&Speck) -> f32) -> [Vec3; 2] {
    let mut weighed: Vec<_> = specks.iter().map(|speck| (speck.centre(), weight(speck))).collect();
    let [low, high] = trimmed(&mut weighed, OUTSKIRTS);
    let speck_size = specks.iter().map(|speck| speck.area.sqrt()).sum::<f32>() / specks.len() as f32;
    let reach = ((high - low).max_element() + speck_size) * FAR;
    weighed.retain(|(at, _)| at.cmpge(low - reach).all() && at.cmple(high + reach).all());
    trimmed(&mut weighed, FRINGE)
}

/// The box that is left when `share` of the weight is cut from each end of each axis.
fn trimmed(weighed: &mut [(Vec3, f32)], share: f32) -> [Vec3; 2] {
    let cut = weighed.iter().map(|point| f64::from(point.1 * share)).sum::<f64>();
    let mut bounds = [Vec3::ZERO; 2];
    for axis in 0..3 {
        weighed.sort_unstable_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
        for bound in &mut bounds {
            let mut passed = 0.0;
            let first_kept = weighed.iter().find(|point| {
                passed += f64::from(point.1);
                passed >= cut
            });
            bound[axis] = first_kept.map_or(0.0, |point| point.0[axis]);
            weighed.reverse();
        }
    }
    bounds
}
