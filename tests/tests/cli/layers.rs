//! No two top-level modules of a crate import each other, directly or round a circle.

use particle_tests::root;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The code of a file, or of all the files in a folder, less comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at the crate's root.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => names.extend(list.split(';').next().unwrap().split(',').filter_map(|it| words(it).next())),
            None => names.extend(words(path).next()),
        }
    }
    names
}

/// The modules that each module imports. A name that the root re-exports counts for the module that it is from.
fn graph(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let root = code(&source.join("lib.rs"));
    let modules: Vec<_> = root.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    let mut homes: BTreeMap<_, _> = modules.iter().map(|&module| (module, module)).collect();
    for (module, items) in root.split("use ").filter_map(|rest| rest.split(';').next()?.split_once("::")) {
        homes.extend(
            words(items)
                .filter(|_| modules.contains(&module))
                .map(|item| (item, module))
                .filter(|it| !modules.contains(&it.0)),
        );
    }
    let edges = |&module: &&str| {
        let code = code(&source.join(module)) + &code(&source.join(format!("{module}.rs")));
        let homes = imports(&code).into_iter().filter_map(|name| homes.get(name)).filter(|&&home| home != module);
        (module.to_owned(), homes.map(|&home| home.to_owned()).collect())
    };
    modules.iter().map(edges).collect()
}

#[test]
fn the_modules_of_each_crate_are_in_layers() {
    let mut edges = 0;
    for entry in root().join("crates").read_dir().unwrap() {
        let source = entry.unwrap().path().join("src");
        let mut left = graph(&source);
        edges += left.values().map(BTreeSet::len).sum::<usize>();
        // Whatever imports nothing that is left is not in a circle.
        while let Some(lowest) = left.iter().find(|(_, used)| used.iter().all(|it| !left.contains_key(it))) {
            left.remove(&lowest.0.clone());
        }
        assert!(left.is_empty(), "{} has a circle among {left:#?}", source.display());
    }
    assert!(edges > 100, "only {edges} imports were found");
}
