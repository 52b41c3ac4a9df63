//! A morphism whose fixed point spells the P-positions, and the factors of that fixed point.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::prove::check::machine::Column;
use crate::prove::check::start::Run;
use crate::prove::check::tally::Count;
use crate::{Control, Result};

/// A column: its side (0 lower, 1 upper), the height of its P-position above that side's floor, and
/// how far the lower and the upper floor then rise.
pub type Code = [i32; 4];

pub fn code(column: Column) -> Code {
    let [lower, upper] = column.rises;
    [column.side as i32, column.height, lower, upper]
}

/// The most letters in all the factors of one length, and the longest factors that are tried.
const MAX_FACTOR_LETTERS: usize = 1 << 25;
const MAX_FACTOR_LENGTH: usize = 512;

/// The P-positions of the first columns, and the floors from which further ones are measured.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Opening {
    /// The lowest P-position of each column.
    pub first_heights: Vec<u64>,
    /// The terminal positions above those, if the game has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further_positions: Vec<[u64; 2]>,
    /// The lower and the upper floor.
    pub floors: [i64; 2],
}

impl Opening {
    pub(super) fn of(run: &Run) -> Self {
        Self {
            first_heights: run.heights.clone(),
            further_positions: run.further.clone(),
            floors: [0, 1].map(|side| run.tally[Count::Floor(side)]),
        }
    }

    /// The heights of all columns, where the further ones are given by `codes`.
    pub fn heights(&self, codes: impl Iterator<Item = Code>) -> impl Iterator<Item = u64> {
        let later = codes.scan(self.floors, |floors, [side, height, lower, upper]| {
            let y = floors[side as usize] + i64::from(height);
            *floors = [floors[0] + i64::from(lower), floors[1] + i64::from(upper)];
            Some(y as u64)
        });
        self.first_heights.iter().copied().chain(later)
    }
}

/// After the opening, the columns are the coding of the fixed point that begins with `start`.
#[derive(Clone, Debug, Serialize)]
pub struct Morphism {
    /// The first letter. Letters are numbered from 0.
    pub start: u32,
    /// Each letter's image.
    pub images: Vec<Vec<u32>>,
    /// Each letter's columns, of which only the first letter may have none.
    pub coding: Vec<Vec<Code>>,
    /// What comes before.
    #[serde(flatten)]
    pub opening: Opening,
}

/// From column `from` on, the P-position `columns` further on is `rise` higher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Period {
    /// The first column.
    pub from: usize,
    /// The least period.
    pub columns: usize,
    /// The saltus.
    pub rise: u64,
    /// The heights up to the end of the first period.
    pub heights: Vec<u64>,
}

/// All the words of one length that occur in a fixed point. The first is its beginning.
pub struct Factors {
    pub words: IndexSet<Box<[u32]>, FxBuildHasher>,
    /// For each, the factors that begin within the image of its first letter.
    pub images: Vec<Vec<usize>>,
}

impl Morphism {
    /// The morphism that Fraenkel's theorem gives for (s,t)-Wythoff. Its letters are the gaps of 1 and of 2
    /// between the numbers Aₙ, and each codes the columns that make such a gap between the Bₙ.
    pub(super) fn of_fraenkel(s: usize, t: usize) -> Self {
        let (upper, run) = ([1, 0, 0, (s + t) as i32], s + t - 1);
        let columns = |gap| [vec![upper; run], vec![[0, 0, gap, s as i32]]].concat();
        let gaps = [vec![0; run - 1], vec![1]].concat();
        Self {
            start: (run == 1).into(),
            images: vec![gaps.clone(), [gaps, vec![0; s]].concat()],
            coding: vec![columns(1), [columns(2), vec![upper; s]].concat()],
            opening: Opening {
                first_heights: vec![0],
                further_positions: Vec::new(),
                floors: [1, (s + t) as i64],
            },
        }
    }

    /// The fixed point, letter by letter.
    pub fn letters(&self) -> impl Iterator<Item = u32> {
        let (mut word, mut expanded) = (self.images[self.start as usize].clone(), 1);
        (0..).map_while(move |place| {
            while word.len() <= place {
                let letter = *word.get(expanded)?;
                word.extend(&self.images[letter as usize]);
                expanded += 1;
            }
            Some(word[place])
        })
    }

