//! The buffers and images of a glTF file, wherever they are kept.

use super::document::{Document, damaged, get};
use crate::error::{Fault, Quoted, at_most};
use crate::files::{self, Bytes, Fetch, Folder, Source};
use crate::limits;
use base64::engine::{DecodePaddingMode, Engine, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::{Index, buffer};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Resources {
    buffers: Vec<Bytes>,
    pub images: Vec<Source>,
}

impl Resources {
    /// Takes the URIs out of the document, since one may hold a whole buffer. `binary` is a .glb file's chunk.
    pub async fn load(
        document: &mut Document,
        mut binary: Option<Bytes>,
        folder: &mut Folder<'_, impl Fetch>,
    ) -> Result<Self, Fault> {
        let mut resources = Self { buffers: Vec::new(), images: Vec::new() };
        for image in &mut document.images {
            resources.images.push(image.uri.take().map_or(Ok(Source::Unknown), |uri| locate(&uri))?);
        }
        let mut side_files = 0;
        for buffer in &mut document.buffers {
            resources.buffers.push(match buffer.uri.take().map_or(Ok(Source::Unknown), |uri| locate(&uri))? {
                Source::Embedded(bytes) => bytes,
                Source::Unknown => binary.take().unwrap_or_else(|| Vec::new().into()),
                Source::File(path) => {
                    side_files += 1;
                    at_most(side_files, limits::SIDE_FILES, "buffer files", "export it again as .glb")?;
                    read_buffer(&path, folder).await?
                }
            });
        }
        for (index, image) in document.images.iter().enumerate() {
            if let Some(view) = image.buffer_view {
                resources.images[index] = Source::Embedded(resources.view(document, view)?);
            }
        }
        Ok(resources)
    }

    pub fn view(&self, document: &Document, index: Index<buffer::View>) -> Result<Bytes, Fault> {
        let view = get(&document.buffer_views, index, "bufferViews")?;
        let buffer = get(&self.buffers, view.buffer, "buffers")?;
        buffer
            .part(view.byte_offset.unwrap_or_default().0, view.byte_length.0)
            .ok_or_else(|| damaged(format!("/bufferViews/{index} runs past the end of its buffer")))
    }
}

fn locate(uri: &str) -> Result<Source, Fault> {
    let Some((_, data)) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("data")) else {
        return files::resolve("", &Cow::from(percent_decode_str(uri))).map(Source::File);
    };
    let bytes = data.split_once(";base64,").and_then(|(_, text)| BASE64.decode(text).ok());
    Ok(Source::Embedded(bytes.ok_or_else(|| damaged("a data URI is not base64"))?.into()))
}

/// Any bytes would pass for vertices, so the name must say that the file is a buffer. Otherwise a stranger's mesh could
/// carry the folder's other files into an exported page.
async fn read_buffer(path: &str, folder: &mut Folder<'_, impl Fetch>) -> Result<Bytes, Fault> {
    if !["bin", "glbin", "glbuf"].iter().any(|extension| files::has_extension(path, extension)) {
        return Err(Fault::Misnamed(Quoted::new(path), "a .bin file"));
    }
    let file = folder.read_needed(path).await?;
    Ok(file.ok_or_else(|| Fault::Needs(Quoted::new(path), Fault::MissingBuffer.into()))?.into())
}
