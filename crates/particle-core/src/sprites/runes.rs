//! The sheet of runes. Each is a stave with a motif at its crown, another at its foot, and sometimes a mark between.

use super::paint::{Picture, SIDE, centre, distance_to_segment, grey, sheet, smoothstep, solid, within};
use glam::{Vec2, vec2};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Lines through these points, drawn to the right of a stave's top half.
const MOTIFS: [&[[f32; 2]]; 8] = [
    &[[0.0, 0.24], [0.42, 0.7]],
    &[[0.0, 0.76], [0.42, 0.36]],
    &[[0.0, 0.76], [0.36, 0.46], [0.0, 0.16]],
    &[[0.0, 0.16], [0.42, 0.36], [0.42, 0.7]],
    &[[0.0, 0.76], [0.44, 0.5], [0.44, 0.14]],
    &[[0.0, 0.2], [0.15, 0.22], [0.28, 0.29], [0.38, 0.4], [0.43, 0.54], [0.43, 0.68]],
    &[[0.0, 0.66], [0.25, 0.38], [0.52, 0.66]],
    &[[0.0, 0.3], [0.28, 0.58], [0.54, 0.3]],
];

/// Marks at the waist: a slash, and two dots.
const MARKS: [&[Stroke]; 2] = [
    &[[vec2(-0.28, -0.12), vec2(0.28, 0.12)]],
    &[[vec2(-0.36, 0.0), vec2(-0.36, 0.0)], [vec2(0.36, 0.0), vec2(0.36, 0.0)]],
];

type Stroke = [Vec2; 2];

pub(super) fn runes() -> Picture {
    let mut random = Pcg32::seed_from_u64(3);
    // Each motif crowns one symmetric rune and one that is not, so no two are alike.
    let mut crowns: [usize; 16] = std::array::from_fn(|index| index);
    crowns.shuffle(&mut random);
    sheet(&mut |cell| engrave(&strokes(crowns[cell] / 2, crowns[cell].is_multiple_of(2), &mut random)))
}

fn strokes(crown: usize, is_symmetric: bool, random: &mut Pcg32) -> Vec<Stroke> {
    let mut strokes = vec![[vec2(0.0, -0.76), vec2(0.0, 0.76)]];
    let mut add = |motif: usize, scale: Vec2| {
        let lines = MOTIFS[motif].windows(2).map(|pair| [pair[0], pair[1]].map(|point| Vec2::from(point) * scale));
        strokes.extend(lines);
    };
    let foot = (crown + usize::from(random.random_range(1..8_u8))) % MOTIFS.len();
    add(crown, Vec2::ONE);
    if is_symmetric {
        add(crown, vec2(-1.0, 1.0));
        if random.random_ratio(1, 2) {
            add(foot, vec2(0.85, -1.0));
            add(foot, vec2(-0.85, -1.0));
        } else {
            let mark = MARKS[usize::from(random.random_range(0..2_u8))];
            strokes.extend(mark.iter().map(|stroke| stroke.map(|point| point - vec2(0.0, 0.26))));
        }
    } else {
        add(foot, Vec2::NEG_ONE);
    }
    strokes
}

/// Solid lines in a faint halo.
fn engrave(strokes: &[Stroke]) -> Picture {
    const HALO: f32 = 0.22;
    let mut alphas = vec![0.0_f32; SIDE * SIDE];
    for &[from, to] in strokes {
        let half_width = if from == to { 0.1 } else { 0.062 };
        for index in within(from.min(to) - HALO, from.max(to) + HALO) {
            let distance = distance_to_segment(centre(index).into(), from, to);
            alphas[index] = alphas[index].max(solid(half_width - distance)).max(0.22 * smoothstep(HALO, 0.0, distance));
        }
    }
    Picture { size: [SIDE as u32; 2], pixels: alphas.into_iter().map(|alpha| grey(1.0, alpha)).collect() }
}
