//! The flags that choose what a contact sheet shows.

use super::stage::Viewpoint;
use crate::context::Context;
use particle_author::internal::{Background, flags, words};
use particle_core::limits;
use particle_core::model::System;
use particle_render::SheetOptions;

/// Any more would make a sheet too tall to read.
const MOST_TIMES: usize = 20;

#[derive(clap::Args)]
pub struct SheetArgs {
    /// With --sheet, show these moments, in ms, up to 20 [default: those when the effect is active]
    #[arg(long, value_name = "MS,...", requires = "sheet", value_parser = times)]
    times: Option<Times>,
    /// {3d}With --sheet, give a row to each of these cameras: iso, front, side and top [default: --view alone]
    #[arg(long, value_name = "VIEW,...", requires = "sheet", conflicts_with_all = ["view", "camera", "sweep"])]
    #[arg(value_parser = views)]
    views: Option<Views>,
}

#[derive(Clone)]
struct Times(Vec<f64>);

#[derive(Clone)]
struct Views(Vec<Viewpoint>);

fn times(text: &str) -> Result<Times, String> {
    let time = |part: &str| match flags::not_negative(part).map_err(|error| error.to_string())? {
        ms if ms > limits::TIME_MS => Err(format!("a time is at most {} ms", limits::TIME_MS)),
        ms => Ok(ms),
    };
    let mut times = text.split(',').map(time).collect::<Result<Vec<_>, _>>()?;
    times.sort_by(f64::total_cmp);
    times.dedup();
    if times.len() > MOST_TIMES {
        return Err(format!("it takes at most {MOST_TIMES} times; for every frame, use --sequence"));
    }
    Ok(Times(times))
}

fn views(text: &str) -> Result<Views, String> {
    let mut views = Vec::new();
    for name in text.split(',').map(str::trim) {
        let view =
            clap::ValueEnum::from_str(name, true).map_err(|_| format!("{name:?} is not iso, front, side or top"))?;
        if !views.contains(&view) {
            views.push(view);
        }
    }
    Ok(Views(views))
}

impl SheetArgs {
    pub fn options(&self, background: Option<Background>, system: &System, context: &mut Context) -> SheetOptions {
        let times = self.times.clone().map_or(Vec::new(), |times| times.0);
        let duration_ms = f64::from(*system.duration_ms);
        match times.last() {
            Some(&last) if last > duration_ms && !system.looping => {
                let message = format!("--times {} is past the end, at {duration_ms} ms", words::number(last));
                context.warn("past-the-end", message);
            }
            Some(&last) if last > 0.0 && last < flags::LEAST_LIKELY_MS && duration_ms > 100.0 => {
                context.warn("units", "--times is in ms, and not in seconds or frames; a second is 1000");
            }
            _ => {}
        }
        let views = self.views.iter().flat_map(|views| &views.0).map(|&view| view.into()).collect();
        SheetOptions { times, views, background: background.and_then(|background| background.0) }
    }
}
