//! Systems of polynomial equations.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Order, Polynomial};

/// Polynomials in named variables, over the rationals or a prime field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct System {
    /// From the greatest to the least.
    pub(crate) variables: Vec<String>,
    /// 0, or a prime below [`CHARACTERISTIC_BOUND`](super::CHARACTERISTIC_BOUND).
    pub(crate) characteristic: u32,
    pub(crate) polynomials: Vec<Polynomial>,
}

impl System {
    /// A system over the rationals.
    pub(crate) fn new(variables: Vec<String>, polynomials: Vec<Polynomial>) -> Self {
        Self {
            variables,
            characteristic: 0,
            polynomials,
        }
    }

    /// The homogenisation of the ideal by a new last variable, from its grevlex `basis`.
    ///
    /// A basis of it in another order is found degree by degree, without the explosion of degrees
    /// that lexicographic reduction brings, and putting 1 for the new variable gives one of this system.
    pub(crate) fn homogenised(&self, basis: &[Polynomial]) -> Self {
        let homogenise = |polynomial: &Polynomial| {
            let lack = |powers: &[u32]| polynomial.degree() - powers.iter().sum::<u32>();
            polynomial.map_exponents(|powers| [powers, &[lack(powers)]].concat())
        };
        Self {
            variables: [&self.variables[..], &[String::new()]].concat(),
            characteristic: self.characteristic,
            polynomials: basis.iter().map(homogenise).collect(),
        }
    }

    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// The polynomials, multiplied out and with their denominators cleared.
    pub fn polynomials(&self) -> Vec<String> {
        let text = |polynomial: &Polynomial| polynomial.display(&self.variables, Order::Grevlex);
        self.polynomials.iter().map(text).collect()
    }
}

/// The variables, the characteristic, and the [polynomials](System::polynomials) as text.
impl Serialize for System {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("System", 3)?;
        fields.serialize_field("variables", &self.variables)?;
        fields.serialize_field("characteristic", &self.characteristic)?;
        fields.serialize_field("polynomials", &self.polynomials())?;
        fields.end()
    }
}
