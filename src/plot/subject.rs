//! From a game, a system or a list to its positions, its lines, and what those rest on.

use super::scatter::Scatter;
use super::{Figure, Kind, Options, board, spectrum::spectrum, splitting};
use crate::evidence::check::{Check, Verdict};
use crate::evidence::{Expected, GameSolution, SystemEvidence, sentence};
use crate::positions::{Origin, PositionList, Source};
use crate::report::title;
use crate::sieve::Board;
use crate::solve::system_file::{SystemFile, SystemSolution};
use crate::text::grouped;
use crate::{Control, Error, Game, Method, Result, Solver, fit};

#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    /// A game's positions. Lines are drawn only if they may be given as the game's.
    Game(&'a Game),
    /// The pieces of the game and board that a system file names, with the lines of its solution.
    System(&'a SystemFile),
    /// A list with its name, and the lines that [`fit`](fit::fit) finds in it.
    List(&'a PositionList, &'a str),
}

/// Draws positions with their lines, and says in the caption what those assume.
pub fn draw(subject: Subject, options: &Options, control: &Control) -> Result<Figure> {
    options.validate_on(options.board())?;
    let has_rules = options.board() != Board::Quadrant || options.dominant.is_some();
    let has_moves = has_rules || options.kind == Kind::Splitting || options.cell.is_some();
    let mut figure = match subject {
        Subject::Game(game) => {
            let mut solver = Solver::new().method(Method::Numeric);
            if let Some(vectors) = &options.dominant {
                solver = solver.dominant(vectors.clone());
            }
            of_game(game, &|it| fit::slopes(it, &solver, 0), options, control)
        }
        Subject::System(_) if has_rules || options.board.is_some() => {
            refuse("a system file gives its own board and equations")
        }
        Subject::System(file) => match Expected::of_file(file, control)? {
            Expected::Game(it) => of_game(it.game(), &|_| Ok(*it.clone()), options, control),
            Expected::System(answer) => of_equations(*answer, options, control),
        },
        Subject::List(..) if has_moves => {
            refuse("a list has no moves, so no splitting vectors, dominant vectors or other board")
        }
        Subject::List(list, name) => of_list(Source::list(list, control), name, options),
    }?;
    figure.size = options.size.map(|size| size.0);
    figure.title = options.title.clone().unwrap_or(figure.title);
    Ok(figure)
}

fn refuse(reason: &str) -> Result<Figure> {
    Err(Error::input(reason))
}

/// Finds a game's slopes, given positions to fit them to if it comes to that.
type Solve<'a> = &'a dyn Fn(Source) -> Result<GameSolution>;

/// The game is solved only if the picture has lines.
fn of_game(game: &Game, solve: Solve, options: &Options, control: &Control) -> Result<Figure> {
    let mut scatter = placed(game, options.board(), options, control);
    let source = scatter.source;
    let solved = match options.kind {
        Kind::Board => return board::corner(source, &title(game), options),
        Kind::Splitting => return splitting::figure(game, options, control),
        _ if options.board() != Board::Quadrant => return board::pieces(source, &[], options),
        // Fitted lines alone need few columns, but the distances from them need all.
        Kind::Positions | Kind::Ratio => solve(source.up_to(source.extent.clamp(20_000, 100_000))),
        Kind::Deviation => solve(source).and_then(|slopes| slopes.narrowed(control)),
        Kind::Spectrum | Kind::Cycle => solve(source),
    };
    if let Some(fit) = solved.as_ref().ok().and_then(GameSolution::fit) {
        return with_fitted_lines(scatter, fit);
    }
    let slopes = match solved.and_then(|slopes| scatter.follow(&slopes).map(|()| slopes)) {
        Err(Error::Limit(why) | Error::Undecided(why)) => {
            return without_lines(scatter, format!("no lines are predicted, because {why}"));
        }
        found => found?,
    };
    let check = || Check::measure(source, game, &scatter.lines, &[]);
    let figure = match options.kind {
        Kind::Cycle => return scatter.cycle(&check()?),
        Kind::Spectrum => spectrum(&scatter, &check()?, slopes.quick_stability(control)?.done()),
        _ => scatter.draw(),
    };
    Ok(figure?.assuming(&slopes.assumptions()))
}

fn of_equations(answer: SystemSolution, options: &Options, control: &Control) -> Result<Figure> {
    let Some((game, board)) = answer.rules() else {
        return refuse("the system file names no `game` whose pieces could be drawn");
    };
    if !answer.valid {
        return refuse("the system has no valid solution to draw");
    } else if !options.kind.is_against_x() {
        return refuse("with these equations only positions, ratio and deviation can be drawn");
    }
    options.validate_on(board)?;
    let mut scatter = placed(game, board, options, control);
    let evidence = SystemEvidence::gather(answer.clone(), Some(scatter.source.extent), control)?;
    let rays = &answer.solutions[evidence.fit().map_or(0, |fit| fit.solution)].rays;
    let mut figure = match board {
        Board::Quadrant => scatter.follow_nearest(rays).and_then(|()| scatter.draw())?,
        _ => board::pieces(scatter.source, rays, options)?,
    };
    figure.warning = evidence.warning;
    Ok(figure.assuming(&[SystemEvidence::ASSUMPTION.into()]))
}

fn of_list(source: Source, name: &str, options: &Options) -> Result<Figure> {
    if options.kind == Kind::Board {
        return board::corner(source, name, options);
    } else if options.columns.is_some() {
        return refuse("a list has its own length; to see a part, give a range");
    }
    let fit = fit::measure(source)?;
    let name = format!("{name}, {} positions", grouped(fit.positions));
    with_fitted_lines(Scatter::new(source, name, options), &fit.check)
}

/// The positions that `options` ask for, as yet without lines.
fn placed<'a>(of: &'a Game, on: Board, options: &'a Options, control: &'a Control) -> Scatter<'a> {
    let source = Source::new(Origin::Rules(of, on), options.extent(on), control);
    let name = format!("{}, {} columns", title(of), grouped(source.extent));
    Scatter::new(source.within(options.memory_limit), name, options)
}

fn with_fitted_lines(mut scatter: Scatter, fit: &Check) -> Result<Figure> {
    let (kind, has_lines) = (scatter.options.kind, fit.verdict == Verdict::Agrees);
    // A swing shows against the best lines, even if the positions settle on none.
    if fit.beams.is_empty() || kind.is_against_x() && !has_lines {
        let why = format!("no lines are fitted, because {}", fit.reason);
        return without_lines(scatter, why);
    }
    scatter.set_lines(fit.prediction().clone(), "fitted")?;
    let mut figure = match kind {
        Kind::Spectrum => spectrum(&scatter, fit, None)?,
        Kind::Cycle => scatter.cycle(fit)?,
        _ => scatter.draw()?,
    };
    let note = "The lines are fitted to the positions, and prove nothing.";
    figure.notes.extend(has_lines.then(|| note.into()));
    Ok(figure)
}

/// The picture, if it is worth having without lines, or else the reason `why` there are none.
fn without_lines(scatter: Scatter, why: String) -> Result<Figure> {
    let Options { kind, beams, .. } = scatter.options;
    if !matches!(kind, Kind::Positions | Kind::Ratio) || !beams.is_empty() {
        return Err(Error::undecided(why));
    }
    let mut figure = scatter.draw()?;
    figure.warning = Some(sentence(&why));
    Ok(figure)
}
