//! Reading and writing files without losing any.

mod atomic;
mod guard;
mod lock;
mod text;

pub use atomic::{Staged, write};
pub use guard::Guard;
pub use lock::Lock;
pub use text::{LIMIT, decode, read_bytes, read_stream};

use std::io;
use std::path::{Component, Path, PathBuf};

/// Where a path leads once links are followed, whether or not the file exists yet.
fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

/// `path` with `suffix` after its whole name, as in `actions.json.bak`.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Explains a failed write, with the cure where there is a usual one.
pub fn cannot_write(path: &Path, error: io::Error) -> anyhow::Error {
    use io::ErrorKind::*;
    let cure = match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "; free some space and try again",
        PermissionDenied | ReadOnlyFilesystem => "; make it and its folder writable, or work in another folder",
        IsADirectory | NotADirectory | AlreadyExists => "; choose another path",
        _ => "",
    };
    crate::console::failure("io", format!("cannot write {}, which is unchanged: {error}{cure}", path.display()))
}
