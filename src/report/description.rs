//! A game's exact descriptions: as text, as a proposition, or as a script for Sage.

use std::fmt::Display;

use itertools::Itertools;

use super::document::{Document, counted};
use super::{display, tex};
use crate::Control;
use crate::algebra::{Notation, Number};
use crate::describe::{
    CONJECTURE_COLUMNS, Description, Dictionary, Extremes, Morphism, Recurrence, Rule, Sameness,
    WordMorphism,
};
use crate::game::Game;
use crate::prove::Proof;
use crate::text::grouped;

/// The most letters or rules that are set out for reading, and the most items of any list.
const MAX_SHOWN: usize = 12;
const MAX_LISTED: usize = 60;

pub fn render(found: &Description, notation: Notation) -> String {
    let mut out = Document::new(notation);
    let statements = statements(found, notation);
    let claim = match (&found.known_as, found.is_exact()) {
        (Some(known), _) if *known != found.game => {
            format!(" has the P-positions of {}", name(known))
        }
        (_, true) => " has these P-positions".into(),
        (_, false) => ": no description of all its P-positions was found".into(),
    };
    if notation == Notation::Latex && !statements.is_empty() {
        out.verbatim("% Needs amsmath.\n\\ifcsname proposition\\endcsname\\else");
        out.verbatim("\\newtheorem{proposition}{Proposition}\\fi\n\\begin{proposition}\n");
        let (title, claim) = (display::title(&found.game), tex::escape(&claim));
        out.verbatim(&format!(
            "{title}{claim}.\n\\begin{{description}}\\raggedright\n"
        ));
        let mut previous = "";
        for &(label, ref statement) in &statements {
            let is_repeated = std::mem::replace(&mut previous, label) == label;
            let label = if is_repeated { "" } else { label };
            out.verbatim(&format!("  \\item[{label}] {statement}\n"));
        }
        out.verbatim("\\end{description}\n\\end{proposition}\n");
    } else {
        out.line(&(super::title(&found.game) + &claim));
        out.gap().remarks(&statements);
    }

    let mut remarks = Vec::new();
    if !statements.is_empty() {
        let grounds = match found.dictionary.is_none() && found.known_as.is_some() {
            true => "from Fraenkel's theorem (1998)",
            false => "by computer, from its rules",
        };
        remarks.push(("proved", format!("of the game itself, {grounds}")));
        out.gap();
    }
    if let Some(guess) = &found.conjecture {
        let columns = grouped(CONJECTURE_COLUMNS);
        let caveat = format!(" This is only seen, in at most {columns} columns.");
        remarks.push(("conjecture", recurrence(guess).replace('$', "") + &caveat));
    }
    let missing = found.reasons.iter().filter(|(name, _)| match **name {
        "adjoinable" => found.moves.is_some(),
        "word" | "extremes" => false,
        _ => found.period.is_none() && found.known_as.is_none(),
    });
    for (why, names) in &missing.chunk_by(|(_, why)| *why) {
        let names = names.map(|(name, _)| name).join(", ");
        remarks.push(("not found", format!("{names}: {why}")));
    }
    out.remarks(&remarks);
    if notation == Notation::Sage {
        out.verbatim(&script(found));
    }
    out.finish()
}

/// What is proved, the simplest first, in the notation.
fn statements(found: &Description, notation: Notation) -> Vec<(&'static str, String)> {
    let set = |text: &str| match notation {
        Notation::Latex => tex::prose(text),
        _ => text.replace('$', ""),
    };
    let mut all = Vec::new();
    if let Some(period) = &found.period {
        let (from, columns, rise) = (period.from, period.columns, period.rise);
        let law = format!("$y(x + {columns}) = y(x) + {rise}$ for $x ≥ {from}$");
        let heights = format!("the heights $y(x)$ begin {}", listed(&period.heights));
        all.push(("period", set(&format!("{law}, and {heights}."))));
    }
    if let (Some(alpha), &Some(Recurrence { t, .. })) = (&found.beatty, &found.recurrence) {
        let step = if t > 1 { format!("{t}n") } else { "n".into() };
        let pairs = format!("$(⌊nα⌋, ⌊nα⌋ + {step})$ for $n ≥ 0$ and their mirror images");
        let (lead, alpha) = (set(&(pairs + ", where $α$ is ")), value(alpha, notation));
        all.push(("Beatty", lead + &math(&alpha, notation)));
    }
    if let Some(it) = &found.recurrence {
        all.push(("recurrence", set(&recurrence(it))));
    }
    all.extend(found.word.iter().map(|it| ("word", set(&word(it)))));
    for sentence in found.morphism.iter().flat_map(morphism) {
        all.push(("morphism", set(&sentence)));
    }
    if let Some(it) = &found.dictionary {
        all.push(("dictionary", set(&dictionary(it))));
    }
    let beams = found.extremes.as_deref().unwrap_or_default();
    for (beam, members) in beams.iter().zip(members(beams.len())) {
        all.push(("offsets", extremes(beam, *members, notation)));
    }
    if let Some((moves, most)) = found.adjoinable.as_ref().zip(found.moves) {
        let (count, moves) = (counted(moves.len(), "single move"), moves.iter().join(" "));
        let sentence = format!(
            "Just {count} with both parts from 1 to {most} can be added without changing the \
             P-positions: {moves}"
        );
        all.push(("adjoinable", set(&sentence)));
    }
    all
}

