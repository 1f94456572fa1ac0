use crate::support::*;
use particle_mesh::{MeshFile, Reader};
use serde_json::json;
use std::sync::Arc;

/// A JPEG that claims a size, and has no pixels.
fn jpeg(width: u16, height: u16, metadata: &[u8]) -> Vec<u8> {
    let frame = [&b"\xff\xc2\0\x0b\x08"[..], &height.to_be_bytes(), &width.to_be_bytes(), b"\x01\x01\x11\0"].concat();
    [b"\xff\xd8", metadata, &frame, b"\xff\xda scan\xff\xd9"].concat()
}

fn showing(reader: &mut Reader, picture: &[u8]) -> MeshFile {
    let document = textured(json!({"uri": data_uri(picture)})).to_string();
    read_with(reader, &[("a.gltf", document.as_bytes())]).0.unwrap()
}

#[test]
fn metadata_is_left_out() {
    let plain = png(3, 2);
    let tagged = [&plain[..33], b"\0\0\0\x02eXIfMMcrc.", &plain[33..], b"and more"].concat();
    for (given, kept) in [(tagged, plain), (jpeg(3, 2, b"\xff\xe1\0\x06Exif\xff\xff\xfe\0\x03!"), jpeg(3, 2, b""))] {
        let picture = showing(&mut Reader::default(), &given).pictures.remove(0).unwrap();
        assert_eq!((picture.size, &picture.bytes), ([3, 2], &kept));
    }
}

#[test]
fn a_picture_that_cannot_be_shown_is_a_warning() {
    let two_frames = jpeg(1, 1, &jpeg(9000, 9000, b"")[2..15]);
    for (picture, words) in [
        (png(100_000, 4), "is 100000x4 pixels, past the limit of 4096"),
        (jpeg(16, 65_535, b""), "is 16x65535 pixels"),
        (png(0, 4), "is not a whole picture"),
        (png(4, 4)[..40].to_vec(), "is not a whole picture"),
        (jpeg(4, 4, b"")[..20].to_vec(), "is not a whole picture"),
        (two_frames, "is not a whole picture"),
        (b"GIF89a".to_vec(), "is neither a PNG nor a JPEG"),
    ] {
        let file = showing(&mut Reader::default(), &picture);
        assert_eq!(file.pictures, [None]);
        assert!(file.warnings.concat().contains(words), "{:?}", file.warnings);
    }
}

#[test]
fn meshes_share_a_picture_and_one_budget() {
    let mut reader = Reader::default();
    let mut picture = |height| showing(&mut reader, &png(4096, height)).pictures.remove(0);
    let [first, _, _, fourth, again] = [4096, 4095, 4094, 4093, 4096].map(&mut picture);
    assert!(Arc::ptr_eq(&first.unwrap(), &again.unwrap()));
    assert_eq!(fourth, None);
    assert_eq!(reader.pixels(), 4096 * 3 * 4095);
}

#[test]
fn a_shared_file_is_asked_for_once() {
    let mut reader = Reader::default();
    let document = textured(json!({"uri": "atlas.png"})).to_string();
    let mut asked = |name| read_with(&mut reader, &[(name, document.as_bytes()), ("atlas.png", &png(1, 1))]).1;
    assert_eq!([asked("a.gltf"), asked("b.gltf")].concat(), ["a.gltf", "atlas.png", "b.gltf"]);
}
