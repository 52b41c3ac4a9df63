//! Game names, vector lists and counts. A game's canonical name must read back as the same game.
#![no_main]

use slopes::game::{Family, Game, parse_count, parse_vectors};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (Family::parse(text), parse_vectors(text), parse_count(text));
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    }
});
