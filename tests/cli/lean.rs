//! The files that `prove` writes for Lean: their shape, and that they mean what they should.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{slopes, slopes_in};

const CLAIM: &str = "/-! # The game and the claim";
const LIBRARY: &str = "/-! # The proof, which";
const CERTIFICATE: &str = "/-! # The certificate -/";

fn export(game: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("prove '{game}' --certificate A.lean");
    slopes_in(folder.path(), &line, "").text();
    fs::read_to_string(folder.path().join("A.lean")).unwrap()
}

fn between<'a>(text: &'a str, from: &str, to: &str) -> &'a str {
    &text[text.find(from).unwrap()..text.find(to).unwrap()]
}

/// The claim and the certificate, without the library.
fn own_part(file: &str) -> String {
    between(file, CLAIM, LIBRARY).to_owned() + &file[file.find(CERTIFICATE).unwrap()..]
}

/// The P-positions of the first columns, from the sieve.
fn positions(game: &str, columns: u32) -> Vec<(i64, i64)> {
    let table = slopes(&format!("sieve '{game}' -n {columns} --format csv")).text();
    let cell = |line: &str| {
        let (x, y) = line.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    table.lines().filter_map(cell).collect()
}

/// The library of an exported file, compiled once for many variants of the rest.
struct Library(TempDir);

impl Library {
    fn of(file: &str) -> Self {
        let library = Self(tempfile::tempdir().unwrap());
        let text = between(file, "/-!", CLAIM).to_owned() + between(file, LIBRARY, CERTIFICATE);
        assert_eq!(library.lean("Library", &text), Ok(()));
        library
    }

    fn lean(&self, name: &str, text: &str) -> Result<(), String> {
        let [source, object] = ["lean", "olean"].map(|extension| format!("{name}.{extension}"));
        fs::write(self.0.path().join(&source), text).unwrap();
        let run = Command::new("lean")
            .args(["-DwarningAsError=true", "-o", &object, &source])
            .env("LEAN_PATH", self.0.path())
            .current_dir(&self.0)
            .output()
            .expect("lean is installed");
        let complaints = String::from_utf8_lossy(&run.stdout).into_owned();
        run.status.success().then_some(()).ok_or(complaints)
    }

    fn check(&self, text: &str) -> Result<(), String> {
        self.lean("Variant", &format!("import Library\n{text}"))
    }

    /// Requires that the kernel finds a check false, and not that the text is malformed.
    #[track_caller]
    fn refutes(&self, text: &str) {
        let complaints = self.check(text).unwrap_err();
        assert!(complaints.contains("Tactic `decide`"), "{complaints}");
    }
}

#[test]
fn the_file_begins_with_the_rules_and_the_printed_theorem() {
    let file = export("GDN_2");
    let head = between(&file, "/-!", LIBRARY);
    assert!(head.lines().count() < 90, "{head}");
    assert!(head.contains("rays := [(1, 0), (2, 2), (0, 1)]"));
    // −2.29 ≤ y − x(1 + √17)/4 ≤ 1.57.
    let upper = "{ a := 25, b := 25, D := 17, den := 100, low := -229, high := 157 }";
    assert!(head.contains(upper), "{head}");
    for word in ["import ", "sorry", "native_decide", "axiom ", "unsafe"] {
        assert!(!file.contains(word), "{word}");
    }
    assert!(file.ends_with("#guard_msgs in #print axioms claim\n"));
}

#[test]
fn a_proof_that_lean_cannot_take_is_refused_with_the_reason() {
    for (game, reason) in [
        ("(2,2)-Wythoff", "published theorem"),
        ("GDN_inf+(200,200)(199,199)", "would take over 10 minutes"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("prove '{game}' --certificate A.lean");
        slopes_in(folder.path(), &line, "").fails(3, reason);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn the_strip_theorem_stands_in_for_an_invariant_that_is_too_large() {
    let file = export("GDN+(1,2)(2,1)(1,3)(3,1)");
    assert!(own_part(&file).contains("Strips.cordial_of_light"));
}

#[test]
fn the_theorem_in_latex_has_the_rules_and_the_way_to_check_it() {
    let text = slopes("prove 'misere 1-Wythoff+(2,4) ending x+y<=1' --format latex").text();
    for words in [
        "multiple of $(1,0)$ or $(0,1)$",
        "$|c - d| \\le 1$; or $(2,4)$",
        "$x + y \\le 1$",
        "cannot move wins",
        env!("CARGO_PKG_VERSION"),
        "lean Theorem.lean",
    ] {
        assert!(text.contains(words), "no `{words}` in: {text}");
    }
}

#[test]
#[ignore = "needs lean"]
fn the_claim_means_what_it_should() {
    let file = export("GDN_2");
    let (library, own) = (Library::of(&file), own_part(&file));
    assert_eq!(library.check(&own), Ok(()));

    // A bound that is tightened just past a real position.
    let slope = (1.0 + 17_f64.sqrt()) / 4.0;
    let upper = positions("GDN_2", 100_000)
        .into_iter()
        .filter(|(x, y)| y >= x);
    let most = upper
        .map(|(x, y)| y as f64 - slope * x as f64)
        .fold(0.0, f64::max);
    library.refutes(&own.replace(
        "high := 157",
        &format!("high := {}", (100.0 * most).floor()),
    ));

    // Another game, which begins with the same two positions.
    assert_ne!(positions("GDN_2+(2,1)", 100), positions("GDN_2", 100));
    library.refutes(&own.replace("singles := []", "singles := [(2, 1)]"));

    // On a corner, any set of P-positions by Lean's definition is the sieve's.
    let games = [
        "queens",
        "1-Wythoff+(2,4)(4,2)",
        "misere GDN+(1,2) ending x+y<=2",
        "1-Wythoff ending (0,3)(2,2)",
    ];
    for game in games {
        let (file, mut cells) = (export(game), positions(game, 24));
        let claim = between(&file, CLAIM, LIBRARY);
        let (rules, read) = match claim.contains("def ending") {
            true => ("ending.IsPSet game", "h"),
            false => ("IsPSet game.Move", "(Machine.usual_ending (by decide)).2 h"),
        };
        let corner = |cells: &[(i64, i64)]| {
            format!(
                "{claim}example (P) (h : {rules} P) : ∀ x < 24, ∀ y, P x y ↔ (x, y) ∈ {cells:?} :=\n  \
                 Machine.Plays.begins (g := game) ⟨by decide, by decide, {read}⟩ (by each_column)"
            )
        };
        assert_eq!(library.check(&corner(&cells)), Ok(()), "{game}");
        cells.last_mut().unwrap().1 += 1;
        library.refutes(&corner(&cells));
    }
}

#[test]
#[ignore = "needs lean"]
fn every_kind_of_game_of_the_strip_theorem_is_checked() {
    let file = export("(1,12)GDWN");
    let (library, own) = (Library::of(&file), own_part(&file));
    assert_eq!(library.check(&own), Ok(()));
    library.refutes(&own.replace("high := 371", "high := 370"));
    library.refutes(&own.replace("low := -230", "low := -229"));
    library.refutes(&own.replace("12", "11"));
    library.refutes(&own.replace("singles := []", "singles := [(1, 2)]"));
    for game in [
        "(1,11)GDWN",
        "(12,2)GDN",
        "(1000,1617)GDWN",
        "GDN+(300,501)",
        "(1,200)(150,1)GDN+(1,2)(2,1)",
        "(3,-9999999)GDN+(1,2) value 1000",
        "misere (1,400)GDWN ending x+y<=1 (0,3)",
    ] {
        assert_eq!(library.check(&own_part(&export(game))), Ok(()), "{game}");
    }
}
