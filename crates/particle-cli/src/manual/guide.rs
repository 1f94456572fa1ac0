//! `guide`: enough to make a good effect, and a script for each craft.

use crate::console::Reply;
use clap::builder::PossibleValuesParser;
use particle_author::Dimensions;
use serde_json::json;

macro_rules! topics {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../guide/", $name, ".fx")))),*] };
}

/// Each is a script, whose comments are its text and whose first line says what it covers.
pub const TOPICS: [(&str, &str); 12] = topics!("fire" "smoke" "impacts" "liquids" "magic" "weather" "trails" "beams" "toon" "pixel-art" "loops" "parameters");

#[derive(clap::Args)]
pub struct Guide {
    /// One craft, as a script with its reasons [default: the guide to all effects]
    #[arg(value_parser = PossibleValuesParser::new(TOPICS.map(|topic| topic.0)))]
    topic: Option<String>,
}

impl Guide {
    pub fn run(self, dimensions: Dimensions) -> Reply {
        let topic = TOPICS.iter().find(|topic| Some(topic.0) == self.topic.as_deref());
        let text = dimensions.choose(topic.map_or(include_str!("../../guide/guide.txt"), |topic| topic.1));
        Reply { json: json!({"topic": self.topic, "text": text}), ..Reply::verbatim(text) }
    }
}
