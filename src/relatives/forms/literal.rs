//! Literal game trees, misère sums of them, and Renault's boomerang games.

use std::str::FromStr;

use super::{Forest, Form, Options};
use crate::relatives::illunimati::Colour;
use crate::relatives::reader::{MAX_DEPTH, plain, too_deep};
use crate::text::{Cursor, excerpt};
use crate::two_pile::search::{MAX_SEARCH_STEPS, Ruleset, Search, Sink};
use crate::two_pile::{Outcome, Player};
use crate::{Control, Error, Result};

/// The largest `n` in `n`, `*n`, `En`, `Bn`, `Gn` and `Rn`.
const MAX_INDEX: u32 = 200;

/// A game tree, never simplified, since misère play would tell the difference.
///
/// It is written `{0,1|*}`. Integers and `*n` stand for their canonical trees, `En` for
/// [`extremal`](GameForm::extremal), and `Bn`, `Gn` and `Rn` for the heaps of illuNIMati.
///
/// ```
/// use slopes::{Control, play::{GameForm, Outcome}};
///
/// assert!(!"{|2}".parse::<GameForm>()?.is_boomerang());
/// let left_end: GameForm = "{|*2}".parse()?;
/// assert!(left_end.is_boomerang());
/// let sum = GameForm::misere_outcome(&[&left_end, &"-1".parse()?], &Control::new())?;
/// assert_eq!(sum, Outcome::Left);
/// # Ok::<(), slopes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameForm {
    /// The followers of the root and no other trees.
    forest: Forest,
    root: Form,
}

impl GameForm {
    /// The game `{left | right}`.
    pub fn new(left: &[&GameForm], right: &[&GameForm]) -> GameForm {
        let mut forest = Forest::new();
        let options = [left, right].map(|side| side.iter().map(|form| forest.copy(form)).collect());
        let root = forest.tree(options);
        GameForm { forest, root }
    }

    /// `Eₙ`: `E₀ = 0`, `E₁ = 1`, `E₂ = {0,1,−1|}`, and then `Eₙ = {Eₙ₋₁,−1|}`, up to `n = 200`.
    pub fn extremal(n: u32) -> Result<GameForm> {
        format!("E{n}").parse()
    }

    /// The height of the tree.
    pub fn birthday(&self) -> u32 {
        self.forest.birthday(self.root)
    }

    /// Whether `player` has no move.
    pub fn is_end(&self, player: Player) -> bool {
        self.forest.options(self.root)[player as usize].is_empty()
    }

    /// Whether, wherever in the tree a player has no move, each move of the opponent leaves them
    /// with none again or lets them move to where they have none.
    pub fn is_boomerang(&self) -> bool {
        let forest = &self.forest;
        Player::BOTH.into_iter().all(|player| {
            let (own, other) = (player as usize, player.opponent() as usize);
            let is_end = |&form: &Form| forest.options(form)[own].is_empty();
            let comes_back = |it: &Form| is_end(it) || forest.options(*it)[own].iter().any(is_end);
            let mut ends = forest.options.iter().filter(|sides| sides[own].is_empty());
            ends.all(|sides| sides[other].iter().all(comes_back))
        })
    }

    /// The outcome of the sum of `games` when a player with no move wins.
    pub fn misere_outcome(games: &[&GameForm], control: &Control) -> Result<Outcome> {
        let mut forest = Forest::new();
        let sum = games.iter().map(|game| forest.copy(game)).collect();
        Search::new(&forest, MAX_SEARCH_STEPS, control).outcome(&sum)
    }
}

/// Misère sums of the trees.
impl Ruleset for Forest {
    type Position = Vec<Form>;
    const PARTIZAN: bool = true;
    const MISERE: bool = true;

    fn options(&self, sum: &Vec<Form>, player: Player, add: Sink<Self>) -> Result<()> {
        for (index, &part) in sum.iter().enumerate() {
            for &option in &Forest::options(self, part)[player as usize] {
                let mut after = sum.clone();
                after[index] = option;
                after.sort_unstable();
                add(after)?;
            }
        }
        Ok(())
    }

