//! Finds and loads an effect's sprites and meshes.

mod file;
mod mesh_file;
mod meshes;
mod model;
#[doc(hidden)]
pub mod packed;
mod source;

pub use mesh_file::{read_mesh, read_mesh_files};
pub use model::Model;

use file::LoadError;
use meshes::Meshes;
use particle_core::{Effect, Sprite, asset};
use source::Source;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The pixels of all of one effect's sprite files and its meshes' textures together.
const PIXEL_BUDGET: u64 = particle_mesh::limits::PIXELS;

/// The textures and meshes that an effect's batches show. Clones share them.
#[derive(Clone, Debug)]
pub struct Sprites {
    textures: Vec<Option<Arc<Texture>>>,
    meshes: Meshes,
}

/// A sprite's premultiplied RGBA texels, with mip levels.
///
/// A texel of level n is the mean of an aligned square of 2ⁿ texels a side, and an odd row or column is dropped.
pub struct Texture(particle_raster::Texture);

impl Texture {
    fn new(size: [u32; 2], texels: Vec<u32>) -> Self {
        Self(particle_raster::Texture::new(size, texels))
    }

    /// Each level's width and height and its bytes, from the largest down to a single texel.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = ([u32; 2], &[u8])> {
        self.0.levels()
    }

    /// For the project's own crates, which sample it.
    #[doc(hidden)]
    pub fn raster(&self) -> &particle_raster::Texture {
        &self.0
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A sprite that could not be used, so that the default disc is drawn instead; or a mesh, so that a cube is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteProblem {
    /// The name, as the system gives it.
    pub name: String,
    /// Whether nothing has that name, as opposed to a file that is unusable.
    pub missing: bool,
    /// The cause and the cure.
    pub reason: String,
}

impl Sprites {
    /// Loads each sprite from the file in `folder` that [`asset::sprite_paths`] gives, or else as a built-in.
    ///
    /// It also loads the meshes, whose problems are in [`mesh_problems`](Self::mesh_problems).
    pub fn load(effect: &Effect, folder: &Path) -> (Self, Vec<SpriteProblem>) {
        Self::load_from(effect, &mut Source::Folder(folder))
    }

    /// The same for files that are not in a folder, as in a game's archive. `read` gives the bytes at a path, if there
    /// are any. The path is from the folder of `system.json`, has `/` between its parts, and never leads out.
    pub fn load_with(effect: &Effect, mut read: impl FnMut(&str) -> Option<Vec<u8>>) -> (Self, Vec<SpriteProblem>) {
        Self::load_from(effect, &mut Source::Host(&mut read))
    }

    /// Only the built-in ones, whatever files there are.
    #[doc(hidden)]
    pub fn built_in(effect: &Effect) -> Self {
        Self::load_with(effect, |_| None).0
    }

    fn load_from(effect: &Effect, source: &mut Source) -> (Self, Vec<SpriteProblem>) {
        let mut problems = Vec::new();
        let mut budget = PIXEL_BUDGET;
        let meshes = Meshes::load(effect, source, &mut budget);
        let textures = effect.sprites().iter().map(|sprite| match sprite {
            Sprite::Disc => None,
            Sprite::Builtin(builtin) => generate(builtin.name()),
            Sprite::Named(name) => {
                let report = |error: LoadError| {
                    let missing = matches!(error, LoadError::Missing(_));
                    problems.push(SpriteProblem { name: name.clone(), missing, reason: error.to_string() });
                };
                named(name, source, &mut budget).map_err(report).ok()
            }
        });
        let textures = textures.map(|texture| texture.map(Arc::new)).collect();
        (Self { textures, meshes }, problems)
    }

    /// The same pictures, which were loaded for `loaded`, for an effect that has the same meshes and no other sprites.
    #[doc(hidden)]
    pub fn reindexed(&self, loaded: &Effect, effect: &Effect) -> Self {
        let texture = |sprite| self.textures[loaded.sprites().iter().position(|other| other == sprite)?].clone();
        Self { textures: effect.sprites().iter().map(texture).collect(), meshes: self.meshes.clone() }
    }

    /// The texture for a [`Batch::sprite`](particle_core::Batch::sprite), or `None` for the disc.
    pub fn get(&self, sprite: u32) -> Option<&Arc<Texture>> {
        self.textures.get(sprite as usize)?.as_ref()
    }

    /// The model for a [`MeshBatch::mesh`](particle_core::MeshBatch::mesh), or a cube if it could not be had.
    pub fn mesh(&self, index: u32) -> &Arc<Model> {
        self.meshes.get(index)
    }

    /// The meshes that a cube stands in for.
    pub fn mesh_problems(&self) -> &[SpriteProblem] {
        &self.meshes.problems
    }

    /// The meshes that are drawn without a material or a texture, whose faces are then white.
    pub fn mesh_warnings(&self) -> &[SpriteProblem] {
        &self.meshes.warnings
    }

    /// All that could not be used, as a game would log it, each with lint's code. `problems` are those that loading gave.
    #[doc(hidden)]
    pub fn warnings(&self, problems: &[SpriteProblem]) -> impl Iterator<Item = (&'static str, String)> {
        let sprite = |it: &SpriteProblem| format!("the sprite {:?} cannot be used: {}", it.name, it.reason);
        let cube = |it: &SpriteProblem| format!("the mesh {:?} is a cube: {}", it.name, it.reason);
        let sprites = problems.iter().map(move |it| ("missing-sprite", sprite(it)));
        let cubes = self.mesh_problems().iter().map(move |it| ("missing-mesh", cube(it)));
        sprites.chain(cubes).chain(self.mesh_warnings().iter().map(|it| ("missing-texture", it.reason.clone())))
    }

    /// Every file that a mesh is made of, or would be if it were there.
    #[doc(hidden)]
    pub fn mesh_files(&self) -> &[PathBuf] {
        &self.meshes.paths
    }
}

fn named(name: &str, source: &mut Source, budget: &mut u64) -> Result<Texture, LoadError> {
    let paths = asset::sprite_paths(name)?;
    for path in &paths {
        if let Some((size, texels)) = source.sprite(name, path, budget)? {
            return Ok(Texture::new(size, texels));
        }
    }
    if source.is_obstructed(&paths[0]) {
        return Err(LoadError::NotAFile(source.full_path(&paths[0])));
    }
    generate(name).ok_or_else(|| LoadError::Missing(source.full_path(&paths[0])))
}

fn generate(name: &str) -> Option<Texture> {
    let picture = asset::builtin_picture(name)?;
    Some(Texture::new(picture.size, bytemuck::pod_collect_to_vec(&picture.pixels)))
}

/// Reads a PNG as its size and its straight RGBA, in rows from the top. An error gives the cause and the cure.
#[doc(hidden)]
pub fn read_picture(path: &Path) -> Result<([u32; 2], Vec<[u8; 4]>), String> {
    if !path.exists() {
        return Err(format!("there is no file {path:?}; name a PNG"));
    }
    if !path.is_file() {
        return Err(LoadError::NotAFile(path.into()).to_string());
    }
    let mut budget = PIXEL_BUDGET;
    let (size, texels) = file::read(path, &mut budget).map_err(|error| error.to_string())?;
    Ok((size, texels.into_iter().map(u32::to_ne_bytes).collect()))
}
