//! The few things that a report is made of, in each [`Notation`]. In a script, words are comments.

use std::fmt::Write;

pub(crate) use super::display::Formula;
use super::table::Table;
use super::{display, tex};
use crate::algebra::Notation;

/// The width that text output keeps to.
pub(crate) const WIDTH: usize = 100;
/// The width of a remark's label in text.
pub(super) const LABEL: usize = 13;

/// A report in the making.
pub(crate) struct Document {
    pub(crate) notation: Notation,
    text: String,
    /// The indentation of prose in text.
    margin: &'static str,
}

impl Document {
    pub(crate) fn new(notation: Notation) -> Self {
        Self {
            notation,
            text: String::new(),
            margin: "",
        }
    }

    pub(crate) fn finish(self) -> String {
        self.text
    }

    /// Adds what is already in the notation.
    pub(crate) fn verbatim(&mut self, text: &str) -> &mut Self {
        self.text += text;
        self
    }

    /// Adds lines that are laid out for a terminal, or else what LaTeX makes of the same.
    fn either(&mut self, text: &str, latex: impl FnOnce() -> String) -> &mut Self {
        let mark = match self.notation {
            Notation::Latex => return self.verbatim(&latex()),
            Notation::Text => return self.verbatim(text),
            Notation::Gp => "\\\\",
            Notation::Sage => "#",
        };
        for line in text.lines().filter(|line| !line.is_empty()) {
            let _ = writeln!(self.text, "{mark} {line}");
        }
        self
    }

    /// Parts two paragraphs.
    pub(crate) fn gap(&mut self) -> &mut Self {
        self.either("\n", || "\n".into())
    }

    /// What must be read first, if there is anything.
    pub(crate) fn warning(&mut self, warning: Option<&str>) -> &mut Self {
        let Some(warning) = warning else { return self };
        let latex = || format!("\\textbf{{Warning.}} {}\n", tex::escape(warning));
        self.either(&paragraph("WARNING: ", warning), latex).gap()
    }

    /// Opens a part, whose prose is indented in text.
    pub(crate) fn heading(&mut self, title: &str) -> &mut Self {
        self.margin = "   ";
        let latex = || format!("\n\\paragraph{{{}.}}\n", tex::escape(title));
        self.either(&format!("\n{title}\n\n"), latex)
    }

    /// A paragraph of our own, with its mathematics between `$` signs.
    pub(crate) fn prose(&mut self, text: &str) -> &mut Self {
        let plain = paragraph(self.margin, &text.replace('$', ""));
        self.either(&plain, || tex::prose(text) + "\n")
    }

    /// A paragraph that may hold a user's words.
    pub(crate) fn quote(&mut self, text: &str) -> &mut Self {
        self.either(&paragraph(self.margin, text), || tex::escape(text) + "\n")
    }

    /// Like [`quote`](Self::quote), but never broken in text, so that a script can find it.
    pub(crate) fn line(&mut self, text: &str) -> &mut Self {
        self.either(&format!("{text}\n"), || tex::escape(text) + "\\par\n")
    }

    /// Remarks under labels. In text, neighbours with one label share it.
    pub(crate) fn remarks(&mut self, remarks: &[(&str, String)]) -> &mut Self {
        let (mut text, mut items, mut previous) = (String::new(), String::new(), "");
        for (label, remark) in remarks {
            let is_repeated = std::mem::replace(&mut previous, label) == *label;
            text += &labelled(if is_repeated { "" } else { label }, remark);
            items += &format!("  \\item[{label}] {}\n", tex::escape(remark));
        }
        self.either(&text, || {
            format!("\\begin{{description}}\\raggedright\n{items}\\end{{description}}\n")
        })
    }

    pub(crate) fn table(&mut self, table: &Table) -> &mut Self {
        self.either(&table.text(), || table.latex())
    }

    /// Displayed formulas, which are already in the notation.
    pub(crate) fn formulas(&mut self, formulas: impl IntoIterator<Item = Formula>) -> &mut Self {
        let formulas: Vec<Formula> = formulas.into_iter().collect();
        if self.notation == Notation::Latex {
            return self.verbatim(&display::formulas(&formulas));
        }
        let line = |formula: &Formula| {
            let lead = match formula.relation {
                "" => format!("{:>4} ", formula.lead),
                relation => format!("     {} {relation} ", formula.lead),
            };
            wrap(&lead, &formula.terms)
        };
        let lines: String = formulas.iter().map(line).collect();
        self.either(&lines, String::new)
    }

    /// Formulas that end the sentence before them.
    pub(crate) fn lead_in(&mut self, formulas: impl IntoIterator<Item = Formula>) -> &mut Self {
        self.either("\n", String::new).formulas(formulas)
    }

    /// A variable's name, such as `s1` or `δ₂`, in the notation.
    pub(crate) fn variable(&self, name: &str) -> String {
        match self.notation {
            Notation::Latex => tex::variable(name),
            Notation::Text | Notation::Gp | Notation::Sage => name.into(),
        }
    }

    /// A short formula of our own, as text has it, in the notation.
    pub(crate) fn math(&self, formula: &str) -> String {
        match self.notation {
            Notation::Latex => tex::math(formula),
            Notation::Text | Notation::Gp | Notation::Sage => formula.into(),
        }
    }
}

/// Fills lines with `words` after `lead`; later lines are indented as far as `lead` is long.
pub(crate) fn wrap(lead: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let indent = lead.chars().count();
    let (mut text, mut column) = (lead.to_owned(), indent);
    for word in words {
        let length = word.as_ref().chars().count();
        if column > indent && column + 1 + length > WIDTH {
            text += &format!("\n{}", " ".repeat(indent));
            column = indent;
        } else if column > indent {
            text.push(' ');
            column += 1;
        }
        text.push_str(word.as_ref());
        column += length;
    }
    text + "\n"
}

/// `text` with spaces after it, up to a width that the input decides: `format!` panics beyond 65,535.
pub(crate) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.chars().count()))
}

pub(crate) fn paragraph(lead: &str, text: &str) -> String {
    wrap(lead, text.split(' '))
}

/// The words of a text, with each sign kept beside the term that follows it.
pub(crate) fn signed_words(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let groups = words.chunk_by(|word, _| matches!(*word, "+" | "-" | "−"));
    groups.map(|group| group.join(" ")).collect()
}

pub(crate) fn labelled(label: &str, text: &str) -> String {
    paragraph(&format!("{label:LABEL$}"), text)
}

/// `1 beam` or `2 beams`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
