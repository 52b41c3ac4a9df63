//! Position lists, and a game's name with a position on the next line.
#![no_main]

use slopes::Control;
use slopes::evidence::ByEntry;
use slopes::play::{Method, Rules};
use slopes::positions::Source;

/// Keeps a list with a huge column from becoming a long run of the sieve.
const MEMORY_LIMIT: u64 = 1 << 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let game = "wythoff".parse().unwrap();
    if let Ok(list) = slopes::positions::PositionList::read(bytes, &Control::new()) {
        let _ = ByEntry::new(&list, Source::sieve(&game, 0, &Control::new()).within(Some(MEMORY_LIMIT)));
    }
    if let Some((name, position)) = String::from_utf8_lossy(bytes).split_once('\n')
        && let Ok(rules) = name.parse::<Rules>()
    {
        // The position is read before the control is asked.
        let stopped = Control::new();
        stopped.cancel();
        let _ = rules.analyse(position, Method::Rule, &stopped);
    }
});
