//! A morphism on two letters for the word of upper and lower columns, and its check.

use serde::Serialize;

use crate::describe::morphism::{Factors, Morphism};
use crate::{Control, Result};

/// A column is an `a` if its P-position has y ≥ x, and else a `b`. From column `from` on, that word
/// is `prefix` followed by its own image.
#[derive(Clone, Debug, Serialize)]
pub struct WordMorphism {
    /// The first column.
    pub from: usize,
    /// Empty if the word is a fixed point.
    pub prefix: String,
    /// The image of `a`.
    pub a: String,
    /// The image of `b`.
    pub b: String,
}

/// The word of upper and lower columns, from column 0.
pub fn word(morphism: &Morphism) -> impl Iterator<Item = u8> {
    let columns = morphism.heights().zip(0..);
    columns.map(|(y, x)| if y >= x { b'a' } else { b'b' })
}

/// What is left of the longer of two words, if the other begins it.
fn cancel([left, right]: [&[u8]; 2]) -> Option<[Vec<u8>; 2]> {
    let common = left.len().min(right.len());
    (left[..common] == right[..common]).then(|| [left, right].map(|it| it[common..].to_vec()))
}

impl WordMorphism {
    fn image(&self, letter: u8) -> &[u8] {
        if letter == b'a' { &self.a } else { &self.b }.as_bytes()
    }

    /// The image of `word` after `times` applications, with `prefix` put before it each time.
    fn apply(&self, word: &[u8], prefix: &str, times: usize) -> Vec<u8> {
        (0..times).fold(word.to_vec(), |word, _| {
            let images = word.iter().flat_map(|&letter| self.image(letter));
            prefix.as_bytes().iter().chain(images).copied().collect()
        })
    }

    /// Whether the factors of a two-sided `morphism`, from this length on, show that this is true of
    /// its word.
    pub(crate) fn holds(
        &self,
        morphism: &Morphism,
        length: usize,
        control: &Control,
    ) -> Result<bool> {
        let check = |factors: &_| Ok((1..=2).find_map(|it| self.check(morphism, factors, it)));
        Ok(morphism.with_factors(length, control, check)?.is_some())
    }

    /// Shows that one application of `morphism` does to the word what `times` of this do, but for a
    /// bounded delay.
    fn check(&self, morphism: &Morphism, factors: &Factors, times: usize) -> Option<()> {
        // Then only one word is the prefix and its own image, and repeating that changes nothing.
        let first = word(morphism).nth(self.from)?;
        let grows =
            !self.prefix.is_empty() || matches!(self.image(first), [it, _, ..] if *it == first);
        (grows && !self.a.is_empty() && !self.b.is_empty()).then_some(())?;
        let sides = |letters: &[u32]| -> Vec<u8> {
            let codes = morphism.codes(letters.iter().copied());
            codes.map(|[side, ..]| b"ba"[side as usize]).collect()
        };
        let image = |letter: u32| sides(&morphism.images[letter as usize]);

        let opening = Vec::from_iter(word(morphism).take(morphism.opening.first_heights.len()));
        let mut both = [opening.clone(), opening];
        let mut letters = morphism.letters();
        while both[1].len() <= self.from {
            let letter = letters.next()?;
            both[0].extend(image(letter));
            both[1].extend(sides(&[letter]));
        }
        let factor: Vec<u32> = letters.take(factors.words[0].len()).collect();
        let short = self.apply(&both[1][self.from..], &self.prefix, times);
        let delay = cancel([&both[0][self.from..], &short])?;
        let step = |[long, short]: &[Vec<u8>; 2], letter| {
            let further = self.apply(&sides(&[letter]), "", times);
            let long = [&long[..], &image(letter)].concat();
            cancel([&long, &[&short[..], &further].concat()])
        };
        let first = factors.words.get_index_of(&factor[..])?;
        factors.label((first, delay), step, |a, b| a == b).map(drop)
    }
}
