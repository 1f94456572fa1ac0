//! How an emitter's particles look.

use super::Tables;
use crate::effect::form::Aim;
use crate::effect::source::Source;
use crate::model::Plane;
use crate::records;
use crate::transform::Transform;
use glam::Vec3;

impl Source {
    /// `pose` leads from its pool's space to the world.
    pub fn look_record(&self, tables: &Tables, pose: Option<Transform>) -> records::Look {
        let look = &self.look;
        let gain = look.gain.unwrap_or_default();
        let [[across, along], [map_across, map_along]] = [look.animation.scroll, look.animation.map_scroll];
        let (aim, aim_direction) = match look.orientation.map(|orientation| orientation.aim) {
            None => (records::AIM_NONE, Vec3::Y),
            Some(Aim::Velocity) => (records::AIM_VELOCITY, Vec3::Y),
            Some(Aim::Outward) => (records::AIM_OUTWARD, Vec3::Y),
            Some(Aim::Launch) => (records::AIM_LAUNCH, Vec3::Y),
            Some(Aim::Fixed(direction)) => (records::AIM_FIXED, direction),
            Some(Aim::Tumbling) => (records::AIM_TUMBLING, Vec3::Y),
        };
        let spin = look.orientation.and_then(|orientation| orientation.spin);
        let mut record = records::Look {
            pose: pose.unwrap_or_default().into(),
            gain: gain.color.extend(gain.opacity).into(),
            turn: look.turn.as_ref().map_or([0.0; 4], |it| [it.start, it.start_spread, it.rate, it.rate_spread]),
            scrolls: [across, along, map_across, map_along].map(|rate| rate.per_second()),
            aim_direction,
            aim,
            hull_scale: look.hull.scale,
            is_round: look.hull.is_round,
            hull_reach: look.hull.reach,
            has_tip: look.hull.has_tip,
            sizes: tables.sizes,
            colors: tables.colors,
            erosions: tables.erosions,
            size_gain: gain.size,
            size_spread: look.size_spread,
            stretch: look.stretch,
            streak_seconds: look.streak_seconds,
            tumble: look.tumble.unwrap_or(0.0),
            proportions: look.proportions,
            twinkle: look.twinkle.unwrap_or_default().into(),
            blends_cells: look.animation.blends_cells,
            plane: match look.plane {
                None => records::PLANE_NONE,
                Some(Plane::Xy) => records::PLANE_XY,
                Some(Plane::Xz) => records::PLANE_XZ,
                Some(Plane::Yz) => records::PLANE_YZ,
            },
            foreshortening: Plane::FORESHORTENING,
            is_card: look.orientation.is_some() && look.mesh.is_none(),
            has_spin: spin.is_some(),
            spin: spin.unwrap_or(0.0),
            warp: look.animation.warp.per_second(),
            is_continuous: look.is_continuous,
            is_planar: look.planar,
            ..Default::default()
        };
        if let Some(flipbook) = &look.flipbook {
            record.sheet = [flipbook.columns as u32, flipbook.rows as u32];
            record.cells = flipbook.cells as u32;
            record.fps = flipbook.fps.unwrap_or(-1.0);
            record.is_random_cell = flipbook.random;
        }
        record
    }
}
