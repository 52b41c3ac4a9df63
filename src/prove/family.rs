//! What the strip theorem says of a whole family, as `lean/Slopes/Strips/Statement.lean` has it.

use serde::Serialize;

use crate::game::{Family, Game};

/// A theorem about the members of a family. Its JSON form is that of `slopes prove FAMILY`.
#[derive(Clone, Debug, Serialize)]
pub struct FamilyTheorem {
    /// The family, in the letters of the cases.
    pub family: &'static str,
    /// The argument that it rests on: `strips`.
    pub argument: &'static str,
    /// The members that are cordial, with the slopes φ and 1/φ.
    pub cases: Vec<Case>,
    /// The members of which it says nothing, and what is known of them.
    pub left: Vec<&'static str>,
}

/// Some members of a family, and their bounds.
#[derive(Clone, Debug, Serialize)]
pub struct Case {
    /// A condition on the parameters.
    pub members: &'static str,
    /// Bounds on `y − φx` for the P-positions with `y ≥ x`, and on `x − φy` for the others.
    pub offset: [i64; 2],
}

impl FamilyTheorem {
    /// The theorem, if there is one about the family. Its members are those with 0 < p < q.
    pub fn of(family: &Family) -> Option<Self> {
        // Any letters and any spelling may name a family, so it is known by its members.
        let is_named = |name: &&str| {
            [[1009, 2003], [17, 101]].iter().all(|values| {
                let [p, q] = values.map(|it: u64| it.to_string());
                let member = name.replace('p', &p).replace('q', &q);
                family.member(values).ok() == member.parse::<Game>().ok()
            })
        };
        let names = ["(p,q)GDWN", "(p,q)GDN", "GDN+(p,q)(q,p)"];
        let family = names.into_iter().find(is_named)?;
        let case = |members, offset| Case { members, offset };
        let (cases, left) = match family.contains('+') {
            true => (vec![case("0 < p < q", [-29, 13])], Vec::new()),
            false => (
                vec![
                    case("q ≥ φp + 10", [-7, 4]),
                    case("q ≥ 2p + 8 and q ≥ 11", [-7, 4]),
                    case("p < q < φp − 1/φ", [0, 1]),
                ],
                vec![
                    "the splitting pairs, with |q − φp| < 1/φ, such as (1,2) and (3,5)",
                    "the other pairs with 1/φ < q − φp < 10, such as (1,3) to (1,10), which are open",
                ],
            ),
        };
        Some(Self {
            family,
            argument: "strips",
            cases,
            left,
        })
    }
}
