//! Mesa's drivers take their settings only from the environment.

use std::env::var_os;
use std::ffi::OsStr;
use std::path::PathBuf;

/// Turns off the parts of Mesa that complain, or only cost time, on a machine with no desktop, GPU or home folder.
/// It must be called before any thread starts.
pub(crate) fn quieten() {
    if !cfg!(target_os = "linux") {
        return;
    }
    // The layer that picks a desktop's default GPU complains when there is no desktop to ask.
    if folder("XDG_RUNTIME_DIR").is_none() {
        default_to("NODEVICE_SELECT", "1".as_ref());
    }
    // Loading the drivers for hardware that is not there takes a twelfth of a short render.
    if !std::path::Path::new("/dev/dri").exists() {
        default_to("VK_LOADER_DRIVERS_DISABLE", "intel*,radeon*".as_ref());
    }
    // The shader cache halves lavapipe's start-up, but complains when it cannot make its folder.
    if var_os("MESA_SHADER_CACHE_DIR").is_none() {
        match usable_cache() {
            Some(folder) => default_to("MESA_SHADER_CACHE_DIR", folder.as_ref()),
            None => default_to("MESA_SHADER_CACHE_DISABLE", "true".as_ref()),
        }
    }
}

/// The user's cache folder, if Mesa's own folder can be made in it.
fn usable_cache() -> Option<PathBuf> {
    let cache = folder("XDG_CACHE_HOME").or_else(|| Some(folder("HOME")?.join(".cache")))?;
    std::fs::create_dir_all(cache.join("mesa_shader_cache")).is_ok().then_some(cache)
}

fn folder(variable: &str) -> Option<PathBuf> {
    var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute() && path.is_dir())
}

#[expect(unsafe_code, reason = "Mesa has no other way to be configured")]
fn default_to(name: &str, value: &OsStr) {
    let alone = std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if alone && var_os(name).is_none() {
        // SAFETY: this is the process's only thread, so nothing reads the environment meanwhile.
        unsafe { std::env::set_var(name, value) }
    }
}
