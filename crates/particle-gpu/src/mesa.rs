//! Mesa's drivers take their settings only from the environment.

use std::env::var_os;

/// Turns off the parts of Mesa that write to stderr on a machine with no desktop.
pub(crate) fn quieten() {
    // The layer that picks a desktop's default GPU complains when there is no desktop to ask.
    if var_os("XDG_RUNTIME_DIR").is_none() {
        default_to("NODEVICE_SELECT", "1");
    }
    // The shader cache complains when it cannot make its folder.
    default_to("MESA_SHADER_CACHE_DISABLE", "true");
}

#[expect(unsafe_code, reason = "Mesa has no other way to be configured")]
fn default_to(name: &str, value: &str) {
    let alone = std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if alone && var_os(name).is_none() {
        // SAFETY: this is the process's only thread, so nothing reads the environment meanwhile.
        unsafe { std::env::set_var(name, value) }
    }
}
