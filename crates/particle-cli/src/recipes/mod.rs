//! Ready-made effects.

use crate::Tool;
use crate::console::Reply;
use crate::draft::Draft;

#[derive(clap::Args)]
pub struct Recipe {
    /// The recipe to record [default: list them]
    name: Option<String>,
}

impl Recipe {
    pub fn only_lists(&self) -> bool {
        self.name.is_none()
    }

    pub fn change(self, _draft: &mut Draft) -> anyhow::Result<()> {
        anyhow::bail!("no recipe is named {:?}", self.name.unwrap_or_default())
    }
}

pub fn listing(_tool: Tool) -> Reply {
    Reply::new([], serde_json::json!({"recipes": []}))
}
