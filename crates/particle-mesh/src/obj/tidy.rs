//! Checks an OBJ file, and rewrites it in the one form that tobj reads safely.
//!
//! Left to itself, tobj has no limits, overflows on a wild index, and loses its place when only some vertices have
//! colours, or only some faces have UVs or normals.

use super::text::{parse, statements, words};
use crate::error::{Fault, Quoted, at_most};
use crate::limits;
use std::collections::BTreeMap;
use std::io::Write;

/// The first UV and the first normal, which stand for none.
const PLACEHOLDERS: &[u8] = b"vt NaN NaN\nvn 0 0 0\n";
const KINDS: [&str; 3] = ["vertex", "UV", "normal"];

/// What a file has, before any of it is parsed.
#[derive(Default)]
pub struct Census {
    pub triangles: u64,
    /// Its positions, UVs and normals.
    points: [usize; 3],
    most_corners: usize,
}

impl Census {
    pub fn of(text: &[u8]) -> Self {
        let mut census = Self::default();
        for (keyword, rest) in statements(text) {
            if let Some(kind) = point_kind(keyword) {
                census.points[kind] += 1;
            } else if keyword == b"f" {
                let corners = words(rest).count();
                census.triangles += corners.saturating_sub(2) as u64;
                census.most_corners = census.most_corners.max(corners);
            }
        }
        census
    }

    fn check(&self) -> Result<(), Fault> {
        at_most(self.most_corners, limits::CORNERS, "corners on one face", "export it with Triangulated Mesh on")?;
        let points = self.points.into_iter().max().unwrap_or(0);
        at_most(points, limits::POINTS, "vertices", "delete the loose ones")
    }
}

fn point_kind(keyword: &[u8]) -> Option<usize> {
    match keyword {
        b"v" => Some(0),
        b"vt" => Some(1),
        b"vn" => Some(2),
        _ => None,
    }
}

pub struct Tidy<'a> {
    /// Every vertex has a colour, and every corner a UV and a normal. Each material's faces are one object.
    pub text: Vec<u8>,
    /// The name of each object's material, which is empty if it has none.
    pub materials: Vec<&'a [u8]>,
}

pub fn tidy<'a>(file: &'a [u8], census: &Census) -> Result<Tidy<'a>, Fault> {
    census.check()?;
    let mut text = PLACEHOLDERS.to_vec();
    let mut faces = BTreeMap::<&[u8], Vec<u8>>::new();
    let mut material: &[u8] = b"";
    let mut seen = [0; 3];
    for (keyword, rest) in statements(file) {
        if let Some(kind) = point_kind(keyword) {
            seen[kind] += 1;
            write_point(keyword, rest, &mut text).ok_or_else(|| {
                Fault::Damaged("OBJ", format!("the {} {} is not numbers", KINDS[kind], Quoted::new(rest)))
            })?;
        } else if keyword == b"usemtl" {
            material = name(rest);
        } else if keyword == b"f" && words(rest).nth(2).is_some() {
            write_face(rest, seen, census.points, faces.entry(material).or_default())?;
            at_most(faces.len(), limits::MATERIALS, "materials", "merge some")?;
        }
    }
    for lines in faces.values() {
        text.extend(b"o\n");
        text.extend(lines);
    }
    Ok(Tidy { text, materials: faces.into_keys().collect() })
}

/// As much of a material's name as tells it apart. It is compared for every face.
pub fn name(text: &[u8]) -> &[u8] {
    &text[..text.len().min(256)]
}

fn write_point(keyword: &[u8], rest: &[u8], text: &mut Vec<u8>) -> Option<()> {
    let given = words(rest).take(6).count();
    let (wanted, defaults): (_, &[u8]) = match keyword {
        b"v" if given == 6 => (6, b""),
        b"v" => (3, b" 1 1 1"),
        b"vt" if given == 1 => (1, b" 0"),
        b"vt" => (2, b""),
        _ => (3, b""),
    };
    text.extend(keyword);
    for word in words(rest).take(wanted) {
        parse::<f32>(word)?;
        text.push(b' ');
        text.extend(word);
    }
    text.extend(defaults);
    text.push(b'\n');
    (given >= wanted).then_some(())
}

/// A negative index counts back from those `seen` so far.
fn write_face(corners: &[u8], seen: [usize; 3], totals: [usize; 3], text: &mut Vec<u8>) -> Result<(), Fault> {
    text.push(b'f');
    for corner in words(corners) {
        let mut given = corner.split(|&byte| byte == b'/');
        let mut index = |kind: usize| {
            let word = given.next().unwrap_or_default();
            if kind > 0 && (word.is_empty() || totals[kind] == 0) {
                return Ok(0);
            }
            let index = parse::<i64>(word).map(|index| if index < 0 { seen[kind] as i64 + 1 + index } else { index });
            index.filter(|index| (1..=totals[kind] as i64).contains(index)).ok_or_else(|| {
                Fault::Damaged("OBJ", format!("a face's corner {} names no {}", Quoted::new(corner), KINDS[kind]))
            })
        };
        // Writing to a vector cannot fail.
        _ = write!(text, " {}/{}/{}", index(0)?, index(1)? + 1, index(2)? + 1);
    }
    text.push(b'\n');
    Ok(())
}
