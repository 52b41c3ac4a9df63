//! `splitting`, `compare` and `equilibrium`: the later theorems of Carter's paper, for any game.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::output::Picture;
use super::settings::Count;
use super::subject::GAME_HELP;
use super::{Caller, Format, Reply, Request};
use crate::describe::{Sameness, same_positions};
use crate::evidence::Qualified;
use crate::report::description::sameness;
use crate::report::document::paragraph;
use crate::report::equilibrium::{comparison_text, equilibrium_text};
use crate::report::splitting::{csv, text};
use crate::solve::equilibrium::Duel;
use crate::{Error, Game, Result, evidence, plot};

/// List the vectors that would change a game's slopes if they were added as moves
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes splitting wythoff --max 20
  slopes splitting '(1,2)GDWN' --max 1e6 --format csv
  slopes plot GDN_2 --kind splitting -o splitting.svg")]
pub struct Splitting {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The bound on both components, such as 100 or 1e6 [default: 30]
    #[arg(long, value_name = "P")]
    max: Option<Count>,
}

impl Request for Splitting {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        let max = self.max.map_or(30, |it| it.0);
        let found = evidence::splitting(&self.game.parse()?, max, &caller.control)?;
        let reply = Reply::of("splitting", found).writing(Format::Text, text);
        reply.writing(Format::Csv, csv).answered()
    }
}

/// Say whether two games share their P-positions, and play their slopes as dice
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes compare wythoff '(1,2)GDWN'
  slopes compare '(2,1)-Wythoff' '1-Wythoff+(2,4)(4,2)'
  slopes compare GDN_2 1-Wythoff --format json")]
pub struct Compare {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The game to play it against
    other: String,
}

#[derive(Serialize)]
struct Comparison {
    #[serde(flatten)]
    positions: Sameness,
    #[serde(flatten)]
    dice: Option<Qualified<Duel>>,
    /// Why the equations give no dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_dice: Option<String>,
}

impl Request for Compare {
    fn answer(self, caller: &Caller) -> Result<Reply> {
        let games: [Game; 2] = [self.game.parse()?, self.other.parse()?];
        let positions = same_positions(&games[0], &games[1], &caller.control)?;
        let (dice, no_dice) = match evidence::compare(&games[0], &games[1], &caller.control) {
            Ok(dice) => (Some(dice), None),
            Err(Error::Undecided(why) | Error::Limit(why)) => (None, Some(why)),
            Err(error) => return Err(error),
        };
        let text = move |found: &Comparison| {
            let mut text = paragraph("", &sameness(&games, &found.positions)) + "\n";
            text.extend(found.dice.as_ref().map(comparison_text));
            let refusal = |why| paragraph("", &format!("The dice do not apply: {why}."));
            text + &String::from_iter(found.no_dice.as_ref().map(refusal))
        };
        let found = Comparison {
            positions,
            dice,
            no_dice,
        };
        Reply::of("comparison", found)
            .text(Format::Text, text)
            .answered()
    }
}

/// Find the distribution of slopes that no other valid one beats at dice (Theorem 4)
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
Examples:
  slopes equilibrium wythoff
  slopes equilibrium '(3,5)GDWN' --grid 1e4 --plot equilibrium.svg
  slopes equilibrium wythoff --cutoff 2 --format json")]
pub struct Equilibrium {
    #[arg(help = GAME_HELP)]
    game: String,
    /// The number of slopes on the grid [default: 2000]
    #[arg(long, visible_alias = "points", value_name = "N")]
    grid: Option<Count>,
    /// The largest slope allowed [default: the paper's, 3 more than the number of added rays]
    #[arg(long, value_name = "SLOPE")]
    cutoff: Option<f64>,
    /// Also draw the measure, in this .svg, .png, .pdf or .tex file
    #[arg(short = 'o', long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Request for Equilibrium {
    fn answer(self, caller: &Caller) -> Result<Reply> {
        let (game, points) = (self.game.parse()?, self.grid.map_or(2000, |it| it.0));
        let picture = self.plot.as_deref().map(Picture::claim).transpose()?;
        let found = evidence::equilibrium(&game, points, self.cutoff, &caller.control)?;
        picture.map_or(Ok(()), |picture| picture.save(&plot::equilibrium(&found)))?;
        Reply::of("equilibrium", found)
            .text(Format::Text, equilibrium_text)
            .answered()
    }
}
