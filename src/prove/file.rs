//! A certificate as a file. What is read is only a claim, which goes to the checker.
//! `docs/theory/proofs.md` describes the format.

use std::fmt;
use std::hash::Hash;
use std::io::{self, Write};
use std::str::FromStr;

use indexmap::IndexSet;
use itertools::Itertools;
use num_rational::BigRational;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Deserializer, Serialize};

use super::check::bounds::Excess;
use super::check::certificate::{Certificate, Line, MachineArgument};
use super::check::invariant::{Invariant, Node};
use super::check::laws::{Growth, Laws};
use super::check::machine::{MAX_TAPES, Machine, Packed, Symbol, Watch};
use super::check::proof::fraction_text;
use super::check::start::{MAX_START, Start};
use super::check::surd::Surd;
use super::check::words::Words;
use super::check::{Checked, Flaw, Stop, require};
use crate::game::Game;
use crate::{Control, Error, Result};

const FORMAT: &str = "slopes cordiality certificate";
/// The longest text of a fraction.
const MAX_FRACTION_BYTES: usize = 200;

/// Two fractions: the ends of an interval, or the `a` and `b` of a + b√radicand.
type Pair = [String; 2];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    format: String,
    version: u64,
    /// Only in the JSON of `prove` or `verify`, which is easily taken for a certificate.
    verdict: Option<String>,
}

/// Version 1, which holds an invariant.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    game: String,
    radicand: u64,
    beams: Vec<Beam>,
    mean: Pair,
    damping: Pair,
    density_gain: Pair,
    watches: Vec<Watch>,
    sieved: u64,
    start: u64,
    length: usize,
    /// For each tape, each context with the symbols that may follow it; spaces part the symbols.
    tapes: Vec<Vec<Pair>>,
    excess: Excess,
    states: Vec<Packed>,
    nodes: Vec<Vec<u32>>,
}

/// Version 2, which names a theorem that needs only the game.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShortFile {
    format: String,
    version: u64,
    game: String,
    argument: String,
    radicand: u64,
    beams: Vec<Beam>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Beam {
    slope: Pair,
    density: Pair,
    offset: Pair,
    /// Only in version 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "not_null")]
    gain: Option<Pair>,
}

fn not_null<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Pair>, D::Error> {
    Pair::deserialize(input).map(Some)
}

impl Certificate {
    /// Writes the certificate as JSON.
    pub fn write(&self, output: &mut dyn Write) -> Result<()> {
        let written = match self.machine() {
            Some(argument) => serde_json::to_writer(&mut *output, &File::of(self, argument)),
            None => serde_json::to_writer(&mut *output, &ShortFile::of(self)),
        };
        written.map_err(io::Error::from)?;
        Ok(writeln!(output)?)
    }

    /// Reads a certificate and checks it.
    pub(super) fn read(text: &str, control: &Control) -> Checked<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if !text.trim_start().starts_with('{') {
            return Err(Error::input("line 1: a certificate begins with `{`").into());
        }
        let header: Header = json(text)?;
        match (header.format == FORMAT, header.version) {
            (true, 1) => File::check(json(text)?, control),
            (true, 2) => ShortFile::check(json(text)?),
            (true, _) => Err(malformed("this release reads only versions 1 and 2")),
            _ if header.verdict.is_some() => Err(Stop::Error(Error::input(
                "this is the result of a proof, not its certificate; \
                 `prove` writes that with `certificate=proof.json`",
            ))),
            _ => Err(malformed(format!("the format is not \"{FORMAT}\""))),
        }
    }

    fn beams(&self) -> Vec<Beam> {
        let beam = |(side, line): (usize, &Line)| Beam {
            slope: pair(&line.slope),
            density: pair(&line.density),
            offset: line.offset.each_ref().map(fraction_text),
            gain: self.machine().map(|it| pair(&it.laws.floors[side].gain)),
        };
        self.lines().iter().enumerate().map(beam).collect()
    }

    /// The theorem with a file's beams. Only their bounds may differ from its own, by being wider.
    fn with_beams(self, beams: &[Beam], radicand: u64) -> Checked<Self> {
        let why = "the argument gives other slopes or densities";
        require(beams.len() == self.lines().len(), "laws", why)?;
        for (beam, line) in beams.iter().zip(self.lines()) {
            let fits_version = beam.gain.is_some() == self.machine().is_some();
            require(fits_version, "format", "only version 1 has gains")?;
            require(surd(&beam.slope, radicand)? == line.slope, "laws", why)?;
            require(surd(&beam.density, radicand)? == line.density, "laws", why)?;
        }
        self.with_offsets(beams.iter().map(|it| fractions(&it.offset)).try_collect()?)
    }
}

