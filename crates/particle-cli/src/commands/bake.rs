use super::output::{expect_extension, expect_picture, keep_other_picture, stream_to};
use super::stage::Staging;
use crate::console::Reply;
use crate::context::Context;
use anyhow::{Result, ensure};
use particle_author::internal::files::{self, Batch};
use particle_author::internal::{flags, named, words};
use particle_core::asset;
use particle_core::model::{Color, System};
use particle_render::{BakeOptions, Flipbook, Frames, Job, MAX_SIDE};
use serde::de::IgnoredAny;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

/// By default a long effect is thinned to this many frames, which at the default size fit a 2,048-pixel texture.
const USUAL_FRAMES: u32 = 64;
/// The most colours in `--palette`.
const MOST_COLORS: usize = 256;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Alpha {
    Straight,
    Premultiplied,
}

#[derive(clap::Args)]
pub struct Bake {
    /// The sheet. Its atlas goes beside it, as .json [default: flipbook.png]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Each frame's size: one number, or WIDTHxHEIGHT
    #[arg(long, value_name = "PIXELS", default_value = "128", value_parser = flags::sides, alias = "frame-size")]
    size: [u32; 2],
    /// How many frames, spread evenly over the duration [default: the effect's own, up to 64]
    #[arg(long, value_name = "N", value_parser = flags::whole::<1, 65_536>)]
    frames: Option<u32>,
    /// Frames in each row [default: what makes the sheet squarest]
    #[arg(long, value_name = "N", value_parser = flags::whole::<1, 16_384>)]
    columns: Option<u32>,
    /// Clear pixels on each side of each frame
    #[arg(long, value_name = "PIXELS", default_value = "1", value_parser = flags::whole::<0, 4096>)]
    padding: u32,
    /// Whether colours are stored already multiplied by alpha
    #[arg(long, default_value = "straight")]
    alpha: Alpha,
    /// Make each pixel clear, or opaque in a colour of --palette. Best with a --size of 32 to 64
    #[arg(long)]
    pixel_art: bool,
    /// The only colours of --pixel-art, which it implies: "#3c3846,#f06e1e,#ffd250" [default: up to 16 of the effect's]
    #[arg(long, value_name = "COLORS", value_parser = Palette::parse)]
    palette: Option<Palette>,
    #[command(flatten)]
    staging: Staging,
}

#[derive(Clone)]
struct Palette(Vec<Color>);

impl Palette {
    fn parse(text: &str) -> Result<Self, String> {
        let items = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty());
        let colors: Vec<Color> = items.map(str::parse).collect::<Result<_, _>>().map_err(|error| format!("{error}"))?;
        match colors.len() {
            1..=MOST_COLORS => Ok(Self(colors)),
            count => Err(format!("it takes 1 to {MOST_COLORS} colours with commas between them, not {count}")),
        }
    }
}

impl Bake {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let (mut stage, mut renderer) = self.staging.load(context, false)?;
        stage.options.background = None;
        let system = stage.subject.effect.system();
        let out = self.out.unwrap_or_else(|| context.in_folder("flipbook.png"));
        let atlas_path = out.with_extension("json");
        let guard = stage.guard();
        [&out, &atlas_path].into_iter().try_for_each(|path| guard.check(path))?;
        expect_extension(&out, &["png"], "a PNG sheet", |_| "")?;
        expect_picture(&out)?;
        expect_atlas(&atlas_path)?;

        let frames = self.frames.unwrap_or(Frames::of(system).count().min(USUAL_FRAMES));
        let premultiplied = self.alpha == Alpha::Premultiplied;
        let options =
            BakeOptions { frame_size: self.size, frames, columns: self.columns, padding: self.padding, premultiplied };
        let preview = match &self.palette {
            Some(Palette(colors)) => stage.preview().with_pixel_art(colors),
            None if self.pixel_art => stage.preview().with_pixel_art(&[]),
            None => stage.preview(),
        };
        let is_pixel_art = self.pixel_art || self.palette.is_some();
        let (peak, _) = stage.vet(context, &preview, &*renderer.backend, Job::Flipbook(options))?;
        keep_other_picture(&out, context)?;
        let mut batch = Batch::default();
        let sheet = batch.stage(&out)?;
        let baked = stream_to(sheet, &out, |writer| preview.write_flipbook(&mut *renderer.backend, options, writer))?;
        let atlas = serde_json::to_string_pretty(&atlas(&baked, &out, system, premultiplied))? + "\n";
        batch.write(&atlas_path, atlas.as_bytes())?;
        batch.commit()?;

