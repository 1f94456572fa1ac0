//! The common case, kept fast: square quads, which may be stretched, whose size and colour depend on age alone.
//!
//! It makes several short passes over a few blocks at a time. A processor overlaps those far better than one long chain
//! of arithmetic for each block, and a pass that an emitter has no use for costs it nothing.

use super::quads::{Quad, Quads, are_finite, write_lanes};
use super::stretch::Streaks;
use super::{QuadBuilder, at_least_a_pixel};
use crate::effect::appearance::{Gains, Glow};
use crate::sim::pool::Moment;
use crate::simd::{Floats, Vec3x4, Width, at_widest, round};
use crate::transform::Transform4;
use bytemuck::cast;
use std::ops::Range;
use wide::{f32x4, i32x4, u16x8};

/// The blocks that go through the passes together.
const CHUNK: usize = 32;

/// One block on its way through them.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares {
    block: usize,
    /// A bit for each lane that is to be drawn.
    shown: u32,
    centre: Vec3x4,
    radius: f32x4,
    rgba: i32x4,
    /// The rest are only for those that are stretched.
    velocity: Vec3x4,
    age_micros: i32x4,
    axes: [Vec3x4; 2],
    lengthening: f32x4,
}

/// What all of an emitter's share.
struct Style {
    moment: Moment,
    transform: Option<Transform4>,
    unit_radius: f32x4,
    glow_size: f32x4,
    opacity: f32,
    axes: [Vec3x4; 2],
}

