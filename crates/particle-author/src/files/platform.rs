//! File operations that some systems and network shares carry out differently.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Puts a file's contents on the disk, as far as its file system can.
#[cfg(unix)]
pub(super) fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    const UNSUPPORTED: [Errno; 5] = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
    let is_unsupported = |error: &io::Error| Errno::from_io_error(error).is_some_and(|it| UNSUPPORTED.contains(&it));
    // On macOS the standard library asks for a full sync, which SMB shares reject. They take a plain one.
    let synced = match file.sync_data() {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        other => other,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Puts a file's contents on the disk.
#[cfg(not(unix))]
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
}

/// Replaces `to`. On Windows that fails while a virus scanner, an indexer or a viewer has either file open.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    /// Access denied, a sharing violation and a lock violation.
    const BUSY: [i32; 3] = [5, 32, 33];
    let is_busy = |error: &io::Error| cfg!(windows) && error.raw_os_error().is_some_and(|code| BUSY.contains(&code));
    retry(|| fs::rename(from, to), is_busy, std::thread::sleep)
}

/// Tries again while the failure may pass, with pauses that double and come to about two seconds.
fn retry(
    mut attempt: impl FnMut() -> io::Result<()>,
    may_pass: impl Fn(&io::Error) -> bool,
    mut pause: impl FnMut(Duration),
) -> io::Result<()> {
    for doublings in 0..=10 {
        match attempt() {
            Err(error) if may_pass(&error) => pause(Duration::from_millis(1 << doublings)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use io::ErrorKind::{NotFound, ResourceBusy};

    /// Whether it succeeded, and the ms that it paused for.
    fn after(failures: impl IntoIterator<Item = io::ErrorKind>) -> (bool, u128) {
        let mut failures = failures.into_iter();
        let mut paused = 0;
        let attempt = || failures.next().map_or(Ok(()), |kind| Err(kind.into()));
        let outcome = retry(attempt, |error| error.kind() == ResourceBusy, |time| paused += time.as_millis());
        (outcome.is_ok(), paused)
    }

    #[test]
    fn only_a_busy_file_is_tried_again_and_not_for_ever() {
        assert_eq!(after([ResourceBusy; 3]), (true, 7));
        assert_eq!(after([NotFound]), (false, 0));
        assert_eq!(after(std::iter::repeat(ResourceBusy)), (false, 2047));
    }
}
