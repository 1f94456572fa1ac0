use super::output::{expect_extension, expect_picture, keep_other_picture, stream_to};
use super::renderer::NamedBackend;
use super::sheet::SheetArgs;
use super::simulator::SimulatorArg;
use super::stage::{Stage, Staging};
use crate::console::Reply;
use crate::context::Context;
use crate::live::{self, Watcher};
use anyhow::{Context as _, Result};
use indicatif::{ProgressBar, ProgressStyle};
use particle_author::internal::files::{self, Staged};
use particle_author::internal::{Background, flags, system_text, words};
use particle_core::model::{Emitter, System};
use particle_render::{Backend, Frames, Job, Preview, Software, Sweep};
use serde_json::json;
use std::io;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("kind").args(["sheet", "frame", "apng", "sequence"]))]
pub struct Render {
    /// Write sheet.png: labelled moments, paths, and a plot of the live counts. The way to check an effect
    #[arg(long)]
    sheet: bool,
    /// With --sheet, show a row for each of five values across a parameter's range, or for each that is listed:
    /// throttle=0,0.2,1 or "target={20,90 110,64|8,40,24 44,24,24}"
    #[arg(long, value_name = "NAME[=VALUES]", requires = "sheet")]
    sweep: Option<flags::ParamArg>,
    #[command(flatten)]
    sheet_args: SheetArgs,
    /// Write frame.png: just frame N, which shows N ÷ fps seconds
    #[arg(long, value_name = "N", value_parser = flags::count)]
    frame: Option<u32>,
    /// Write effect.apng: an animated PNG, with full alpha and exact timing, at up to 90 fps
    #[arg(long)]
    apng: bool,
    /// Write frames/frame_0000.png and so on; --out names the folder
    #[arg(long)]
    sequence: bool,
    /// Where the picture goes [default: as above, else the config's preview, effect.gif]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A frame's width and height, up to 4096; a sheet keeps its own size
    #[arg(long, value_name = "PIXELS", default_value = "512", value_parser = flags::whole::<1, 4096>)]
    size: u32,
    /// "#rrggbb" or transparent, which a GIF shows as black [default: the config's; a sheet's is grey]
    #[arg(long, value_name = "COLOR")]
    background: Option<Background>,
    #[command(flatten)]
    staging: Staging,
    #[command(flatten)]
    simulator: SimulatorArg,
    /// Blend in linear light, as an engine with a linear or HDR target will
    #[arg(long)]
    linear: bool,
    /// Also draw the field, the axes and each emitter's shape
    #[arg(long)]
    guides: bool,
    /// {3d}Also draw the floor and the colliders, as lit solids. It shows what add-light and --soft do
    #[arg(long)]
    scene: bool,
    /// {3d}Circle the camera once around the effect, as on a turntable
    #[arg(long = "orbit")]
    turntable: bool,
}

/// What a render's flags ask for.
struct Plan {
    stage: Stage,
    renderer: NamedBackend,
    job: Job,
}

impl Render {
    fn plan(&self, context: &mut Context) -> Result<Plan> {
        let asks_for_apng =
            self.out.as_ref().and_then(|out| out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("apng"));
        let (mut stage, renderer) = self.staging.clone().load(context, self.linear)?;
        let frames = Frames::of(stage.subject.effect.system());
        let job = match self.frame {
            Some(frame) => Job::Still(within(frame, frames.count() - 1, context)),
            None if self.sheet => Job::Sheet,
            None if self.sequence => Job::Sequence,
            None if self.apng || asks_for_apng => Job::Apng,
            None => Job::Gif,
        };
        if job == Job::Sheet && self.size != 512 {
            context.warn("no-effect", "a sheet keeps its own size; --size is for --frame and animations");
        }
        if job == Job::Sheet && self.background.is_some_and(|background| background.0.is_none()) {
            context.warn("no-effect", "a sheet is opaque, and keeps its grey; give --background a colour");
        }
        stage.sheet = self.sheet_args.options(self.background, stage.subject.effect.system(), context);
        stage.options.background = self.background.unwrap_or(stage.config.background()).0;
        stage.options.size = self.size;
        stage.options.guides = self.guides;
        stage.options.orbit = self.turntable;
        stage.scenery = self.scene;
        stage.simulator = self.simulator.open(context, Some(&*renderer.backend));
        Ok(Plan { stage, renderer, job })
    }

