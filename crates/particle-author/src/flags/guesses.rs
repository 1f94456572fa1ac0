//! Names that people reach for, and what is meant. Spelling alone would suggest something else, or nothing.

const BURST: &str = "--burst N gives that many particles at once, and --rate N that many a second";
const FORCES: &str = "forces are set with set-forces";
const LOOK: &str = "the look is set with set-particle";

/// Advice on an unknown flag of `command`, or on an unknown command.
pub fn advice(command: &str, unknown: &str) -> Option<&'static str> {
    let emits = matches!(command, "add-emitter" | "edit-emitter");
    Some(match unknown.split('=').next()? {
        "--count" | "--amount" | "--particles" | "--number" if emits => BURST,
        "--spread" | "--angle" if emits => "the launch spreads by --cone-angle, in degrees",
        "--direction" | "--dir" | "--velocity" if emits => "a launch is --speed along --dir-x, --dir-y and so on",
        "--position" | "--pos" if emits => "the position is given by --x, --y and so on",
        "--delay" if emits => "a burst waits until --at MS, and a rate until --start MS",
        "--duration" if emits => "a rate ends at --stop MS, and each particle lasts --lifetime MS",
        "--before" | "--after" | "--order" if emits => "the drawing order is changed with move-emitter",
        "--size" if emits => {
            "size the shape with --radius or --size-x, and the particles with set-particle --size-from"
        }
        "--color" | "--color-gradient" | "--opacity" | "--sprite" | "--blend" if emits => LOOK,
        "--size" if command == "set-particle" => "for a steady size of N, use --size-from N --size-to N",
        "--opacity" | "--alpha" if command == "set-particle" => "use --opacity-from and --opacity-to",
        "--gravity" | "--drag" | "--wind" | "--turbulence" => FORCES,
        "--lifetime" | "--speed" | "--rate" | "--burst" | "--x" | "--y" | "--dir-x" | "--dir-y" if !emits => {
            "that is a flag of add-emitter; to change it on an emitter that exists, use edit-emitter"
        }
        "--duration" | "--fps" | "--width" | "--height" => "that is a setting: change it with init --keep-log",
        "export" | "save" | "build" => "render writes system.json for games, and bake writes a sprite sheet",
        "preview" | "play" | "view" => "render --sheet draws the effect, and particle-viewer plays it",
        "list" | "describe" | "info" | "status" => "show describes the effect, and log lists its operations",
        "check" | "lint" => "validate checks system.json",
        "new" | "reset" | "clear" => "init starts an empty log",
        _ => return None,
    })
}
