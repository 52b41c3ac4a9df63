use super::*;
use crate::game::tests::random_game;

fn pieces(board: Board, game: &Game, extent: u64) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut keep = |piece| {
        pieces.push(piece);
        Ok(())
    };
    let run = board.place(game, extent, None, &Control::new(), &mut keep);
    run.unwrap();
    pieces
}

/// The cells in order, written without the legs.
fn walk(board: Board) -> Box<dyn Iterator<Item = (i64, i64)>> {
    match board {
        Board::Octant => Box::new((0..).flat_map(|x| (0..=x).map(move |y| (x, y)))),
        Board::Boustrophedon => Box::new((0..).flat_map(|sum: i64| {
            let xs = (0..=sum).map(move |i| if sum % 2 == 0 { i } else { sum - i });
            xs.map(move |x| (x, sum - x))
        })),
        _ => {
            // Right 1, up 1, left 2, down 2, right 3, ….
            let turns = [(1, 0), (0, 1), (-1, 0), (0, -1)];
            let steps =
                (0..).flat_map(move |side| std::iter::repeat_n(turns[side % 4], side / 2 + 1));
            Box::new(steps.scan((0, 0), |at, (dx, dy)| {
                Some(std::mem::replace(at, (at.0 + dx, at.1 + dy)))
            }))
        }
    }
}

#[test]
fn every_board_equals_a_plain_search() {
    const EXTENT: usize = 45;
    let mut rng = fastrand::Rng::with_seed(5);
    let chosen = [
        "queens",
        "(1,-1)(1,5)3-Wythoff",
        "12-Wythoff",
        "(2,-2)(3,-3)GDN",
        "(9999999,10000000)GDWN",
    ]
    .map(|name| name.parse().unwrap());
    for game in (0..80).map(|_| random_game(&mut rng)).chain(chosen) {
        for board in [Board::Spiral, Board::Octant, Board::Boustrophedon] {
            let mut expected: Vec<Piece> = Vec::new();
            for (cell, (x, y)) in (0..).zip(walk(board)) {
                if expected.len() == EXTENT || board == Board::Octant && x == EXTENT as i64 {
                    break;
                }
                let step =
                    |piece: &Piece, sign| Vector::new(sign * (x - piece.x), sign * (y - piece.y));
                let sees =
                    |piece: &Piece| game.allows(step(piece, 1)) || game.allows(step(piece, -1));
                if !expected.iter().any(sees) {
                    let number = expected.len() as u64;
                    expected.push(Piece { x, y, number, cell });
                }
            }
            let found = pieces(board, &game, EXTENT as u64);
            assert_eq!(found, expected, "{game} on the {board}");
        }
    }
}

#[test]
fn spiral_queens_are_a273059_and_follow_the_tribonacci_constant() {
    let queens = pieces(Board::Spiral, &"queens".parse().unwrap(), 20_001);
    let cells = [0, 9, 13, 17, 21, 82, 92, 102, 112, 228, 244, 260, 276];
    assert!(queens[..13].iter().map(|piece| piece.cell).eq(cells));
    let mut first_quadrant = queens.iter().filter(|piece| piece.x > 0 && piece.y > 0);
    assert_eq!(first_quadrant.clone().count(), 5000);
    let offset = |piece: &Piece| piece.y as f64 - 1.839_286_755_214 * piece.x as f64;
    assert!(first_quadrant.all(|piece| offset(piece).abs() < 1.0));
}

#[test]
fn a_maharaja_on_the_spiral_is_a_queen_and_knight_as_in_a307283() {
    let maharajas = pieces(Board::Spiral, &Board::Spiral.game("Maharaja").unwrap(), 4);
    assert!(maharajas.iter().map(|piece| piece.cell).eq([0, 25, 31, 37]));
    use Board::{Quadrant, Spiral};
    let means =
        |board: Board, name, meant| assert_eq!(board.game(name).unwrap().to_string(), meant);
    means(Spiral, "(1,2)-Maharaja", "(1,-1)GDN+(1,-2)(1,2)(2,-1)(2,1)");
    means(
        Spiral,
        "(2,3)-Maharaja+(1,5)",
        "(1,-1)GDN+(1,5)(2,-3)(2,3)(3,-2)(3,2)",
    );
    means(Spiral, "ryuo", "GDN_inf+(1,-1)(1,1)");
    means(Quadrant, "maharaja", "GDN+(1,2)(2,1)");
}

#[test]
fn a_walk_past_the_limit_never_starts() {
    let (game, control) = ("queens".parse().unwrap(), Control::new());
    let run = Board::Octant.place(
        &game,
        2_000_000_000,
        Some(u64::MAX),
        &control,
        &mut |_| panic!(),
    );
    assert!(matches!(run, Err(Error::Limit(_))));
}
