//! Refuses a picture that would take minutes to draw.

use anyhow::{Result, bail};
use particle_author::internal::words;
use particle_render::{Effort, Job};

/// An estimate is for this many cores on any machine, so that a script that runs on a workstation also runs in CI.
const CORES: f64 = 2.0;
/// A job that is estimated to take longer needs `--force`.
const MOST_SECONDS: f64 = 90.0;

/// `fill_cost` is the back end's, against the software rasterizer's 1.
pub fn check(job: Job, effort: Effort, fill_cost: f64) -> Result<()> {
    let seconds = |fill_seconds: f64| (fill_seconds + effort.frame_seconds) / CORES;
    if seconds(effort.fill_seconds) <= MOST_SECONDS {
        return Ok(());
    }
    let frames = words::counted(effort.frames, "frame");
    let mut cures = Vec::new();
    let is_drawing = effort.fill_seconds > effort.frame_seconds;
    let cause = if is_drawing && effort.triangles > effort.filled_pixels {
        cures.push("fewer particles or a simpler --mesh");
        format!("it has {frames} of about {:.0} triangles", effort.triangles / f64::from(effort.frames))
    } else if is_drawing {
        cures.push("fewer or smaller particles");
        let overdraw = effort.filled_pixels / effort.frame_pixels;
        format!("the particles paint {frames} {} times over", words::number((overdraw * 10.0).round() / 10.0))
    } else {
        format!("it has {frames} of {:.0} pixels", effort.frame_pixels / f64::from(effort.frames))
    };
    cures.extend(match job {
        Job::Sheet => &["--frame N with a small --size"][..],
        Job::Still(_) => &["a smaller --size"],
        Job::Flipbook(_) => &["a smaller --size", "fewer --frames"],
        _ => &["a smaller --size", "--frame N for one still"],
    });
    if seconds(effort.fill_seconds / fill_cost) <= MOST_SECONDS {
        cures.push("--renderer cpu");
    }
    let time = in_words(seconds(effort.fill_seconds));
    let cures = cures.join(", ");
    bail!("this would take about {time} on two cores, because {cause}. Try {cures}; or add --force to draw it anyway")
}

fn in_words(seconds: f64) -> String {
    let minutes = seconds / 60.0;
    if minutes < 120.0 { format!("{minutes:.0} minutes") } else { format!("{:.0} hours", minutes / 60.0) }
}
