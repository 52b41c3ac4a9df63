//! The search for a certificate. Nothing here is believed: it only proposes to the checker.
//!
//! [`start`] chooses a machine, [`closure`] grows an invariant for one length of context, and
//! [`guess`] finds its laws and bounds. This file says which lengths are tried, and for how long.

mod closure;
pub mod guess;
pub mod start;

use num_traits::ToPrimitive;

use super::Obstacle;
use super::check::bounds::offsets_seen;
use super::check::certificate::Certificate;
use super::check::interval::Interval;
use super::check::machine::MAX_REACH;
use super::check::start::Start;
use super::check::{Flaw, Stop};
use crate::game::{Game, MoveKind, Vector};
use crate::sieve::Positions;
use crate::{Control, Error, Result, memory};
use closure::{Failure, NODE_SIZE, Search};

/// The bytes that a unit of a search's size takes, with its check.
pub const BYTES_PER_SIZE: u64 = 3;
/// The lengths of context that are tried. Short ones give few nodes but may allow too much.
const LENGTHS: [usize; 17] = [
    3, 5, 7, 9, 12, 15, 19, 24, 31, 40, 52, 68, 90, 120, 160, 220, 300,
];
/// How many cells' worth of lines a side remembers behind its anchor, in turn if it gets stuck.
const MARGINS: [u16; 3] = [3, 7, 16];
/// The size at which the first round gives up a search, and the factor for each further round.
const FIRST_SIZE: u64 = 1 << 20;
const GROWTH: u64 = 16;
/// A round tries no longer contexts once this many searches have not finished.
const UNFINISHED_IN_A_ROUND: usize = 4;
/// To store a number is a unit of work too, so all searches may fill the memory this many times.
const WORK_PER_SIZE: u64 = 3;
/// The size up to which longer contexts are tried only to narrow bounds that are a little too wide.
const NARROWING_SIZE: u64 = 1 << 21;
/// The columns against which bounds are held.
const WITNESS_COLUMNS: u64 = 100_000;

/// The size of a quick search.
const QUICK_SIZE: u64 = 1 << 20;

/// The size of a quick search for this game, unless no such search is known to succeed on its kind.
/// It is asked of every game that is solved, so it looks only at the moves.
pub fn quick_size(game: &Game) -> Option<u64> {
    // Without further moves the slopes are s and 1/s, where s − 1/s is this.
    let spread = game.moves().find_map(|kind| match kind {
        MoveKind::Ray(ray) => (ray.x == ray.y).then(|| 1.0 / ray.x as f64),
        MoveKind::Band(width) => Some(width as f64 + 1.0),
        MoveKind::Single(_) | MoveKind::Cone { .. } => None,
    });
    let is_between = |ray: Vector| {
        let own = (ray.slope() - 1.0 / ray.slope()).abs();
        spread.is_none_or(|spread| ray.y > 0 && own < spread)
    };
    let size = |kind: MoveKind| match kind {
        _ if kind.size() > MAX_REACH as u64 => None,
        MoveKind::Ray(ray) if ray.x == ray.y => (ray.x <= 4).then_some(QUICK_SIZE),
        MoveKind::Ray(ray) if ray.x == 0 || ray.y == 0 || ray.x == -ray.y || is_between(ray) => {
            Some(QUICK_SIZE)
        }
        // Any other ray needs a tape of its own, and then only a short falling one closes soon.
        MoveKind::Ray(ray) => (ray.y < 0 && kind.size() <= 4).then_some(QUICK_SIZE / 2),
        MoveKind::Single(_) => Some(QUICK_SIZE),
        MoveKind::Band(width) => (width <= 32).then_some(QUICK_SIZE),
        MoveKind::Cone { .. } => None,
    };
    let is_taken = game.is_plain() || game.changes_only_the_start();
    game.moves().map(size).min().flatten().filter(|_| is_taken)
}

/// What a search of this size finds, if one is to be made.
pub fn within(game: &Game, size: Option<u64>, control: &Control) -> Result<Option<Certificate>> {
    let search = |size| Strategy::new(game, size, control).certificate();
    Ok(size.map(search).transpose()?.and_then(Result::ok))
}

/// The P-positions of the first columns, in order, from the fast sieve.
pub fn positions(game: &Game, columns: u64, control: &Control) -> Result<Vec<[u64; 2]>> {
    let mut all = Vec::with_capacity(columns as usize);
    Positions::new(game, columns, None)?.for_each_batch(&control.quiet(), |xs, ys| {
        all.extend(xs.iter().zip(ys).map(|(&x, &y)| [x, y]));
        Ok(())
    })?;
    Ok(all)
}

/// Memory and time, in units that are counted and so are the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// The numbers that are stored, at [`BYTES_PER_SIZE`] each.
    pub size: u64,
    /// The marks that the machine's steps move, at some 30 ns each.
    pub work: u64,
}

impl Budget {
    /// What one search may store, and the work that all searches together may do.
    pub fn of_size(size: u64) -> Self {
        let work = size.saturating_mul(WORK_PER_SIZE);
        Self { size, work }
    }

    /// Takes `work` off, and tells whether any is left.
    fn pay(&mut self, work: u64) -> bool {
        self.work = self.work.saturating_sub(work);
        self.work > 0
    }
}

pub struct Strategy<'a> {
    game: &'a Game,
    budget: Budget,
    /// Whether bounds that are far too wide are worth a long search.
    pub wants_narrow_bounds: bool,
    control: &'a Control,
    /// The last machine that was tried.
    pub start: Option<Start>,
    /// Beyond this, a search of that machine has strayed.
    max_imbalance: u32,
}

type Attempt = Result<Certificate, Failure>;

