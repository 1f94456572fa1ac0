use super::Script;
use crate::draft::{AssetCopies, Draft};
use crate::edits::transform::Placement;
use crate::error::{Error, Result, bail, ensure};
use crate::transform::Rotation;
use crate::{combine, files, words};
use particle_core::model::System;
use std::path::{Path, PathBuf};

/// The most scripts that may be included one inside another.
const DEPTH: usize = 8;
/// The most files that one command may include in all.
const FILES: usize = 256;

#[derive(clap::Args)]
pub struct Include {
    /// A system.json, or a script; it is only read
    file: PathBuf,
    /// Goes before the name of each of its emitters [default: nothing]
    #[arg(long, value_name = "TEXT")]
    prefix: Option<String>,
    #[command(flatten)]
    placement: Placement,
}

impl Include {
    pub fn change(self, draft: &mut Draft) -> Result<()> {
        let Some(folder) = draft.config.folder() else { bail!("include reads a file, and there is no folder here") };
        let path = folder.join(&self.file);
        let name = path.display().to_string();
        let (mut guest, pending) = load(&path, draft)?;
        ensure!(!guest.emitters.is_empty(), "{name} has no emitters to include");

        let numbered = combine::rename(&mut guest, self.prefix.as_deref().unwrap_or_default(), &draft.system);
        let mut adapted = combine::adapt(&guest, &draft.system)?;
        let names: Vec<_> = adapted.system.emitters.iter().map(|emitter| emitter.name.clone()).collect();
        draft.said.push(format!("included {name}, as {}", words::names(&names)));
        draft.said.extend(numbered.then(|| "names that were taken have a number added".into()));
        if guest.extents() != draft.system.extents() {
            draft.said.push(
                "its field is another size, so it keeps its size in field units, and its centre goes to this one's"
                    .into(),
            );
        }
        let summary = self.placement.summary(&adapted.system);
        draft.said.extend((!summary.is_empty()).then(|| format!("it is {}", words::list(&summary, "and"))));
        let mut placed = self.placement.apply(&adapted.system, &vec![true; names.len()], Rotation::NONE, draft)?;
        adapted.notes.retain(|note| !draft.said.contains(note));
        draft.said.append(&mut adapted.notes);

        let shared = combine::shield(&mut placed, &draft.system.forces)?;
        if !shared.is_empty() {
            draft.said.push(format!("this effect's global {} act on it too", words::list(&shared, "and")));
        }
        combine::bring_sprites(&mut placed, &path, &pending, draft)?;
        combine::bring_meshes(&mut placed, &path, &pending, draft)?;
        // An effect that is nothing else yet, and has been given no duration, takes this one's.
        if draft.system.emitters.is_empty()
            && !draft.config.sets_duration()
            && placed.duration_ms != draft.system.duration_ms
        {
            draft.set_duration(*placed.duration_ms)?;
        }
        combine::add(placed, &name, draft)
    }
}

/// The effect in a file, and the files that it has itself included.
fn load(path: &Path, draft: &mut Draft) -> Result<(System, AssetCopies)> {
    draft.included += 1;
    ensure!(draft.included <= FILES, "one command may include at most {FILES} files");
    let text = files::read_script(path)?;
    let is_named_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    if is_named_json || text.trim_start().starts_with(['{', '[']) {
        let system = crate::store::read_for_editing(path, draft.dimensions, "include", &mut draft.warnings)?;
        return Ok((system, AssetCopies::new()));
    }
    let name = path.display().to_string();
    if draft.including.iter().any(|outer| files::is_same_path(outer, path)) {
        return Err(Error::bad_file(format!("{name} includes itself; remove that line")));
    }
    ensure!(draft.including.len() < DEPTH, "scripts may include each other at most {DEPTH} deep");

    // It runs as if in its own folder, starting from this effect's field and duration.
    let mut inner = Draft::beside(path, &draft.system)?;
    inner.including = [&draft.including[..], &[path.into()]].concat();
    inner.included = draft.included;
    Script::parse(&name, &text, draft.dimensions)?.run(&mut inner)?;
    draft.included = inner.included;
    draft
        .warnings
        .extend(inner.warnings.into_iter().filter(|it| !it.code.starts_with("missing-") && it.code != "inherited"));
    Ok((inner.system, inner.asset_copies))
}
