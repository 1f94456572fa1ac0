//! A handle is a number that is never used twice, so a wrong or a stale one is found without being followed.

use crate::status::{Failure, Outcome, ParticleStatus};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

/// All kinds share it. It starts past the small numbers that a mistake would pass.
static NEXT: AtomicUsize = AtomicUsize::new(0x10000);

/// The `T`s that callers hold as pointers to `Handle`.
pub struct Handles<Handle, T> {
    noun: &'static str,
    items: RwLock<BTreeMap<usize, Arc<T>>>,
    handle: PhantomData<fn(Handle)>,
}

impl<Handle, T> Handles<Handle, T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, items: RwLock::new(BTreeMap::new()), handle: PhantomData }
    }

    pub fn add(&self, item: T) -> *mut Handle {
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        self.items.write().unwrap_or_else(PoisonError::into_inner).insert(number, Arc::new(item));
        std::ptr::without_provenance_mut(number)
    }

    pub fn get(&self, handle: *const Handle) -> Outcome<Arc<T>> {
        let found = self.items.read().unwrap_or_else(PoisonError::into_inner).get(&handle.addr()).cloned();
        found.ok_or_else(|| self.unknown(handle))
    }

    /// As with `free`, null is nothing to do.
    pub fn free(&self, handle: *const Handle) -> Outcome {
        let found = self.items.write().unwrap_or_else(PoisonError::into_inner).remove(&handle.addr());
        if found.is_some() || handle.is_null() { Ok(()) } else { Err(self.unknown(handle)) }
    }

    fn unknown(&self, handle: *const Handle) -> Failure {
        let fault = if handle.is_null() { "is null" } else { "has been freed, or is some other handle" };
        Failure(ParticleStatus::BadHandle, format!("`{0}` {fault}; pass a live {0}", self.noun))
    }
}
