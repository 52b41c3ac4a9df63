//! The solutions of a declared system, by the names that its file gives them.

use serde::{Serialize, Serializer};

use super::{Experiment, Ray, SystemFile};
use crate::algebra::multivariate::{Polynomial, System};
use crate::algebra::univariate::IntPoly;
use crate::algebra::{Guarantee, Number};

/// The answer to a system file. Its JSON form is that of `slopes solve --system`, without the check.
#[derive(Clone, Debug, Serialize)]
pub struct SystemSolution {
    /// The file's title.
    pub title: Option<String>,
    /// The name and value of each parameter.
    #[serde(serialize_with = "as_object")]
    pub parameters: Vec<(String, String)>,
    /// Whether some solution satisfies all the inequalities.
    pub valid: bool,
    /// What stands behind the values, or behind the verdict that no solution is valid.
    pub guarantee: Guarantee,
    /// How many solutions there are in all, if they were enumerated.
    pub census: Option<Census>,
    /// The valid solutions, sorted by their values. If there is none, the real solutions instead,
    /// those that break the fewest inequalities first.
    pub solutions: Vec<Assignment>,
    #[serde(skip)]
    pub(crate) experiment: Option<Experiment>,
    #[serde(skip)]
    pub(crate) derivation: Option<Derivation>,
}

/// The distinct solutions at which nothing divides by zero and no strict inequality is an equality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Census {
    /// How many there are over the complex numbers.
    pub complex: usize,
    /// How many of them are real.
    pub real: usize,
    /// What stands behind the claim that there are no others.
    pub guarantee: Guarantee,
}

/// One real solution.
#[derive(Clone, Debug, Serialize)]
pub struct Assignment {
    /// The unknowns, then the file's further values.
    #[serde(serialize_with = "as_object")]
    pub values: Vec<(String, Number)>,
    /// The inequalities that it breaks; none if it is valid.
    pub violations: Vec<String>,
    #[serde(skip)]
    pub(crate) rays: Vec<Ray<f64>>,
}

/// The steps from free-form equations to their solutions.
#[derive(Clone, Debug)]
pub(crate) struct Derivation {
    pub(crate) equations: Vec<String>,
    pub(crate) conditions: Vec<String>,
    /// In new variables, which invert what must not be zero, and then the unknowns.
    pub(crate) system: System,
    /// What the new variables invert, in the same variables.
    pub(crate) nonzero: Vec<Polynomial>,
    pub(crate) new_variables: usize,
    /// Those of the eliminant, each with whether a valid solution is among its roots.
    pub(crate) factors: Vec<(IntPoly, bool)>,
}

impl SystemSolution {
    pub(super) fn new(file: &SystemFile, guarantee: Guarantee, solutions: Vec<Assignment>) -> Self {
        Self {
            title: file.title.clone(),
            parameters: file.parameters.clone(),
            valid: solutions.iter().any(|it| it.violations.is_empty()),
            guarantee,
            census: None,
            solutions,
            experiment: None,
            derivation: None,
        }
    }
}

impl Assignment {
    /// The unknown or value of this name.
    pub fn value(&self, name: &str) -> Option<&Number> {
        Some(&self.values.iter().find(|(known, _)| known == name)?.1)
    }
}

fn as_object<S: Serializer>(
    entries: &[(String, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, value)| (name, value)))
}
