//! `paper`.

use std::path::PathBuf;

use serde::Deserialize;

use super::output::{Picture, create_folder};
use super::settings::{exclusive, name_of, refuse};
use super::{Caller, Format, Reply, Request, Status};
use crate::Result;
use crate::plot::{self, ImageFormat};
use crate::report::paper as report;
use crate::sources::paper::{Item, item, items, recompute};

/// Recompute the results of Carter's paper and its companions, beside the printed ones
#[derive(Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(after_help = "\
The exit code is 1 if a difference is not a known erratum.

Examples:
  slopes paper
  slopes paper --list
  slopes paper gdwn-12 dice --format latex
  slopes paper gdn-12 --figures figures --figure-format png")]
pub struct Paper {
    /// The items to recompute [default: all]
    #[arg(value_name = "ITEM")]
    items: Vec<String>,
    /// Name the items instead
    #[arg(long)]
    list: bool,
    /// Also draw Figures 3, 4 and 5 into this folder
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
    /// The kind of those pictures [default: svg]
    #[arg(long, value_name = "KIND")]
    figure_format: Option<ImageFormat>,
}

impl Request for Paper {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Latex];

    fn answer(self, caller: &Caller) -> Result<Reply> {
        exclusive(given!(self: list), given!(self: items, figures))?;
        if self.list {
            let list = Reply::of("items", serde_json::json!({ "items": items() }));
            return list
                .text(Format::Text, |_| report::list(&items()))
                .answered();
        }
        let chosen: Vec<Item> = match &self.items[..] {
            [] => items(),
            names => names.iter().map(|name| item(name)).collect::<Result<_>>()?,
        };
        if let Some(folder) = &self.figures {
            create_folder(folder)?;
            let ending = name_of(&self.figure_format.unwrap_or(ImageFormat::Svg));
            for (number, figure) in plot::paper(&caller.control)? {
                let path = folder.join(format!("figure-{number}.{ending}"));
                Picture::claim(&path)?.save(&figure)?;
                caller.tell(format_args!("wrote {}", path.display()));
            }
        } else {
            refuse(given!(self: figure_format), "needs `figures=`")?;
        }
        let found = recompute(&chosen, &caller.control)?;
        let status = Status::no_unless(found.unexplained == 0);
        Reply::of("paper", found)
            .writing(Format::Text, report::text)
            .writing(Format::Latex, report::latex)
            .ending(status)
    }
}
