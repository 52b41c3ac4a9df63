//! The systems of Carter's paper, built into the library.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../systems/", $name, ".toml")))),*]
    };
}

const FILES: [(&str, &str); 10] = files![
    "wythoff",
    "gdn-k",
    "gdwn-12",
    "gdwn-ab",
    "gdn-12",
    "gdwn-13",
    "spiral-queens",
    "spiral-queens-symmetric",
    "k-wythoff",
    "gdwn-35",
];

/// The names of the bundled system files, in the order of the paper.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

/// The text of a bundled system file, such as `spiral-queens`.
pub fn bundled(name: &str) -> Option<&'static str> {
    let found = FILES.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|&(_, text)| text)
}
