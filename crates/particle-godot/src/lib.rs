//! The native half of `integrations/godot`: two classes that its GDScript calls, and whose methods are private to it.
//! `scripts/test godot` covers it.

mod effect;
mod entry;
mod gdextension;
mod play;
mod scene;
