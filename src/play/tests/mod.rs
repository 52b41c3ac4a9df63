//! Each faster route against the search, and everything against independent values.

mod against_search;
mod input;
mod reference;

use super::*;
use crate::Control;

fn rules(name: &str) -> Rules {
    name.parse().unwrap()
}

fn analyse_by(method: Method, game: &str, position: &str) -> Analysis {
    let position = rules(game).position(position).unwrap();
    position.analyse(method, &Control::new()).unwrap()
}

fn analyse(game: &str, position: &str) -> Analysis {
    analyse_by(Method::Auto, game, position)
}

fn table(game: &str, size: usize) -> GrundyTable {
    (rules(game).grundy_table(size as u64, size as u64, &Control::new())).unwrap()
}

fn targets(analysis: &Analysis) -> Vec<String> {
    let moves = analysis.winning_moves.iter();
    moves.map(|winning| winning.to.to_string()).collect()
}

fn p_positions(game: &str, columns: u64) -> PPositions {
    let Rules::Modular(game) = rules(game) else {
        panic!("{game} is not modular");
    };
    game.p_positions(columns, &Control::new()).unwrap()
}
