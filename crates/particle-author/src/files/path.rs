//! Where paths lead.

use std::path::{Component, Path, PathBuf};

/// The most links that one path may pass through, as on Linux.
const LINKS: u32 = 40;

/// Where a path leads once links are followed, whether or not the file exists yet.
///
/// `canonicalize` would not do. It fails on a dangling link, and on Windows it swaps a `subst` drive for its folder,
/// after which the root that follows the drive letter would lead somewhere else.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    let mut links_left = LINKS;
    follow(&std::path::absolute(path).unwrap_or_else(|_| path.into()), &mut resolved, &mut links_left);
    resolved
}

fn follow(path: &Path, resolved: &mut PathBuf, links_left: &mut u32) {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            Component::Prefix(_) | Component::RootDir => resolved.push(component),
            Component::Normal(name) => match resolved.join(name).read_link() {
                Ok(target) if *links_left > 0 => {
                    *links_left -= 1;
                    follow(&target, resolved, links_left);
                }
                _ => resolved.push(name),
            },
        }
    }
}

/// Whether two paths name one file, by any spelling or link. The file need not exist.
pub fn is_same_path(one: &Path, other: &Path) -> bool {
    // Comparing identities opens the files, which would block on a pipe.
    let is_same_file = || one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    resolve(one) == resolve(other) || is_same_file()
}

/// `path` with `suffix` after its whole name, as in `actions.json.bak`.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
