//! Copies a play's state to bytes and back. The bytes are private to one build.

use bytemuck::Pod;
use glam::Vec3;
use std::sync::Arc;
use wide::f32x4;

/// One walk over the state serves both ways, so the two cannot disagree.
pub(crate) enum Archive<'a> {
    Saving(&'a mut Vec<u8>),
    Loading(&'a [u8]),
}

impl Archive<'_> {
    /// What is missing from the end is left as it is.
    pub fn plain<T: Pod>(&mut self, value: &mut T) {
        let bytes = bytemuck::bytes_of_mut(value);
        match self {
            Self::Saving(saved) => saved.extend_from_slice(bytes),
            Self::Loading(rest) => {
                rest.split_off(..bytes.len()).into_iter().for_each(|read| bytes.copy_from_slice(read))
            }
        }
    }

    /// For a type that has no default, but whose bytes may all be 0.
    pub fn plain_list<T: Pod>(&mut self, items: &mut Vec<T>) {
        let mut len = items.len();
        self.plain(&mut len);
        items.resize(len, T::zeroed());
        items.iter_mut().for_each(|item| self.plain(item));
    }
}

pub(crate) trait Persist {
    /// Saves it, or replaces it with what was saved.
    fn persist(&mut self, archive: &mut Archive);
}

/// Lists all of a struct's fields, or it does not compile. Those after a semicolon are rebuilt, and not saved.
macro_rules! persist {
    ($name:ident { $($field:ident),* $(; $($rebuilt:ident),*)? }) => {
        impl $crate::persist::Persist for $name {
            fn persist(&mut self, archive: &mut $crate::persist::Archive) {
                let Self { $($field,)* $($($rebuilt: _,)*)? } = self;
                $($crate::persist::Persist::persist($field, archive);)*
            }
        }
    };
}

/// For types that are plain bytes.
macro_rules! persist_plainly {
    ($($name:ty),*) => {
        $(impl $crate::persist::Persist for $name {
            fn persist(&mut self, archive: &mut $crate::persist::Archive) {
                archive.plain(self);
            }
        })*
    };
}

pub(crate) use {persist, persist_plainly};

persist_plainly!(u8, u32, u64, usize, i64, f32, f64, f32x4);

impl Persist for bool {
    fn persist(&mut self, archive: &mut Archive) {
        let mut byte = u8::from(*self);
        archive.plain(&mut byte);
        *self = byte != 0;
    }
}

impl Persist for Vec3 {
    fn persist(&mut self, archive: &mut Archive) {
        self.as_mut().persist(archive);
    }
}

impl<T: Persist, const N: usize> Persist for [T; N] {
    fn persist(&mut self, archive: &mut Archive) {
        self.iter_mut().for_each(|item| item.persist(archive));
    }
}

impl<T: Persist + Default> Persist for Vec<T> {
    fn persist(&mut self, archive: &mut Archive) {
        let mut len = self.len();
        archive.plain(&mut len);
        self.resize_with(len, T::default);
        self.iter_mut().for_each(|item| item.persist(archive));
    }
}

impl<T: Persist + Default> Persist for Option<T> {
    fn persist(&mut self, archive: &mut Archive) {
        let mut is_some = self.is_some();
        is_some.persist(archive);
        if is_some { self.get_or_insert_default().persist(archive) } else { *self = None }
    }
}

impl<T: Persist + Clone> Persist for Arc<T> {
    fn persist(&mut self, archive: &mut Archive) {
        Self::make_mut(self).persist(archive);
    }
}