/// For each of so many beams, the condition that its P-positions meet, if there is one.
pub(super) fn members(beams: usize) -> &'static [Option<&'static str>] {
    match beams {
        1 => &[None],
        _ => &[Some("y ≤ x"), Some("y ≥ x")],
    }
}

/// The familiar game that has the P-positions of `game`, and a remark if that is another one.
pub(super) fn familiar(game: &Game, proof: Option<&Proof>) -> Option<(Game, Option<String>)> {
    // The work is small and bounded, and a report can do without the remark.
    let known = crate::describe::familiar(game, proof, &Control::new()).ok()??;
    let remark = (known != *game).then(|| format!("are proved to be those of {}", name(&known)));
    Some((known, remark))
}

/// The name by which the literature knows a game.
fn name(game: &Game) -> String {
    game.familiar_name().unwrap_or_else(|| game.to_string())
}

fn value(number: &Number, notation: Notation) -> String {
    let (notation, about) = match notation {
        Notation::Latex => (notation, "\\approx"),
        _ => (Notation::Text, "≈"),
    };
    match notation.closed_form(number) {
        Some(exact) if number.degree() == Some(1) => exact,
        Some(exact) => format!("{exact} {about} {:.4}", number.to_f64()),
        None => number.to_string(),
    }
}

/// Marks as mathematics what is already in the notation.
fn math(formula: &str, notation: Notation) -> String {
    match notation {
        Notation::Latex => format!("${}$", formula.replace('≤', "\\le").replace('≥', "\\ge")),
        _ => formula.into(),
    }
}

fn extremes(beam: &Extremes, members: Option<&str>, notation: Notation) -> String {
    let math = |formula: &str| math(formula, notation);
    let offset = match notation {
        Notation::Latex => "$y - sx$",
        _ => "y − s·x",
    };
    let [least, most] = [&beam.infimum, &beam.supremum].map(|it| math(&value(it, notation)));
    let members = members.map_or(String::new(), |it| format!(" for {}", math(it)));
    let slope = math(&format!("s = {}", value(&beam.slope, notation)));
    format!("{offset} has the infimum {least} and the supremum {most}{members}, where {slope}")
}

/// The items with commas between them, or only the first if they are too many.
fn listed(items: impl IntoIterator<Item: Display>) -> String {
    let mut items = items.into_iter();
    let first = items.by_ref().take(MAX_LISTED).join(", ");
    first + items.next().map_or("", |_| ", … (the JSON has all)")
}

fn recurrence(found: &Recurrence) -> String {
    let Recurrence { formula, from, .. } = found;
    let first = listed(found.first_pairs.iter().map(|[a, b]| format!("({a},{b})")));
    let (start, rest) = match found.mex {
        true => (
            "$A$ = mex, ",
            "and the others are their mirror images. The mex is the least number in no earlier pair",
        ),
        false => ("", "and this does not say where $A$ lies"),
    };
    format!(
        "{start}$B = {formula}$ for $n ≥ {from}$, after {first}. Here $(A,B)$ is the $n$th P-position \
         with $y ≥ x$, counted from 0, {rest}."
    )
}

fn word(WordMorphism { from, prefix, a, b }: &WordMorphism) -> String {
    let run = |(length, letter): (usize, char)| match length {
        ..=5 => letter.to_string().repeat(length),
        _ => format!("{letter}^{length} "),
    };
    let powers = [a, b, prefix].map(|it| String::from_iter(it.chars().dedup_with_count().map(run)));
    let [a, b, prefix] = powers.each_ref().map(|it| it.trim_end());
    let relation = match prefix {
        "" => "a fixed point of".into(),
        _ => format!("${prefix}$ followed by its own image under"),
    };
    format!(
        "$a → {a}$, $b → {b}$. Write $a$ for a column with $y ≥ x$, and $b$ for another. From \
         column {from} on, that word is {relation} this morphism."
    )
}

