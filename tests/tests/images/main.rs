//! What the previews look like, on both back ends.
//!
//! `UPDATE_GOLDEN=1` writes the pictures in `tests/golden` anew. Open each one that changes before you commit it.

/// Makes each function of a back end two tests.
macro_rules! on_both_back_ends {
    ($($name:ident),* $(,)?) => {
        mod software {
            $(#[test]
            fn $name() {
                super::$name(&mut crate::support::Renderer::software());
            })*
        }
        mod wgpu {
            $(#[test]
            #[ignore = "needs Vulkan"]
            fn $name() {
                super::$name(&mut crate::support::Renderer::wgpu());
            })*
        }
    };
}

/// Lists the `NAMES` of some golden systems, and makes each a test on both back ends, of the module's own `check`.
macro_rules! looks {
    ($($name:ident),* $(,)?) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(fn $name(renderer: &mut Renderer) {
            check(renderer, stringify!($name));
        })*
        on_both_back_ends!($($name),*);
    };
}

// The core's own generators, which the compute simulator's tests share.
#[path = "../../../crates/particle-core/tests/core/drive.rs"]
mod drive;
#[path = "../../../crates/particle-core/tests/core/generate.rs"]
mod generate;

mod animations;
mod bake;
mod blending;
mod compute;
mod effort;
mod finishes;
mod framing;
mod game;
mod godot;
mod golden;
mod looks;
mod material_looks;
mod materials;
mod mesh_files;
mod pixel_art;
mod pixels;
mod scene_looks;
mod scenes;
mod sheet;
mod sprites;
mod support;
mod wgpu_scenes;
