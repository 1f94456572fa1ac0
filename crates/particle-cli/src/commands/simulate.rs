use super::params::Params;
use super::simulator::SimulatorArg;
use crate::console::{self, Reply};
use crate::context::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use particle_author::internal::{Ceiling, MeshSizes, flags, printable, standing, words};
use particle_core::model::System;
use particle_core::{EventKind, Particle, ParticleEvent, PlayOptions};
use particle_render::{Frames, engine};
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Simulate {
    /// Play this system.json [default: the log]
    #[arg(long, value_name = "FILE")]
    system: Option<PathBuf>,
    /// The play seed
    #[arg(long, value_name = "N", default_value = "0", value_parser = flags::play_seed)]
    seed: u64,
    /// Play a loop as its preview does: in its steady state, and the same each cycle
    #[arg(long)]
    periodic: bool,
    /// The times to report, in ms [default: each frame]
    #[arg(long, value_name = "MS,MS,...", value_delimiter = ',', value_parser = flags::not_negative)]
    at: Vec<f64>,
    /// List every particle as well
    #[arg(long)]
    particles: bool,
    /// List each birth, collision and death since the time before, as a game is told of them, with particles' ids;
    /// or only the kinds that are named
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', num_args = 0..=1, value_parser = event_kind())]
    events: Option<Vec<EventKind>>,
    #[command(flatten)]
    params: Params,
    #[command(flatten)]
    simulator: SimulatorArg,
}

fn event_kind() -> impl TypedValueParser<Value = EventKind> {
    let named = |name: String| EventKind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or("no such kind");
    PossibleValuesParser::new(EventKind::ALL.iter().map(|kind| kind.name())).try_map(named)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sample<'a> {
    time_ms: serde_json::Number,
    live: usize,
    /// In the order of the system's emitters.
    live_by_emitter: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    particles: Option<Vec<Reported<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<ReportedEvent<'a>>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportedEvent<'a> {
    kind: &'static str,
    emitter: &'a str,
    time_ms: f64,
    id: u64,
    position: [f64; 3],
    velocity: [f64; 3],
    normal: [f64; 3],
}

impl<'a> ReportedEvent<'a> {
    fn new(event: &ParticleEvent, system: &'a System) -> Self {
        Self {
            kind: event.kind.name(),
            emitter: &system.emitters[event.emitter as usize].name,
            time_ms: event.time_ms,
            id: event.id,
            position: event.position.map(f64::from),
            velocity: event.velocity.map(f64::from),
            normal: event.normal.map(f64::from),
        }
    }
}

/// A particle's values, widened so that they parse to exactly the numbers that the web runtime gives.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reported<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
    emitter: &'a str,
    position: [f64; 3],
    velocity: [f64; 3],
    age_ms: f64,
    size: f64,
    opacity: f64,
    color: [f64; 3],
    stretch: f64,
}

impl<'a> Reported<'a> {
    fn new(particle: &Particle, id: Option<u64>, system: &'a System) -> Self {
        Self {
            id,
            emitter: &system.emitters[particle.emitter as usize].name,
            position: particle.position.map(f64::from),
            velocity: particle.velocity.map(f64::from),
            age_ms: particle.age_ms.into(),
            size: particle.size.into(),
            opacity: particle.opacity.into(),
            color: particle.color.map(f64::from),
            stretch: particle.stretch.into(),
        }
    }
}

