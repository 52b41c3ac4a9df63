//! The names of a system file, and the expressions, equations and inequalities written in them.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use super::entry::Entry;
use crate::Result;
use crate::algebra::expr::{Expr, Node};
use crate::algebra::multivariate::{constant_value, fraction, leading_name, parse_expression};
use crate::arith::Rational;

/// The most unknowns, parameters and values together.
const MAX_NAMES: usize = 200;
/// The most operations in an expression once the named values in it are written out, and the
/// deepest that they may nest.
const MAX_OPERATIONS: usize = 1_000_000;
const MAX_DEPTH: usize = 500;

/// What is required of a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Zero,
    Nonzero,
    Positive,
    NotNegative,
}

impl Relation {
    pub(super) fn allows(self, sign: Ordering) -> bool {
        match self {
            Self::Zero => sign.is_eq(),
            Self::Nonzero => sign.is_ne(),
            Self::Positive => sign.is_gt(),
            Self::NotNegative => sign.is_ge(),
        }
    }
}

/// Each sign with its relation, and whether it is the left side that is subtracted.
const SIGNS: [(&str, Relation, bool); 10] = [
    ("<=", Relation::NotNegative, true),
    (">=", Relation::NotNegative, false),
    ("!=", Relation::Nonzero, false),
    ("==", Relation::Zero, false),
    ("≤", Relation::NotNegative, true),
    ("≥", Relation::NotNegative, false),
    ("≠", Relation::Nonzero, false),
    ("<", Relation::Positive, true),
    (">", Relation::Positive, false),
    ("=", Relation::Zero, false),
];

/// One link of a chain such as `0 < s1 < 1`.
#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) text: String,
    pub(super) difference: Expr,
    pub(super) relation: Relation,
}

/// An expression, with its size when written out.
#[derive(Clone)]
struct Meaning {
    expr: Expr,
    operations: usize,
    depth: usize,
}

impl Meaning {
    fn atom(expr: Expr) -> Self {
        Self {
            expr,
            operations: 1,
            depth: 1,
        }
    }
}

#[derive(Default)]
pub(super) struct Scope {
    names: Vec<String>,
    meanings: Vec<Meaning>,
    unknowns: usize,
}

impl Scope {
    pub(super) fn add_constant(&mut self, name: &str, at: Entry, value: Rational) -> Result<Expr> {
        self.add(name, at, Meaning::atom(Expr::constant(value)))
    }

    pub(super) fn add_unknown(&mut self, name: &str, at: Entry) -> Result<Expr> {
        self.unknowns += 1;
        self.add(name, at, Meaning::atom(Expr::variable(self.unknowns - 1)))
    }

    pub(super) fn add_value(&mut self, name: &str, formula: Entry) -> Result<Expr> {
        self.add(name, formula, self.meaning(formula)?)
    }

    fn add(&mut self, name: &str, at: Entry, meaning: Meaning) -> Result<Expr> {
        if name.is_empty() || leading_name(name) != name || name.contains('[') {
            return at.refuse(format!(
                "{name:?} cannot be a name: give one name, a letter followed by letters, digits or `_`"
            ));
        } else if self.names.iter().any(|known| known == name) {
            return at.refuse(format!("the name `{name}` is declared twice"));
        } else if self.names.len() == MAX_NAMES {
            return at.exceeds(format!("a file may declare at most {MAX_NAMES} names"));
        }
        self.names.push(name.into());
        self.meanings.push(meaning.clone());
        Ok(meaning.expr)
    }

    pub(super) fn expression(&self, formula: Entry) -> Result<Expr> {
        Ok(self.meaning(formula)?.expr)
    }

    /// The value of a formula, before any unknown is declared.
    pub(super) fn constant(&self, formula: Entry) -> Result<Rational> {
        constant_value(&self.expression(formula)?)
    }

    /// The links of a chain of comparisons. An expression alone counts as equal to zero.
    pub(super) fn comparisons(&self, formula: Entry) -> Result<Vec<Constraint>> {
        let text = formula.formula()?;
        let sign_at = |at| {
            let rest = text.get(at..)?;
            Some((at, SIGNS.into_iter().find(|it| rest.starts_with(it.0))?))
        };
        let (mut parts, mut signs, mut start) = (Vec::new(), Vec::new(), 0);
        while let Some((at, (sign, relation, reversed))) = (start..text.len()).find_map(sign_at) {
            parts.push(start..at);
            signs.push((relation, reversed));
            start = at + sign.len();
        }
        parts.push(start..text.len());
        let side = |part: &Range<usize>| Ok(self.read(&text, part.clone(), formula)?.expr);
        let sides = parts.iter().map(side).collect::<Result<Vec<Expr>>>()?;
        if signs.is_empty() {
            return Ok(vec![Constraint {
                text: format!("{} = 0", one_line(&text)),
                difference: sides[0].clone(),
                relation: Relation::Zero,
            }]);
        }
        let link = |(index, (relation, reversed)): (usize, _)| {
            let (left, right) = (sides[index].clone(), sides[index + 1].clone());
            Constraint {
                text: one_line(&text[parts[index].start..parts[index + 1].end]),
                difference: if reversed { right - left } else { left - right },
                relation,
            }
        };
        Ok(signs.into_iter().enumerate().map(link).collect())
    }

    fn meaning(&self, formula: Entry) -> Result<Meaning> {
        let text = formula.formula()?;
        self.read(&text, 0..text.len(), formula)
    }

    /// Reads a `part` of the text of a formula.
    fn read(&self, text: &str, part: Range<usize>, formula: Entry) -> Result<Meaning> {
        let written = parse_expression(&text[part.clone()], &self.names).map_err(|mut error| {
            error.offset += part.start;
            error.locate(text, formula.first_line())
        })?;
        let meaning = self.substitute(&written);
        if meaning.operations > MAX_OPERATIONS || meaning.depth > MAX_DEPTH {
            return formula.exceeds(format!(
                "written out, this has more than {MAX_OPERATIONS} operations, or nests more than {MAX_DEPTH} deep"
            ));
        }
        // Multiplying out finds a division by zero or a huge power while the line is known.
        fraction(&meaning.expr, self.unknowns).map_err(|error| formula.placed(error))?;
        Ok(meaning)
    }

    fn substitute(&self, written: &Expr) -> Meaning {
        let (mut operations, mut depth) = (1_usize, 1);
        let mut inner = |operand: &Expr| {
            let meaning = self.substitute(operand);
            operations = operations.saturating_add(meaning.operations);
            depth = depth.max(meaning.depth + 1);
            meaning.expr
        };
        let node = match written.node() {
            Node::Variable(index) => return self.meanings[*index].clone(),
            Node::Constant(value) => Node::Constant(value.clone()),
            Node::Negation(operand) => Node::Negation(inner(operand)),
            Node::Sum(terms) => Node::Sum(terms.iter().map(inner).collect()),
            Node::Product(factors) => Node::Product(factors.iter().map(inner).collect()),
            Node::Quotient(top, bottom) => Node::Quotient(inner(top), inner(bottom)),
            Node::Power(base, exponent) => Node::Power(inner(base), *exponent),
        };
        Meaning {
            expr: Expr::new(node),
            operations,
            depth,
        }
    }
}

/// The words of a text, with single spaces between them and no control characters.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|each: char| each.is_whitespace() || each.is_control());
    words.filter(|word| !word.is_empty()).join(" ")
}
