//! `slopes groebner --basis-only` beside msolve and Singular: whole processes, one thread each.
//!
//! `cargo bench --bench groebner [-- SYSTEM…]`. A peer that is not on the PATH is skipped.

mod support;

use std::fs;

use slopes::algebra::multivariate::System;
use support::{Cost, SLOPES, measure, on_path, selected};

fn main() {
    println!("Reduced grevlex basis over Q, printed, beside `msolve -g 2`");
    for name in ["katsura9", "cyclic7", "gdwn-12-23"]
        .into_iter()
        .filter(|name| selected(name))
    {
        let path = path(name);
        compare(name, "auto", "msolve", &["-g", "2", "-t", "1", "-f", &path]);
    }
    println!("\nThe same by Buchberger's algorithm, beside Singular's bare `std`");
    let folder = tempfile::tempdir().expect("a temporary folder");
    for name in ["katsura7", "cyclic6", "gdn-12-23"]
        .into_iter()
        .filter(|name| selected(name))
    {
        let script = folder.path().join(name);
        fs::write(&script, singular_script(name)).expect("the folder is writable");
        compare(
            name,
            "buchberger",
            "Singular",
            &["-q", &script.to_string_lossy()],
        );
    }
}

fn path(name: &str) -> String {
    format!("{}/benches/systems/{name}.ms", env!("CARGO_MANIFEST_DIR"))
}

/// Singular is asked neither to reduce its basis nor to print it.
fn singular_script(name: &str) -> String {
    let text = fs::read_to_string(path(name)).expect("the system is bundled");
    let system: System = text.parse().expect("the system is well formed");
    format!(
        "ring r = 0,({}),dp;\nideal i = {};\nsize(std(i));\nquit;\n",
        system.variables().join(","),
        system.polynomials().join(",\n")
    )
}

fn compare(name: &str, method: &str, peer: &str, peer_arguments: &[&str]) {
    let arguments = [
        "groebner",
        &path(name),
        "--basis-only",
        "--method",
        method,
        "--threads",
        "1",
    ];
    let own = measure(SLOPES, &arguments).expect("slopes solves the bundled systems");
    println!("{name:12} {:9} {own}", "slopes");
    match on_path(peer).then(|| measure(peer, peer_arguments)) {
        None => println!("{:12} {peer:9} is not on the PATH", ""),
        Some(None) => println!("{:12} {peer:9} failed", ""),
        Some(Some(cost @ Cost { cpu_seconds, .. })) => {
            let ratio = own.cpu_seconds / cpu_seconds;
            println!(
                "{:12} {peer:9} {cost}   slopes takes {ratio:.2} times the CPU",
                ""
            );
        }
    }
}
