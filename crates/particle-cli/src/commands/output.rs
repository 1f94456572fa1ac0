//! Writes a picture without destroying the file that it replaces.

use crate::context::Context;
use anyhow::{Result, bail};
use particle_author::internal::files::{self, Guard};
use particle_author::internal::{Config, Subject, sprite_paths};
use particle_core::Sprite;
use particle_render::Sprites;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

/// Enough of a file to tell what wrote it.
const HEAD: u64 = 128;
/// How the PNG encoder's fastest mode starts every picture: a zlib header and a fixed Huffman table. Paint programs
/// compress harder, and so start otherwise.
const OWN_PNG_DATA: &[u8] = b"\x78\x01\xed\xc0\x03\xa0\x24\x59";

#[derive(PartialEq)]
enum Contents {
    /// Nothing, or a picture that these tools drew and can draw again.
    Replaceable,
    OtherPicture,
    NoPicture,
}

fn contents(path: &Path) -> Result<Contents> {
    let mut head = Vec::new();
    if path.is_file() {
        let file = File::open(path);
        file.and_then(|file| file.take(HEAD).read_to_end(&mut head))
            .map_err(|error| files::cannot_write(path, error))?;
    }
    Ok(match &head[..] {
        [] => Contents::Replaceable,
        [0x89, b'P', b'N', b'G', ..] if head.windows(OWN_PNG_DATA.len()).any(|bytes| bytes == OWN_PNG_DATA) => {
            Contents::Replaceable
        }
        // Each frame has its own palette, so the global one holds only the background, and black.
        [b'G', b'I', b'F', b'8', _, _, _, _, _, _, 0x80, 0, 0, _, _, _, 0, 0, 0, ..] => Contents::Replaceable,
        [0x89, b'P', b'N', b'G', ..] | [b'G', b'I', b'F', b'8', ..] => Contents::OtherPicture,
        _ => Contents::NoPicture,
    })
}

/// Refuses to put a picture in place of a file that holds anything but a picture.
pub fn expect_picture(path: &Path) -> Result<()> {
    if contents(path)? == Contents::NoPicture {
        bail!(
            "writing {} would replace a file that is not a PNG or GIF; choose another path, or remove it",
            path.display()
        );
    }
    Ok(())
}

/// Backs up a picture that another program made.
pub fn keep_other_picture(path: &Path, context: &mut Context) -> Result<()> {
    if contents(path)? == Contents::OtherPicture {
        let backup = files::back_up(path)?;
        let message = format!("{} was made by another program, so it is kept as {}", path.display(), backup.display());
        context.warn("backup", message);
    }
    Ok(())
}

/// Refuses a name whose extension promises other contents. `advice` gives the flag that would match an extension.
pub fn expect_extension(
    path: &Path,
    allowed: &[&str],
    what: &str,
    advice: impl Fn(&str) -> &'static str,
) -> Result<()> {
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    match extension.filter(|extension| !allowed.contains(&extension.as_str())) {
        Some(other) => bail!("{} would hold {what}; name it .{}{}", path.display(), allowed[0], advice(&other)),
        None => Ok(()),
    }
}

/// Keeps a picture off every file that an effect is made of.
pub fn guard(config: &Config, subject: &Subject, sprites: &Sprites) -> Guard {
    let mut guard = config.guard_inputs();
    guard.keep(&subject.path, "the effect");
    guard.keep(&config.system_path(), "the effect");
    for sprite in subject.effect.sprites() {
        let Sprite::Named(name) = sprite else { continue };
        for file in sprite_paths(&subject.path, name) {
            guard.keep(&file, "a sprite that the effect uses");
        }
    }
    for file in sprites.mesh_files() {
        guard.keep(file, "a file of a mesh that the effect uses");
    }
    guard
}

/// Writes a picture while it is drawn. `file` is what is staged for `path`.
pub fn stream_to<T>(
    file: &File,
    path: &Path,
    draw: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, particle_render::Error>,
) -> Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    let drawn = match draw(&mut writer) {
        Err(particle_render::Error::Io(error)) => return Err(files::cannot_write(path, error).into()),
        other => other?,
    };
    writer.flush().map_err(|error| files::cannot_write(path, error))?;
    Ok(drawn)
}
