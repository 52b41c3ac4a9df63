//! Renault, *Solving illuNIMati through boomerang games*.

use itertools::{Itertools, iproduct};

use crate::claim::{Sheet, listed};
use crate::relatives::GameForm;
use crate::relatives::illunimati::{
    Illunimati, corrected_rule, heaps, printed_rule, single_tokens, sums,
};
use crate::two_pile::Outcome;
use crate::two_pile::Player::{self, Left, Right};
use crate::two_pile::search::{MAX_SEARCH_STEPS, Search};
use crate::{Control, Result};

pub(super) fn illunimati(out: &mut Sheet, control: &Control) -> Result<()> {
    let mut search = Search::new(&Illunimati, MAX_SEARCH_STEPS, control);
    let smallest = heaps("B1+G1+G2")?;
    let verdict = |wins| format!("Left {} going first", if wins { "wins" } else { "loses" });
    let wins = search.outcome(&smallest)?.is_won_going_first_by(Left);
    let is_mended = corrected_rule(&smallest, Left);
    out.claim("B1+G1+G2", verdict(printed_rule(&smallest, Left)))
        .equals(verdict(wins))
        .erratum("Left wins by turning G2 into R1.", is_mended);

    let (mut level, mut others, mut is_mended) = (Vec::new(), Vec::new(), true);
    for heaps in sums(5, 5) {
        let wins = search.outcome(&heaps)?.is_won_going_first_by(Left);
        is_mended &= corrected_rule(&heaps, Left) == wins;
        let [blue, green, red] = single_tokens(&heaps, Left);
        let is_level = blue == red + green && red < blue + green;
        let case = if is_level { &mut level } else { &mut others };
        case.push(printed_rule(&heaps, Left) == wins);
    }
    let theorem = "tells whether Left wins going first";
    out.claim("the theorem's case b₁ = r₁+g₁, ≤ 5 heaps of ≤ 5", theorem)
        .holds_for(level, |agrees| agrees)
        .erratum(
            "Left also wins if turning a green heap of two or more into R1 leaves Right lost. So \
             corrected, the rule agrees with search; it has no proof.",
            is_mended,
        );
    out.claim("its other cases, ≤ 5 heaps of ≤ 5", theorem)
        .holds_for(others, |agrees| agrees);
    Ok(())
}

pub(super) fn boomerang(out: &mut Sheet, control: &Control) -> Result<()> {
    let form = |name: &str| name.parse::<GameForm>();
    let alternating = (1..=8).scan(String::from("0"), |chain, length| {
        *chain = match length % 2 {
            0 => format!("{{{chain}|}}"),
            _ => format!("{{|{chain}}}"),
        };
        Some(chain.clone())
    });
    let examples = alternating.chain((-4..=4).map(|n| format!("{{{n}|*2}}")));
    out.claim("some alternating and dead-ending games", "boomerang")
        .tried_on(examples, |name| Ok(form(&name)?.is_boomerang()))?;

    // The options of the 256 trees born by day 2 are subsets of those born by day 1.
    let subsets = || ["0", "1", "-1", "*"].into_iter().powerset().map(listed);
    let day_two =
        iproduct!(subsets(), subsets()).map(|(left, right)| format!("{{{left}|{right}}}"));
    let names = day_two.chain(["B3", "B4", "G3", "G4", "R3", "R4"].map(String::from));
    let mut sample: Vec<GameForm> = names.map(|name| form(&name)).try_collect()?;
    sample.retain(GameForm::is_boomerang);
    let ends = |player| sample.iter().filter(move |form| form.is_end(player));
    let outcome =
        |one: &GameForm, other: &GameForm| GameForm::misere_outcome(&[one, other], control);
    // Left likes `high` at least as much as `low`, whichever game of the sample is added.
    let at_least = |high: &GameForm, low: &GameForm| -> Result<bool> {
        for other in &sample {
            let sums = [outcome(high, other)?, outcome(low, other)?];
            let [left, right] =
                Player::BOTH.map(|it| sums.map(|sum| sum.is_won_going_first_by(it)));
            if left == [false, true] || right == [true, false] {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let same = |first: String, second: String| -> Result<bool> {
        let (first, second) = (form(&first)?, form(&second)?);
        Ok(at_least(&first, &second)? && at_least(&second, &first)?)
    };
    let (zero, minus_one) = (form("0")?, form("-1")?);
    let left_wins = |end| Ok(outcome(end, &minus_one)? == Outcome::Left);
    out.claim("a Left end G", "G + (−1) has outcome L")
        .tried_on(ends(Left), left_wins)?;
    let sides = subsets().filter(|side| side.contains("-1"));
    out.claim("a Right end G with the option −1", "G ≥ 0")
        .tried_on(sides, |it| at_least(&form(&format!("{{{it}|}}"))?, &zero))?;
    let is_bounded = |end: &GameForm| at_least(&GameForm::extremal(end.birthday().max(2))?, end);
    out.claim("a Right end G, n = max(2, birthday)", "G ≤ Eₙ")
        .tried_on(ends(Right), is_bounded)?;
    out.claim("blue heaps, i ≤ 5", "Bᵢ ≡ Eᵢ")
        .tried_on(1..=5, |i| same(format!("B{i}"), format!("E{i}")))?;
    let simplified = |i: u32| format!("{{B{0},-1,*|R{0},1,*}}", i - 1);
    out.claim("green heaps, 3 ≤ i ≤ 5", "Gᵢ ≡ {Bᵢ₋₁, −1, * | Rᵢ₋₁, 1, *}")
        .tried_on(3..=5, |i| same(format!("G{i}"), simplified(i)))?;
    Ok(())
}