impl Simulate {
    pub fn run(mut self, context: &mut Context) -> anyhow::Result<Reply> {
        let config = context.workspace.config()?;
        let subject = context.workspace.subject(&config, self.system.as_deref())?;
        subject.mistaken(&config).into_iter().for_each(|message| context.warn("no-log", message));
        let effect = self.params.apply(&subject.effect, context)?;
        let system = effect.system();
        let frames = Frames::of(effect.system());
        let ceiling = Ceiling::new(None, config.budget(), MeshSizes::beside(&subject.path));
        standing(&effect, &ceiling).iter().for_each(|finding| context.warn(finding.code, finding.brief()));
        if self.at.is_empty() {
            self.at = (0..frames.count()).map(|frame| frames.time_ms(frame)).collect();
        }
        let mut options = PlayOptions::seeded(self.seed);
        options.periodic = self.periodic;
        options.max_particles = config.cap();
        options.parallel = true;
        let has_events = self.events.is_some();
        if has_events && self.simulator.is_gpu() {
            return Err(console::usage("particles on a GPU have no events; leave out --events or --simulator gpu"));
        }
        let chosen = self.simulator.open(context, None);
        let mut play = engine::start(chosen.engine.as_deref(), &effect, options, 0.0);
        if let Some(kinds) = self.events {
            if !self.at.is_sorted() {
                return Err(console::usage("with --events, the times of --at must be in order"));
            }
            play.simulator().listen(if kinds.is_empty() { EventKind::ALL } else { &kinds });
        }
        let mut ids = Vec::new();
        let mut has_missed = false;
        let samples = self.at.iter().map(|&ms| {
            let simulator = play.simulator();
            if has_events {
                simulator.step(ms - simulator.clock_ms());
                simulator.ids(&mut ids);
                has_missed |= simulator.missed_events();
            } else {
                simulator.seek(ms);
            }
            let reported = |(index, particle)| Reported::new(particle, ids.get::<usize>(index).copied(), system);
            let particles = self.particles.then(|| play.all_particles());
            let live_by_emitter = particles.as_ref().map_or_else(
                || play.all_counts(),
                |all| particle_render::engine::counts_of(all, system.emitters.len()),
            );
            Sample {
                time_ms: serde_json::Number::from_f64(ms).filter(|_| ms.fract() != 0.0).unwrap_or((ms as u64).into()),
                live: live_by_emitter.iter().sum(),
                live_by_emitter,
                particles: particles.as_ref().map(|particles| particles.iter().enumerate().map(reported).collect()),
                events: has_events
                    .then(|| play.simulator().events().iter().map(|it| ReportedEvent::new(it, system)).collect()),
            }
        });
        // A long effect's samples do not fit in memory, so each is printed as it is made.
        let is_json = context.json;
        console::print(
            context,
            |out| if is_json { write_json(out, samples) } else { write_text(out, samples, system) },
        )?;
        chosen.report(context, &effect, options);
        if has_missed {
            context.warn("missed-events", "some events are left out, as a step was too long; give --at more times");
        }
        Ok(Reply::verbatim(String::new()))
    }
}

fn write_json<'a>(out: &mut dyn Write, samples: impl Iterator<Item = Sample<'a>>) -> io::Result<()> {
    out.write_all(b"{\"samples\":[")?;
    for (index, sample) in samples.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        out.write_all(&serde_json::to_vec(&sample)?)?;
    }
    out.write_all(b"]}\n")
}

fn write_text<'a>(out: &mut dyn Write, samples: impl Iterator<Item = Sample<'a>>, system: &System) -> io::Result<()> {
    for sample in samples {
        let counts = system.emitters.iter().zip(&sample.live_by_emitter).filter(|(_, live)| **live > 0);
        let counts: Vec<_> = counts.map(|(emitter, live)| format!("{} {live}", printable(&emitter.name))).collect();
        let line = format!(
            "{:>8.1} ms {:>6} live  {}",
            sample.time_ms.as_f64().unwrap_or(0.0),
            sample.live,
            counts.join(", ")
        );
        writeln!(out, "{}", line.trim_end())?;
        for event in sample.events.iter().flatten() {
            let [at, moving] = [event.position, event.velocity].map(|vector| words::point(vector, system.is_planar()));
            let ReportedEvent { kind, id, time_ms, .. } = event;
            writeln!(
                out,
                "    {kind} of {} #{id} at {time_ms:.3} ms, at {at}, moving {moving}",
                printable(event.emitter)
            )?;
        }
        for particle in sample.particles.iter().flatten() {
            let [at, moving] =
                [particle.position, particle.velocity].map(|vector| words::point(vector, system.is_planar()));
            let [age, size, opacity] = [particle.age_ms, particle.size, particle.opacity].map(words::number);
            let color = particle_core::model::Color(particle.color.map(|channel| (channel * 255.0).round() as u8));
            let name =
                format!("{}{}", printable(particle.emitter), particle.id.map_or(String::new(), |id| format!(" #{id}")));
            writeln!(
                out,
                "    {name} at {at}, moving {moving}, {age} ms old, size {size}, opacity {opacity}, {color}"
            )?;
        }
    }
    Ok(())
}
