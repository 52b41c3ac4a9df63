//! Which sets of moves make a game.

use std::ops::Range;

use super::{MAX_COMPONENT, MAX_RAYS, MAX_SINGLES, MoveKind, Vector};
use crate::text::{Parsed, SyntaxError};

/// A vector and where it was typed.
pub(super) type Written = (Vector, Range<usize>);

/// Checks the limits, that play always ends, and that the first pile never grows. A fault points at
/// its move, if that is among the `written` ones.
pub(super) fn validate(
    rays: &[Vector],
    singles: &[Vector],
    region: Option<MoveKind>,
    written: &[Written],
) -> Parsed<()> {
    let limits = [
        ("rays", rays, MAX_RAYS),
        ("single moves", singles, MAX_SINGLES),
    ];
    if let Some((kind, moves, limit)) = limits.iter().find(|it| it.1.len() > it.2) {
        let message = format!("the game has {} {kind}; the limit is {limit}", moves.len());
        return Err(SyntaxError::new(0, message));
    }
    let is_too_large = |kind: MoveKind| kind.size() > MAX_COMPONENT.unsigned_abs();
    if let Some(size) = region.filter(|&it| is_too_large(it)).map(MoveKind::size) {
        let why = format!("the band or cone of size {size} is above the limit of {MAX_COMPONENT}");
        return Err(SyntaxError::new(0, why));
    }

    let span_of = |step| {
        written
            .iter()
            .find(|it| it.0 == step)
            .map(|it| it.1.clone())
    };
    let blame = |step: Vector, message: String| match (span_of(step), span_of(step.mirror())) {
        (None, Some(span)) => SyntaxError::under(span, message)
            .help(format!("GDWN adds the mirror image {step}; GDN does not")),
        (span, _) => SyntaxError::under(span.unwrap_or_default(), message),
    };
    let moves = || rays.iter().chain(singles).copied();
    for step in moves() {
        if is_too_large(MoveKind::Single(step)) {
            let message = format!("{step} has a component above the limit of {MAX_COMPONENT}");
            return Err(blame(step, message));
        }
        if step.x <= 0 && step.y <= 0 {
            let message = format!("{step} takes no stones, so play could go on for ever");
            return Err(blame(step, message));
        }
    }

    let adding_to_first = || moves().filter(|step| step.x < 0);
    let adding_to_second = || moves().filter(|step| step.y < 0);
    for first in adding_to_first() {
        // Some positive mixture of the two takes nothing from either pile.
        let undoes = |second: &Vector| first.x * second.y >= second.x * first.y;
        if let Some(second) = adding_to_second().find(undoes) {
            let message = format!(
                "{second} and {first} put back what each other takes, so play could go on for ever"
            );
            return Err(blame(first, message));
        }
    }
    let Some(step) = adding_to_first().next() else {
        return Ok(());
    };
    let message = format!("{step} adds to the first pile, and only the second pile may grow");
    let (fault, swapped) = (blame(step, message), step.mirror());
    Err(match adding_to_second().next() {
        Some(_) => fault,
        None => fault.help(format!(
            "swap the piles in every move, so that it becomes {swapped}"
        )),
    })
}
