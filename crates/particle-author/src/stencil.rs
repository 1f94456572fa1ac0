//! Reads the picture that particles are born from, and shrinks it to fit in the document.

use crate::draft::Draft;
use crate::error::{Error, Result, bail};
use crate::store::sprite_paths;
use crate::words;
use particle_core::model::Stencil;
use particle_core::{Builtin, asset};
use std::path::{Path, PathBuf};

/// The most pixels that are kept. It is near the budget of particles, so more could not be seen.
const PIXELS: usize = 8192;

pub struct Loaded {
    pub stencil: Stencil,
    /// The picture's width over its height, before it was shrunk to whole pixels.
    pub aspect: f64,
}

/// `reference` is a PNG's path, a built-in sprite's name or a stencil's own text.
pub fn load(reference: &str, draft: &Draft) -> Result<Loaded> {
    if is_embedded(reference) {
        let stencil: Stencil = reference.parse().or_else(|error| bail!("--image {error}"))?;
        return Ok(Loaded { aspect: aspect(stencil.size()), stencil });
    }
    let candidates = candidates(reference, draft);
    let (size, pixels) = match (candidates.iter().find(|path| path.is_file()), asset::builtin_picture(reference)) {
        (Some(path), _) => {
            particle_render::read_picture(path).map_err(|cause| Error::bad_file(cause).within("--image"))?
        }
        (None, Some(picture)) => (picture.size, picture.pixels),
        (None, None) => return Err(missing(reference, &candidates)),
    };
    let size = size.map(|side| side as usize);
    let small = fitted(size);
    let stencil = Stencil::new(small, shrink(&pixels, size, small));
    Ok(Loaded { stencil: stencil.or_else(|error| bail!("--image {reference:?} {error}"))?, aspect: aspect(size) })
}

pub fn aspect([columns, rows]: [usize; 2]) -> f64 {
    columns as f64 / rows as f64
}

/// Whether it starts as `96x64:` does, and so is a picture or a mesh itself, and not a name.
pub fn is_embedded(reference: &str) -> bool {
    let sides = reference.split_once(':').and_then(|(size, _)| size.split_once('x'));
    sides.is_some_and(|(columns, rows)| [columns, rows].iter().all(|side| side.parse::<u64>().is_ok()))
}

/// The files that a name may mean, best first: in the working folder, beside the script, and beside `system.json`.
fn candidates(reference: &str, draft: &Draft) -> Vec<PathBuf> {
    let Some(folder) = draft.config.folder() else { return Vec::new() };
    let mut paths = Vec::new();
    for folder in [Some(folder), draft.script_folder.as_deref()].into_iter().flatten() {
        // A script that happens to be called `star` must not hide the built-in.
        paths.extend((!asset::is_builtin(reference)).then(|| folder.join(reference)));
        paths.push(folder.join(format!("{reference}.png")));
    }
    paths.extend(sprite_paths(&draft.config.system_path(), reference));
    paths
}

fn missing(reference: &str, candidates: &[PathBuf]) -> Error {
    if candidates.first().is_some_and(|path| path.is_dir()) {
        return Error::bad_file(format!("--image {reference:?} is a folder; name a PNG"));
    }
    let is_bare = Path::new(reference).extension().is_none();
    let advice = match words::nearest(reference, Builtin::ALL.iter().map(|entry| entry.0)).filter(|_| is_bare) {
        Some(nearest) => format!("did you mean the built-in {nearest}?"),
        None => "check the path, or name a built-in sprite such as star".into(),
    };
    let places = "in the working folder, beside the script or beside system.json";
    Error::bad_file(format!("--image: there is no PNG named {reference:?} {places}; {advice}"))
}

/// The largest size of the same aspect that has at most [`PIXELS`], and is no larger than `size`.
fn fitted(size: [usize; 2]) -> [usize; 2] {
    let scale = (PIXELS as f64 / (size[0] * size[1]) as f64).sqrt().min(1.0);
    size.map(|side| ((side as f64 * scale) as usize).max(1))
}

/// Each new pixel is the mean of the area that it covers, with colours weighted by their alpha.
fn shrink(pixels: &[[u8; 4]], from: [usize; 2], to: [usize; 2]) -> Vec<[u8; 4]> {
    let mut sums = vec![[0.0; 4]; to[0] * to[1]];
    for (index, sum) in sums.iter_mut().enumerate() {
        for (y, height) in covered(index / to[0], from[1], to[1]) {
            for (x, width) in covered(index % to[0], from[0], to[0]) {
                let [red, green, blue, alpha] = pixels[y * from[0] + x].map(f64::from);
                let weight = (width * height) as f64 * alpha;
                *sum = [sum[0] + red * weight, sum[1] + green * weight, sum[2] + blue * weight, sum[3] + weight];
            }
        }
    }
    // Alphas only weigh pixels against each other. Raising the largest to 255 keeps thin lines from rounding to 0.
    let most = sums.iter().map(|sum| sum[3]).fold(1.0, f64::max);
    let pixel = |&[red, green, blue, weight]: &[f64; 4]| match (weight / most * 255.0).round() {
        // White, so that a white picture is stored as its alphas alone.
        0.0 => [255, 255, 255, 0],
        alpha => [red / weight, green / weight, blue / weight, alpha].map(|channel| channel.round() as u8),
    };
    sums.iter().map(pixel).collect()
}

/// The pixels of a row of `from` that pixel `index` of a row of `to` covers, each with its overlap in `to`ths.
fn covered(index: usize, from: usize, to: usize) -> impl Iterator<Item = (usize, usize)> {
    let start = index * from;
    let end = start + from;
    (start / to..end.div_ceil(to)).map(move |source| (source, end.min((source + 1) * to) - start.max(source * to)))
}
