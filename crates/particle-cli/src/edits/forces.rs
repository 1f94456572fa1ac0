use super::known;
use crate::args::{BoundsArg, GravityDir, Keys, Point, XYZ, bounds, gravity_dir, keys, number, pair, point};
use crate::console::usage;
use crate::draft::Draft;
use crate::script::named;
use crate::words;
use anyhow::Result;
use particle_core::model::{Bounds, Curve, Emitter, Forces, Turbulence, Vector};
use particle_core::ops::Operation;

const UP: Vector = [0.0, 1.0, 0.0];
const DOWN: Vector = [0.0, -1.0, 0.0];

#[derive(clap::Args)]
pub struct SetForces {
    /// The emitter whose forces change; they replace the global ones, force by force [default: the global forces]
    #[arg(long, value_name = "NAME", alias = "name")]
    emitter: Option<String>,
    /// Units/s² along --gravity-dir, which is up: -6 pulls DOWN. To make things rise, use --wind [default: 0]
    #[arg(long, value_name = "A", value_parser = number, help_heading = "Pushes")]
    gravity: Option<f64>,
    /// The axis of --gravity. "none" records no axis, which players read as down [default: as recorded, else up]
    #[arg(long, value_name = XYZ, value_parser = gravity_dir::<3>, help_heading = "Pushes")]
    gravity_dir: Option<GravityDir>,
    /// A steady push, in units/s² [default: none]
    #[arg(long, value_name = XYZ, value_parser = point::<3>, help_heading = "Pushes")]
    wind: Option<Point>,
    /// Units/s² away from where the emitter was; negative pulls inwards [default: 0]
    #[arg(long, value_name = "A", value_parser = number, help_heading = "Pushes")]
    radial: Option<f64>,
    /// Slows particles, per second. One coasts speed ÷ K units in all: 1 is gentle, 6 a sharp stop [default: 0]
    #[arg(long, value_name = "K", value_parser = number, help_heading = "Limits")]
    drag: Option<f64>,
    /// Multiplies speed over life: "0@0,0@0.3,1@1" grows in place, then moves. Keys are as in set-particle [default: 1]
    #[arg(long, value_name = "KEYS", value_parser = keys, help_heading = "Limits")]
    speed_keys: Option<Keys>,
    /// Particles die on leaving this box: "field", or corners {X,Y:X,Y|X,Y,Z:X,Y,Z} in field units [default: none]
    #[arg(long, value_name = "BOX", value_parser = bounds::<3>, help_heading = "Limits")]
    bounds: Option<BoundsArg>,
    /// Eddies: units/s², and eddies per field unit. Try {60,0.06|20,0.15} [default: none]
    #[arg(long, value_name = "AMPLITUDE,SCALE", value_parser = pair, help_heading = "Swirls")]
    turbulence: Option<[f64; 2]>,
    /// Makes the eddies change with time, in eddies a second; a loop stays seamless [default: 0]
    #[arg(long, value_name = "RATE", value_parser = number, help_heading = "Swirls")]
    turbulence_drift: Option<f64>,
    /// Units/s² around the emitter, counter-clockwise{| seen from above}; particles spiral outwards [default: 0]
    #[arg(long, value_name = "A", value_parser = number, help_heading = "Swirls")]
    vortex: Option<f64>,
    /// The axis of --vortex [default: 0,1,0]
    #[arg(long, value_name = XYZ, value_parser = point::<3>, help_heading = "Swirls")]
    vortex_axis: Option<Point>,
    /// The distance at which --vortex has half its strength, in field units [default: it never weakens]
    #[arg(long, value_name = "UNITS", value_parser = number, help_heading = "Swirls")]
    vortex_falloff: Option<f64>,
    /// Carries particles around the emitter at a fixed distance, in degrees a second [default: 0]
    #[arg(long, value_name = "DEG_PER_S", value_parser = number, help_heading = "Swirls")]
    orbit: Option<f64>,
    /// The axis of --orbit [default: 0,1,0]
    #[arg(long, value_name = XYZ, value_parser = point::<3>, help_heading = "Swirls")]
    orbit_axis: Option<Point>,
    /// Turns velocity with --orbit, so that --radial or an outward launch widens it into a spiral [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    #[arg(help_heading = "Swirls")]
    orbit_spiral: Option<bool>,
}

