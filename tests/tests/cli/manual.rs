//! The help and the docs are true: their examples run, and their links lead somewhere.

use particle_tests::{Studio, root};
use std::path::PathBuf;

pub fn commands(studio: &Studio) -> Vec<String> {
    let help = studio.ok("--help").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<String> = listed.filter_map(|line| line.split_whitespace().next()).map(String::from).collect();
    assert!(names.len() > 20);
    names
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([root().join("README.md")]).map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_example_in_the_help_runs_in_an_empty_folder() {
    for tool in Studio::both() {
        for command in commands(&tool).into_iter().chain([String::new()]) {
            let help = tool.ok(&format!("{command} --help")).out;
            let example: Vec<_> = help.lines().filter(|line| line.starts_with(&format!("  {} ", tool.tool))).collect();
            assert!(example.iter().any(|line| line.contains(&command)), "{command} has no example");
            assert!(help.ends_with('\n') && !help.contains('{'), "{help}");
            tool.another().shell(&example.join("\n")).exits(0);
        }
    }
}

#[test]
fn every_shell_block_of_commands_in_the_docs_runs_in_an_empty_folder() {
    let mut blocks = 0;
    for (_, text) in pages() {
        let shell = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for block in shell.filter(|block| block.starts_with("particle-2d") || block.starts_with("particle-3d")) {
            Studio::planar().shell(block).exits(0);
            blocks += 1;
        }
    }
    assert!(blocks > 2);
}

#[test]
fn the_help_lists_every_built_in_sprite() {
    let help = Studio::planar().ok("set-particle --help").out;
    let list = help.split("\n\n").find(|paragraph| paragraph.starts_with("Sprites,")).unwrap();
    for (name, _) in particle_core::Builtin::ALL {
        assert!(list.contains(&format!(" {name} (")) && !list.contains("()"), "{name} is not described");
    }
}

#[test]
fn the_docs_name_every_command() {
    let page = std::fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for command in commands(&Studio::spatial()) {
        assert!(page.contains(&format!("`{command}")), "docs/commands.md lacks {command}");
    }
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}

#[test]
fn the_example_scripts_pass_strict_validation() {
    for (studio, name) in [(Studio::planar(), "coin-pickup-2d"), (Studio::spatial(), "portal-3d")] {
        studio.apply(&std::fs::read_to_string(root().join(format!("examples/{name}.fx"))).unwrap()).quietly();
        studio.ok("render --frame 0 --size 8");
        studio.ok("validate --strict");
    }
    let studio = Studio::spatial();
    studio.write("particle-3d.config.json", r#"{"budget": 1000000}"#);
    studio.apply(&std::fs::read_to_string(root().join("examples/large/galaxy-3d.fx")).unwrap()).quietly();
    studio.ok("show").says("projected live particles: 1000000 of 1000000");
}
