//! Removes unfinished files when the process is told to stop, as by Ctrl-C.

use particle_author::internal::files::abandon_writes;

/// If the handlers cannot be set, the next write to the same file removes what was left.
#[cfg(unix)]
pub fn clean_up_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};
    use std::ffi::c_int;

    let Ok(mut signals) = Signals::new::<_, c_int>([]) else { return };
    let handle = signals.handle();
    // Dying of the signal, rather than exiting, is what makes a shell stop the loop or script that ran this.
    let wait = move || signals.forever().for_each(|signal| abandon_writes(|| drop(emulate_default_handler(signal))));
    if std::thread::Builder::new().spawn(wait).is_ok() {
        for signal in [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)) {
            let _ = handle.add_signal(signal);
        }
    }
}

/// `nohup` and a script's background jobs start with a signal ignored, and it must stay so.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only the C library can say how a signal is handled")]
fn is_ignored(signal: std::ffi::c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only writes the current one to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// If the handler cannot be set, the next write to the same file removes what was left.
#[cfg(windows)]
pub fn clean_up_on_signals() {
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32 as i32;
    let _ = ctrlc::try_set_handler(|| abandon_writes(|| std::process::exit(STATUS_CONTROL_C_EXIT)));
}