impl ShortFile {
    fn of(theorem: &Certificate) -> Self {
        Self {
            format: FORMAT.into(),
            version: 2,
            game: theorem.game().to_string(),
            argument: <&str>::from(theorem.argument()).into(),
            radicand: theorem.lines()[0].slope.radicand,
            beams: theorem.beams(),
        }
    }

    fn check(self) -> Checked<Certificate> {
        let game = named(&self.game)?;
        let theorem = match self.argument.as_str() {
            "strips" => Certificate::by_strips(&game),
            "fraenkel" => Certificate::by_fraenkel(&game),
            other => return Err(malformed(format!("no argument is called {other:.40?}"))),
        };
        let other_game = || Flaw::at("game", "the argument does not take this game");
        theorem
            .ok_or_else(other_game)?
            .with_beams(&self.beams, self.radicand)
    }
}

impl File {
    fn of(theorem: &Certificate, argument: &MachineArgument) -> Self {
        let (start, invariant, laws) = (&argument.start, &argument.invariant, &argument.laws);
        let tape = |words: &Words| {
            let sequels = |context| words.sequels(context).iter().map(|it| it.0).join(" ");
            let listed = words.contexts().zip(0..);
            Vec::from_iter(listed.map(|(it, number)| [it.iter().join(" "), sequels(number)]))
        };
        let tapes = invariant.words.len();
        let node = |node: &Node| {
            let [read, written] = &node.heads;
            [&[node.state], &read[..tapes], &written[..tapes]].concat()
        };
        Self {
            format: FORMAT.into(),
            version: 1,
            game: start.game().to_string(),
            radicand: laws.mean.radicand,
            beams: theorem.beams(),
            mean: pair(&laws.mean),
            damping: pair(&laws.damping),
            density_gain: pair(&laws.uppers.gain),
            watches: start.watches().into(),
            sieved: start.sieved(),
            start: start.run().heights.len() as u64,
            length: invariant.length(),
            tapes: invariant.words.iter().map(tape).collect(),
            excess: argument.excess.clone(),
            states: invariant.states.iter().cloned().collect(),
            nodes: invariant.nodes.iter().map(node).collect(),
        }
    }

    fn check(self, control: &Control) -> Checked<Certificate> {
        let game = named(&self.game)?;
        let machine = Machine::new(&game, &self.watches).map_err(|why| Flaw::at("game", why))?;
        let fits = (self.beams.len(), self.tapes.len()) == (machine.sides(), machine.tapes());
        let why = "the game has another number of beams or tapes";
        require(fits, "game", why)?;
        let laws = self.laws()?;
        let words = (0..machine.tapes()).map(|tape| self.words(tape, machine.fields(tape)));
        let invariant = Invariant {
            words: words.try_collect()?,
            nodes: distinct(self.nodes.iter().map(|it| self.node(it)).try_collect()?)?,
            states: distinct(self.states)?,
        };
        let start = Start::new(&game, self.watches, self.sieved, control)?;
        let is_within = (self.sieved..=MAX_START).contains(&self.start);
        let why = format!("the start must lie between the sieved columns and {MAX_START}");
        require(is_within, "start", why)?;
        let start = start.run_while(control, |run| (run.heights.len() as u64) < self.start)?;
        let excess = Some(self.excess);
        Certificate::by_machine(start, invariant, |_| Some(laws), |_| Ok(excess), control)?
            .with_beams(&self.beams, self.radicand)
    }

