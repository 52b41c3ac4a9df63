//! The checks in their order. Each kind of argument has one function that ends in a certificate.

use num_rational::BigRational;

use super::bounds::{Excess, Relations};
use super::fraenkel::Fraenkel;
use super::graph::Graph;
use super::invariant::Invariant;
use super::laws::Laws;
use super::start::Start;
use super::strips::Strips;
use super::surd::Surd;
use super::tally::Lattice;
use super::{Checked, Flaw, require};
use crate::Control;
use crate::game::Game;

/// A theorem about a game, with the argument that has passed the checker.
///
/// [`write`](Self::write) stores it, and [`verify`](crate::prove::verify) checks what was stored.
#[derive(Clone, Debug)]
pub struct Certificate {
    game: Game,
    lines: Vec<Line>,
    argument: Argument,
}

/// What the theorem says of one beam.
#[derive(Clone, Debug)]
pub struct Line {
    pub slope: Surd,
    pub density: Surd,
    /// Bounds on `y − slope·x`.
    pub offset: [BigRational; 2],
}

/// The kinds of argument that a theorem can rest on. As a `&str`, each is its name in JSON.
#[derive(Clone, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Argument {
    Machine(Box<MachineArgument>),
    Strips(Strips),
    Fraenkel(Fraenkel),
}

/// An invariant of a game's machine, with the laws and bounds that hold on it.
#[derive(Clone, Debug)]
pub struct MachineArgument {
    /// The real run, up to the first node.
    pub start: Start,
    pub invariant: Invariant,
    pub graph: Graph,
    pub laws: Laws,
    pub excess: Excess,
}

impl Certificate {
    /// Checks an invariant, then laws on it, then bounds on the excess. Whoever proposes the laws
    /// and the bounds may first look at what they have to satisfy.
    pub(crate) fn by_machine(
        start: Start,
        invariant: Invariant,
        laws: impl FnOnce(&Lattice) -> Option<Laws>,
        excess: impl FnOnce(&Relations) -> crate::Result<Option<Excess>>,
        control: &Control,
    ) -> Checked<Self> {
        let (machine, run) = (start.machine(), start.run());
        let graph = Graph::check(machine, run, &invariant, control)?;
        let lawless = || Flaw::at("laws", "the rows read do not decide the counts");
        let laws = laws(&graph.cycles).ok_or_else(lawless)?;
        laws.check(machine, &graph.cycles)?;
        let relations = Relations::gather(machine, run, (&invariant, &graph), &laws, control)?;
        let excess = excess(&relations)?.ok_or_else(lawless)?;
        let line = |(side, offset): (usize, _)| Line {
            slope: laws.floors[side].rate.clone(),
            density: laws.density(side),
            offset,
        };
        let offsets = relations.offsets(&excess)?;
        Ok(Self {
            game: start.game().clone(),
            lines: offsets.into_iter().enumerate().map(line).collect(),
            argument: Argument::Machine(Box::new(MachineArgument {
                start,
                invariant,
                graph,
                laws,
                excess,
            })),
        })
    }

    /// Checks that the strip theorem takes the game.
    pub(crate) fn by_strips(game: &Game) -> Option<Self> {
        Strips::of(game).map(|it| Self::by_formula(game, it.beams(), Argument::Strips(it)))
    }

    /// Checks that the game is an (s,t)-Wythoff.
    pub(crate) fn by_fraenkel(game: &Game) -> Option<Self> {
        Fraenkel::of(game).map(|it| Self::by_formula(game, it.beams(), Argument::Fraenkel(it)))
    }

    /// A general theorem's beams, with their bounds rounded outwards to hundredths.
    fn by_formula(game: &Game, beams: [(Surd, Surd, [Surd; 2]); 2], argument: Argument) -> Self {
        let round = |end: Surd, by: i32| BigRational::new(end.floor_times(&by.into()), by.into());
        let lines = beams.map(|(slope, density, [low, high])| Line {
            slope,
            density,
            offset: [round(low, 100), round(high, -100)],
        });
        Self {
            game: game.clone(),
            lines: lines.into(),
            argument,
        }
    }

    /// The same theorem with bounds that are no narrower, as a file may state them.
    pub(crate) fn with_offsets(mut self, claimed: Vec<[BigRational; 2]>) -> Checked<Self> {
        for (beam, (line, claimed)) in (1..).zip(self.lines.iter_mut().zip(claimed)) {
            let [low, high] = &line.offset;
            let why = format!("for beam {beam} only the bounds {low} and {high} follow");
            require(claimed[0] <= *low && *high <= claimed[1], "offsets", why)?;
            line.offset = claimed;
        }
        Ok(self)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// By increasing slope.
    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub(crate) fn argument(&self) -> &Argument {
        &self.argument
    }

    /// The argument, if it is the machine's.
    pub(crate) fn machine(&self) -> Option<&MachineArgument> {
        match &self.argument {
            Argument::Machine(argument) => Some(argument),
            Argument::Strips(_) | Argument::Fraenkel(_) => None,
        }
    }
}
