//! From the measurements of a check to its verdict. The thresholds are empirical. Those for what
//! counts as a frequency, a filled line or a rounding error stand where that is measured.
//!
//! The first question is how fast the positions' distance from their lines grows. If it grows more
//! slowly than `x`, they approach the lines. If it keeps pace with `x`, the way in which `y/x`
//! misses the slope tells a beam that swings about its line from one that lies elsewhere.
//!
//! Each `judge_…` is a list of questions, of which the first to be answered decides.

use serde::Serialize;

use super::{BeamCheck, Check, MoveFill};
use crate::game::{Convention, Game, MoveKind};
use Verdict::{Agrees, Disagrees, Inconclusive, Oscillates};

/// A shorter run gets no verdict.
pub(crate) const MIN_COLUMNS: u64 = 5000;
/// A distance that grows more slowly than this power of `x` is taken to be bounded.
const BOUNDED: f64 = 0.25;
/// One that grows more slowly than this is taken to be `o(x)`.
const SUBLINEAR: f64 = 0.85;
/// One that grows faster than this is taken to keep pace with `x`.
const LINEAR: f64 = 0.93;
/// One whose exponent is this near to 1 is taken to be exactly proportional to `x`.
const PROPORTIONAL: f64 = 0.03;
/// The most by which a measured slope (relatively) or density may miss in a run that agrees.
const TOLERANCE: f64 = 0.02;
/// Positions that a beam needs before its slope is held against the prediction.
const MIN_POSITIONS: u64 = 100;
/// A distance counts against a prediction only when it is this many times the size of the moves.
const MIN_DISTANCE_IN_MOVES: f64 = 20.0;
/// For this many columns, times the square of the size of the moves, even a game that oscillates
/// may look convergent.
const TRANSIENT_COLUMNS: f64 = 200.0;
/// The share of the spectrum that its peaks hold when the beams swing regularly.
const MIN_SHARE_IN_PEAKS: f64 = 0.35;
/// The share in the lowest strong peak that gives such a swing one period.
pub(super) const MIN_SHARE_IN_FUNDAMENTAL: f64 = 0.25;
/// A beam lies off its line if its offset is this many times its swing, in mean square.
const OFFSET_OVER_SWING: f64 = 2.0;
/// A beam is really several if its spread is this many times its swing, in mean square.
const SPREAD_OVER_SWING: f64 = 10.0;

/// What positions say of the lines that they were compared with. It is evidence, never proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The positions approach the predicted lines, in the predicted shares.
    Agrees,
    /// The beams swing about the predicted lines, regularly in `ln x`, without settling.
    Oscillates,
    /// The positions have settled somewhere else.
    Disagrees,
    /// The run is too short to tell.
    #[default]
    Inconclusive,
}

/// A verdict, and its reason as a clause.
pub(crate) type Finding<'a> = (Verdict, &'a str);

impl Verdict {
    pub(crate) fn since(self, reason: &str) -> Finding<'_> {
        (self, reason)
    }
}

