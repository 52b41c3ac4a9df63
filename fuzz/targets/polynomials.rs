//! Polynomial systems. What is exported for msolve must read back.
#![no_main]

use slopes::algebra::multivariate::{Dialect, System};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(system) = text.parse::<System>() {
        let exported = system.export(Dialect::Msolve).parse::<System>();
        assert!(
            !matches!(exported, Err(slopes::Error::Input(_))),
            "{exported:?}"
        );
    }
});
