//! The files that a sprite's name means.

use particle_core::asset::{NameError, sprite_paths};
use proptest::prelude::*;

#[test]
fn a_name_means_its_png_and_then_itself() {
    for (name, paths) in [
        ("puff", &["puff.png", "puff"][..]),
        ("puff.png", &["puff.png"]),
        ("puff.PNG", &["puff.PNG"]),
        ("puff.v2", &["puff.v2.png", "puff.v2"]),
        ("old.png/puff", &["old.png/puff.png", "old.png/puff"]),
        ("./fx//puff.png", &["fx/puff.png"]),
        ("fx\\puff.png", &["fx/puff.png"]),
        ("fx/../puff.png", &["puff.png"]),
        ("..puff.png", &["..puff.png"]),
        ("fx:puff.png", &["fx:puff.png"]),
        ("50% #1?.png", &["50% #1?.png"]),
        ("%2e%2e/é.png", &["%2e%2e/é.png"]),
    ] {
        assert_eq!(sprite_paths(name).unwrap(), paths, "{name}");
    }
}

#[test]
fn only_a_png_replaces_a_built_in() {
    assert_eq!(sprite_paths("smoke").unwrap(), ["smoke.png"]);
    assert_eq!(sprite_paths("fx/smoke").unwrap(), ["fx/smoke.png", "fx/smoke"]);
}

#[test]
fn a_name_that_no_game_can_load_is_refused_with_a_cure() {
    for (error, cure, names) in [
        (NameError::Outside, "copy the PNG", &["../shared/puff", "..\\puff", "fx/../../puff", "./.."][..]),
        (NameError::Absolute, "copy the PNG", &["/puff", "\\\\nas\\puff", "C:\\puff", "c://puff", "./C:puff"]),
        (NameError::Url, "copy the PNG", &["https://example.com/puff", "DATA:image/png;base64,AA", "file:/puff"]),
        (NameError::NoFile, "name a PNG", &["", " ", ".", "fx/", "fx/.", "fx/.."]),
    ] {
        assert!(error.to_string().contains(cure), "{error}");
        for name in names {
            assert_eq!(sprite_paths(name), Err(error), "{name}");
        }
    }
}

proptest! {
    #[test]
    fn every_path_stays_in_the_folder_and_means_itself(name in r"(\.\.|\.|/|\\|C:|a|é|\.png){0,8}") {
        for path in sprite_paths(&name).unwrap_or_default() {
            prop_assert!(path.split('/').all(|part| !matches!(part, "" | "." | "..")), "{path}");
            prop_assert!(!path.contains('\\') && !path.starts_with("C:"), "{path}");
            prop_assert!(sprite_paths(&path).unwrap().contains(&path));
        }
    }
}
