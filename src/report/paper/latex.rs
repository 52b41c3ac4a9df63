//! The recomputed sources as a LaTeX document.

use std::io::Write;

use super::totals;
use crate::Result;
use crate::report::tex::escape;
use crate::sources::paper::{Recomputation, Status};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,longtable}
\newcolumntype{P}[1]{>{\raggedright\arraybackslash}p{#1\linewidth}}
\begin{document}
\small\noindent";
const TABLE_HEAD: &str = r"\begin{longtable}{P{.23}P{.27}P{.27}P{.12}}
 & printed & computed & \\ \hline \endhead";

/// A whole document, with one long table.
pub fn latex(found: &Recomputation, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{PREAMBLE}\n{}\n{TABLE_HEAD}", totals(found))?;
    for section in &found.items {
        let [title, source] = [section.item.title, section.item.source].map(escape);
        let heading = format!(r"\rule{{0pt}}{{4ex}}\textbf{{{title}}} ({source})");
        writeln!(out, r"\multicolumn{{4}}{{l}}{{{heading}}} \\*")?;
        for entry in &section.entries {
            let cells = [&entry.what, &entry.printed, &entry.computed].map(|text| escape(text));
            let status = match entry.status {
                Status::Matches => entry.status.to_string(),
                other => format!(r"\bfseries {other}"),
            };
            writeln!(out, r"{{}}{} & {status} \\", cells.join(" & "))?;
            if let Some(reason) = entry.reason.as_deref().map(escape) {
                writeln!(
                    out,
                    r" & \multicolumn{{3}}{{P{{.7}}}}{{\itshape {reason}}} \\"
                )?;
            }
        }
    }
    Ok(writeln!(out, "\\end{{longtable}}\n\\end{{document}}")?)
}