    fn weight(sum: &Vec<Form>) -> u64 {
        2 + sum.len() as u64 / 2
    }
}

impl Forest {
    fn copy(&mut self, game: &GameForm) -> Form {
        let mut copies: Vec<Form> = Vec::new();
        for options in &game.forest.options {
            let copy = |side: &Vec<Form>| side.iter().map(|old| copies[old.0 as usize]).collect();
            let options = options.each_ref().map(copy);
            copies.push(self.tree(options));
        }
        copies[game.root.0 as usize]
    }

    fn extremal(&mut self, n: u32) -> Form {
        if n < 2 {
            return self.integer(n.into());
        }
        let (one, minus_one) = (self.integer(1), self.integer(-1));
        let second = self.tree([vec![Form::ZERO, one, minus_one], Vec::new()]);
        (2..n).fold(second, |last, _| {
            self.tree([vec![last, minus_one], Vec::new()])
        })
    }

    fn heap(&mut self, colour: Colour, size: u32) -> Form {
        let mut over = |smaller: &[Form], colour: Colour| {
            let side = |player| if colour.admits(player) { smaller } else { &[] };
            self.tree(Player::BOTH.map(|player| side(player).to_vec()))
        };
        let mut smaller = Vec::from_iter((size > 0).then_some(Form::ZERO));
        for _ in 1..size {
            smaller.extend(Colour::ALL.map(|colour| over(&smaller, colour)));
        }
        over(&smaller, colour)
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    forest: Forest,
    /// So that a long list of the same large heap costs no more than one.
    named: rustc_hash::FxHashMap<&'a str, Form>,
}

impl Reader<'_> {
    fn expected(&self, wanted: &str) -> Error {
        let fault = self.cursor.expected(wanted);
        fault
            .help("a game form is written like {0,*2|-1}")
            .show(self.cursor.text)
    }

    fn form(&mut self, depth: usize) -> Result<Form> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if !self.cursor.eat("{") {
            return self.name();
        }
        let mut options = Options::default();
        for (side, close) in options.iter_mut().zip(["|", "}"]) {
            while !self.cursor.eat(close) {
                if !side.is_empty() && !self.cursor.eat(",") {
                    return Err(self.expected(&format!("`,` or `{close}`")));
                }
                side.push(self.form(depth + 1)?);
            }
        }
        Ok(self.forest.tree(options))
    }

    fn name(&mut self) -> Result<Form> {
        let mut after = self.cursor;
        let name = after.take_while(|next| !",|{}".contains(next)).trim();
        if let Some(&known) = self.named.get(name) {
            self.cursor = after;
            return Ok(known);
        }
        let kind = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let index = match &name[kind.len()..] {
            "" if kind == "*" => 1,
            "" => return Err(self.expected("a game")),
            digits => digits.parse().unwrap_or(u32::MAX),
        };
        if index > MAX_INDEX {
            let complaint = format!("{} is above the limit of {MAX_INDEX}", excerpt(name));
            return Err(Error::limit(complaint));
        }
        let form = match (kind, Colour::named(kind)) {
            ("", _) => self.forest.integer(index.into()),
            ("-", _) => self.forest.integer(-i64::from(index)),
            ("*", _) => self.forest.nimber(index),
            ("e", _) => self.forest.extremal(index),
            (_, Some(colour)) => self.forest.heap(colour, index),
            _ => return Err(self.expected("a game")),
        };
        self.named.insert(name, form);
        self.cursor = after;
        Ok(form)
    }
}

impl FromStr for GameForm {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameForm> {
        let text = plain(text)?;
        let mut reader = Reader {
            cursor: Cursor::new(&text),
            forest: Forest::new(),
            named: Default::default(),
        };
        let root = reader.form(0)?;
        if reader.cursor.peek().is_some() {
            return Err(reader.expected("the end"));
        }
        let forest = reader.forest;
        Ok(GameForm { forest, root })
    }
}
