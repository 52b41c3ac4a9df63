//! The relatives by name, and the way from a name to each game's own code.

use super::reader::{naturals, pair};
use super::{ModularGame, Transfer, bowling, end_nim, illunimati, knight};
use crate::text::{excerpt, normalise};
use crate::two_pile::grid::{Grid, Moves, admit};
use crate::two_pile::{Analysis, GrundyTable, Method};
use crate::{Control, Error, Result};

/// A game that can be played, but has no slopes. It prints as its canonical name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Relative {
    /// `modular-wythoff:M` or `matchbox:M`, on two or three piles.
    #[strum(transparent)]
    Modular(ModularGame),
    /// `bowling`: knock down one pin, or three that stand side by side.
    Bowling,
    /// `transfer`: shift stones from the middle pile to a side.
    #[strum(transparent)]
    Transfer(Transfer),
    /// `knight`: take `(i,2i)` or `(2i,i)` stones.
    Knight,
    /// `end-nim`: Partizan End Nim.
    EndNim,
    /// `illunimati`, in misère play.
    Illunimati,
}

const NAMES: &str = "modular-wythoff matchbox bowling transfer knight end-nim illunimati";

/// Lower case, with nothing between the words and a colon between the parts.
fn squeezed(text: &str) -> String {
    let text = String::from_iter(normalise(text).to_lowercase().split_whitespace());
    let joins_words = |at: usize| text[at + 1..].starts_with(char::is_alphabetic);
    let is_kept = |&(at, symbol): &(usize, char)| !(matches!(symbol, '-' | '_') && joins_words(at));
    text.char_indices().filter(is_kept).map(|it| it.1).collect()
}

impl Relative {
    /// The game with this name, unless what stands before its colon names no relative.
    pub fn named(name: &str) -> Result<Option<Relative>> {
        let name = squeezed(name);
        let parts: Vec<&str> = name.split(':').collect();
        let (word, details) = (parts[0], &parts[1..]);
        let game = match word {
            "modularwythoff" => Self::Modular(ModularGame::named("modular-wythoff", details)?),
            "matchbox" => Self::Modular(ModularGame::named(word, details)?),
            "transfer" => Self::Transfer(Transfer::named(details)?),
            "bowling" => Self::Bowling,
            "knight" | "chess" => Self::Knight,
            "endnim" | "partizanendnim" => Self::EndNim,
            "illunimati" => Self::Illunimati,
            _ => return Ok(None),
        };
        match (game, details) {
            (Self::Modular(_) | Self::Transfer(_), _) | (_, []) => Ok(Some(game)),
            (_, [detail, ..]) => Err(Error::input(format!(
                "{game} takes nothing after a colon, but {} is there",
                excerpt(detail)
            ))),
        }
    }

    /// The complaint about a name that is near a relative's.
    pub(crate) fn misspelt(text: &str) -> Option<Error> {
        let symbols = squeezed(text);
        let word = String::from_iter(symbols.chars().take_while(|c| c.is_alphabetic()).take(20));
        let distance = |name: &str| strsim::damerau_levenshtein(&word, &squeezed(name));
        let name = NAMES.split(' ').min_by_key(|name| distance(name))?;
        let help = match name {
            "modular-wythoff" | "matchbox" => format!("{name}:M, as in {name}:3"),
            _ => name.into(),
        };
        let complaint = format!("no game is called {}; did you mean {help}?", excerpt(text));
        (distance(name) <= name.len() / 3).then(|| Error::input(complaint))
    }

    pub(crate) fn analyse(
        mut self,
        at: &str,
        method: Method,
        control: &Control,
    ) -> Result<Analysis> {
        let mut analysis = match self {
            Self::Illunimati | Self::Transfer(Transfer::TwoWay) if method == Method::Value => {
                Err(self.has_no_grundy_values())
            }
            Self::Modular(ref mut game) => {
                // A position of three piles makes `matchbox:M` into `matchbox:M:3`.
                let piles = naturals(at)?;
                *game = game.on_piles(piles.len())?;
                game.analyse(&piles, method, control)
            }
            Self::Bowling => bowling::analyse(naturals(at)?, method, control),
            Self::Transfer(reading) => reading.analyse(at, method, control),
            Self::Knight => knight::analyse(&pair(self, at)?, method, control),
            Self::EndNim => end_nim::analyse(&end_nim::stacks(at)?, method, control),
            Self::Illunimati => illunimati::analyse(illunimati::heaps(at)?, method, control),
        }?;
        analysis.game = self.to_string();
        Ok(analysis)
    }

    pub(crate) fn grundy_table(
        self,
        width: u64,
        height: u64,
        control: &Control,
    ) -> Result<GrundyTable> {
        admit(width, height)?;
        let fill = |moves: Moves| moves.fill(width, height, control);
        let parity = |x, y| Ok(Some((x ^ y) as u32 & 1));
        let (cell, grid) = match self {
            Self::Knight => ("x,y", fill(Moves::rays(&knight::RAYS))?),
            Self::Modular(game) if game.piles == 2 => ("x,y", fill(game.planar_moves())?),
            Self::Modular(game) => ("x,y,0", fill(game.planar_moves())?),
            Self::Bowling => ("x,y", Grid::of(width, height, parity)?),
            Self::Transfer(Transfer::TwoWay) | Self::EndNim | Self::Illunimati => {
                return Err(self.has_no_grundy_values());
            }
            Self::Transfer(reading) => {
                let value = reading.values(height, control)?;
                (
                    "x,y,0",
                    Grid::of(width, height, |a, b| Ok(value([a, b, 0])))?,
                )
            }
        };
        Ok(GrundyTable::new(self, cell, grid))
    }

    fn has_no_grundy_values(&self) -> Error {
        let (reason, help) = match self {
            Self::EndNim => ("it is partizan", "`middle=1,3,2` gives atomic weights"),
            Self::Illunimati => ("it is partizan and misère", "ask for an outcome"),
            _ => ("play can go on for ever", "ask for an outcome"),
        };
        Error::input(format!(
            "{self} has no Grundy values, because {reason}; {help}"
        ))
    }
}