impl<'a> Strategy<'a> {
    pub fn new(game: &'a Game, max_size: u64, control: &'a Control) -> Self {
        Self {
            game,
            budget: Budget::of_size(max_size),
            wants_narrow_bounds: true,
            control,
            start: None,
            max_imbalance: 0,
        }
    }

    pub fn certificate(&mut self) -> Result<Result<Certificate, Obstacle>> {
        let mut obstacle = Obstacle::Irregular;
        for margin in MARGINS {
            let start = match start::set_up(self.game, margin, &mut self.budget, self.control)? {
                Ok(start) => start,
                Err(obstacle) => return Ok(Err(obstacle)),
            };
            let has_slack = start.watches().iter().any(|watch| watch.slack != [0, 0]);
            let Some((start, imbalance)) = start::settle(start, &mut self.budget, self.control)?
            else {
                continue;
            };
            self.max_imbalance = 2 * imbalance + 12;
            let attempt = self.rounds(&start)?;
            self.start = Some(start);
            obstacle = Obstacle::NoClosure;
            match attempt {
                Ok(certificate) => return Ok(Ok(certificate)),
                Err(Failure::NoLaw) => return Ok(Err(Obstacle::NoLaw)),
                Err(Failure::Stuck) if has_slack => {}
                Err(_) => break,
            }
        }
        Ok(Err(obstacle))
    }

    /// Tries the lengths with a small size, and those that did not finish again with larger ones.
    fn rounds(&mut self, start: &Start) -> Result<Attempt> {
        let (mut lengths, mut last) = (LENGTHS.to_vec(), Failure::Unfinished);
        let mut size = FIRST_SIZE.min(self.budget.size);
        loop {
            let mut left = Vec::new();
            for &length in &lengths {
                if left.len() >= UNFINISHED_IN_A_ROUND || self.budget.work == 0 {
                    left.push(length);
                    continue;
                }
                match self.attempt(start, length, size)? {
                    Ok(found) => return self.narrow(start, found).map(Ok),
                    Err(Failure::Unfinished) => left.push(length),
                    Err(_) if last == Failure::NoLaw => {}
                    Err(failure) => last = failure,
                }
            }
            if left.is_empty() || size == self.budget.size || self.budget.work == 0 {
                return Ok(Err(last));
            }
            lengths = left;
            size = size.saturating_mul(GROWTH).min(self.budget.size);
        }
    }

    fn attempt(&mut self, start: &Start, length: usize, size: u64) -> Result<Attempt> {
        let machine = start.machine();
        let allowed = Budget {
            size: size.min(self.budget.work),
            work: Budget::of_size(size).work.min(self.budget.work),
        };
        let bytes = allowed.size * BYTES_PER_SIZE;
        memory::admit(bytes, None, "the searches for a proof")?;
        let Some(mut search) = Search::new(machine, start.run(), length, allowed.size) else {
            return Ok(Err(Failure::Stuck));
        };
        let failure = search.close(machine, self.max_imbalance, allowed, self.control)?;
        self.budget.pay(search.spent.size.max(search.spent.work));
        if let Some(failure) = failure {
            return Ok(Err(failure));
        }
        let laws = |cycles: &_| guess::laws(machine, cycles);
        let excess = |relations: &_| guess::least_excess(relations, self.control);
        match Certificate::by_machine(start.clone(), search.invariant, laws, excess, self.control) {
            Err(Stop::Flaw(Flaw { step: "laws", .. })) => Ok(Err(Failure::NoLaw)),
            checked => Ok(Ok(checked?)),
        }
    }

    /// Tries longer contexts while they are cheap and the bounds are much wider than what is seen.
    fn narrow(&mut self, start: &Start, mut best: Certificate) -> Result<Certificate> {
        let seen = positions(self.game, WITNESS_COLUMNS, self.control)?;
        let (mut least, mut narrowing) = (looseness(&best, &seen)?, NARROWING_SIZE);
        for length in LENGTHS {
            let invariant = &best.machine().expect("the search made it").invariant;
            if invariant.words.is_empty() || length <= invariant.length() {
                continue;
            }
            let size = match least < 1.0 || !self.wants_narrow_bounds {
                true => narrowing.min(self.budget.size),
                false => self.budget.size / 2,
            };
            let before = self.budget.work;
            if least < 0.05 || size.min(before) < NODE_SIZE * invariant.nodes.len() as u64 {
                break;
            }
            if let Ok(other) = self.attempt(start, length, size)? {
                let looseness = looseness(&other, &seen)?;
                if looseness < least {
                    (best, least) = (other, looseness);
                }
            }
            narrowing = narrowing.saturating_sub(before - self.budget.work);
        }
        Ok(best)
    }
}

/// The largest share by which a beam's bounds are wider than its sieved offsets. These are an
/// independent witness, so one that lies outside is a bug.
fn looseness(theorem: &Certificate, sieved: &[[u64; 2]]) -> Result<f64> {
    let mut looseness: f64 = 0.0;
    for (side, line) in theorem.lines().iter().enumerate() {
        let slope = line.slope.enclose().expect("the bounds were made with it");
        let seen = offsets_seen(sieved, side, theorem.lines().len(), slope);
        let [least, most] = [seen.low, seen.high].map(|end| end as f64 / Interval::ONE as f64);
        let [low, high] = [0, 1].map(|end| line.offset[end].to_f64().unwrap_or(f64::NAN));
        if !(low - 1e-6 <= least && most <= high + 1e-6) {
            return Err(Error::bug("the sieve contradicts a proved bound"));
        }
        looseness = looseness.max((high - low + 0.5) / (most - least + 0.5) - 1.0);
    }
    Ok(looseness)
}
