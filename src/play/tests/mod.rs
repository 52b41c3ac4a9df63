//! Each faster route against the search, and everything against independent values.

mod against_search;
mod input;
mod reference;

use super::*;
use crate::two_pile::Entry;

fn rules(name: &str) -> Rules {
    name.parse().unwrap()
}

fn try_analyse(method: Method, game: &str, position: &str) -> Result<Analysis> {
    rules(game).analyse(position, method, &Control::new())
}

fn analyse(game: &str, position: &str) -> Analysis {
    try_analyse(Method::Auto, game, position).unwrap()
}

fn by_rule(game: &str, position: &str) -> Analysis {
    try_analyse(Method::Rule, game, position).unwrap()
}

fn try_table(game: &str, [width, height]: [u64; 2]) -> Result<GrundyTable> {
    rules(game).grundy_table(width, height, &Control::new())
}

fn table(game: &str, size: u64) -> GrundyTable {
    try_table(game, [size; 2]).unwrap()
}

fn targets(analysis: Analysis) -> Vec<String> {
    let moves = analysis.winning_moves.iter();
    moves.map(|winning| winning.to.to_string()).collect()
}

fn modular(name: &str) -> ModularGame {
    let Rules::Relative(Relative::Modular(game)) = rules(name) else {
        panic!("{name} is not modular");
    };
    game
}
