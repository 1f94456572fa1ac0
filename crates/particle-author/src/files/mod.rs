//! Reading and writing files without losing any.

mod atomic;
mod backup;
mod batch;
mod guard;
mod lock;
mod path;
mod platform;
mod temporary;
mod text;

pub use atomic::{Staged, write};
pub use backup::{Fingerprint, back_up, numbered_backup, read_existing, stage_backup};
pub use batch::Batch;
pub use guard::Guard;
pub use lock::Lock;
pub use path::{is_same_path, suffixed};
pub use temporary::abandon_writes;
pub use text::{LIMIT, decode, read_bytes, read_script, read_stream, script_text};

use crate::error::{Error, ErrorKind};
use std::io;
use std::path::Path;

/// Explains a failed write, with the cure where there is a usual one.
pub fn cannot_write(path: &Path, error: io::Error) -> Error {
    use io::ErrorKind::*;
    let cure = match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "; free some space and try again",
        PermissionDenied | ReadOnlyFilesystem => "; make it and its folder writable, or work in another folder",
        IsADirectory | NotADirectory | AlreadyExists | InvalidFilename => "; choose another path",
        _ => "",
    };
    Error::new(ErrorKind::Io, format!("cannot write {}, which is unchanged: {error}{cure}", path.display()))
}
