//! The billowing volume: a ball of lobes, each of which swells out of it, rolls towards its rim and sinks back.

use super::paint::{Picture, SHEET, SIDE, centre, grey, sheet, smoothstep, within};
use super::perlin::perlin;
use crate::math::{lerp, sin_cos};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::{PI, TAU};

const LOBES: usize = 15;

/// The ball that the lobes come out of. Z is towards the viewer.
const CORE: Ball = Ball { centre: Vec3::ZERO, radius: 0.62 };

/// How far a ball's fade reaches outside it.
const FRINGE: f32 = 0.04;

/// The furthest that the noise moves a texel.
const RUFFLE: f32 = 0.02;

#[derive(Clone, Copy)]
struct Ball {
    centre: Vec3,
    radius: f32,
}

pub(super) fn billow() -> Picture {
    // The balls roll through a still noise, which keeps them from looking like bubbles.
    let ruffle = |index: usize| {
        let (x, y) = centre(index);
        vec2(x, y) + RUFFLE * vec2(perlin(x / 2.0, y / 2.0, [9, 9], 8), perlin(x / 2.0, y / 2.0, [9, 9], 9))
    };
    let points: Vec<_> = (0..SIDE * SIDE).map(ruffle).collect();
    sheet(&mut |cell| slice(cell as f32 / (SHEET * SHEET) as f32, &points))
}

/// The balls at a time from 0 to 1, which are the same at both ends.
fn balls(time: f32) -> Vec<Ball> {
    let mut random = Pcg32::seed_from_u64(2);
    let mut balls = vec![CORE];
    for lobe in (0..LOBES).rev().map(|lobe| lobe as f32) {
        // The golden angle spreads the lobes evenly, and another irrational step keeps neighbours out of phase.
        let (sin_azimuth, cos_azimuth) = sin_cos(lobe * 2.4 + random.random_range(-0.15..0.15));
        let age = (time + lobe * 0.414 + random.random_range(0.0..0.15)).fract();
        let polar = libm::acosf(1.0 - 1.15 * (lobe + 0.5) / LOBES as f32) + 0.55 * (age - 0.5);
        let (sin_polar, cos_polar) = sin_cos(polar);
        let outward = vec3(sin_polar * cos_azimuth, sin_polar * sin_azimuth, cos_polar);
        let swell = sin_cos(PI * age).0;
        let centre = outward * lerp(0.38, 0.57, swell);
        let radius = random.random_range(0.31..0.39) * lerp(0.55, 1.0, swell);
        balls.push(Ball { centre, radius });

        // A smaller ball buds from its side.
        let around = vec3(-sin_azimuth, cos_azimuth, 0.0);
        let (sin, cos) = sin_cos(random.random_range(0.0..TAU));
        let towards_bud = outward * 0.35 + (around * cos + outward.cross(around) * sin) * 0.94;
        balls.push(Ball { centre: centre + towards_bud * radius * 0.8 * swell, radius: radius * 0.6 });
    }
    balls
}

#[derive(Clone, Copy)]
struct Texel {
    /// The z of the nearest surface.
    height: f32,
    /// The light on that surface.
    light: f32,
    /// How far it is inside the outline.
    depth: f32,
}

/// `points` has the place that each texel shows.
fn slice(time: f32, points: &[Vec2]) -> Picture {
    let mut texels = vec![Texel { height: -1.0, light: 0.3, depth: -1.0 }; SIDE * SIDE];
    for ball in balls(time) {
        let reach = ball.radius + FRINGE + RUFFLE;
        for index in within(ball.centre.xy() - reach, ball.centre.xy() + reach) {
            texels[index].cover(points[index], ball);
        }
    }
    let pixels = texels.iter().enumerate().map(|(index, texel)| {
        let (x, y) = centre(index);
        let height = texel.height.max(0.0);
        let shade = 0.03 + 0.7 * texel.light + 0.3 * height * height + 0.13 * y;
        let margin = smoothstep(0.99, 0.93, x.abs().max(y.abs()));
        grey(shade.clamp(0.05, 1.0), smoothstep(-FRINGE, 0.09, texel.depth) * margin)
    });
    Picture { size: [SIDE as u32; 2], pixels: pixels.collect() }
}

impl Texel {
    /// A depth test with soft edges, since a ramp magnifies any jaggedness.
    fn cover(&mut self, point: Vec2, ball: Ball) {
        let normal = (point - ball.centre.xy()) / ball.radius;
        let depth = (1.0 - normal.length()) * ball.radius;
        if depth < -FRINGE {
            return;
        }
        let facing = (1.0 - normal.length_squared()).max(0.0).sqrt();
        let height = ball.centre.z + facing * ball.radius;
        let inside = smoothstep(-0.03, 0.07, depth).max(smoothstep(-0.05, 0.05, -self.depth - FRINGE));
        let light = (0.2 + 0.56 * facing + 0.46 * normal.y - 0.16 * normal.x).max(0.0);
        self.light = lerp(self.light, light, inside * smoothstep(-0.13, 0.11, height - self.height));
        self.height = lerp(self.height, self.height.max(height), inside);
        self.depth = self.depth.max(depth);
    }
}
