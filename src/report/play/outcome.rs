//! Who wins a position, and how Grundy values grow along a ray.

use itertools::Itertools;

use crate::play::{Analysis, Differences, Ground, Move, Outcome, Player};
use crate::report::document::paragraph;
use crate::report::table::ended;

/// More moves than this are left to the JSON.
const SHOWN_MOVES: usize = 40;

/// A label, and words that wrap beside it. A line that breaks in a wide gap keeps no spaces.
fn field(label: &str, words: &str) -> String {
    let text = paragraph(&format!("{label:16}"), words);
    text.lines().map(ended).collect()
}

fn moves(label: &str, moves: &[Move], player: Option<Player>) -> String {
    let own = moves.iter().filter(|listed| listed.player == player);
    let shown = own.clone().take(SHOWN_MOVES).map(|it| &it.to).join("   ");
    match own.count() {
        0 => String::new(),
        1..=SHOWN_MOVES => field(label, &shown),
        all => field(
            label,
            &format!("{shown}   and {} more in the JSON", all - SHOWN_MOVES),
        ),
    }
}

/// The outcome, the winning moves and what the answer rests on.
pub fn outcome(analysis: &Analysis) -> String {
    let meaning = match analysis.outcome {
        Outcome::Previous => "P: the player to move loses",
        Outcome::Next => "N: the player to move wins",
        Outcome::Left => "L: Left wins, whoever starts",
        Outcome::Right => "R: Right wins, whoever starts",
        Outcome::Draw => "draw: with best play the game never ends",
    };
    let mut text = format!("{meaning}\n\n") + &field("game", &analysis.game);
    text += &field("position", &analysis.position.to_string());
    let winning = &analysis.winning_moves;
    text += &moves("move to", winning, None);
    text += &moves("Left moves to", winning, Some(Player::Left));
    text += &moves("Right moves to", winning, Some(Player::Right));
    if !analysis.all_moves_listed {
        text += &field("", "(not every winning move is listed)");
    }
    text += &moves("to draw", &analysis.drawing_moves, None);
    for (label, value) in [
        ("Grundy value", &analysis.grundy),
        ("L(x)", &analysis.left_threshold),
        ("R(x)", &analysis.right_threshold),
        ("atomic weight", &analysis.atomic_weight),
    ] {
        text.extend(value.iter().map(|value| field(label, &value.0)));
    }
    let basis = match analysis.basis {
        Ground::Search => "exhaustive search",
        Ground::Sieve => "the P-positions, sieved from the rules",
        Ground::Automaton => {
            "the game's automaton, and the bounds that `slopes prove` shows for it"
        }
        Ground::Table => "the table of Grundy values, computed from the rules",
        Ground::ClosedForm => "the closed form of the P-positions",
        Ground::Recurrences => "the recurrences for L(x) and R(x)",
        Ground::UnprovedRule => {
            "the corrected form of Renault's rule, which is unproved; it agrees with search on \
             every position tried"
        }
    };
    text += &field("rests on", basis);
    text.extend(analysis.notes.iter().map(|note| field("note", note)));
    text
}

/// The period of the differences along a ray, or that none was seen.
pub fn differences(found: &Differences) -> String {
    let (start, ray, steps) = (found.start, found.ray, found.steps);
    let definition = format!("d(m) = G(m+1) − G(m), where G(m) is the value at {start} + m·{ray}");
    let subject = field("game", &found.game) + &field("differences", &definition);
    let values = field("first values", &found.values.iter().take(24).join(" "));
    let Some(cycle) = &found.cycle else {
        return format!(
            "no period seen for m < {steps}; more steps may show one\n\n{subject}{values}"
        );
    };
    let (period, first) = (cycle.period, cycle.preperiod);
    let growth: i64 = cycle.differences.iter().sum();
    let law = field(
        "so far",
        &format!("G(m+{period}) = G(m) + {growth} for m ≥ {first}"),
    );
    let cycle = field("cycle", &cycle.differences.iter().join(" "));
    let verdict =
        format!("period {period}, preperiod {first} (observed for m < {steps}, not proved)");
    format!("{verdict}\n\n{subject}{cycle}{law}{values}")
}
