//! `add-emitter` and `edit-emitter`.

use super::{set, shape::Place};
use crate::args::{PathKeys, Point, XYZ, count, emitter_seed, number, path, point};
use crate::console::usage;
use crate::draft::Draft;
use crate::words;
use anyhow::Result;
use particle_core::model::{Emission, Emitter, PathKey, Shape, Whole};
use particle_core::ops::Operation;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("emission").args(["rate", "burst"]).required(true))]
#[command(mut_arg("lifetime", |arg| arg.required(true)))]
pub struct Add {
    /// What other commands call it. Declaring a name again replaces that emitter, and resets its forces and look
    #[arg(long)]
    name: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Change {
    /// The emitter to change
    #[arg(long, alias = "emitter")]
    name: String,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
struct Flags {
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    launch: Launch,
    #[command(flatten)]
    travel: Travel,
}

#[derive(clap::Args)]
#[command(next_help_heading = "When (one of --rate and --burst)")]
struct Timing {
    /// Particles a second, evenly spaced
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "burst")]
    rate: Option<f64>,
    /// When the rate starts, in ms [default: 0]
    #[arg(long, value_name = "MS", value_parser = number)]
    start: Option<f64>,
    /// When the rate stops, in ms [default: the duration]
    #[arg(long, value_name = "MS", value_parser = number)]
    stop: Option<f64>,
    /// This many particles at once
    #[arg(long, value_name = "N", value_parser = count)]
    burst: Option<u32>,
    /// When the burst fires, in ms [default: 0]
    #[arg(long, value_name = "MS", value_parser = number)]
    at: Option<f64>,
    /// Fire the burst again after every this many ms [default: once]
    #[arg(long, value_name = "MS", value_parser = number)]
    interval: Option<f64>,
    /// With --interval, fire this many times in all [default: until the duration ends]
    #[arg(long, value_name = "N", value_parser = count)]
    repeat: Option<u32>,
    /// How long each particle lives, in ms
    #[arg(long, value_name = "MS", value_parser = number)]
    lifetime: Option<f64>,
    /// A random ± on the lifetime, in ms [default: 0]
    #[arg(long, value_name = "MS", value_parser = number)]
    lifetime_spread: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Launch")]
struct Launch {
    /// Field units a second; negative launches backwards [default: 0]
    #[arg(long, value_name = "V", value_parser = number)]
    speed: Option<f64>,
    /// A random ± on the speed, in field units a second [default: 0]
    #[arg(long, value_name = "V", value_parser = number)]
    speed_spread: Option<f64>,
    /// The direction's x, of any length [default: up if no --dir flag is given, else 0]
    #[arg(long, value_name = "X", value_parser = number)]
    dir_x: Option<f64>,
    /// Its y; positive is up
    #[arg(long, value_name = "Y", value_parser = number)]
    dir_y: Option<f64>,
    /// Its z; positive is forward
    #[arg(long, value_name = "Z", value_parser = number)]
    dir_z: Option<f64>,
    /// The full opening angle, in degrees: 0 a beam, 180 a half, 360 all round [default: 0]
    #[arg(long, value_name = "DEG", value_parser = number)]
    cone_angle: Option<f64>,
    /// Launch away from the shape's centre instead of along the direction [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    outward: Option<bool>,
    /// Space a burst evenly around or along the shape, or from a point across the cone, as for rays [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    even: Option<bool>,
    /// Pins the random draws, so that games play the preview's very particles [default: new draws each play]
    #[arg(long, value_name = "N", value_parser = emitter_seed)]
    seed: Option<u64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A moving emitter")]
struct Travel {
    /// Turns the shape and direction counter-clockwise, in degrees a second [default: 0]
    #[arg(long, value_name = "DEG_PER_S", value_parser = number)]
    spin: Option<f64>,
    /// The axis of --spin [default: 0,1,0]
    #[arg(long, value_name = XYZ, value_parser = point::<3>)]
    spin_axis: Option<Point>,
    /// Moves the emitter through "{X,Y|X,Y,Z}@MS {X,Y|X,Y,Z}@MS ..."; keys with no @MS are spread over the duration
    #[arg(long, value_name = "KEYS", value_parser = path::<3>)]
    path: Option<PathKeys>,
    /// Curve the path through its keys instead of joining them with lines [default: false]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", hide_possible_values = true)]
    path_smooth: Option<bool>,
}

impl Add {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut def = Emitter::new(&self.name, Emission::rate(0.0), 0.0);
        def.position = draft.centre();
        let launch = &self.flags.launch;
        if launch.dir_x.or(launch.dir_y).or(launch.dir_z).is_some() {
            def.direction = [0.0; 3];
        }
        self.flags.define(&mut def, draft)?;
        if draft.system.emitter(&self.name).is_some() {
            let message = format!("{:?} is replaced, and its forces and look are reset", self.name);
            draft.warn("replaced", format!("{message}; to keep them, undo and use edit-emitter"));
        }
        draft.record(Operation::AddEmitter { def: Box::new(def) })
    }
}

impl Change {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let mut def = draft.emitter(&self.name)?.clone();
        self.flags.define(&mut def, draft)?;
        if def == *draft.emitter(&self.name)? {
            draft.warn("no-effect", format!("these flags leave {:?} as it was", self.name));
        }
        (def.forces, def.particle) = Default::default();
        draft.record(Operation::EditEmitter { def: Box::new(def) })
    }
}

