//! The value of `--camera`.

use std::ops::RangeInclusive;

const ZOOMS: RangeInclusive<f32> = 0.01..=100.0;

/// As [`Preview::with_camera`](particle_render::Preview::with_camera) takes it.
#[derive(Clone, Copy)]
pub struct CameraArg {
    pub yaw: f32,
    pub pitch: f32,
    pub zoom: f32,
}

impl CameraArg {
    pub fn parse(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
        let camera = match text.split(',').map(number).collect::<Vec<_>>()[..] {
            [Some(yaw), Some(pitch)] => Self { yaw, pitch, zoom: 1.0 },
            [Some(yaw), Some(pitch), Some(zoom)] => Self { yaw, pitch, zoom },
            _ => return Err("it takes two angles in degrees and perhaps a zoom, such as 30,15 or 30,15,2".into()),
        };
        if camera.pitch.abs() > 90.0 {
            return Err("its pitch, the second number, is from -90 (from below) to 90 (from above)".into());
        }
        if !ZOOMS.contains(&camera.zoom) {
            let [least, most] = [ZOOMS.start(), ZOOMS.end()];
            return Err(format!("its zoom, the third number, is from {least} to {most}, and 1 is the usual framing"));
        }
        Ok(camera)
    }
}
