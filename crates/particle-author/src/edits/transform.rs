//! `transform`, and the flags that it shares with `include` and `recipe`.

use crate::draft::Draft;
use crate::error::{Error, Result, bail, ensure};
use crate::flags::{Point, XYZ, number, point};
use crate::transform::{self, Mapping, Rotation};
use crate::words;
use glam::DVec3;
use particle_core::asset;
use particle_core::model::{Color, System};
use std::ops::RangeInclusive;
use wildmatch::WildMatch;

/// What `--scale` and `--speed` may be.
const FACTORS: RangeInclusive<f64> = 0.01..=100.0;

#[derive(clap::Args)]
pub struct Transform {
    /// Only the emitters with this name, in which * and ? are wildcards; give it again for more [default: all]
    #[arg(long, value_name = "GLOB", alias = "name")]
    emitter: Vec<String>,
    #[command(flatten)]
    placement: Placement,
}

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Place, pace and colour")]
pub struct Placement {
    /// Moves it by this much, in field units, after any turn and scale [default: not at all]
    #[arg(long = "move", value_name = XYZ, value_parser = point::<3>)]
    offset: Option<Point>,
    /// Turns it counter-clockwise, in degrees. Gravity keeps pointing down [default: 0]
    #[arg(long, value_name = "DEG", value_parser = number)]
    rotate: Option<f64>,
    /// {3d}The axis of --rotate, looked down from its tip [default: 0,1,0]
    #[arg(long, value_name = XYZ, value_parser = point::<3>, requires = "rotate")]
    axis: Option<Point>,
    /// Multiplies its distances and its particles' sizes, from 0.01 to 100 [default: 1]
    #[arg(long, value_name = "K", value_parser = number)]
    pub scale: Option<f64>,
    /// The point that it is turned and scaled about, in field units [default: the field's centre]
    #[arg(long, value_name = XYZ, value_parser = point::<3>)]
    pub about: Option<Point>,
    /// Plays it this many times as fast, along the same paths, from 0.01 to 100 [default: 1]
    #[arg(long, value_name = "K", value_parser = number)]
    speed: Option<f64>,
    /// Starts it this many ms later, or if negative sooner [default: 0]
    #[arg(long, value_name = "MS", value_parser = number)]
    pub delay: Option<f64>,
    /// Its main colour, as "#rrggbb". Its other colours follow, and greys stay grey unless all are grey
    /// [default: as it is]
    #[arg(long, value_name = "COLOR")]
    pub color: Option<Color>,
}

impl Transform {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        if self.placement.summary(&draft.system).is_empty() {
            return Err(Error::usage("name a change, such as --scale 2, --rotate 90 or --speed 1.5"));
        }
        ensure!(
            !draft.system.emitters.is_empty(),
            "there are no emitters to transform; start with add-emitter or recipe"
        );
        let chosen = self.choose(draft)?;
        let old = draft.system.clone();
        let names = old.emitters.iter().zip(&chosen).filter(|(_, chosen)| **chosen).map(|(it, _)| it.name.clone());
        let subject = if chosen.contains(&false) { words::names(&Vec::from_iter(names)) } else { "the effect".into() };
        draft.said.push(format!("{subject}: {}", words::list(&self.placement.summary(&old), "and")));
        let new = self.placement.apply(&old, &chosen, Rotation::NONE, draft)?;
        if new == old {
            draft.warn("no-effect", "these flags leave the effect as it was");
        }
        draft.change_to(&new)
    }

    fn choose(&self, draft: &Draft) -> Result<Vec<bool>> {
        let emitters = &draft.system.emitters;
        let mut chosen = vec![self.emitter.is_empty(); emitters.len()];
        for glob in &self.emitter {
            let is_name = draft.system.emitter(glob).is_some();
            let pattern = WildMatch::new(glob);
            let matches = |name: &str| if is_name { name == glob } else { pattern.matches(name) };
            if !emitters.iter().any(|emitter| matches(&emitter.name)) {
                draft.emitter(glob)?;
            }
            chosen.iter_mut().zip(emitters).for_each(|(chosen, emitter)| *chosen |= matches(&emitter.name));
        }
        Ok(chosen)
    }
}

