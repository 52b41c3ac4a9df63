//! The same field with another of its elements as the parameter.

use super::RealPoint;
use super::number_field::Image;
use super::reconstruction::Search;
use crate::algebra::expr::Expr;
use crate::algebra::univariate::IntPoly;
use crate::algebra::{Coordinate, Parametrisation};
use crate::arith::Int;
use crate::{Control, Result};

impl RealPoint {
    /// A probable parametrisation of `values` here and at the conjugate points. The parameter is
    /// `generator`, given with its minimal polynomial f of full degree, or else the present one.
    ///
    /// The numerator of x is the polynomial part of f times Σ Tr(x·generatorᵏ)/Tᵏ⁺¹. For the present
    /// parameter that is simply x·f′.
    pub(crate) fn parametrise(
        &self,
        generator: Option<(&Expr, &IntPoly)>,
        values: &[Expr],
        control: &Control,
    ) -> Result<Parametrisation> {
        let (generator, eliminant) = generator.unzip();
        let (eliminant, degree) = (eliminant.unwrap_or(self.factor()), self.factor().degree());
        let images = |image: &Image, open: &[&mut Search<'_>]| {
            let (quotient, ring) = (&image.ring, &image.ring.base);
            let mut weights = image.values(open.iter().map(|it| it.value).chain(generator))?;
            let mut eliminant = ring.image(eliminant);
            let words = |mut numerator: Vec<f64>| {
                numerator.resize(degree, 0.0);
                ring.words_from_top(&numerator)
            };
            if generator.is_none() {
                let derivative = ring.derivative(&eliminant);
                let numerators = weights.iter().map(|it| quotient.mul(it, &derivative));
                return Some(numerators.map(words).collect());
            }
            eliminant.resize(degree + 1, 0.0);
            let traces = quotient.traces_of_powers(&weights.pop()?, &weights);
            let numerators = traces.into_iter().map(|mut traces| {
                traces[..degree].reverse();
                let mut product = ring.mul(&eliminant[1..], &traces[..degree]);
                product.split_off(degree - 1)
            });
            Some(numerators.map(words).collect())
        };
        let found = self.field.reconstruct(values, 0, 0, &images, control)?;
        let place = values.iter().position(|value| Some(value) == generator);
        let unit =
            |place| Vec::from_iter((0..values.len()).map(|it| Int::from(i32::from(it == place))));
        Ok(Parametrisation {
            eliminant: eliminant.clone(),
            coordinates: found.into_iter().map(Coordinate::new).collect(),
            form: generator.map_or_else(|| self.field.form.clone(), |_| place.map(unit)),
        })
    }
}
