use crate::console::{Reply, Warning};
use crate::draft::Draft;
use crate::script::{self, Script};
use crate::store::{Config, Subject};
use crate::{Context, Tool, words};
use anyhow::{Result, ensure};
use particle_core::Effect;
use particle_core::model::System;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Show {
    /// Describe this system.json [default: the log]
    #[arg(long, value_name = "FILE")]
    system: Option<PathBuf>,
    /// Print the shortest commands that rebuild the effect, for apply or a shell
    #[arg(long)]
    script: bool,
}

impl Show {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let config = Config::load(context)?;
        let subject = Subject::load(context, &config, self.system.as_deref())?;
        context.warnings.extend(subject.mistaken(&config).map(|message| Warning::new("no-log", message)));
        let effect = subject.effect;
        if !self.script {
            return Ok(describe(&effect, config.ceiling().particles));
        }
        let (system, sibling) = (effect.system(), context.tool.sibling());
        ensure!(
            system.is_planar() == context.tool.is_planar(),
            "this is a {}D effect; use {sibling} show",
            system.dimensions
        );
        let text = script::write(system, config.background(), config.ceiling().particles);
        if let Err(error) = rehearse(&text, system, context.tool) {
            let message = format!("the script does not rebuild the effect exactly, though import would: {error:#}");
            context.warnings.push(Warning::new("inexact-script", message));
        }
        Ok(Reply { json: json!({"script": text}), ..Reply::verbatim(text) })
    }
}

/// A file can hold things that no flag gives, such as two emitters of one name.
fn rehearse(text: &str, system: &System, tool: Tool) -> Result<()> {
    let mut draft = Draft::scratch(tool);
    Script::parse("the script", text, tool)?.run(&mut draft)?;
    ensure!(draft.system.emitters.len() == system.emitters.len(), "two emitters have one name");
    Ok(())
}

fn describe(effect: &Effect, budget: u64) -> Reply {
    let (system, projection) = (effect.system(), effect.projection());
    let (planar, draw_calls) = (system.is_planar(), effect.draw_calls());
    let mut lines = vec![
        words::setting(system),
        format!(
            "projected live particles: {} of {budget}, in {}",
            projection.total,
            words::counted(draw_calls, "draw call")
        ),
    ];
    let mut section = |title: String, clauses: &[String]| {
        lines.extend([String::new(), title].into_iter().chain(clauses.iter().map(|clause| format!("  {clause}"))));
    };
    let global = words::forces(&system.forces, &system.forces, planar);
    if !global.is_empty() {
        section("on all emitters".into(), &global);
    }
    let mut emitters = Vec::new();
    for (emitter, &live) in system.emitters.iter().zip(&projection.emitters) {
        let mut clauses = words::emitter(emitter, system);
        clauses.extend(words::forces(&emitter.forces, &system.forces_on(emitter), planar));
        clauses.extend(words::look(&emitter.particle, effect.unit_radius().into()));
        let share = live as f64 / budget as f64;
        section(format!("{:?}: ~{live} live, {}% of the budget", emitter.name, words::number(share * 100.0)), &clauses);
        emitters.push(json!({"name": emitter.name, "projected": live, "share": share, "summary": clauses}));
    }
    let links: Vec<_> = system.sub_emitters.iter().map(|link| words::link(link, system)).collect();
    if !links.is_empty() {
        section("links".into(), &links);
    }
    if system.emitters.is_empty() {
        section("there are no emitters yet; start with add-emitter or recipe".into(), &[]);
    }
    let json = json!({
        "projected": projection.total, "budget": budget, "drawCalls": draw_calls, "emitters": emitters, "system": system,
    });
    Reply::new(lines, json)
}