/// A flag's direction, of length 1.
pub fn unit_direction(flag: &str, direction: Point) -> Result<DVec3> {
    match DVec3::from(direction.direction()).try_normalize() {
        Some(unit) => Ok(unit),
        None => bail!("{flag} must have a length, such as 0,1"),
    }
}

impl Placement {
    fn pivot(&self, system: &System) -> DVec3 {
        let centre = DVec3::from(system.extents()) / 2.0;
        self.about.map_or(centre, |about| about.or(centre.z).into())
    }

    /// A clause for each change that was asked for.
    pub fn summary(&self, system: &System) -> Vec<String> {
        let planar = system.is_planar();
        let pivot = words::point(self.pivot(system).to_array(), planar);
        let axis = words::point(self.axis.map_or([0.0, 1.0, 0.0], Point::direction), planar);
        let around = if planar { String::new() } else { format!(" around the axis {axis}") };
        let clauses = [
            self.scale.map(|scale| format!("scaled by {} about {pivot}", words::number(scale))),
            self.rotate.map(|turn| format!("turned {}° counter-clockwise{around} about {pivot}", words::number(turn))),
            self.offset.map(|offset| format!("moved by {}", words::point(offset.direction(), planar))),
            self.speed.map(|speed| format!("played {} times as fast", words::number(speed))),
            self.delay.map(|ms| {
                format!("started {} ms {}", words::number(ms.abs()), if ms < 0.0 { "sooner" } else { "later" })
            }),
            self.color.map(|color| format!("recoloured to {color}")),
        ];
        clauses.into_iter().flatten().collect()
    }

    /// Gives the system with the chosen emitters placed, after a first turn by `aim`. The draft hears of what could not
    /// be done exactly.
    pub fn apply(&self, system: &System, chosen: &[bool], aim: Rotation, draft: &mut Draft) -> Result<System> {
        let planar = system.is_planar();
        let [scale, speed] =
            [("--scale", self.scale), ("--speed", self.speed)].map(|(flag, factor)| factor_of(flag, factor));
        let scale = scale?;
        let axis = self.axis.map_or(Ok(DVec3::Y), |axis| unit_direction("--axis", axis))?;
        let pivot = self.pivot(system);
        let mapping = Mapping {
            from: pivot,
            to: pivot + self.offset.map_or(DVec3::ZERO, |offset| offset.direction().into()),
            rotation: aim.then(Rotation::about(axis, self.rotate.unwrap_or(0.0), planar)),
            axes: DVec3::splat(scale),
            length: scale,
            size: scale,
            time: 1.0 / speed?,
            delay_ms: self.delay.unwrap_or(0.0),
            ..Mapping::identity(planar)
        };
        let mut mapped = transform::apply(system, chosen, &mapping)?;
        if let Some(color) = self.color {
            let main = transform::main_color(&mapped.system, chosen);
            let has_params_too = transform::recolor(&mut mapped.system, chosen, main, color)?;
            if system.emitters.iter().zip(chosen).any(|(emitter, &chosen)| chosen && emitter.extent.image_color) {
                mapped.notes.push("the colours that --image-color takes from a picture stay as they are".into());
            }
            if !has_params_too && system.params.iter().any(|param| param.color.is_some()) {
                mapped.notes.push("the colours of parameters stay as they are; add-param changes one".into());
            }
            let has_file = |mesh: &String| matches!(asset::mesh_path(mesh), Ok(Some(_)));
            let mut meshes = system.emitters.iter().zip(chosen).filter(|it| *it.1).flat_map(|it| &it.0.particle.mesh);
            if meshes.any(has_file) {
                mapped.notes.push("a mesh file's own colours and textures are tinted at most, and not changed".into());
            }
        }
        draft.said.append(&mut mapped.notes);
        draft.warnings.append(&mut mapped.warnings);
        Ok(mapped.system)
    }
}

/// The value of `--scale` or `--speed`.
pub fn factor_of(flag: &str, factor: Option<f64>) -> Result<f64> {
    let factor = factor.unwrap_or(1.0);
    ensure!(FACTORS.contains(&factor), "{flag} must be from {} to {}, not {factor}", FACTORS.start(), FACTORS.end());
    Ok(factor)
}
