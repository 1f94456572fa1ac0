//! `--shape image`, which is written as a box that holds a picture.

use crate::draft::Draft;
use crate::error::Result;
use crate::flags::Fields;
use crate::stencil;
use crate::transform::rounded;
use particle_core::model::{Emission, Emitter, Extent};

/// How much of the field's width or height a picture of no given size fills.
const FILL: f64 = 0.6;

/// Replaces the name in `--image` with the picture itself, and gives its aspect.
pub fn embed(fields: &mut Fields<Emitter>, draft: &Draft) -> Result<Option<f64>> {
    let Some(reference) = fields.get::<String>("image") else { return Ok(None) };
    let loaded = stencil::load(&reference, draft)?;
    fields.replace("image", loaded.stencil.to_string().into());
    Ok(Some(loaded.aspect))
}

/// Gives each side that the flags leave out the picture's aspect. `new_aspect` is that of a picture that they name, and
/// `old` is the extent before them.
pub fn fit(extent: &mut Extent, old: &Extent, new_aspect: Option<f64>, fields: &Fields<Emitter>, draft: &Draft) {
    let Some(image) = &extent.image else { return };
    let aspect = new_aspect.unwrap_or(stencil::aspect(image.size()));
    let [old_width, old_height, _] = old.size;
    let [field_width, field_height, _] = draft.system.extents();
    let width = match (fields.number("size-x"), fields.number("size-y")) {
        (Some(width), _) => Some(width),
        (None, Some(height)) => Some(rounded(height * aspect, 4)),
        (None, None) if new_aspect.is_none() => None,
        (None, None) if old.image.is_some() => Some(rounded(old_width.max(old_height) * aspect.min(1.0), 4)),
        (None, None) => Some(rounded(field_width.min(field_height * aspect) * FILL, 4)),
    };
    if let Some(width) = width {
        extent.size[0] = width;
        extent.size[1] = fields.number("size-y").unwrap_or(rounded(width / aspect, 4));
    }
    if old.image.is_none() && !fields.has("size-z") {
        extent.size[2] = 0.0;
    }
}

/// Warns of each flag that does not do what it seems to with this picture.
pub fn warn(def: &Emitter, fields: &Fields<Emitter>, draft: &mut Draft) {
    let extent = &def.extent;
    let Some(image) = &extent.image else {
        for (flag, _) in fields.in_use().filter(|(_, row)| row.needs == Some("image")) {
            draft.warn("no-effect", format!("--{flag} does nothing until --image is set"));
        }
        return;
    };
    if fields.has("image") && !extent.image_color && image.pixels().iter().all(|pixel| pixel[3] == 255) {
        let cure = "save it with a transparent background, or add --image-color to show its colours";
        draft.warn("opaque-image", format!("the picture has no clear part, so births fill its whole box; {cure}"));
    }
    let is_white = image.pixels().iter().all(|pixel| pixel[..3] == [255; 3]);
    if fields.get("image-color") == Some(true) && is_white {
        let cure = "colour the particles with set-particle --color-gradient";
        draft.warn("no-effect", format!("--image-color does nothing, as the picture is white; {cure}"));
    }
    if fields.has("sweep") && extent.sweep == Some([0.0; 2]) {
        draft.warn("no-effect", "--sweep 0,0 has no direction; 1,0 is left to right, and 0,1 is upwards");
    } else if fields.has_any(&["sweep", "burst"])
        && extent.sweep.is_some()
        && matches!(def.emission, Emission::Burst { .. })
    {
        let cure = "for births that travel, use --rate with --start and --stop";
        draft.warn("no-effect", format!("a --burst is born all at once, so --sweep only orders its births; {cure}"));
    }
}
