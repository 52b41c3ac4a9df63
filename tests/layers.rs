//! The modules depend on each other as the table in `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The code below `folder`, without comments and tests.
fn code(folder: &Path) -> String {
    let read = |path: &Path| match path.file_stem().and_then(|stem| stem.to_str()) {
        Some("tests") => String::new(),
        _ if path.is_dir() => code(path),
        _ => {
            let text = fs::read_to_string(path).unwrap();
            let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = before_tests.lines().map(str::trim_start);
            lines.filter(|line| !line.starts_with("//")).collect()
        }
    };
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn modules_use_what_the_architecture_allows() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|text| text.starts_with("Modules"));
    let rows = section
        .unwrap()
        .lines()
        .filter(|row| row.starts_with("| `"));
    let allowed: BTreeMap<&str, BTreeSet<&str>> = rows
        .map(|row| {
            let cells: Vec<&str> = row.split('|').collect();
            let uses = cells[3].split('`').skip(1).step_by(2);
            (cells[1].trim().trim_matches('`'), uses.collect())
        })
        .collect();
    for entry in fs::read_dir(Path::new(ROOT).join("src")).unwrap() {
        let folder = entry.unwrap().path();
        if !folder.is_dir() {
            continue;
        }
        let (module, code) = (folder.file_name().unwrap().to_str().unwrap(), code(&folder));
        let library = if module == "cli" { "slopes" } else { "crate" };
        let is_used =
            |other: &&str| *other != module && code.contains(&format!("{library}::{other}::"));
        let used: BTreeSet<&str> = allowed.keys().copied().filter(is_used).collect();
        assert_eq!(Some(&used), allowed.get(module), "what {module} uses");
    }
}