    /// The height of the lowest P-position of each column.
    pub fn heights(&self) -> impl Iterator<Item = u64> {
        self.opening.heights(self.codes(self.letters()))
    }

    /// For a machine without a tape, where a letter has one column and its image is the next letter.
    pub(super) fn period(&self) -> Option<Period> {
        let letters = self.images.len();
        let settled = self.opening.first_heights.len() + letters;
        let heights = Vec::from_iter(self.heights().take(settled + 2 * letters));
        let rise = |x: usize, columns: usize| heights[x + columns].wrapping_sub(heights[x]);
        let repeats = |x, columns| rise(x, columns) == rise(settled, columns);
        let columns = (1..letters).find(|&it| (0..letters).all(|x| repeats(settled + x, it)))?;
        let last_terminal = self.opening.further_positions.last();
        let first = last_terminal.map_or(0, |it| it[0] as usize + 1);
        let last_exception = (first..settled).rfind(|&x| !repeats(x, columns));
        let from = last_exception.map_or(first, |x| x + 1);
        Some(Period {
            from,
            columns,
            rise: rise(settled, columns),
            heights: heights[..from + columns].into(),
        })
    }

    pub(super) fn codes(&self, word: impl IntoIterator<Item = u32>) -> impl Iterator<Item = Code> {
        let codes = word.into_iter().flat_map(|it| &self.coding[it as usize]);
        codes.copied()
    }

    /// What `attempt` makes of the factors of this length, or else of twice that, and so on.
    pub(super) fn with_factors<T>(
        &self,
        mut length: usize,
        control: &Control,
        mut attempt: impl FnMut(&Factors) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        'lengths: while length <= MAX_FACTOR_LENGTH {
            // Every factor but the first begins in the image of an earlier one's first letter.
            let first: Box<[u32]> = self.letters().take(length).collect();
            let (mut words, mut images) = (IndexSet::from_iter([first]), Vec::new());
            while let Some(word) = words.get_index(images.len()) {
                control.check()?;
                let starts = self.images[word[0] as usize].len();
                let image = word.iter().flat_map(|&it| &self.images[it as usize]);
                let image: Vec<u32> = image.copied().take(starts + length - 1).collect();
                if words.len() * (length + 16) > MAX_FACTOR_LETTERS {
                    return Ok(None);
                } else if starts > 0 && image.len() < starts + length - 1 {
                    length *= 2;
                    continue 'lengths;
                }
                let number = |window: &[u32]| words.insert_full(window.into()).0;
                images.push(image.windows(length).map(number).collect());
            }
            if let Some(found) = attempt(&Factors { words, images })? {
                return Ok(Some(found));
            }
            length *= 2;
        }
        Ok(None)
    }
}

impl Factors {
    /// Labels each factor that can follow factor `first`, which gets `label`. `step` gives the label
    /// after a letter, and `agree` must accept any two that meet. So at every later place of the fixed
    /// point, the label that has been carried there agrees with its factor's.
    pub fn label<T: Clone>(
        &self,
        (first, label): (usize, T),
        mut step: impl FnMut(&T, u32) -> Option<T>,
        mut agree: impl FnMut(&T, &T) -> bool,
    ) -> Option<Vec<Option<T>>> {
        let mut beginning_with = rustc_hash::FxHashMap::<_, Vec<usize>>::default();
        for (index, word) in self.words.iter().enumerate() {
            let all_but_last = &word[..word.len() - 1];
            beginning_with.entry(all_but_last).or_default().push(index);
        }
        let mut labels = vec![None; self.words.len()];
        labels[first] = Some(label);
        let mut waiting = std::collections::VecDeque::from([first]);
        while let Some(index) = waiting.pop_front() {
            let word = &self.words[index];
            let label = step(labels[index].as_ref()?, word[0])?;
            for &next in &beginning_with[&word[1..]] {
                match &labels[next] {
                    Some(known) => agree(known, &label).then_some(())?,
                    None => {
                        labels[next] = Some(label.clone());
                        waiting.push_back(next);
                    }
                }
            }
        }
        Some(labels)
    }
}
