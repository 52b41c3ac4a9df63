//! A script with which PARI/GP proves a solution by itself.
//!
//! Showing directly that a value is a root of a long polynomial makes huge numbers. So the whole
//! solution is written again with each value as the parameter, and only the equations are checked.

use std::fmt::Display;

use itertools::{Itertools, chain, iproduct};
use rayon::prelude::*;

use super::Solution;
use crate::algebra::univariate::{IntPoly, RealAlgebraic};
use crate::algebra::{Coordinate, Parametrisation};
use crate::arith::Rational;
use crate::theory::Direction;
use crate::{Control, Error, Result};

/// The part that checks, which is the same for every game.
const CHECKER: &str = include_str!("certificate.gp");
/// The script's enclosures of the values are about this many bits narrow.
const ENCLOSURE_BITS: u64 = 256;

impl Solution {
    /// A script with which a stock PARI/GP checks the minimal polynomials, the equations, the
    /// interlacing and the load of every other move. Run as `gp -q FILE < /dev/null`, it prints
    /// `verified` and exits with 0, or names the claim that failed and exits with 1.
    ///
    /// # Errors
    /// [`Error::Input`] unless this is the game's own solution with its minimal polynomials,
    /// [`Error::Undecided`] for a cone, and whatever `control` stops the work with.
    pub fn certificate(&self, control: &Control) -> Result<String> {
        self.require_equations()?;
        let moves = Direction::all_of(&self.game);
        let is_a_move = |direction| moves.contains(direction);
        if !self.is_valid()
            || !self.split_by.is_empty()
            || !self.set.directions().iter().all(is_a_move)
        {
            return Err(Error::input(
                "there is no certificate, as the declared vectors are not the game's dominant ones",
            ));
        }
        let exact = self.exact.as_ref().ok_or_else(|| {
            Error::input(
                "there is no certificate without the minimal polynomials; try `method=roots`",
            )
        })?;
        let (point, values) = (&exact.identified.point, &exact.identified.values);
        let formulas = self.set.beam_values();
        let mut polynomials = Vec::from_iter(values.iter().map(RealAlgebraic::minimal_polynomial));
        let mut fields = Vec::new();
        for (index, &polynomial) in polynomials.iter().enumerate() {
            if polynomial.degree() == point.factor().degree() {
                let turn =
                    point.parametrise(Some((&formulas[index], polynomial)), &formulas, control)?;
                fields.push(field(index, &values[index], &turn));
            }
        }
        if fields.is_empty() {
            let own = point.parametrise(None, &formulas, control)?;
            fields.push(field(values.len(), &point.root, &own));
            polynomials.push(point.factor());
        }

        let ray = |Direction { vector, weight }: &Direction| {
            let weight = weight / &Rational::integer(vector.x);
            format!("[{}, {}, {weight}]", vector.x, vector.y)
        };
        let inner = self.set.directions().iter().map(ray);
        let dominant = chain!(["[1, 0, 1]".into()], inner, ["[0, 1, 1]".into()]);
        let names = iproduct!(["s", "d"], 1..=self.beams.len());
        let decimal = |value: &RealAlgebraic| value.enclose(128).bounds().0.to_decimal(15);
        Ok(format!(
            "\\\\ A certificate for {game}, written by slopes. Run: gp -q FILE < /dev/null\n\\\\\n{CHECKER}\n\
             \\\\ The game's moves with two positive components; no other can have a load above 1.\n\
             moves = {moves};\n\
             dominant = {dominant};\n\
             names = {names};\n\
             decimals = {decimals};\n\
             {{polynomials = [\n{polynomials}];}}\n\
             {{fields = [\n{fields}];}}\n\
             verify();\n",
            game = self.game,
            moves = list(moves.iter().map(ray)),
            dominant = list(dominant),
            names = list(names.map(|(letter, beam)| format!("\"{letter}{beam}\""))),
            decimals = list(values.iter().map(decimal)),
            polynomials = polynomials.into_iter().map(written).join(",\n"),
            fields = fields.join(",\n"),
        ))
    }
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    format!("[{}]", items.format(", "))
}

/// By its coefficients from the top, since a long sum overflows gp's parser.
fn written(polynomial: &IntPoly) -> String {
    format!("Pol({})", list(polynomial.coefficients().iter().rev()))
}

/// One entry of the script's `fields`, for the `root` of its polynomial number `index`.
fn field(index: usize, root: &RealAlgebraic, parametrisation: &Parametrisation) -> String {
    let (eliminant, coordinates) = (&parametrisation.eliminant, &parametrisation.coordinates);
    let common = Coordinate::common_denominator(coordinates);
    let numerators = Vec::from_iter(coordinates.iter().map(|it| it.numerator_over(&common)));

    // The script bounds a polynomial's slope by its terms at the next integer beyond the root.
    let denominator = eliminant.derivative().scaled(&common);
    let whole_bits = root.enclose(8).log2_bound().max(0) as u64 + 1;
    let steepness = chain(&numerators, [&denominator]).map(|it| it.derivative().norm().bits());
    let mut bits =
        steepness.fold(0, u64::max) + whole_bits * eliminant.degree() as u64 + ENCLOSURE_BITS;
    let size = loop {
        let value = denominator.evaluate(&root.enclose(bits as u32));
        if value.accurate_bits() > 2 {
            break value.log2_bound();
        }
        bits *= 2;
    };
    let bits = bits.saturating_add_signed(-size).max(ENCLOSURE_BITS);
    let enclosure = root.enclose((bits + whole_bits) as u32 + 8);
    let (number, centre, radius) = (index + 1, enclosure.to_fixed(bits as i64), bits - 1);
    let numerators = Vec::from_par_iter(numerators.par_iter().map(written)).join(",\n  ");
    format!("[{number}, {centre}/2^{bits}, 1/2^{radius}, {common}, [\n  {numerators}]]")
}
