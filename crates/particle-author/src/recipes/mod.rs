//! Ready-made effects. Each is an ordinary script, which is run on its own and then fitted to the author's effect.

mod catalog;
mod contain;
mod fit;

pub use catalog::Entry;
pub use contain::contain;
pub use fit::fit;

use crate::dimensions::Dimensions;

/// A ready-made effect, which the edit `recipe NAME` adds.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Recipe {
    /// What `recipe` calls it.
    pub name: &'static str,
    /// What it shows, and how to ask for its styles.
    pub description: String,
    /// Whether it is made to loop.
    #[serde(rename = "loop")]
    pub looping: bool,
    /// How long it was made to last, or for a loop the length of one beat.
    pub duration_ms: u32,
    /// Its main colour, as `#rrggbb`.
    pub color: String,
    /// What `--style` may be.
    pub styles: Vec<&'static str>,
}

/// Every recipe.
pub fn recipes(dimensions: Dimensions) -> Vec<Recipe> {
    let recipe = |entry: Entry| {
        let styles = catalog::styles(entry.name);
        let offer = if styles.is_empty() { String::new() } else { format!(" (--style {})", styles.join("|")) };
        Recipe {
            name: entry.name,
            description: entry.description().to_owned() + &offer,
            looping: entry.loops(),
            duration_ms: entry.duration_ms(),
            color: entry.color().into(),
            styles,
        }
    };
    Entry::all(dimensions).map(recipe).collect()
}
