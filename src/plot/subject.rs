//! From a game, a system or a list to its positions, its lines, and what those rest on.

use super::scatter::{Lines, Scatter};
use super::{Figure, Kind, Options, Subject, board, spectrum::spectrum, splitting};
use crate::evidence::check::Check;
use crate::evidence::{Expected, GameSolution, SystemEvidence, sentence};
use crate::fit::{self, Fit};
use crate::positions::{Origin, Source};
use crate::report::title;
use crate::sieve::Board;
use crate::solve::system_file::SystemSolution;
use crate::text::grouped;
use crate::{Control, Error, Game, Method, Result, Solver};

/// Draws positions with their lines, and says in the caption what those assume.
///
/// # Errors
/// If the options contradict each other or the subject, the picture needs lines or a swing that the
/// positions do not have, memory cannot hold the run, or `control` stops it.
pub fn draw(subject: Subject, options: &Options, control: &Control) -> Result<Figure> {
    options.validate(subject)?;
    let mut figure = match subject {
        Subject::Game(game) => {
            let mut solver = Solver::new().method(Method::Numeric);
            if let Some(vectors) = &options.dominant {
                solver = solver.dominant(vectors.clone());
            }
            of_game(game, &|| solver.solve_game(game, control), options, control)
        }
        Subject::System(file) => match Expected::of_file(file, control)? {
            Expected::Game(it) => of_game(it.game(), &|| Ok(*it.clone()), options, control),
            Expected::System(answer) => of_equations(*answer, options, control),
        },
        Subject::List(list, name) if options.kind == Kind::Board => {
            board::corner(Source::list(list, control), name, options)
        }
        Subject::List(list, name) => {
            let fit = fit::measure(list, control)?;
            let name = format!("{name}, {} positions", grouped(fit.positions));
            let source = Source::list(list, control);
            with_fitted_lines(Scatter::new(source, name, options), &fit)
        }
    }?;
    figure.size = options.size.map(|size| (size.0, size.1));
    figure.title = options.title.clone().unwrap_or(figure.title);
    Ok(figure)
}

pub fn game(game: &Game, options: &Options, control: &Control) -> Result<Figure> {
    draw(Subject::Game(game), options, control)
}

type Solve<'a> = &'a dyn Fn() -> Result<GameSolution>;

/// The game is solved only if the picture has lines.
fn of_game(game: &Game, solve: Solve, options: &Options, control: &Control) -> Result<Figure> {
    let scatter = placed(game, options.board(), options, control);
    let source = scatter.source;
    match options.kind {
        Kind::Board => return board::corner(source, &title(game), options),
        Kind::Splitting => return splitting::figure(game, options, control),
        _ if options.board() != Board::Quadrant => return board::pieces(source, &[], options),
        kind if game.is_blocking() && options.dominant.is_none() => {
            // The lines alone need few columns, but the distances from them need all.
            let fitted = match kind {
                Kind::Positions | Kind::Ratio => source.up_to(source.extent.clamp(20_000, 100_000)),
                _ => source,
            };
            return with_fitted_lines(scatter, &fit::measure(&*fitted.to_list()?, control)?);
        }
        _ => {}
    }
    let solved = solve().and_then(|slopes| match options.kind {
        Kind::Deviation => slopes.narrowed(control),
        _ => Ok(slopes),
    });
    let (lines, slopes) = match solved.and_then(|it| Ok((Lines::of_game(&it)?, it))) {
        Err(Error::Limit(why) | Error::Undecided(why)) => {
            return without_lines(scatter, format!("no lines are predicted, because {why}"));
        }
        found => found?,
    };
    let check = || Check::measure(source, game, &slopes.solution()?.into(), &[]);
    let mut figure = match options.kind {
        Kind::Cycle => return scatter.with(lines)?.cycle(&check()?),
        Kind::Spectrum => spectrum(&scatter, &check()?, slopes.quick_stability(control)?.done())?,
        _ => scatter.with(lines)?.draw()?,
    };
    figure.assume(&slopes.assumptions());
    Ok(figure)
}

fn of_equations(answer: SystemSolution, options: &Options, control: &Control) -> Result<Figure> {
    let refuse = |reason| Err(Error::input(reason));
    let Some((game, board)) = answer.rules() else {
        return refuse("the system file names no `game` whose pieces could be drawn");
    };
    match (options.kind, board) {
        _ if !answer.valid => return refuse("the system has no valid solution to draw"),
        (Kind::Positions | Kind::Ratio | Kind::Deviation, _) => options.validate_on(board)?,
        _ => {
            return refuse("with these equations only positions, ratio and deviation can be drawn");
        }
    }
    let scatter = placed(game, board, options, control);
    let evidence = SystemEvidence::gather(answer.clone(), Some(scatter.source.extent), control)?;
    let rays = &answer.solutions[evidence.fit().map_or(0, |fit| fit.solution)].rays;
    let lines = Lines::nearest(rays.iter().map(|ray| ray.slope).collect());
    let mut figure = match board {
        Board::Quadrant => scatter.with(lines)?.draw()?,
        _ => board::pieces(scatter.source, rays, options)?,
    };
    figure.assume(&[SystemEvidence::ASSUMPTION.into()]);
    figure.warning = evidence.warning;
    Ok(figure)
}

/// The positions that `options` ask for, as yet without lines.
fn placed<'a>(
    game: &'a Game,
    on: Board,
    options: &'a Options,
    control: &'a Control,
) -> Scatter<'a> {
    let source = Source::new(Origin::Rules(game, on), options.extent(on), control);
    let name = format!("{}, {} columns", title(game), grouped(source.extent));
    Scatter::new(source.within(options.memory_limit), name, options)
}

fn with_fitted_lines(scatter: Scatter, fit: &Fit) -> Result<Figure> {
    let lines = |check: &Check| Lines::new(check.prediction(), "fitted");
    let mut figure = match (&fit.check, scatter.options.kind) {
        (Some(check), Kind::Spectrum) => spectrum(&scatter, check, None)?,
        (Some(check), Kind::Cycle) => scatter.with(lines(check))?.cycle(check)?,
        (Some(check), _) if !fit.beams.is_empty() => scatter.with(lines(check))?.draw()?,
        _ => {
            let why = format!("no lines are fitted, because {}", fit.reason);
            return without_lines(scatter, why);
        }
    };
    let note = "The lines are fitted to the positions, and prove nothing.";
    figure.notes.extend(fit.beams.first().map(|_| note.into()));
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
