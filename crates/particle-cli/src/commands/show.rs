use super::change::with_scene_cost;
use crate::console::Reply;
use crate::context::Context;
use anyhow::{Result, ensure};
use particle_author::internal::{Ceiling, MeshSizes, rebuilding_script, words};
use particle_author::{Dimensions, EmitterDescription};
use particle_core::offload::hindrances;
use particle_core::{Effect, PlayOptions};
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
        let config = context.workspace.config()?;
        let subject = context.workspace.subject(&config, self.system.as_deref())?;
        subject.mistaken(&config).into_iter().for_each(|message| context.warn("no-log", message));
        let effect = subject.effect;
        if !self.script {
            return Ok(describe(
                &effect,
                &Ceiling::new(config.platform(), config.budget(), MeshSizes::beside(&subject.path)),
            ));
        }
        let system = effect.system();
        let dimensions = Dimensions::of(system);
        ensure!(
            dimensions == context.dimensions(),
            "this is a {}D effect; use {} show",
            system.dimensions,
            dimensions.binary()
        );
        let text = rebuilding_script(system, &config, context.workspace.warnings());
        Ok(Reply { json: json!({"script": text}), ..Reply::verbatim(text) })
    }
}

fn describe(effect: &Effect, ceiling: &Ceiling) -> Reply {
    let budget = ceiling.particles;
    let needs = ceiling.load_of(effect);
    let scene_cost = ceiling.scene_cost(needs);
    let description = particle_author::describe(effect);
    let total = effect.projection().total;
    let draw_calls = needs.draw_calls;
    let load = format!("projected live particles: {total} of {budget}, in {}", words::counted(draw_calls, "draw call"));
    let quads = effect.projection().quads;
    let mut lines = vec![description.setting, load, format!("projected quads: {quads}")];
    lines.extend(scene_cost.lines());
    let mut section = |title: String, clauses: &[String]| {
        lines.extend([String::new(), title].into_iter().chain(clauses.iter().map(|clause| format!("  {clause}"))));
    };
    let shared = [
        ("parameters", &description.params),
        ("in a game", &description.placement),
        ("on all emitters", &description.forces),
    ];
    for (title, clauses) in shared.into_iter().filter(|(_, clauses)| !clauses.is_empty()) {
        section(title.into(), clauses);
    }
    let mut emitters = Vec::new();
    let mut kept_on_cpu = Vec::new();
    // As in a game whose cap holds it.
    let mut uncapped = PlayOptions::default();
    uncapped.max_particles = u32::MAX;
    for (emitter, hindrance) in description.emitters.iter().zip(hindrances(effect, uncapped)) {
        let EmitterDescription { name, projected, clauses, .. } = emitter;
        kept_on_cpu.extend(hindrance.iter().map(|why| format!("{name:?} stays on the CPU, because {why}")));
        let share = *projected as f64 / budget as f64;
        section(format!("{name:?}: ~{projected} live, {}% of the budget", words::number(share * 100.0)), clauses);
        emitters.push(
            json!({"name": name, "projected": projected, "share": share, "summary": clauses, "staysOnCpu": hindrance}),
        );
    }
    if !description.links.is_empty() {
        section("links".into(), &description.links);
    }
    if !kept_on_cpu.is_empty() && !effect.system().is_planar() {
        section("with --simulator gpu".into(), &kept_on_cpu);
    }
    if emitters.is_empty() {
        section("there are no emitters yet; start with add-emitter or recipe".into(), &[]);
    }
    let json = json!({
        "projected": total, "budget": budget, "drawCalls": draw_calls, "quads": quads, "emitters": emitters,
        "system": effect.system(),
    });
    Reply::new(lines, with_scene_cost(json, scene_cost))
}