    fn laws(&self) -> Checked<Laws> {
        let surd = |pair| surd(pair, self.radicand);
        let mut floors = Vec::new();
        for Beam { slope, gain, .. } in &self.beams {
            let gain = gain.as_ref().ok_or_else(|| malformed("a beam has no gain"));
            let (rate, gain) = (surd(slope)?, surd(gain?)?);
            floors.push(Growth { rate, gain });
        }
        Ok(Laws {
            mean: surd(&self.mean)?,
            damping: surd(&self.damping)?,
            floors,
            uppers: Growth {
                rate: &Surd::whole(1) - &surd(&self.beams[0].density)?,
                gain: surd(&self.density_gain)?,
            },
        })
    }

    fn words(&self, tape: usize, fields: usize) -> Checked<Words> {
        let symbols = |text: &str| -> Checked<Vec<Symbol>> {
            let unknown = |text| malformed(format!("{text:.40?} is no symbol of tape {tape}"));
            let symbol = |text| symbol(text, fields).ok_or_else(|| unknown(text));
            text.split_whitespace().map(symbol).collect()
        };
        let flaw = |number, what| malformed(format!("context {number} of tape {tape} {what}"));
        let (listed, mut words) = (&self.tapes[tape], Words::new(self.length));
        for (number, [context, _]) in (0..).zip(listed) {
            let context = symbols(context)?;
            if context.len() > self.length || words.learn(&context) != number {
                return Err(flaw(number, "is too long, or a repeat"));
            }
        }
        for (number, [_, sequels]) in (0..).zip(listed) {
            for symbol in symbols(sequels)? {
                if words.allow(number, symbol) as usize >= listed.len() {
                    return Err(flaw(number, "leads to one that is not listed"));
                }
            }
        }
        Ok(words)
    }

    /// A number that is out of range is never reached, and the check then says so.
    fn node(&self, numbers: &[u32]) -> Checked<Node> {
        let (tapes, count) = (self.tapes.len(), 1 + 2 * self.tapes.len());
        if numbers.len() != count {
            return Err(malformed(format!("a node does not have {count} numbers")));
        }
        let (state, mut heads) = (numbers[0], [[0; MAX_TAPES]; 2]);
        heads[0][..tapes].copy_from_slice(&numbers[1..=tapes]);
        heads[1][..tapes].copy_from_slice(&numbers[1 + tapes..]);
        Ok(Node { state, heads })
    }
}

fn malformed(why: impl ToString) -> Stop {
    Flaw::at("format", why.to_string())
}

fn json<'a, T: Deserialize<'a>>(text: &'a str) -> Checked<T> {
    serde_json::from_str(text).map_err(malformed)
}

fn named(game: &str) -> Checked<Game> {
    Game::from_str(game).map_err(|error| Flaw::at("game", error.to_string()))
}

fn distinct<T: Eq + Hash>(items: Vec<T>) -> Checked<IndexSet<T, FxBuildHasher>> {
    let (count, set) = (items.len(), IndexSet::from_iter(items));
    let why = "a state or a node is listed twice";
    require(set.len() == count, "format", why).map(|()| set)
}

fn fractions([a, b]: &Pair) -> Checked<[BigRational; 2]> {
    let parse = |text: &String| match (text.len() <= MAX_FRACTION_BYTES).then(|| text.parse()) {
        Some(Ok(fraction)) => Ok(fraction),
        _ => Err(malformed(format!("{text:.40?} is not a fraction"))),
    };
    Ok([parse(a)?, parse(b)?])
}

fn surd(pair: &Pair, radicand: u64) -> Checked<Surd> {
    fractions(pair).map(|[a, b]| Surd::new(a, b, radicand))
}

fn pair(value: &Surd) -> Pair {
    [&value.rational, &value.irrational].map(fraction_text)
}

/// A plain symbol is one bit. A woven one has some rows, one bit of the echo, and further fields.
fn symbol(text: &str, fields: usize) -> Option<Symbol> {
    let sizes = Vec::from_iter(text.split('|').map(str::len));
    (sizes.len() == fields && matches!(sizes[..], [1] | [(1..), 1, ..])).then_some(())?;
    let extend = |symbol: Symbol, character| match character {
        '0' | '1' => symbol.with_bit(character == '1'),
        '|' => symbol.with_field(),
        _ => None,
    };
    text.chars().try_fold(Symbol::default(), extend)
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = vec![String::new(); self.fields()];
        self.bits()
            .for_each(|(field, bit)| fields[field].push(if bit { '1' } else { '0' }));
        out.write_str(&fields.join("|"))
    }
}
