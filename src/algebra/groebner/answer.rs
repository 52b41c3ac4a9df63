//! What `slopes groebner` tells of a system: its basis, its size and its real solutions.

use rayon::prelude::*;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Basis, Engine, QUICK, Solutions, solutions};
use crate::algebra::expr::Expr;
use crate::algebra::field::{Problem, RealSolution, Rigour, values_at};
use crate::algebra::multivariate::{Polynomial, System};
use crate::algebra::{Guarantee, Number};
use crate::{Control, Error, Result};

/// A basis, to which the solutions may be added. So the basis is kept if they pass a limit.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) basis: Basis,
    /// The number of distinct complex solutions, and the real ones in lexicographic order. `None` if
    /// they were not asked for, the dimension is positive or the field is finite.
    pub(crate) solutions: Option<(usize, Vec<Vec<Number>>)>,
    /// The weakest guarantee of any part.
    pub(crate) guarantee: Guarantee,
}

impl Answer {
    pub fn new(basis: Basis) -> Self {
        Self {
            guarantee: basis.guarantee(),
            basis,
            solutions: None,
        }
    }

    /// Adds the solutions of `system`, whose basis this is, if they are finitely many and its
    /// coefficients are rational. After an error the answer is as it was.
    pub fn add_solutions(
        &mut self,
        system: &System,
        asked: Option<Engine>,
        digits: u32,
        control: &Control,
    ) -> Result<()> {
        let (size, count) = (&self.basis.size, system.variables.len());
        if system.characteristic != 0 || size.dimension > Some(0) {
            return Ok(());
        } else if size.without_parametrisation()? == Some(Solutions::None) {
            self.solutions = Some((0, Vec::new()));
            return Ok(());
        }
        let is_quick = size.is_at_most(QUICK.solutions) || count == 1;
        let (engine, rigour) = match self.basis.engine {
            Engine::Buchberger if is_quick || asked.is_some() => {
                (Engine::Buchberger, Rigour::Proved)
            }
            _ => (Engine::F4, Rigour::Probable),
        };
        let variables = Vec::from_iter(0..count);
        let equations = Vec::from_iter(system.polynomials.iter().map(Polynomial::to_expr));
        let problem = Problem {
            equations: &equations,
            values: &[],
        };
        let Solutions::Finite(fields) = solutions(system, &variables, problem, engine, control)?
        else {
            let message = "two runs disagree on the dimension of the system";
            return Err(Error::bug(message));
        };
        let coordinates = Vec::from_iter((0..count).map(Expr::variable));
        let points = fields.real_points(control)?;
        let real = values_at(&points, &coordinates, rigour, digits, control)?;
        let number = |value: &_| control.check().and_then(|()| Number::exact(value, digits));
        let numbers = |solution: &RealSolution| solution.values.iter().map(number).collect();
        let real = real.par_iter().map(numbers).collect::<Result<_>>()?;
        self.solutions = Some((fields.points(), real));
        self.guarantee = self.guarantee.min(rigour.into());
        Ok(())
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// The largest integer that every JSON reader keeps exactly.
        const EXACT: i64 = 1 << 53;
        let (basis, size) = (&self.basis, &self.basis.size);
        let (complex, real) = self.solutions.as_ref().map(|it| (it.0, &it.1)).unzip();
        let mut object = serializer.serialize_struct("Answer", 11)?;
        object.serialize_field("variables", &basis.variables)?;
        object.serialize_field("characteristic", &basis.characteristic)?;
        object.serialize_field("order", &basis.order.to_string())?;
        object.serialize_field("method", &basis.engine)?;
        object.serialize_field("guarantee", &self.guarantee)?;
        object.serialize_field("dimension", &size.dimension.map_or(-1, |it| it as i64))?;
        match size.degree.to_i64() {
            Some(degree @ ..=EXACT) => object.serialize_field("degree", &degree)?,
            _ => object.serialize_field("degree", &size.degree.to_string())?,
        }
        object.serialize_field("basis", &basis.elements())?;
        object.serialize_field("complex_solutions", &complex)?;
        let decimals = |point: &Vec<Number>| Vec::from_iter(point.iter().map(Number::to_string));
        let decimals = real.map(|points| Vec::from_iter(points.iter().map(decimals)));
        object.serialize_field("real_solutions", &decimals)?;
        object.serialize_field("exact_solutions", &real)?;
        object.end()
    }
}
