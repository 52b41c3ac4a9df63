//! What a job is about: a game, perhaps with declared vectors, a relative, or a system file.

use std::io::ErrorKind;

use super::Caller;
use super::input::Input;
use super::settings::{Count, Parameter};
use crate::game::parse_vectors;
use crate::play::{ModularGame, Relative};
use crate::solve::system_file::{SystemFile, bundled, bundled_names};
use crate::{Error, Game, Result, Solver};

pub const GAME_HELP: &str = "The game: (1,2)GDWN, (1,-1)GDN_2, gdwn:1,2, queens, GDN+(1,2)(2,1) or \
                             2-Wythoff (0-Wythoff is Wythoff Nim; the OEIS counts from 1)";
pub const DOMINANT_HELP: &str =
    "Declare the dominant vectors, as in '(1,1)(1,3)(3,1)'; (1,0) and (0,1) are implied";
pub const SYSTEM_HELP: &str =
    "Take the equations from this system file, or the bundled system of this name";
pub const PARAMETER_HELP: &str = "Give a parameter of the system a value";
pub const VALUE_HELP: &str = "Take the positions of this Grundy value, in place of the P-positions";
pub const MEMORY_HELP: &str =
    "Refuse a run that needs more memory than this, such as 500MB or 2GiB [default: what is free]";

/// The error of a job that was given nothing to work on.
pub fn missing(alternatives: &str) -> Error {
    Error::input(format!("a game is required, or else {alternatives}"))
}

/// The named game, or without a name the game whose rays are the declared vectors; and `solver`
/// with those vectors.
pub fn declared(
    game: Option<&str>,
    dominant: Option<&str>,
    solver: Solver,
) -> Result<(Game, Solver)> {
    let dominant = dominant.map(parse_vectors).transpose()?;
    let game = match (game, &dominant) {
        (Some(name), _) => name.parse()?,
        (None, Some(rays)) => Game::from_moves(rays.iter().copied(), [])?,
        (None, None) => return Err(missing("`dominant=` or `system=`")),
    };
    Ok(match dominant {
        Some(vectors) => (game, solver.dominant(vectors)),
        None => (game, solver),
    })
}

/// The game with the Grundy value that was asked for, if one was.
pub fn valued(game: Game, value: Option<Count>) -> Result<Game> {
    let Some(value) = value else { return Ok(game) };
    game.with_value(value.0)
}

/// The modular game of this name, or `None` for a name that is no relative's. Any other relative is
/// refused, because it `lacks` what was asked for.
pub fn modular_game(name: &str, lacks: &str) -> Result<Option<ModularGame>> {
    match Relative::named(name)? {
        None => Ok(None),
        Some(Relative::Modular(game)) => Ok(Some(game)),
        Some(rules) => Err(Error::input(format!(
            "{rules} is not a two-pile game with the rook moves, so it has no {lacks}; \
             play it with `slopes outcome {rules} POSITION`"
        ))),
    }
}

/// The system file, if one is given.
pub fn system_file(
    system: Option<&Input>,
    parameters: &[Parameter],
    caller: &Caller,
) -> Result<Option<SystemFile>> {
    let Some(input) = system else {
        let idle = parameters.first().map(|_| "parameters");
        caller.warn_idle(Vec::from_iter(idle), "only a system file has parameters");
        return Ok(None);
    };
    let parameters: Vec<(&str, &str)> = parameters.iter().map(|it| (&*it.0, &*it.1)).collect();
    let file = SystemFile::with_parameters(&text_or_bundled(input, caller)?, &parameters);
    file.map(Some).map_err(|error| input.blame(error))
}

fn text_or_bundled(input: &Input, caller: &Caller) -> Result<String> {
    let missing = match input.text() {
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::NotFound => source,
        read => return read,
    };
    let given = input.to_string();
    let name = given
        .trim_start_matches("systems/")
        .trim_end_matches(".toml");
    let Some(text) = bundled(name) else {
        let names: Vec<&str> = bundled_names().collect();
        return Err(Error::input(format!(
            "cannot read {given}: {missing}\nThe bundled systems are {}.",
            names.join(", ")
        )));
    };
    if name != given {
        caller.tell(format_args!(
            "note: there is no file {given}, so the bundled system {name} is used"
        ));
    }
    Ok(text.into())
}