impl Flags {
    fn define(&self, def: &mut Emitter, draft: &mut Draft) -> Result<()> {
        self.place.shape(def, draft)?;
        self.timing.define(def, draft)?;
        self.launch.define(def, draft);
        self.travel.define(def, draft, self.place.moves());
        if draft.tool.is_planar() {
            def.extent.size[2] = 0.0;
        }
        if self.place.moves() && draft.system.is_child(&def.name) {
            draft.warn(
                "no-effect",
                format!("{:?} is a child, so it is born at its parent and not at --x, --y", def.name),
            );
        }
        Ok(())
    }
}

impl Timing {
    fn define(&self, def: &mut Emitter, draft: &mut Draft) -> Result<()> {
        match (&mut def.emission, self.rate, self.burst) {
            (Emission::Rate { rate, .. }, Some(given), _) => *rate = given,
            (Emission::Burst { count, .. }, _, Some(given)) => *count = Whole(given),
            (other, Some(rate), _) => *other = Emission::rate(rate),
            (other, _, Some(count)) => *other = Emission::burst(count, 0.0),
            _ => {}
        }
        let (first, duration) = match &mut def.emission {
            Emission::Rate { .. } if self.interval.is_some() || self.repeat.is_some() => {
                return Err(usage("--interval and --repeat are for a --burst; a --rate takes --start and --stop"));
            }
            Emission::Burst { .. } if self.start.or(self.stop).is_some() => {
                return Err(usage(
                    "--start and --stop are for a --rate; a --burst takes --at, --interval and --repeat",
                ));
            }
            Emission::Rate { start_ms, stop_ms, .. } => {
                (*start_ms, *stop_ms) = (self.start.or(*start_ms), self.stop.or(*stop_ms));
                if self.at.is_some_and(|at| at != 0.0) {
                    draft.warn("no-effect", "--at does nothing with --rate; delay a rate with --start");
                }
                (self.start, *draft.system.duration_ms)
            }
            Emission::Burst { at_ms, interval_ms, repeat, .. } => {
                set(at_ms, self.at);
                (*interval_ms, *repeat) = (self.interval.or(*interval_ms), self.repeat.map(Whole).or(*repeat));
                (self.at, *draft.system.duration_ms)
            }
        };
        if let Some(first) = first.filter(|&first| first >= f64::from(duration)) {
            let cure = "start earlier, or lengthen the effect with init --keep-log --duration";
            draft.warn("no-effect", format!("{first} ms is not within the duration of {duration} ms; {cure}"));
        }
        set(&mut def.lifetime_ms, self.lifetime);
        set(&mut def.lifetime_spread, self.lifetime_spread.map(f64::abs));
        if let Some(lifetime) = self.lifetime.filter(|&lifetime| lifetime < 10.0) {
            draft.warn("units", format!("--lifetime {lifetime} is in ms, and less than a frame; a second is 1000"));
        }
        Ok(())
    }
}

impl Launch {
    fn define(&self, def: &mut Emitter, draft: &mut Draft) {
        set(&mut def.speed, self.speed);
        set(&mut def.speed_spread, self.speed_spread.map(f64::abs));
        def.direction.iter_mut().zip([self.dir_x, self.dir_y, self.dir_z]).for_each(|(value, flag)| set(value, flag));
        set(&mut def.cone_angle, self.cone_angle);
        set(&mut def.outward, self.outward);
        set(&mut def.even, self.even);
        def.seed = self.seed.map(Whole).or(def.seed);
        self.warn(def, draft);
    }

    fn warn(&self, def: &Emitter, draft: &mut Draft) {
        if self.outward == Some(true) && def.cone_angle.abs() >= 360.0 && def.shape != Shape::Point {
            draft.warn("no-effect", "--outward does nothing in a 360° cone, which goes all round; add --cone-angle 0");
        }
        if self.even == Some(true) && matches!(def.emission, Emission::Rate { .. }) {
            draft.warn("no-effect", "--even spaces the particles of a --burst; to sweep a --rate around, use --spin");
        }
        let quarters = self.cone_angle.unwrap_or(0.0) / std::f64::consts::FRAC_PI_2;
        if (0.5..4.5).contains(&quarters) && (quarters - quarters.round()).abs() < 0.01 {
            draft.warn(
                "units",
                format!("--cone-angle is in degrees, not radians; did you mean {}?", quarters.round() * 90.0),
            );
        }
    }
}

impl Travel {
    fn define(&self, def: &mut Emitter, draft: &mut Draft, placed: bool) {
        let duration = f64::from(*draft.system.duration_ms);
        def.spin = self.spin.or(def.spin);
        def.spin_axis = self.spin_axis.map(Point::direction).or(def.spin_axis);
        set(&mut def.path_smooth, self.path_smooth);
        if let Some(keys) = &self.path {
            let key = |(key, at_ms): (&(Point, _), f64)| PathKey { at_ms, position: key.0.or(draft.centre()[2]) };
            def.path = keys.0.iter().zip(keys.times(duration)).map(key).collect();
            def.path.sort_by(|a, b| a.at_ms.total_cmp(&b.at_ms));
            // Base players show the emitter where its path begins.
            set(&mut def.position, def.path.first().filter(|_| !placed).map(|key| key.position));
        } else if placed && !def.path.is_empty() {
            draft.warn("no-effect", "the emitter follows its path, not its position; change --path, or unset path");
        }
        let turns = self.spin.filter(|_| draft.system.looping).map_or(0.0, |spin| spin.abs() * duration / 360_000.0);
        if (turns - turns.round()).abs() > 0.005 {
            let whole = words::number(turns.round().max(1.0) * 360_000.0 / duration);
            draft.warn(
                "seam",
                format!("the spin restarts each cycle, after {turns:.2} turns; --spin {whole} has no jump"),
            );
        }
    }
}