/// How to read it, and then each letter, if it is small.
fn morphism(found: &Morphism) -> Vec<String> {
    let (images, coding, opening) = (&found.images, &found.coding, &found.opening);
    let head = format!(
        "From column {} on, the P-positions are a coding of the fixed point of a morphism on {}",
        opening.first_heights.len(),
        counted(images.len(), "letter")
    );
    let size = images.iter().flatten().count() + coding.iter().flatten().count();
    if images.len() > MAX_SHOWN || size > MAX_LISTED {
        return vec![head + ". The JSON and the Sage script have it whole."];
    }
    let (start, [lower, upper], first) =
        (found.start, opening.floors, listed(&opening.first_heights));
    let mut sentences = vec![format!(
        "{head} that begins with {start}. The heights before are {first}, and the floors $L$ and $U$ \
         are then {lower} and {upper}. A column $(U + h, i, j)$ has its P-position at $U + h$, after \
         which $L$ rises by $i$ and $U$ by $j$."
    )];
    let column =
        |&[side, h, i, j]: &[i32; 4]| format!("$({} + {h}, {i}, {j})$", ["L", "U"][side as usize]);
    for (letter, (image, columns)) in images.iter().zip(coding).enumerate() {
        let texts = [image.iter().join(" "), listed(columns.iter().map(column))];
        let [image, columns] = texts.map(|it| if it.is_empty() { "nothing".into() } else { it });
        sentences.push(format!("{letter} → {image}, coded as {columns}"));
    }
    sentences
}

fn dictionary(found: &Dictionary) -> String {
    let Dictionary { rules, tape, .. } = found;
    let head = format!(
        "From column {} on, the tape of the rows that upper positions take rewrites itself by {} in {}",
        found.opening.first_heights.len(),
        counted(rules.len(), "rule"),
        counted(found.modes, "mode"),
    );
    let sizes = rules.iter().map(|it| it.read.len() + it.written.len());
    let is_long = rules.len() > MAX_SHOWN || sizes.sum::<usize>() + tape.len() > 4 * MAX_LISTED;
    if found.modes > 1 || is_long || tape.contains('|') {
        return head + ". The JSON has them, with their columns.";
    }
    let rule = |it: &Rule| format!("{} → {}", it.read, it.written);
    let rules = listed(rules.iter().map(rule));
    format!(
        "{head}: {rules}. It is then {tape}, and a rule takes a word off its front and puts one on its end."
    )
}

fn script(found: &Description) -> String {
    let mut script = String::from("from itertools import islice\n\n");
    if let Some(WordMorphism { a, b, .. }) = &found.word {
        script += &format!("short = WordMorphism({{'a': '{a}', 'b': '{b}'}})\n");
    }
    let Some(morphism @ Morphism { start, opening, .. }) = &found.morphism else {
        return script + "sigma = None\n";
    };
    let (letters, mut images, mut coding) = (morphism.images.len(), String::new(), String::new());
    for letter in 0..letters {
        images += &format!("    {letter}: {:?},\n", morphism.images[letter]);
        coding += &format!("    {letter}: {:?},\n", morphism.coding[letter]);
    }
    format!(
        "{script}words = FiniteWords(list(range({letters})))
sigma = WordMorphism({{\n{images}}}, domain=words, codomain=words)
start = {start}
# Each column of a letter: its side, its height above that side's floor, and the rise of each floor.
coding = {{\n{coding}}}
first_heights = {:?}
further_positions = {:?}
floors = {:?}


def heights():
    \"\"\"The y of the lowest P-position in the columns 0, 1, 2, ...\"\"\"
    yield from first_heights
    floor = list(floors)
    for letter in sigma.fixed_point(start):
        for side, height, lower, upper in coding[letter]:
            yield floor[side] + height
            floor = [floor[0] + lower, floor[1] + upper]


print(list(islice(heights(), int(20))))
",
        opening.first_heights, opening.further_positions, opening.floors
    )
}

/// The first sentence of a comparison.
pub fn sameness([first, second]: &[Game; 2], found: &Sameness) -> String {
    match (found.same_positions, &found.example) {
        (Some(true), _) => format!("{first} and {second} are proved to have the same P-positions."),
        (_, Some(([x, y], game))) => format!(
            "{first} and {second} have different P-positions from column {x} on: ({x},{y}) is one \
             only in {game}."
        ),
        _ => format!(
            "{first} and {second} have the same P-positions in the {} columns that were sieved; \
             nothing is proved beyond.",
            grouped(found.columns_compared)
        ),
    }
}