    /// What it would draw, if that would not take minutes. Nothing is written.
    pub fn preview(&self, context: &mut Context) -> Result<Preview> {
        let Plan { stage, renderer, job } = self.plan(context)?;
        let preview = stage.preview();
        stage.vet_briefly(context, &preview, &*renderer.backend, job)?;
        Ok(preview)
    }

    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let Plan { stage, renderer: NamedBackend { mut backend, name: renderer }, job } = self.plan(context)?;
        let system = stage.subject.effect.system();
        let frames = Frames::of(system);
        let out = destination(job, self.out, &stage, context, frames.count())?;
        let preview = stage.preview();
        let sweep = self.sweep.map(|arg| sweep(&arg, &stage, context)).transpose()?.flatten();
        let (mut peak, advice) = stage.vet(context, &preview, &*backend, job)?;
        let rows = sweep.as_ref().map_or(&[][..], Sweep::rows);
        if let Some(sweep) = &sweep {
            stage.afford(job, sweep.effort(&*backend), &*backend)?;
            peak = rows.iter().map(|(_, row)| row.peak()).max().unwrap_or(peak);
        }

        files_of(job, &out, frames.count()).iter().try_for_each(|path| keep_other_picture(path, context))?;
        let mut written = Vec::new();
        if stage.subject.publish(&stage.config, context.workspace.warnings())? {
            written.push(stage.subject.path.display().to_string());
        }
        let mut lines: Vec<_> = written.iter().map(|path| format!("wrote {path}")).collect();
        match &sweep {
            Some(sweep) => files::write(&out, &sweep.draw(&*backend)?.to_png())?,
            None => draw(job, &preview, &mut *backend, &out, frames.count())?,
        }
        stage.check_bloom(context, rows.iter().map(|(_, row)| row).find(|row| row.has_bloomed()).unwrap_or(&preview));
        written.push(out.display().to_string());

        let contents = match job {
            Job::Still(frame) => format!("frame {frame}, at {} ms", words::number(frames.time_ms(frame))),
            Job::Sheet if sweep.is_some() => format!("a contact sheet of {}", words::counted(rows.len(), "row")),
            Job::Sheet => "a contact sheet".into(),
            _ if system.looping => format!("one cycle of {} ms", system.duration_ms),
            _ => format!("{} ms, played once", system.duration_ms),
        };
        lines.push(format!("wrote {} ({contents})", out.display()));
        lines.extend((!context.dimensions().is_planar()).then(|| format!("renderer: {renderer}")));
        let simulator = stage.simulator.report(context, &stage.subject.effect, stage.play_options());
        lines.extend(self.simulator.is_gpu().then(|| format!("simulator: {simulator}")));
        let about = if stage.subject.effect.is_sampled(stage.config.cap()) { "about " } else { "" };
        lines.push(format!(
            "peak live particles: {about}{peak} (projected {})",
            stage.subject.effect.projection().total
        ));
        let notes = [unseen_without_scene(system).filter(|_| !self.scene), unseen_while_still(system)];
        let note = notes.into_iter().flatten().reduce(|first, second| format!("{first}; and {second}"));
        lines.extend(note.iter().map(|note| format!("note: {note}")));
        lines.extend(advice.iter().map(|note| format!("note: {}", note.brief())));
        if job == Job::Sequence && numbered(&out, frames.count(), frames.count()).exists() {
            let message = format!("{} also holds later frames from an earlier render; remove them", out.display());
            context.warn("stale-frames", message);
        }
        match stream(&stage) {
            Ok(endpoint) => lines.extend(endpoint.map(|endpoint| {
                format!("sent to {endpoint} (a watcher does not confirm; if it shows nothing, check the token)")
            })),
            Err(error) => context.warn("live", format!("nothing was streamed: {error:#}")),
        }
        let mut json = json!({
            "written": written, "frames": frames.count(), "renderer": renderer.split(' ').next(), "peak": peak,
            "projected": stage.subject.effect.projection().total, "notes": advice,
        });
        if self.simulator.is_gpu() {
            json["simulator"] = simulator.split(' ').next().into();
        }
        if let Some(note) = note {
            json["note"] = note.into();
        }
        Ok(Reply::new(lines, json))
    }
}

/// Says what of a 3D effect needs a floor to show.
fn unseen_without_scene(system: &System) -> Option<String> {
    let any = |has: fn(&Emitter) -> bool| !system.is_planar() && system.emitters.iter().any(has);
    let has_idle_lights = any(|emitter| emitter.light.is_some()) && !any(|emitter| emitter.resolved(false).lit > 0.0);
    let unseen = match (has_idle_lights, any(|emitter| emitter.material.soft > Some(0.0))) {
        (true, true) => "lights and soft edges",
        (true, false) => "lights",
        (false, true) => "soft edges",
        (false, false) => return None,
    };
    Some(format!("the effect's {unseen} need a floor to show; --scene draws one"))
}

/// Says which emitters need a game to move them.
fn unseen_while_still(system: &System) -> Option<String> {
    let is_still = |emitter: &&Emitter| {
        let can_move = emitter.path.len() > 1 || emitter.binds("/position") || system.is_child(&emitter.name);
        emitter.per_distance.is_some() && !can_move
    };
    let names: Vec<_> = system.emitters.iter().filter(is_still).map(|emitter| format!("{:?}", emitter.name)).collect();
    let cure = "to see that here, give edit-emitter a --path, render, and undo";
    (!names.is_empty()).then(|| format!("{} will emit only when a game moves the effect; {cure}", words::some(&names)))
}

