//! One emitter's material: the numbers that a renderer reads, and those that change from quad to quad.

use super::curve::{Keys, LookupTable, Ramp};
use crate::limits;
use crate::math::{Micros, SECOND, clamp_to_f32};
use crate::model::{Filter, Material};
use bytemuck::{Pod, Zeroable};

/// The part of a material that all its quads share, as 64 floats. A switch is 0 or 1.
///
/// With a quad's [`Shading`](crate::Shading), it is the input of the material function.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MaterialParams {
    /// Repeats of the sprite, across and along.
    pub tile: [f32; 2],
    /// For each axis, whether the sprite wraps round.
    pub wraps: [f32; 2],
    /// Repeats of the map.
    pub map_tile: [f32; 2],
    /// How much later a point erodes, for each unit of its UV.
    pub sweep: [f32; 2],
    /// The index of the map in [`Effect::sprites`](crate::Effect::sprites), or −1 if nothing erodes.
    pub map: f32,
    /// The map's part in the order of erosion. The sweep has the rest.
    pub map_weight: f32,
    /// The width of the fade at the eroding edge.
    pub softness: f32,
    /// The width of the rim, or 0 for none.
    pub rim_width: f32,
    /// The rim's sRGB.
    pub rim_color: [f32; 3],
    /// The alpha at which the sprite is cut out, or 0 to leave it soft.
    pub cutoff: f32,
    /// The furthest that the warp moves a UV.
    pub warp: f32,
    /// How many of `ramp` are used. With none, the sprite keeps its colours.
    pub ramp_stops: f32,
    /// Whether each stop holds until the next.
    pub ramp_steps: f32,
    /// Whether the sprite is sampled at its nearest texel.
    pub nearest: f32,
    /// Whether a quad blends two cells.
    pub cell_blend: f32,
    /// How far it is shaded by lights, from 0 to 1.
    pub lit: f32,
    /// The power of the rim that is brightened, or 0 for none.
    pub fresnel: f32,
    /// How a quad's normal curves: 0 not at all, 1 across it as round a tube, and 2 as on a ball.
    pub rounded_axes: f32,
    reserved: [f32; 8],
    /// The sRGB and the position of each stop, in order.
    pub ramp: [[f32; 4]; limits::RAMP_STOPS],
}

impl Default for MaterialParams {
    /// Shows the sprite as it is.
    fn default() -> Self {
        Self { tile: [1.0; 2], map_tile: [1.0; 2], map: -1.0, map_weight: 1.0, ..Self::zeroed() }
    }
}

impl MaterialParams {
    /// Whether its pixels need a normal.
    pub fn needs_normal(&self) -> bool {
        self.lit > 0.0 || self.fresnel > 0.0
    }

    /// The same on a mesh, whose UVs may run past its texture's edges.
    pub(crate) fn for_mesh(self, lit: f32) -> Self {
        Self { wraps: [1.0; 2], lit, rounded_axes: 0.0, ..self }
    }

    /// `map` is the index of the erosion's map, if it erodes.
    pub(super) fn new(
        material: &Material,
        scroll: Scroll,
        map: Option<u32>,
        has_cells: bool,
        rounded_axes: u8,
    ) -> Self {
        let floats = |pair: Option<[f64; 2]>, default: f32| pair.map_or([default; 2], |pair| pair.map(clamp_to_f32));
        let mut params = Self {
            tile: floats(material.tile, 1.0),
            cutoff: material.cutoff.map_or(0.0, clamp_to_f32),
            warp: material.warp.map_or(0.0, |warp| clamp_to_f32(warp.amount)),
            nearest: (material.filter == Some(Filter::Nearest)).into(),
            cell_blend: (material.cell_blend == Some(true) && has_cells).into(),
            lit: material.lit.map_or(0.0, clamp_to_f32),
            fresnel: material.fresnel.map_or(0.0, clamp_to_f32),
            ..Self::default()
        };
        if params.needs_normal() {
            params.rounded_axes = rounded_axes.into();
        }
        let scroll = scroll.sprite.map(clamp_to_f32);
        params.wraps = [0, 1].map(|axis| (params.tile[axis] != 1.0 || scroll[axis] != 0.0).into());

        for (slot, stop) in params.ramp.iter_mut().zip(Ramp::new(material).stops()) {
            let [red, green, blue] = stop.color.to_unit();
            *slot = [red, green, blue, clamp_to_f32(stop.at)];
            params.ramp_stops += 1.0;
            params.ramp_steps = (material.ramp_steps == Some(true)).into();
        }

        if let Some(map) = map {
            let [across, along] = floats(material.erode_sweep, 0.0);
            let strength = (across * across + along * along).sqrt().min(1.0);
            // From corner to corner, the sweep then spans just its strength.
            let scale = strength / (across.abs() + along.abs()).max(1e-9);
            params.map = map as f32;
            params.map_tile = floats(material.erode_tile.or(material.tile), 1.0);
            params.map_weight = 1.0 - strength;
            params.sweep = [across * scale, along * scale];
            params.softness = material.erode_softness.map_or(0.1, clamp_to_f32);
            params.rim_width = material.erode_edge.map_or(0.0, |rim| clamp_to_f32(rim.width));
            params.rim_color = material.erode_edge.map_or([0.0; 3], |rim| rim.color.to_unit());
        }
        params
    }
}

/// How fast the sprite and the map move, in repeats a second.
#[derive(Clone, Copy)]
pub(crate) struct Scroll {
    pub sprite: [f64; 2],
    pub map: [f64; 2],
}

impl Scroll {
    pub(super) fn new(material: &Material) -> Self {
        let sprite = material.scroll.unwrap_or_default();
        Self { sprite, map: material.erode_scroll.unwrap_or(sprite) }
    }
}

/// The parts of a material that change with time.
#[derive(Default)]
pub(crate) struct Animation {
    pub erosion: Option<LookupTable>,
    pub scroll: [Rate; 2],
    pub map_scroll: [Rate; 2],
    pub warp: Rate,
    pub blends_cells: bool,
}

impl Animation {
    /// It is still until it is updated.
    pub(super) fn new(material: &Material, has_cells: bool) -> Self {
        let erosion = material.erode_curve.as_ref().map(|curve| LookupTable::new(Keys::new(Some(curve)), 1.0));
        Self { erosion, blends_cells: material.cell_blend == Some(true) && has_cells, ..Self::default() }
    }

    /// Each rate is rounded to repeat in `cycle`, if there is one.
    pub(super) fn update(&mut self, material: &Material, scroll: Scroll, cycle: Option<Micros>) {
        let rate = |per_second: f64| Rate::new(per_second, cycle);
        self.scroll = scroll.sprite.map(rate);
        self.map_scroll = scroll.map.map(rate);
        self.warp = rate(material.warp.map_or(0.0, |warp| warp.speed));
    }
}

/// Repeats in each microsecond.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rate(f64);

impl Rate {
    pub(super) fn new(per_second: f64, cycle: Option<Micros>) -> Self {
        let rate = per_second / SECOND as f64;
        match cycle.map(|cycle| cycle as f64) {
            Some(cycle) if rate != 0.0 => Self((rate * cycle).abs().round().max(1.0).copysign(rate) / cycle),
            _ => Self(rate),
        }
    }

    pub(super) fn per_second(self) -> f32 {
        (self.0 * SECOND as f64) as f32
    }

    /// How far into a repeat it is at a time that is not negative, from −1 to 1.
    #[inline(always)]
    pub fn phase(self, time: Micros) -> f32 {
        let repeats = self.0 * time as f64;
        (repeats - repeats as i64 as f64) as f32
    }
}
