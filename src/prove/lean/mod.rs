//! A theorem as one file that Lean checks alone: the rules and the claim, then the project's Lean
//! library (`lean/`), then what is particular to the game. Nothing here has to be believed, but
//! for the few lines that state the claim.
//!
//! For the machine's argument, [`states`] translates its states, [`graph`] lists its nodes and steps,
//! [`scaled`] clears the denominators of its laws, and [`machine`] puts them together, with long
//! lists packed by [`table`].

/// The texts of modules of the library, as in `modules!(Recursion Machine/Surd)`. Each must come
/// after those that it imports.
macro_rules! modules {
    ($($first:ident $(/ $second:ident)?)*) => {
        &[$(include_str!(concat!(
            "../../../lean/Slopes/", stringify!($first), $("/", stringify!($second),)? ".lean"
        ))),*]
    };
}

mod graph;
mod machine;
mod scaled;
mod states;
mod strips;
mod table;

use std::fmt::Display;
use std::io::Write;

use itertools::Itertools;

use super::check::certificate::{Argument, Certificate};
use crate::game::{Convention, Game, Vector};
use crate::{Control, Error, Result};

/// The release of Lean that the library is written for, as `leanprover/lean4:v…`.
const TOOLCHAIN: &str = include_str!("../../../lean/lean-toolchain");

/// The version of Lean that checks the files.
pub(crate) fn version() -> &'static str {
    TOOLCHAIN.trim().trim_start_matches("leanprover/lean4:v")
}

/// What an argument puts into the file, in order.
struct Theorem {
    /// The modules that define the words of the claim, beside `Game`.
    vocabulary: &'static [&'static str],
    /// Lean that ends by defining `Claim : Prop`, about `game`.
    claim: String,
    /// The modules that only the proof uses.
    library: &'static [&'static str],
    /// Lean that ends by proving `theorem claim : Claim`.
    proof: String,
}

impl Certificate {
    /// Why Lean cannot check the proof, if it cannot.
    pub(crate) fn lean_obstacle(&self) -> Option<String> {
        match self.argument() {
            Argument::Machine(argument) => machine::obstacle(argument),
            Argument::Strips(_) => strips::obstacle(self.game()),
            Argument::Fraenkel(_) => Some("it rests on a published theorem".into()),
        }
    }

    /// Writes the theorem and its proof as one file, which `lean FILE` checks with no library.
    /// If Lean cannot take the proof, that is an [`Error::Limit`], and nothing is written.
    pub fn write_lean(&self, out: &mut dyn Write, control: &Control) -> Result<()> {
        if let Some(why) = self.lean_obstacle() {
            return Err(Error::limit(format!(
                "the game is proved, but not in a way that Lean can check: {why}\n  \
                 help: a certificate whose name does not end in .lean is JSON, for `slopes verify`"
            )));
        }
        let game = self.game();
        let theorem = match self.argument() {
            Argument::Machine(argument) => machine::theorem(argument, self.lines(), control)?,
            Argument::Strips(test) => strips::theorem(*test, game, self.lines()),
            Argument::Fraenkel(_) => unreachable!("it was refused"),
        };
        let joined = |modules: &[&str]| -> String {
            let lines = modules.iter().flat_map(|module| module.lines());
            let own = lines.filter(|line| !line.starts_with("import "));
            own.flat_map(|line| [line, "\n"]).collect()
        };
        Ok(write!(
            out,
            include_str!("file.lean.in"),
            game = game,
            slopes = env!("CARGO_PKG_VERSION"),
            lean = version(),
            rules = joined(modules!(Game)),
            vocabulary = joined(theorem.vocabulary),
            rays = pairs(game.rays().iter().copied()),
            singles = pairs(game.singles().iter().copied()),
            band = game.band().unwrap_or(0),
            claim = theorem.claim,
            library = joined(theorem.library),
            proof = theorem.proof,
        )?)
    }
}

/// That the positions which the game's rules ask for are on these two beams.
fn claim(game: &Game, [lower, upper]: [String; 2]) -> String {
    let beams = format!("def lower : Beam := {lower}\ndef upper : Beam := {upper}\n\n");
    let (ending, words) = match game.convention() {
        _ if game.is_plain() => (String::new(), "Cordial game".into()),
        Convention::Value(value) => (String::new(), format!("CordialValue game {value}")),
        convention => {
            let ((sum, listed), misere) = (terminals(game), convention == Convention::Misere);
            let listed = list(listed.iter().map(|cell| format!("{cell:?}")));
            let fields = format!("sum := {sum}, listed := {listed}, misere := {misere}");
            let ending = format!("def ending : Ending := {{ {fields} }}\n\n");
            (ending, "ending.Cordial game".into())
        }
    };
    format!("{ending}{beams}def Claim : Prop := {words} lower upper\n")
}

/// The greatest l for which all of x + y ≤ l is terminal, and the other terminal cells.
pub(crate) fn terminals(game: &Game) -> (u64, Vec<(u64, u64)>) {
    let ending = game.ending();
    let is_whole = |&sum: &u64| (0..=sum).all(|x| ending.contains(x, sum - x));
    let sum = (1..).take_while(is_whole).count() as u64;
    let cells = (0..ending.columns()).flat_map(|x| ending.heights(x).map(move |y| (x, y)));
    (sum, cells.filter(|(x, y)| x + y > sum).collect())
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// A structure, from its fields in order.
fn record(fields: impl IntoIterator<Item: Display>) -> String {
    format!("⟨{}⟩", fields.into_iter().join(", "))
}

fn pairs(moves: impl Iterator<Item = Vector>) -> String {
    list(moves.map(|it| format!("({}, {})", it.x, it.y)))
}
