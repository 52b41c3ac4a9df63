//! Game trees: literal ones for misère play, and canonical forms for normal play.

mod canonical;
mod literal;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub(super) use canonical::Canonical;
pub use literal::GameForm;

/// A tree in a [`Forest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Form(u32);

/// Left's options and Right's.
type Options = [Vec<Form>; 2];

/// Trees that share their subtrees, so that equal trees are the same [`Form`].
#[derive(Clone, Debug)]
struct Forest {
    /// Every tree comes after its options.
    options: IndexSet<Options, FxBuildHasher>,
    birthdays: Vec<u32>,
}

impl Form {
    const ZERO: Form = Form(0);
}

impl Forest {
    fn new() -> Forest {
        Forest {
            options: IndexSet::from_iter([Options::default()]),
            birthdays: vec![0],
        }
    }

    fn tree(&mut self, mut options: Options) -> Form {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        let (index, is_new) = self.options.insert_full(options);
        if is_new {
            let options = self.options[index].iter().flatten();
            let days = options.map(|&option| self.birthday(option) + 1);
            self.birthdays.push(days.max().unwrap_or(0));
        }
        Form(index as u32)
    }

    fn options(&self, form: Form) -> &Options {
        &self.options[form.0 as usize]
    }

    fn birthday(&self, form: Form) -> u32 {
        self.birthdays[form.0 as usize]
    }

    fn integer(&mut self, value: i64) -> Form {
        (0..value.unsigned_abs()).fold(Form::ZERO, |nearer, _| {
            let mut options = Options::default();
            options[usize::from(value < 0)].push(nearer);
            self.tree(options)
        })
    }

    fn nimber(&mut self, value: u32) -> Form {
        let mut smaller = Vec::new();
        for _ in 0..=value {
            smaller.push(self.tree([smaller.clone(), smaller.clone()]));
        }
        smaller[value as usize]
    }
}
