//! The strip theorem, in `prove`, `verify`, `solve` and `survey`.

use std::fs;

use serde_json::{Value, json};

use crate::prove::{python_accepts, python_rejects};
use crate::support::{slopes, slopes_in, slopes_with_input};

/// Each game with the bounds of its upper beam: 3φ − 11 and 6φ − 6, or those of a budget.
const GAMES: [(&str, [&str; 2]); 9] = [
    ("(1,12)GDWN", ["-123/20", "371/100"]),
    ("(1,11)GDWN", ["-123/20", "371/100"]),
    ("(1000,1700)GDWN", ["-123/20", "371/100"]),
    ("(10000000,1)GDN", ["-123/20", "371/100"]),
    ("GDN+(300,501)", ["-123/20", "371/100"]),
    ("(1000,1617)GDWN", ["0/1", "31/50"]),
    ("(1,200)(150,1)GDN+(1,2)(2,1)", ["-4171/100", "437/25"]),
    ("GDN value 2", ["-4171/100", "437/25"]),
    ("misere GDN+(300,501)", ["-4171/100", "437/25"]),
];

/// The answer of `prove`, and its certificate.
fn proved(game: &str) -> (Value, Value) {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("prove '{game}' --certificate c.json --format json");
    let answer = slopes_in(folder.path(), &line, "").json();
    let certificate = fs::read(folder.path().join("c.json")).unwrap();
    (answer, serde_json::from_slice(&certificate).unwrap())
}

/// The certificate of (1,12)GDWN with each field damaged in turn, and the step that must notice.
fn damaged() -> Vec<(Value, &'static str)> {
    let original = proved("(1,12)GDWN").1;
    let damage = [
        ("/version", json!(1), "format"),
        ("/argument", json!("faith"), "format"),
        ("/game", json!("(1,10)GDWN"), "game"),
        ("/game", json!("(1,12)GDN_2"), "game"),
        ("/game", json!("(1,12)1-Wythoff"), "game"),
        ("/game", json!("(1,12)GDWN ending x+y<=2"), "game"),
        ("/game", json!("2-blocking (1,12)GDWN"), "game"),
        ("/game", json!("GDN+(1,2)(2,1)"), "offsets"),
        ("/radicand", json!(6), "laws"),
        ("/beams", json!([original["beams"][0]]), "laws"),
        ("/beams/1/slope/0", json!("1/3"), "laws"),
        ("/beams/0/density/1", json!("1/2"), "laws"),
        ("/beams/0/offset/1", json!("379/100"), "offsets"),
        ("/beams/1/offset/0", json!("-614/100"), "offsets"),
    ];
    let copy = |(pointer, value, step)| {
        let mut copy = original.clone();
        *copy.pointer_mut(pointer).unwrap() = value;
        (copy, step)
    };
    damage.map(copy).into()
}

#[test]
fn moves_of_any_size_are_proved_and_verified() {
    for (game, offset) in GAMES {
        let (answer, certificate) = proved(game);
        assert_eq!(answer["argument"], "strips", "{game}");
        assert_eq!(answer["beams"][1]["offset"], json!(offset), "{game}");
        let verified = slopes_with_input("verify - --format json", &certificate.to_string());
        assert_eq!(verified.json(), answer);
    }
    for format in ["text", "latex"] {
        let text = slopes(&format!("prove '(1,12)GDWN' --format {format}")).text();
        assert!(text.contains("strip theorem"), "{text}");
    }
}

#[test]
fn verify_names_the_step_that_damage_breaks() {
    for (copy, step) in damaged() {
        slopes_with_input("verify -", &copy.to_string()).fails(1, &format!("step \"{step}"));
    }
}

#[test]
#[ignore = "needs python3"]
fn the_python_checker_accepts_and_rejects_the_same() {
    for (game, _) in GAMES {
        python_accepts(&proved(game).1);
    }
    for (copy, step) in damaged() {
        python_rejects(&copy, step);
    }
}

#[test]
fn the_machine_gives_its_narrower_bounds_where_it_closes() {
    let answer = |flags| slopes(&format!("prove 'GDN+(2,3)(3,2)' --format json {flags}")).json();
    assert_eq!(answer("")["argument"], "machine");
    assert_eq!(answer("--max-memory 100B")["argument"], "strips");
}

#[test]
fn solve_and_survey_have_the_basis_proved() {
    let answer = slopes("solve '(1000,1700)GDWN' -n 0 --format json").json();
    assert_eq!(answer["basis"], "proved");
    let list = "(1,12)GDWN\nGDN+(300,501)\n";
    let rows = slopes_with_input("survey --games - --prove --format json", list).text();
    assert_eq!(rows.matches(r#""basis":"proved""#).count(), 2, "{rows}");
}

#[test]
fn a_family_has_its_theorem_and_says_what_it_leaves() {
    insta::assert_snapshot!(slopes("prove '(p,q)GDWN'").text());
    let cases = |name| slopes(&format!("prove '{name}' --format json")).json()["cases"].clone();
    assert_eq!(cases("gdn:a,b"), cases("(p,q)GDWN"));
    assert_eq!(cases("(j,l)-Maharaja")[0]["offset"], json!([-29, 13]));
    assert_ne!(slopes("prove GDN_k").code, 0);
}