        let is_zoomed = stage.camera.is_some_and(|camera| camera.zoom > 1.0);
        if baked.cropped && (is_zoomed || !stage.options.fit) {
            let cure = if is_zoomed { "give --camera a lower zoom" } else { "--fit frames them all" };
            context.warn("cropped", format!("particles cross the frames' edges, and are cut off there; {cure}"));
        }
        if is_pixel_art && baked.blank {
            let message = "the sheet is blank: pixel art leaves out what is under a quarter opaque or bright. Raise \
                           the opacity or the intensity";
            context.warn("blank", message);
        }
        stage.check_bloom(context, &preview);
        let Flipbook { columns, rows, frame_ms, size, .. } = baked;
        let [width, height] = self.size;
        let written = [&out, &atlas_path].map(|path| path.display().to_string());
        let flags = sprite_flags(&baked, &out, &stage.subject.path).filter(|_| is_pixel_art || !premultiplied);
        let mut lines = vec![
            format!("wrote {} ({}×{} pixels)", written[0], size[0], size[1]),
            format!("wrote {}", written[1]),
            format!(
                "{} of {width}×{height} in a {columns}x{rows} grid, {} ms each",
                words::counted(frames, "frame"),
                words::number(frame_ms)
            ),
        ];
        let palette: Vec<_> = baked.palette.iter().map(Color::to_string).collect();
        let colors = words::counted(palette.len() as u32, "colour");
        lines.extend(match self.palette {
            Some(_) if self.pixel_art => Some(format!("pixel art in {colors}")),
            Some(_) => Some(format!("pixel art in {colors}, since --palette implies --pixel-art")),
            None if self.pixel_art => {
                Some(format!("pixel art in {colors} chosen from the effect: --palette '{}'", palette.join(",")))
            }
            None => None,
        });
        let software = !context.dimensions().is_planar() && preview.has_bloomed();
        lines.extend(software.then(|| format!("renderer: {}", renderer.name)));
        let filter = if is_pixel_art { ", and set-material --filter nearest" } else { "" };
        lines.extend(flags.iter().map(|flags| format!("to play it on particles, give set-particle {flags}{filter}")));
        let json = json!({
            "written": written, "frames": frames, "columns": columns, "rows": rows, "frameMs": frame_ms, "peak": peak,
            "spriteFlags": flags, "palette": is_pixel_art.then_some(palette),
        });
        Ok(Reply::new(lines, json))
    }
}

/// Refuses to replace a file that only happens to share the sheet's name.
fn expect_atlas(path: &Path) -> Result<()> {
    /// What every atlas has.
    #[derive(serde::Deserialize)]
    #[expect(dead_code, reason = "only their presence is checked")]
    struct Atlas {
        frames: IgnoredAny,
        meta: Map<String, Value>,
    }
    let is_atlas = |text: String| {
        text.trim().is_empty() || text.trim_start().starts_with('{') && serde_json::from_str::<Atlas>(&text).is_ok()
    };
    let replaceable = files::read_existing(path)?.is_none_or(|bytes| files::decode(bytes).is_ok_and(is_atlas));
    let path = path.display();
    ensure!(replaceable, "the sheet's atlas would replace {path}, which is not an atlas; give --out another name");
    Ok(())
}

/// The flags of `set-particle` that play the sheet. None if it is too large for a sprite.
fn sprite_flags(baked: &Flipbook, sheet: &Path, effect: &Path) -> Option<String> {
    let Flipbook { columns, rows, ref cells, size, .. } = *baked;
    let beside = sheet.strip_prefix(effect.parent()?).ok().map(|path| path.to_string_lossy());
    // A sheet that games could not load from where it is must be copied beside the effect first.
    let name =
        beside.filter(|name| asset::sprite_paths(name).is_ok()).or(sheet.file_name().map(|it| it.to_string_lossy()))?;
    let mut flags = format!("{} --sprite-grid {columns}x{rows}", named("--sprite", &name));
    if cells.len() < (columns * rows) as usize {
        flags += &format!(" --sprite-cells {}", cells.len());
    }
    let [width, height] = [size[0] / columns, size[1] / rows];
    if width != height {
        flags += &format!(" --aspect {}", words::number(f64::from(width) / f64::from(height)));
    }
    if !baked.palette.is_empty() {
        flags += " --blend alpha";
    }
    (size[0].max(size[1]) <= MAX_SIDE).then_some(flags)
}

/// TexturePacker's "JSON hash" format, which PixiJS and Phaser load.
fn atlas(baked: &Flipbook, image: &Path, system: &System, premultiplied: bool) -> Value {
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    let anchor = json!({"x": baked.anchor[0], "y": baked.anchor[1]});
    let frame = |(index, &[x, y, w, h]): (usize, &[u32; 4])| {
        let frame = json!({
            "frame": {"x": x, "y": y, "w": w, "h": h}, "rotated": false, "trimmed": false,
            "spriteSourceSize": {"x": 0, "y": 0, "w": w, "h": h}, "sourceSize": {"w": w, "h": h},
            "anchor": anchor, "pivot": anchor, "duration": baked.frame_ms,
        });
        (format!("{stem}_{index:04}"), frame)
    };
    let frames: Map<_, _> = baked.cells.iter().enumerate().map(frame).collect();
    json!({
        "frames": frames,
        "animations": {stem.as_ref(): frames.keys().collect::<Vec<_>>()},
        "meta": {
            "image": image.file_name().unwrap_or_default().to_string_lossy(), "format": "RGBA8888", "scale": "1",
            "size": {"w": baked.size[0], "h": baked.size[1]}, "premultipliedAlpha": premultiplied,
            "frameRate": (1e9 / baked.frame_ms).round() / 1e6,
            "loop": system.looping, "columns": baked.columns, "rows": baked.rows,
        },
    })
}
