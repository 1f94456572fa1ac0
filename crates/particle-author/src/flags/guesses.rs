//! Names that people reach for, and what is meant. Spelling alone would suggest something else, or nothing.

use super::fields::has_flag;
use particle_core::model::{Beam, Emitter, Light, Look, Material};

const BURST: &str = "--burst N gives that many particles at once, and --rate N that many a second";
const FORCES: &str = "forces are set with set-forces";
const LOOK: &str = "the look is set with set-particle";
const MATERIAL: &str = "that is a flag of set-material";
const EROSION: &str = "erode it over life with set-material --erode-keys 0,1";
const BEAM: &str = "a beam is declared with add-beam, and changed with edit-beam";
const LIGHT: &str = "add-light gives an emitter's particles lights, in place of any that they have";
const PARAM: &str = "add-param declares a parameter or replaces it, and render --param NAME=VALUE tries a value";
const BIND: &str = "bind --emitter NAME --field FIELD --to EXPRESSION makes a field follow parameters and time";
const MESH: &str = "in 3D, set-particle --mesh draws particles as meshes, and add-emitter --shape mesh emits from one";

/// Advice on an unknown flag of `command`, or on an unknown command.
pub fn advice(command: &str, unknown: &str) -> Option<&'static str> {
    let emits = matches!(command, "add-emitter" | "edit-emitter");
    let is_beam = matches!(command, "add-beam" | "edit-beam");
    let is_look = command == "set-particle";
    let is_material = command == "set-material";
    let is_light = command == "add-light";
    let shapes = emits || is_beam || is_look || is_material;
    Some(match unknown.split('=').next()? {
        _ if command == "help" => "name a flag without its dashes, as in help gravity",
        "--value" if command == "add-param" => "use --default",
        "--range" if command == "add-param" => "use --min and --max",
        "--param" | "--value" | "--from" if command == "bind" => {
            "give the parameter's name, or any expression, to --to"
        }
        "--param" | "--bind" if shapes => BIND,
        "--world-space" | "--anchor" | "--forward" | "--world-size" => "that is a flag of set-placement",
        "--erode" | "--erosion" | "--dissolve" | "--erode-from" | "--erode-to" if shapes => EROSION,
        "--texture" | "--image" if is_look || is_material => "the picture on a particle is set-particle's --sprite",
        "--trail-color" | "--trail-colour" if is_look => "use --trail-gradient",
        "--thickness" if is_look => "a ring takes --ring-thickness, a trail --trail-width and a beam edit-beam --width",
        "--thickness" | "--size" | "--radius" if is_beam => "use --width, in field units",
        "--branches" if is_beam => "use --forks",
        "--duration" | "--delay" if is_beam => "a beam appears --at MS, and lasts --lifetime MS",
        "--color" if is_beam || is_material => LOOK,
        "--range" | "--distance" | "--size" if is_light => "a light reaches --radius, in field units",
        "--brightness" | "--strength" | "--power" if is_light => "use --intensity",
        "--x" | "--y" | "--z" if is_light => "a light goes where its particle does; place the emitter instead",
        "--light" | "--flicker" if shapes => LIGHT,
        "--model" | "--geometry" if shapes => MESH,
        "--shape" | "--mesh-from" if is_look => MESH,
        "--spin" if is_look => "--rotation spins a sprite, and in 3D --spin-3d turns it over",
        "--particle-radius" | "--spin-damping" => "that is a flag of add-collider",
        "--spin-3d" | "--scale-3d" | "--face" if emits => LOOK,
        flag if (shapes || is_light) && has_flag::<Material>(flag) => MATERIAL,
        flag if shapes && flag.starts_with("--intensity-") && has_flag::<Light>(flag) => LIGHT,
        flag if (is_beam || is_material) && has_flag::<Look>(flag) => LOOK,
        flag if is_beam && (flag == "--shape" || has_flag::<Emitter>(flag)) => {
            "a beam lies still between --from and --to; for particles that move, use add-emitter or add-subemitter"
        }
        "--width" if emits => "a box's is --size-x, a beam's add-beam --width, and the field's init --keep-log --width",
        flag if emits && has_flag::<Beam>(flag) => BEAM,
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
        "add-laser" | "add-lightning" | "add-bolt" | "set-beam" => BEAM,
        "set-param" | "edit-param" | "add-parameter" | "param" => PARAM,
        "add-binding" | "add-expression" | "animate" => BIND,
        "set-world" | "set-space" | "set-anchor" => "set-placement sets how a game places the effect",
        "set-light" | "edit-light" | "light" => LIGHT,
        "add-mesh" | "set-mesh" | "add-model" => MESH,
        "add-material" | "material" => "set-material sets an emitter's material",
        "add-trail" | "add-ribbon" | "add-strip" => "set-particle takes --trail MS and --strip",
        "export" | "save" | "build" => "render writes system.json for games, and bake writes a sprite sheet",
        "preview" | "play" | "view" => "render --sheet draws the effect, and particle-viewer plays it",
        "list" | "describe" | "info" | "status" => "show describes the effect, and log lists its operations",
        "check" | "lint" => "validate checks system.json",
        "new" | "reset" | "clear" => "init starts an empty log",
        _ => return None,
    })
}
