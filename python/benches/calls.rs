//! The library's side of `calls.py`, which times it.

use std::hint::black_box;

use slopes::evidence::Evidence;
use slopes::sieve::Sieve;
use slopes::{Control, Result, Solver};

fn sieve(game: &str, columns: u64) -> Result<()> {
    let mut heights = Vec::with_capacity(columns as usize);
    let sieve = Sieve::new(&game.parse()?, columns)?;
    sieve.for_each_batch(&Control::new(), |_, batch| {
        heights.extend_from_slice(batch);
        Ok(())
    })?;
    black_box(heights);
    Ok(())
}

fn solves(game: &str, columns: u64) -> Result<()> {
    let control = Control::new();
    for _ in 0..1000 {
        let solution = Solver::new().solve_equations(&game.parse()?, &control)?;
        black_box(Evidence::gather(solution, Some(columns), &control)?);
    }
    Ok(())
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [call, game, columns, ..] = &words[..] else {
        println!("run python/benches/calls.py");
        return Ok(());
    };
    let columns = slopes::game::parse_count(columns)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.expect("one thread").install(|| match &call[..] {
        "sieve" => sieve(game, columns),
        _ => solves(game, columns),
    })
}
