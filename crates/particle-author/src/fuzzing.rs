//! Entry points for the fuzz targets. Nothing here writes a file.

use crate::draft::Draft;
use crate::json::Document;
use crate::script::Script;
use crate::store::{Inspection, Log};
use crate::{Dimensions, files, rebuild};
use particle_core::Effect;

fn run(text: &str, dimensions: Dimensions) -> crate::error::Result<Draft> {
    let mut draft = Draft::scratch(dimensions);
    Script::parse("script", text, dimensions)?.run(&mut draft)?;
    Ok(draft)
}

/// Runs a script, with all its flag values. Whatever it records must play, and must be stored and read back whole.
pub fn script(bytes: &[u8], planar: bool) {
    let dimensions = if planar { Dimensions::Two } else { Dimensions::Three };
    let Ok(draft) = files::script_text("script", Ok(bytes.into())).and_then(|text| run(&text, dimensions)) else {
        return;
    };
    Effect::new(&draft.system).expect("an accepted script plays");
    let text = draft.log.text_with(&draft.recorded).expect("a short log fits");
    let log = Log::of(Document { path: "log".into(), text }, &mut Vec::new()).expect("a written log is read");
    assert!(log.entries.iter().map(|entry| &entry.operation).eq(&draft.recorded));
    let ceiling = crate::ceiling::Ceiling::new(None, None, Default::default());
    let _ = run(&rebuild::script(&draft.system, draft.config.background(), &ceiling), draft.dimensions);
}

/// Reads bytes as a `system.json` and as a log.
pub fn document(bytes: &[u8]) {
    let Ok(text) = files::decode(bytes.into()) else { return };
    let document = || Document { path: "file".into(), text: text.clone() };
    if let Ok(inspection) = Inspection::of(document()) {
        assert_eq!(inspection.effect.is_some(), inspection.faults.is_empty());
    }
    if let Ok(mut log) = Log::of(document(), &mut Vec::new()) {
        let half = log.entries.len() / 2;
        log.truncate(half);
        let text = log.text_with(&[]).expect("a shorter log fits");
        let again = Log::of(Document { text, ..document() }, &mut Vec::new()).expect("a shortened log is read");
        assert_eq!(again.entries.len(), half);
    }
}
