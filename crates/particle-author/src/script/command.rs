//! Every command that changes an effect, and reading one from its words.

use super::include::Include;
use super::recipe::AddRecipe;
use crate::dimensions::Dimensions;
use crate::draft::Draft;
use crate::edits::*;
use crate::error::{Error, Result};
use crate::flags::{self, Dry};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};

/// Declares the commands once, for both their help and their dispatch.
macro_rules! commands {
    ($($(#[$doc:meta])* $name:ident($flags:ty),)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($(#[$doc])* $name(Box<Dry<$flags>>),)*
        }

        impl Command {
            pub fn is_dry(&self) -> bool {
                match self { $(Self::$name(command) => command.dry_run,)* }
            }

            pub(crate) fn change(self, draft: &mut Draft) -> Result<()> {
                match self { $(Self::$name(command) => command.flags.change(draft),)* }
            }
        }
    };
}

commands! {
    /// Start an empty log, and set the field, duration and background
    Init(init::Init),
    /// Record a ready-made effect, or list them
    Recipe(AddRecipe),
    /// Declare a source of particles: where, when and how fast
    AddEmitter(emitter::Add),
    /// Declare a laser or a bolt of lightning between two points
    AddBeam(beam::Add),
    /// Set how an emitter's particles look: size, colour, sprite, {|mesh, }trail
    SetParticle(look::SetParticle),
    /// Set how their pixels are shaded: erosion, colour ramp, scrolling, lighting, layer
    SetMaterial(material::SetMaterial),
    /// Make an emitter's particles shine on what is lit
    AddLight(light::Add),
    /// Set gravity, drag, turbulence and other forces
    SetForces(forces::SetForces),
    /// Pull particles to a point or a surface
    AddAttractor(attractor::AddAttractor),
    /// Add a floor, wall, ball or box that particles hit
    AddCollider(collider::AddCollider),
    /// Make one emitter's particles trigger another emitter
    AddSubemitter(link::Add),
    /// Make the effect a loop or a one-shot
    SetTimeline(timeline::SetTimeline),
    /// Declare a value that a game sets while the effect plays, such as a throttle
    AddParam(param::Add),
    /// Make a field follow an expression of parameters and time
    Bind(bind::Bind),
    /// Set how a game places it: world space, anchor, forward, size
    SetPlacement(placement::SetPlacement),
    /// Move, turn, scale, retime or recolour the effect, or some emitters
    Transform(transform::Transform),
    /// Add another system.json or script to this effect
    Include(Include),
    /// Change some of an emitter's flags, and keep the rest
    EditEmitter(emitter::Change),
    /// Change some of a beam's flags, and keep the rest
    EditBeam(beam::Change),
    /// Copy an emitter with its forces and look
    CopyEmitter(manage::Copy),
    /// Rename an emitter
    RenameEmitter(manage::Rename),
    /// Draw an emitter in front of or behind the others
    MoveEmitter(manage::Move),
    /// Remove an emitter and its links
    RemoveEmitter(manage::Remove),
    /// Remove a link between two emitters
    RemoveSubemitter(link::Remove),
    /// Remove an emitter's light
    RemoveLight(light::Remove),
    /// Remove a parameter
    RemoveParam(param::Remove),
    /// Stop a field following its expression
    Unbind(bind::Unbind),
    /// Clear a force, or a part of the look, the material or the light
    Unset(unset::Unset),
}

impl Command {
    /// Whether it throws the log away, and so need not read it.
    pub(crate) fn restarts(&self) -> bool {
        matches!(self, Self::Init(init) if !init.flags.keep_log)
    }

    /// Whether it is `recipe` with no name.
    pub fn only_lists_recipes(&self) -> bool {
        matches!(self, Self::Recipe(recipe) if recipe.flags.only_lists())
    }

    /// Whether it is `recipe --sheet`.
    pub fn only_shows_recipes(&self) -> bool {
        matches!(self, Self::Recipe(recipe) if recipe.flags.sheet)
    }
}

#[derive(clap::Parser)]
#[command(disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    command: Command,
}

/// Reads any number of commands.
pub struct Parser {
    dimensions: Dimensions,
    grammar: clap::Command,
}

impl Parser {
    pub fn new(dimensions: Dimensions) -> Self {
        Self { dimensions, grammar: flags::fit_flags(Line::command(), dimensions) }
    }

    /// `words` starts with the command's name.
    pub fn parse(&mut self, words: &[String]) -> Result<Command> {
        let line = || [self.dimensions.binary()].into_iter().chain(words.iter().map(String::as_str));
        // Wording the help takes longer than most commands do, so it waits until there is something to say.
        let worded = || flags::fit_help(flags::fit_flags(Line::command(), self.dimensions), self.dimensions);
        let matches = self.grammar.try_get_matches_from_mut(line()).or_else(|_| worded().try_get_matches_from(line()));
        let parsed = matches.and_then(|mut matches| Line::from_arg_matches_mut(&mut matches));
        match parsed.map_err(|error| explain(&error, words))?.command {
            command if command.is_dry() => Err(Error::usage("--dry-run is for the whole script; give it to apply")),
            command => Ok(command),
        }
    }
}

fn explain(error: &clap::Error, words: &[String]) -> Error {
    let command = words.first().map_or("", String::as_str);
    let context = |kind| error.get(kind).map(ToString::to_string);
    let flag = context(ContextKind::InvalidArg).unwrap_or_default();
    match error.kind() {
        _ if !error.use_stderr() || flag == "--version" => Error::usage("a script cannot ask for help or the version"),
        _ if matches!(flag.as_str(), "--config" | "--json") => {
            Error::usage("--config and --json are for the whole script; give them to apply")
        }
        ErrorKind::InvalidSubcommand => {
            let nearest = context(ContextKind::SuggestedSubcommand).filter(|name| !name.is_empty());
            let advice = nearest.map_or(String::new(), |name| format!("; did you mean {name}?"));
            let takes = "init, recipe, include, the operations, let, repeat, render and bake";
            Error::usage(format!("'{command}' cannot be in a script, which takes {takes}{advice}"))
        }
        _ => flags::misread(error, command),
    }
}
