//! Reads single elements of an accessor, so that no count that a file claims is ever allocated.

use super::document::{Document, damaged, get};
use super::resources::Resources;
use crate::error::Fault;
use crate::files::Bytes;
use glam::DVec4;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use particle_core::mesh::MeshError;

pub struct Accessor {
    pub count: u64,
    /// Components in an element.
    width: usize,
    /// With none, every element is zero.
    dense: Option<Elements>,
    sparse: Option<Sparse>,
}

/// The elements that take the place of others.
struct Sparse {
    count: u64,
    /// They increase.
    indices: Elements,
    values: Elements,
}

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    width: usize,
    is_normalized: bool,
}

/// The bytes hold as many elements as it was made for.
struct Elements {
    bytes: Bytes,
    stride: usize,
    format: Format,
}

impl Accessor {
    /// Its elements must have from `least_width` to 4 components.
    pub fn new(
        document: &Document,
        resources: &Resources,
        index: Index<json::Accessor>,
        least_width: usize,
    ) -> Result<Self, Fault> {
        let accessor = get(&document.accessors, index, "accessors")?;
        let wrong_type = || damaged(format!("/accessors/{index} is of the wrong type"));
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(wrong_type());
        };
        let format = Format { component: component.0, width: shape.multiplicity(), is_normalized: accessor.normalized };
        if !(least_width..=4).contains(&format.width) {
            return Err(wrong_type());
        }
        let elements = |view: Index<json::buffer::View>, offset: u64, count: u64, format: Format| {
            let stride = get(&document.buffer_views, view, "bufferViews")?.byte_stride.map_or(0, |stride| stride.0);
            Elements::new(&resources.view(document, view)?, offset, count, stride, format)
                .ok_or_else(|| damaged(format!("/accessors/{index} claims {count} elements, which its buffer lacks")))
        };

        let count = accessor.count.0;
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let dense = accessor.buffer_view.map(|view| elements(view, offset, count, format)).transpose()?;
        let sparse =
            accessor.sparse.as_ref().map(|json::accessor::sparse::Sparse { count, indices, values, .. }| {
                let Valid(component) = indices.component_type else { return Err(wrong_type()) };
                let index_format = Format { component: component.0, width: 1, is_normalized: false };
                Ok(Sparse {
                    count: count.0,
                    indices: elements(indices.buffer_view, indices.byte_offset.0, count.0, index_format)?,
                    values: elements(values.buffer_view, values.byte_offset.0, count.0, format)?,
                })
            });
        Ok(Self { count, width: format.width, dense, sparse: sparse.transpose()? })
    }

    /// The components that an element lacks are 1, as a colour's alpha is.
    pub fn get(&self, index: u64) -> Result<DVec4, Fault> {
        if index >= self.count {
            return Err(MeshError::BadIndex.into());
        }
        let replaced = self.sparse.as_ref().and_then(|sparse| sparse.get(index));
        let mut element = replaced.or_else(|| Some(self.dense.as_ref()?.get(index))).unwrap_or([0.0; 4]);
        element[self.width..].fill(1.0);
        Ok(element.into())
    }
}

impl Sparse {
    fn get(&self, index: u64) -> Option<[f64; 4]> {
        let mut range = 0..self.count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match (self.indices.get(middle)[0] as u64).cmp(&index) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(self.values.get(middle)),
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }
}

impl Elements {
    /// A stride of 0 means that they are packed.
    fn new(view: &Bytes, offset: u64, count: u64, stride: usize, format: Format) -> Option<Self> {
        let size = format.width * format.component.size();
        let stride = if stride == 0 { size } else { stride };
        let length = match count.checked_sub(1) {
            Some(last) => last.checked_mul(stride as u64)?.checked_add(size as u64)?,
            None => 0,
        };
        Some(Self { bytes: view.part(offset, length)?, stride, format })
    }

    fn get(&self, index: u64) -> [f64; 4] {
        let Format { component, width, is_normalized } = self.format;
        let components = self.bytes[index as usize * self.stride..].chunks_exact(component.size());
        let mut element = [0.0; 4];
        for (slot, bytes) in element.iter_mut().zip(components).take(width) {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
            let (value, largest): (f64, f64) = match component {
                ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
                ComponentType::U8 => (bits.into(), u8::MAX.into()),
                ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
                ComponentType::U16 => (bits.into(), u16::MAX.into()),
                ComponentType::U32 => (bits.into(), u32::MAX.into()),
                ComponentType::F32 => (f32::from_bits(bits).into(), 1.0),
            };
            *slot = if is_normalized && largest > 1.0 { (value / largest).max(-1.0) } else { value };
        }
        element
    }
}
