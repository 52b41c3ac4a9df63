//! Systems as input for other programs.

use super::System;

/// A program for which a [`System`] can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// An input file for msolve, which [`System`] also reads.
    Msolve,
    /// A Singular script that prints the dimension, the degree and a Gröbner basis.
    Singular,
    /// A Sage script that does the same, and needs no preparser.
    Sage,
}

impl Dialect {
    /// What starts a line that the program skips. msolve has no comments.
    pub fn comment(self) -> Option<&'static str> {
        match self {
            Self::Msolve => None,
            Self::Singular => Some("//"),
            Self::Sage => Some("#"),
        }
    }
}

impl System {
    /// The system as a file that the other program runs unchanged. Names are written as they are,
    /// so they must not be keywords of that program.
    pub fn export(&self, dialect: Dialect) -> String {
        let (names, characteristic) = (self.variables.join(","), self.characteristic);
        let written = Vec::from_iter(self.polynomials().iter().map(|it| it.replace(' ', "")));
        let indented = written.join(",\n  ");
        match dialect {
            Dialect::Msolve => format!("{names}\n{characteristic}\n{}\n", written.join(",\n")),
            Dialect::Singular => format!(
                "ring Ring = {characteristic},({names}),dp;\n\
                 short = 0;\n\
                 option(redSB);\n\
                 ideal Ideal =\n  {indented};\n\
                 ideal Basis = std(Ideal);\n\
                 print(\"dimension \" + string(dim(Basis)));\n\
                 print(\"degree \" + string(mult(Basis)));\n\
                 print(Basis);\n\
                 quit;\n"
            ),
            Dialect::Sage => {
                let field = match characteristic {
                    0 => "QQ".to_owned(),
                    prime => format!("GF({prime})"),
                };
                let (count, indented) = (self.variables.len(), indented.replace('^', "**"));
                format!(
                    "Ring = PolynomialRing({field}, {count}, names='{names}', order='degrevlex')\n\
                     {names}, = Ring.gens()\n\
                     Ideal = Ring.ideal([\n  {indented}])\n\
                     print('dimension', Ideal.dimension())\n\
                     print('degree', Ideal.vector_space_dimension())\n\
                     for Element in Ideal.groebner_basis():\n    print(Element)\n"
                )
            }
        }
    }
}