impl QuadBuilder<'_> {
    #[inline(never)]
    pub(super) fn squares(
        &self,
        blocks: Range<usize>,
        glow: Option<&Glow>,
        room: &mut Vec<Squares>,
        quads: &mut Quads,
    ) {
        let transform = self.pool.shared_transform();
        let gain = self.look.gain.unwrap_or_default();
        let scale = transform.as_ref().map_or(f32x4::ONE, |transform| transform.scale.abs());
        let style = Style {
            moment: self.pool.moment(self.simulator.now),
            transform,
            unit_radius: scale * self.unit_radius * gain.size,
            glow_size: glow.map_or(1.0, |glow| glow.size).into(),
            opacity: self.opacity * glow.map_or(1.0, |glow| glow.opacity),
            axes: self.axes(transform.as_ref()).into(),
        };
        let dimmer = Dimmer::new(&gain);
        room.resize(CHUNK + 1, Squares::default());
        for first in blocks.clone().step_by(CHUNK) {
            let chunk = first..blocks.end.min(first + CHUNK);
            if self.look.is_stretched() {
                self.add_chunk::<true>(chunk, &style, dimmer.as_ref(), room, quads);
            } else {
                self.add_chunk::<false>(chunk, &style, dimmer.as_ref(), room, quads);
            }
        }
    }

    #[inline(always)]
    fn add_chunk<const STRETCHED: bool>(
        &self,
        blocks: Range<usize>,
        style: &Style,
        dimmer: Option<&Dimmer>,
        room: &mut [Squares],
        quads: &mut Quads,
    ) {
        let count = self.gather::<STRETCHED>(blocks.clone(), style, room);
        let live = &mut room[..count];
        self.correct(blocks, style, live);
        if let Some(transform) = &style.transform {
            for squares in &mut *live {
                squares.centre = transform.point(squares.centre);
                if STRETCHED {
                    squares.velocity = transform.vector(squares.velocity);
                }
            }
        }
        if let Some(dimmer) = dimmer {
            live.iter_mut().for_each(|squares| squares.rgba = dimmer.apply(squares.rgba));
        }
        // A last block that has no partner gets one with no lane to draw.
        if count % 2 == 1 {
            room[count] = Squares { shown: 0, ..room[count - 1] };
        }
        let live = &mut room[..count.next_multiple_of(2)];
        if STRETCHED {
            self.stretch_squares(style, live);
        }
        quads.fill(4 * live.len(), false, |room, _| self.write_squares::<STRETCHED>(style, live, room));
    }

    /// Notes the blocks that have a live lane, as if each were [plain](crate::sim::pool::Pool::plain_blocks), and returns
    /// how many there are.
    #[inline(never)]
    fn gather<const STRETCHED: bool>(&self, blocks: Range<usize>, style: &Style, room: &mut [Squares]) -> usize {
        match self.pool.uniform_acceleration() {
            Some(uniform) => self.gather_under::<STRETCHED>(blocks, style, Some(uniform), room),
            None => self.gather_under::<STRETCHED>(blocks, style, None, room),
        }
    }

    #[inline(always)]
    fn gather_under<const STRETCHED: bool>(
        &self,
        blocks: Range<usize>,
        style: &Style,
        uniform: Option<Vec3x4>,
        room: &mut [Squares],
    ) -> usize {
        let table = self.look.packed_visuals();
        let unit_radius = style.unit_radius;
        let mut unused = room[..CHUNK].iter_mut();
        self.pool.for_each_as_plain(
            blocks,
            &style.moment,
            uniform,
            #[inline(always)]
            |block, alive, state| {
                let Some(squares) = unused.next() else { return };
                let (size, rgba) = table.at(state.life);
                squares.block = block;
                squares.shown = alive;
                squares.centre = state.position;
                squares.radius = size * unit_radius;
                squares.rgba = rgba;
                if STRETCHED {
                    squares.velocity = state.velocity;
                    squares.age_micros = state.age_micros;
                }
            },
        );
        CHUNK - unused.len()
    }

    /// Gives their true motion to the blocks that are not plain, and to the particles that have rebounded.
    #[inline(never)]
    fn correct(&self, blocks: Range<usize>, style: &Style, live: &mut [Squares]) {
        let plain = self.pool.plain_blocks().clamp(blocks.start, blocks.end);
        for squares in live.iter_mut().rev().take_while(|squares| squares.block >= plain) {
            let state = self.pool.state(squares.block, &style.moment);
            squares.centre = state.position;
            squares.velocity = state.velocity;
        }
        let dead = blocks.len() - live.len();
        self.pool.for_each_rebounded(blocks.start..plain, &style.moment, |index, position, velocity| {
            let soonest = (index / 4 - blocks.start).saturating_sub(dead);
            if let Some(squares) = live[soonest..].iter_mut().take(dead + 1).find(|squares| squares.block == index / 4)
            {
                squares.centre.set_lane(index % 4, position);
                squares.velocity.set_lane(index % 4, velocity);
            }
        });
    }

    #[inline(never)]
    fn stretch_squares(&self, style: &Style, live: &mut [Squares]) {
        at_widest!(self.pool.is_narrow, |width| self.stretch_at(width, style, live));
    }

    #[inline(always)]
    fn stretch_at<W: Width>(&self, width: W, style: &Style, live: &mut [Squares]) {
        let axes = [width.join_vectors([style.axes[0]; 2]), width.join_vectors([style.axes[1]; 2])];
        for group in live.chunks_exact_mut(W::BLOCKS) {
            let [a, b] = [&group[0], &group[W::BLOCKS - 1]];
            let headings = width.each(
                #[inline(always)]
                |at| self.heading(group[at].block, group[at].velocity, style.transform.as_ref()),
            );
            let streaks = Streaks {
                centre: width.join_vectors([a.centre, b.centre]),
                axes,
                half_height: width.join([a.radius, b.radius]),
                heading: width.join_vectors([headings[0].0, headings[1].0]),
                halted: width.join([headings[0].1, headings[1].1]),
                age: width.join([a.age_micros.round_float() * 1e-6, b.age_micros.round_float() * 1e-6]),
            };
            let (centre, [right, up], lengthening) = self.stretch(streaks, false);
            for (at, squares) in group.iter_mut().enumerate() {
                squares.centre = W::block_of(centre, at);
                squares.axes = [W::block_of(right, at), W::block_of(up, at)];
                squares.lengthening = lengthening.split()[at];
            }
        }
    }

    /// Returns how much of the room it leaves unused.
    #[inline(never)]
    fn write_squares<const STRETCHED: bool>(&self, style: &Style, live: &[Squares], room: &mut [Quad]) -> usize {
        at_widest!(self.pool.is_narrow, |width| self.write_at::<_, STRETCHED>(width, style, live, room))
    }

    #[inline(always)]
    fn write_at<W: Width, const STRETCHED: bool>(
        &self,
        width: W,
        style: &Style,
        live: &[Squares],
        mut room: &mut [Quad],
    ) -> usize {
        let glow_size = width.join([style.glow_size; 2]);
        let is_faded = style.opacity != 1.0;
        for group in live.chunks_exact(W::BLOCKS) {
            let [a, b] = [&group[0], &group[W::BLOCKS - 1]];
            let centre = width.join_vectors([a.centre, b.centre]);
            let mut half = [width.join([a.radius, b.radius]) * glow_size; 2];
            let mut shown = (a.shown | b.shown << 4) & half[0].simd_gt(glow_size.filled(0.0)).to_bitmask();
            let mut rgba = [a.rgba, b.rgba];
            if STRETCHED {
                half[1] = half[1] + width.join([a.lengthening, b.lengthening]);
            }
            let pixel = self.view.pixel_at(centre);
            // Neither side is shorter than the first.
            if is_faded || half[0].simd_lt(pixel).to_bitmask() != 0 {
                let across = at_least_a_pixel(&mut half[0], pixel);
                let along = if STRETCHED { at_least_a_pixel(&mut half[1], pixel) } else { across };
                let fade = (across * along * across.filled(style.opacity)).split();
                rgba = [faded(rgba[0], fade[0]), faded(rgba[1], fade[1])];
            }
            let axes = if STRETCHED { [&a.axes, &b.axes] } else { [&style.axes; 2] };
            let right = width.join_vectors([axes[0][0], axes[1][0]]) * half[0];
            let up = width.join_vectors([axes[0][1], axes[1][1]]) * half[usize::from(STRETCHED)];
            if STRETCHED {
                shown &= are_finite([centre, right, up]).to_bitmask();
            }
            write_lanes(width, &mut room, shown, [centre, right, up], rgba, [Quad::WHOLE; 4]);
        }
        room.len()
    }
}

/// Packed colours with their opacities multiplied.
#[inline(always)]
fn faded(rgba: i32x4, factor: f32x4) -> i32x4 {
    let alpha = (rgba >> 24_i32 & i32x4::splat(0xff)).round_float() * factor;
    rgba & i32x4::splat(0xff_ffff) | round(alpha).1 << 24_i32
}

/// Multiplies packed colours. Each factor is out of 256: those of red and blue, and those of green and opacity.
struct Dimmer([u16x8; 2]);

impl Dimmer {
    /// None if it would change nothing.
    fn new(gain: &Gains) -> Option<Self> {
        let factors = gain.color.extend(gain.opacity).to_array().map(|factor| (factor * 256.0 + 0.5) as u16);
        let [red, green, blue, opacity] = factors;
        (factors != [256; 4]).then(|| Self([cast([[red, blue]; 4]), cast([[green, opacity]; 4])]))
    }

    #[inline(always)]
    fn apply(&self, rgba: i32x4) -> i32x4 {
        let pairs: u16x8 = cast(rgba);
        let half = u16x8::splat(128);
        let low = ((pairs & u16x8::splat(0xff)) * self.0[0] + half) >> 8_u32;
        let high = ((pairs >> 8_u32) * self.0[1] + half) & u16x8::splat(0xff00);
        cast(low | high)
    }
}
