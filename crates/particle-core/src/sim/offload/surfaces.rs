//! Keeps the game's height fields and depth images on the device, and sends only those that change.

use super::work::{Command, Work};
use crate::effect::export::Surface;

#[derive(Default)]
pub(super) struct Surfaces {
    /// Each, and its first sample.
    placed: Vec<(Surface, usize)>,
    spare: Vec<(Surface, usize)>,
    /// The samples that the device has room for.
    capacity: usize,
}

impl Surfaces {
    /// For when the commands so far will not be run.
    pub fn forget(&mut self) {
        self.placed.clear();
        self.capacity = 0;
    }

    pub fn place_of(&self, surface: &Surface) -> u32 {
        self.placed.iter().find(|(placed, _)| placed == surface).map_or(0, |&(_, first)| first as u32)
    }

    /// The same one may come more than once.
    pub fn update(&mut self, wanted: impl Iterator<Item = Surface>, work: &mut Work) {
        let mut end = 0;
        std::mem::swap(&mut self.placed, &mut self.spare);
        for surface in wanted {
            if self.placed.iter().all(|(placed, _)| *placed != surface) {
                let [columns, rows] = surface.grid();
                self.placed.push((surface, end));
                end += columns * rows;
            }
        }
        if end > self.capacity {
            self.capacity = end;
            self.spare.clear();
            work.commands.push(Command::ResizeSurfaces(end));
        }
        let new = self.placed.iter().filter(|placed| !self.spare.contains(placed));
        work.commands.extend(new.map(|(surface, first)| Command::WriteSurface(*first, surface.clone())));
        self.spare.clear();
    }
}
