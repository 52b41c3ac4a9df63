//! Ordinals and game forms. An ordinal must read back as itself.
#![no_main]

use slopes::play::{GameForm, Ordinal};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<GameForm>();
    if let Ok(ordinal) = text.parse::<Ordinal>() {
        match ordinal.to_string().parse::<Ordinal>() {
            Ok(again) => assert_eq!(again, ordinal),
            Err(error) => assert!(matches!(error, slopes::Error::Limit(_)), "{error}"),
        }
    }
});