impl SetForces {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let (emitter, mut forces) = (known(draft, self.emitter.clone())?, self.forces(draft));
        if forces == Forces::default() {
            return Err(usage("name a force to set, such as --gravity -6; unset clears one"));
        }
        let held = in_force(draft, &emitter);
        if self.gravity.is_some() && self.gravity_dir.is_none() && held.gravity_dir.is_none() {
            forces.gravity_dir = Some(UP);
            if emitter.is_none() {
                keep_default_directions(draft)?;
            }
        }
        let turns_others = emitter.is_none() && self.gravity_dir.is_some();
        draft.record(Operation::SetForces { emitter: emitter.clone(), forces: Box::new(forces) })?;
        if turns_others {
            say_gravity_of_followers(draft);
        }
        self.warn(&in_force(draft, &emitter), draft);
        if self.radial.is_some() || self.orbit.is_some() {
            warn_of_cancelled_radial(draft, &emitter);
        }
        Ok(())
    }

    fn forces(&self, draft: &Draft) -> Forces {
        let (mut forces, extents) = (Forces::default(), draft.system.extents());
        (forces.gravity, forces.drag, forces.radial, forces.vortex) =
            (self.gravity, self.drag, self.radial, self.vortex);
        forces.gravity_dir = self.gravity_dir.and_then(|given| given.0).map(Point::direction);
        forces.wind = self.wind.map(Point::direction);
        forces.turbulence = self.turbulence.map(|[amplitude, scale]| Turbulence { amplitude, scale });
        (forces.turbulence_drift, forces.vortex_falloff) = (self.turbulence_drift, self.vortex_falloff);
        forces.vortex_axis = self.vortex_axis.map(Point::direction);
        (forces.orbit, forces.orbit_axis) = (self.orbit, self.orbit_axis.map(Point::direction));
        forces.orbit_spiral = self.orbit_spiral;
        forces.speed_curve = self.speed_keys.clone().map(|keys| Curve::keyed(keys.0));
        forces.bounds = self.bounds.map(|corners| match corners.0 {
            Some([low, high]) => Bounds { min: low.or(0.0), max: high.or(extents[2]) },
            None => Bounds { min: [0.0; 3], max: extents },
        });
        forces
    }

    fn warn(&self, now: &Forces, draft: &mut Draft) {
        let rises = |&gravity: &f64| gravity * now.gravity_dir.unwrap_or(DOWN)[1] > 0.0;
        if let Some(gravity) = self.gravity.filter(rises).filter(|_| self.gravity_dir.is_none()) {
            let cure = format!("use --gravity {} to pull down, or --wind if a rise is meant", -gravity);
            draft.warn("gravity-up", format!("--gravity {gravity} pulls up; {cure}"));
        }
        super::warn_of_unmet(
            draft,
            [
                ("--turbulence-drift", self.turbulence_drift.is_some(), "--turbulence", now.turbulence.is_some()),
                ("--vortex-falloff", self.vortex_falloff.is_some(), "--vortex", now.vortex.is_some()),
                ("--vortex-axis", self.vortex_axis.is_some(), "--vortex", now.vortex.is_some()),
                ("--orbit-axis", self.orbit_axis.is_some(), "--orbit", now.orbit.is_some()),
                ("--orbit-spiral", self.orbit_spiral == Some(true), "--orbit", now.orbit.is_some()),
            ],
        );
    }
}

/// Warns where a change to an emitter's forces, or to the global ones, has left an orbit that cancels the radial force.
fn warn_of_cancelled_radial(draft: &mut Draft, changed: &Option<String>) {
    let cancels = |forces: Forces| {
        let both = [forces.radial, forces.orbit].iter().all(|force| force.is_some_and(|force| force != 0.0));
        both && forces.orbit_spiral.is_none()
    };
    let system = &draft.system;
    // An emitter that sets both has had its own warning.
    let inherits = |emitter: &&Emitter| emitter.forces.radial.is_none() || emitter.forces.orbit.is_none();
    let mut heirs = system.emitters.iter().filter(inherits).filter(|_| changed.is_none());
    if cancels(in_force(draft, changed)) || heirs.any(|emitter| cancels(system.forces_on(emitter))) {
        let scope = changed.as_ref().map_or(String::new(), |name| format!(" {}", named("--emitter", name)));
        let cause = "--orbit does not turn the speed that --radial gives, so over a lap the push cancels out";
        let cure =
            format!("for a spiral, use `set-forces{scope} --orbit-spiral`; --orbit-spiral false keeps it as it is");
        draft.warn("no-spiral", format!("{cause}; {cure}"));
    }
}

/// The forces on an emitter, or the global ones.
pub(super) fn in_force(draft: &Draft, emitter: &Option<String>) -> Forces {
    let (system, emitter) = (&draft.system, emitter.as_deref().and_then(|name| draft.system.emitter(name)));
    emitter.map_or_else(|| system.forces.clone(), |emitter| system.forces_on(emitter))
}

/// The emitters with their own gravity and no direction for it.
pub(super) fn followers(draft: &Draft) -> Vec<String> {
    let emitters = draft.system.emitters.iter();
    let following = emitters.filter(|emitter| emitter.forces.gravity.is_some() && emitter.forces.gravity_dir.is_none());
    following.map(|emitter| emitter.name.clone()).collect()
}

pub(super) fn say_gravity_of_followers(draft: &mut Draft) {
    for name in followers(draft) {
        let pull = words::gravity(&in_force(draft, &Some(name.clone())), draft.tool.is_planar());
        draft.said.push(format!("{name:?} follows the global direction: {pull}"));
    }
}

/// Spells out the file's default direction wherever it is relied on, so that a new global axis turns nothing over.
fn keep_default_directions(draft: &mut Draft) -> Result<()> {
    followers(draft).into_iter().try_for_each(|name| {
        let mut forces = Forces::default();
        forces.gravity_dir = Some(DOWN);
        draft.record(Operation::SetForces { emitter: Some(name), forces: Box::new(forces) })
    })
}