fn sweep(arg: &flags::ParamArg, stage: &Stage, context: &mut Context) -> Result<Option<Sweep>> {
    let rows = arg.sweep(&stage.subject.effect, context.workspace.warnings())?;
    Ok(Sweep::new(rows.into_iter().map(|(label, effect)| (label, stage.preview_of(&effect))).collect()))
}

fn within(frame: u32, last: u32, context: &mut Context) -> u32 {
    if frame > last {
        let message =
            format!("--frame {frame} is past the end, so this is the last frame, {last}; it counts frames, not ms");
        context.warn("past-the-end", message);
    }
    frame.min(last)
}

fn destination(job: Job, out: Option<PathBuf>, stage: &Stage, context: &Context, frames: u32) -> Result<PathBuf> {
    let (default, extensions, what): (PathBuf, &[&str], _) = match job {
        Job::Apng => (stage.config.preview_path().with_extension("apng"), &["apng", "png"], "an animated PNG"),
        Job::Still(_) => (context.in_folder("frame.png"), &["png"], "a PNG still"),
        Job::Sheet => (context.in_folder("sheet.png"), &["png"], "a PNG sheet"),
        Job::Sequence => (context.in_folder("frames"), &[], ""),
        _ => (stage.config.preview_path(), &["gif"], "a GIF"),
    };
    let out = out.unwrap_or(default);
    let guard = stage.guard();
    guard.check(&out)?;
    if job == Job::Sequence {
        let is_a_picture = out.extension().is_some_and(|it| ["png", "gif", "apng"].iter().any(|kind| it == *kind));
        anyhow::ensure!(!is_a_picture, "with --sequence, --out names a folder, such as frames, not {}", out.display());
    } else {
        let advice = |other: &str| if other == "png" { ", or add --frame N, --sheet or --apng" } else { "" };
        expect_extension(&out, extensions, what, advice)?;
    }
    for path in files_of(job, &out, frames).iter().filter(|path| path.exists()) {
        guard.check(path)?;
        expect_picture(path)?;
    }
    Ok(out)
}

/// The files that a render writes.
fn files_of(job: Job, out: &Path, frames: u32) -> Vec<PathBuf> {
    if job == Job::Sequence {
        (0..frames).map(|frame| numbered(out, frame, frames)).collect()
    } else {
        vec![out.into()]
    }
}

fn numbered(folder: &Path, frame: u32, frames: u32) -> PathBuf {
    folder.join(format!("frame_{frame:0digits$}.png", digits = frames.to_string().len().max(4)))
}

fn draw(job: Job, preview: &Preview, backend: &mut dyn Backend, out: &Path, frames: u32) -> Result<()> {
    // The bar draws only on a terminal, and only once a render has proved slow.
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("frame {pos} of {len} {wide_bar} {eta}")?);
    let progress = |done: u32, total: u32| {
        if bar.elapsed().as_millis() > 400 {
            bar.set_length(total.into());
            bar.set_position(done.into());
        }
    };
    match job {
        Job::Still(frame) => Ok(files::write(out, &preview.still(backend, frame)?.to_png())?),
        Job::Sheet => Ok(files::write(out, &preview.sheet(backend)?.to_png())?),
        Job::Sequence => Ok(preview.each_png(backend, &mut |frame, png| {
            progress(frame + 1, frames);
            files::write(&numbered(out, frame, frames), png).map_err(|error| io::Error::other(error.to_string()))
        })?),
        _ => {
            let staged = Staged::new(out)?;
            let encode = if job == Job::Gif { Preview::write_gif } else { Preview::write_apng };
            stream_to(staged.file(), out, |writer| encode(preview, backend, writer, &progress))?;
            Ok(staged.commit()?)
        }
    }
}

/// Sends the effect to the config's watcher, if there is one, and gives its endpoint.
fn stream(stage: &Stage) -> Result<Option<String>> {
    let Some(watcher) = stage.config.live().map(Watcher::new).transpose()? else { return Ok(None) };
    let mut options = stage.options.clone();
    options.size = options.size.min(live::SIDE);
    let preview = Preview::new(&stage.subject.effect, &stage.sprites, options).with_max_particles(stage.config.cap());
    let still = preview.still(&mut Software::default(), preview.fullest_frame()).context("cannot draw its frame")?;
    let system = system_text(stage.subject.effect.system())?;
    watcher.send(stage.subject.log.as_ref().map_or(0, |log| log.entries.len()), &still.to_png(), system.as_bytes())?;
    Ok(Some(watcher.endpoint))
}