impl Check {
    /// On lines that were predicted for `game`.
    pub(super) fn judge_predicted(&self, game: &Game) -> Finding<'static> {
        let others = game.moves().filter(|it| !matches!(it, MoveKind::Ray(_)));
        let others = others.map(MoveKind::size).fold(rule_size(game), u64::max);
        let (move_size, [overall, _]) = (self.move_size().max(others as f64), self.growth());
        if self.columns < MIN_COLUMNS {
            Inconclusive.since("a verdict needs at least 5000 columns")
        } else if self.is_sublinear() {
            self.judge_approach(move_size)
        } else if overall < SUBLINEAR {
            Inconclusive.since(
                "the distance grows slowly over two decades, but keeps pace with x in the last",
            )
        } else if overall <= LINEAR {
            Inconclusive.since("the distance grows nearly as fast as x")
        } else {
            self.judge_departure(move_size)
        }
    }

    /// The distance from the predicted lines is small beside `x`.
    fn judge_approach(&self, move_size: f64) -> Finding<'static> {
        let has_slope = |it: &BeamCheck| {
            it.positions < MIN_POSITIONS || it.slope.is_within(TOLERANCE * it.slope.predicted)
        };
        let slopes_fit = self.beams.iter().all(has_slope);
        let densities_fit = self.beams.iter().all(|it| it.density.is_within(TOLERANCE));
        let (is_bounded, is_long) = (self.is_bounded(), self.is_past_transient(move_size));
        if slopes_fit && !densities_fit && is_bounded && is_long {
            Disagrees.since("the positions follow the lines, but in other shares")
        } else if !(slopes_fit && densities_fit && (is_bounded || is_long)) {
            Inconclusive.since("the beams have not yet taken shape")
        } else if self.moves.iter().any(MoveFill::splits) {
            Inconclusive.since("a move with a load above 1 has not yet made itself felt")
        } else {
            Agrees.since("the positions approach the predicted lines")
        }
    }

    /// The distance from the predicted lines keeps pace with `x`.
    fn judge_departure(&self, move_size: f64) -> Finding<'static> {
        let distance = self.profile.total(self.profile.last(1, 1.0)).rms();
        let miss = self.profile.variance();
        if distance < MIN_DISTANCE_IN_MOVES * move_size {
            Inconclusive.since("the distance is still small beside the size of the moves")
        } else if self.moves.iter().any(|it| it.splits() && it.fill.is_some()) {
            Disagrees.since("the positions leave the predicted lines, which a move splits")
        } else if miss.offset > OFFSET_OVER_SWING * miss.swing || self.fans_out(&self.growth()) {
            Disagrees.since("the positions keep a steady angle away from the predicted lines")
        } else if self.swings_regularly() {
            Oscillates.since("the beams swing about the predicted lines without settling")
        } else {
            Inconclusive.since("the beams neither settle nor swing regularly")
        }
    }

    /// On lines that were fitted to the positions. It can only say whether they approach any lines.
    pub(super) fn judge_fitted(&self) -> Finding<'static> {
        let ([overall, _], is_long) = (self.growth(), self.columns >= MIN_COLUMNS);
        let has_settled = is_long && self.is_past_transient(self.move_size());
        if self.latest_exponent.is_none() {
            Inconclusive.since("the list must span a decade of columns beyond the 30th")
        } else if self.is_bounded() || self.is_sublinear() && has_settled {
            Agrees.since("the positions approach lines through the origin")
        } else if overall <= LINEAR || !is_long {
            Inconclusive
                .since("the distance from the best lines grows too fast for so short a list")
        } else if self.swings_regularly() {
            Oscillates.since("the positions swing regularly in ln x, and settle on no lines")
        } else if self.fans_out(&[overall]) {
            Disagrees.since("the positions fan out, and approach no lines")
        } else {
            Inconclusive.since("the positions neither settle nor swing regularly")
        }
    }

    /// The distance's exponent over the last two decades, and over the last; 0 if there is none.
    fn growth(&self) -> [f64; 2] {
        [self.exponent, self.latest_exponent].map(Option::unwrap_or_default)
    }

    /// Whether the distance from the lines seems not to grow at all.
    pub(crate) fn is_bounded(&self) -> bool {
        self.growth().iter().all(|&exponent| exponent < BOUNDED)
    }

    fn is_sublinear(&self) -> bool {
        let [overall, latest] = self.growth();
        overall < SUBLINEAR && latest < LINEAR
    }

    fn swings_regularly(&self) -> bool {
        let in_peaks: f64 = self.peaks.iter().map(|peak| peak.share).sum();
        let miss = self.profile.variance();
        in_peaks >= MIN_SHARE_IN_PEAKS && miss.spread < SPREAD_OVER_SWING * miss.swing
    }

    /// Whether a beam is a sheaf of fixed directions, given the `exponents` of its width.
    fn fans_out(&self, exponents: &[f64]) -> bool {
        let miss = self.profile.variance();
        miss.spread > SPREAD_OVER_SWING * miss.swing
            && exponents.iter().all(|it| (it - 1.0).abs() < PROPORTIONAL)
    }

    fn is_past_transient(&self, move_size: f64) -> bool {
        self.columns as f64 >= TRANSIENT_COLUMNS * move_size * move_size
    }

    /// The moves are at least as long as the directions between the beams.
    fn move_size(&self) -> f64 {
        let dominant = self.prediction().dominant.iter();
        dominant.map(|it| it.x.max(it.y)).fold(1, i64::max) as f64
    }
}

/// About how far a terminal set or a Grundy value moves the positions.
pub(crate) fn rule_size(game: &Game) -> u64 {
    match game.convention() {
        Convention::Value(value) => game.ending().reach().max(value),
        _ => game.ending().reach().max(1),
    }
}
