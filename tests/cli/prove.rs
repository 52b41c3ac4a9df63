//! `prove` and `verify`, and the commands that use the automaton.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{slopes, slopes_in, slopes_with_input, stable};

fn certificate(game: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    slopes_in(
        folder.path(),
        &format!("prove '{game}' --certificate c.json"),
        "",
    )
    .text();
    serde_json::from_slice(&fs::read(folder.path().join("c.json")).unwrap()).unwrap()
}

/// What `examples/verify_cordial.py` prints, which must exit with this code.
fn python_checks(certificate: &Value, code: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c.json");
    fs::write(&file, certificate.to_string()).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/verify_cordial.py");
    let output = Command::new("python3").arg(script).arg(file).output();
    let output = output.unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(code), "{text}");
    text
}

pub fn python_accepts(certificate: &Value) {
    assert!(python_checks(certificate, 0).starts_with("verified"));
}

pub fn python_rejects(certificate: &Value, step: &str) {
    let text = python_checks(certificate, 1);
    assert!(text.contains(&format!("step \"{step}")), "{step}: {text}");
}

/// The certificate with each field damaged in turn, and the step that must notice.
fn damaged(original: &Value) -> Vec<(Value, &'static str)> {
    let set = |pointer: &str, value: Value, step| {
        let mut copy = original.clone();
        *copy.pointer_mut(pointer).unwrap() = value;
        (copy, step)
    };
    let raised = |pointer: &str, by: i64, step| {
        let old = original.pointer(pointer).unwrap().as_i64().unwrap();
        set(pointer, json!(old + by), step)
    };
    let shortened = |pointer: &str, step| {
        let items = original.pointer(pointer).unwrap().as_array().unwrap();
        set(pointer, json!(items[..items.len() - 1]), step)
    };
    vec![
        set("/format", json!("a poem"), "format"),
        raised("/version", 1, "format"),
        set("/game", json!("(2,-2)GDN+(1,2)"), ""),
        set("/game", json!("(1,-1)GDN"), ""),
        set("/game", json!("GDN"), "game"),
        raised("/radicand", 1, ""),
        set("/radicand", json!(5.0), "format"),
        set("/beams/0/slope/0", json!("-1/3"), ""),
        set("/beams/1/slope/1", json!("1/3"), ""),
        set("/beams/0/density/0", json!("1/2"), "laws"),
        set("/beams/1/density/0", json!("1/2"), "laws"),
        set("/beams/1/gain/0", json!("1/9"), ""),
        set("/beams/0/offset/0", json!("-1/1"), "offsets"),
        set("/beams/1/offset/1", json!("1/1"), "offsets"),
        set("/mean/0", json!("1/9"), ""),
        set("/damping/0", json!("1/9"), ""),
        set("/density_gain/0", json!("1/9"), "laws"),
        set("/watches/0/place", json!("between"), ""),
        raised("/watches/0/slack/0", 1, "start"),
        raised("/sieved", -original["sieved"].as_i64().unwrap(), "start"),
        raised("/start", 1, "start"),
        raised("/length", 1, ""),
        set("/tapes/0/3/1", json!(""), ""),
        shortened("/tapes/0", ""),
        raised("/excess/0/5/0", 50, "excess"),
        raised("/excess/1/5/1", -50, "excess"),
        raised("/states/7/1", 1, "closure"),
        shortened("/states", "closure"),
        raised("/nodes/9/0", 1, ""),
        shortened("/nodes", "closure"),
    ]
}

#[test]
fn a_theorem_and_an_open_game_have_their_json() {
    insta::assert_snapshot!(stable(&slopes("prove maharaja --format json").json()));
    let open = slopes("prove GDN_3 --max-memory 3MB -n 1e5 --format json");
    assert_eq!(open.code, 3);
    insta::assert_snapshot!(stable(&open.json()));
}

#[test]
fn an_open_game_leaves_no_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let run = slopes_in(folder.path(), "prove '(1,2)GDWN' --certificate c.json", "");
    assert!(run.stdout.contains("more than two beams"));
    run.fails(3, "--certificate has no effect");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn verify_accepts_a_certificate_and_names_the_step_that_damage_breaks() {
    let original = certificate("(2,-2)GDN");
    let saved_again = format!("\u{feff}{original:#}").replace('\n', "\r\n");
    assert!(
        slopes_with_input("verify -", &saved_again)
            .text()
            .starts_with("verified\n")
    );
    for (copy, step) in damaged(&original) {
        slopes_with_input("verify -", &copy.to_string()).fails(1, &format!("step \"{step}"));
    }
    slopes_with_input("verify -", &original.to_string()[..999]).fails(1, "format");
    slopes_with_input("verify -", "x,y\n").fails(2, "a certificate begins with");
}

#[test]
fn a_certificate_of_version_1_still_verifies() {
    let stored = include_str!("../fixtures/certificate-v1.json");
    assert_eq!(
        slopes_with_input("verify - --format json", stored).json()["game"],
        "GDN_2"
    );
}

#[test]
#[ignore = "needs python3"]
fn the_python_checker_accepts_and_rejects_the_same() {
    for game in [
        "ryuo",
        "(1,2)GDN_inf",
        "maharaja",
        "queens",
        "GDN_2",
        "(5,6)GDN",
        "(2,-2)GDN",
        "GDN+(1,-1)",
        "2-Wythoff+(1,4)(4,1)",
        "1-Wythoff+(2,4)(4,2)",
        "(9,8)1-Wythoff",
    ] {
        python_accepts(&certificate(game));
    }
    let mut relabelled = certificate("nim");
    relabelled["game"] = json!("0-Wythoff");
    python_rejects(&relabelled, "");
    for (copy, step) in damaged(&certificate("(2,-2)GDN")) {
        python_rejects(&copy, step);
    }
}

#[test]
fn the_automaton_gives_the_bytes_of_the_sieve() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = |options: String| {
        slopes_in(
            folder.path(),
            &format!("sieve maharaja -o out {options}"),
            "",
        )
        .text();
        fs::read(folder.path().join("out")).unwrap()
    };
    for format in ["csv", "bfile", "binary", "summary"] {
        for range in ["-n 0", "-n 7", "-n 30000", "--from 50000 -n 5000"] {
            let [sieved, other] = ["sieve", "automaton"]
                .map(|method| bytes(format!("{range} --format {format} --method {method}")));
            assert!(sieved == other, "{range} {format}");
        }
    }
}

#[test]
fn a_far_start_is_reached_or_refused_with_the_reason() {
    let far = slopes("sieve wythoff --from 10^30 -n 1 --format summary").json();
    assert_eq!(far["last"], "1618033988749894848204586834366");
    slopes("sieve wythoff --from 10^30 --format binary").fails(3, "2^64");
    slopes("sieve wythoff --from 10^2001").fails(3, "2,000 digits");
    slopes("sieve wythoff --from 5 --board spiral").fails(2, "quadrant");

    let whole = slopes("sieve '(1,2)GDWN' -n 10003 --format bfile").text();
    let tail = slopes("sieve '(1,2)GDWN' --from 1e4 -n 3 --format bfile").text();
    assert!(whole.ends_with(&tail) && tail.starts_with("10000 "));
    slopes("sieve '(1,2)GDWN' --from 10^100").fails(
        3,
        "more than two beams; and --from is above the sieve's limit",
    );
    slopes("sieve '(1,2)GDWN' --method automaton").fails(3, "has no automaton");
}

#[test]
fn outcome_reaches_past_the_sieve() {
    let answer = slopes("outcome maharaja 10^40,3*10^39 --format json").json();
    assert_eq!(
        (&answer["outcome"], &answer["basis"]),
        (&json!("N"), &json!("automaton"))
    );
    let target = &answer["winning_moves"][0]["to"];
    let [x, y] = [0, 1].map(|pile| target[pile].as_str().unwrap());
    assert_eq!(
        slopes(&format!("outcome maharaja {y},{x} --format json")).json()["outcome"],
        "P"
    );
}

#[test]
fn the_proof_for_an_automaton_keeps_to_the_memory_allowed() {
    slopes("sieve queens -n 9 --method automaton --max-memory 10kB").fails(3, "no closure");
}

#[test]
fn descriptions_have_every_format() {
    let line = "describe '1-Wythoff+(2,4)(4,2)' --moves 4";
    insta::assert_snapshot!("describe_text", slopes(line).text());
    insta::assert_snapshot!(
        "describe_latex",
        slopes(&format!("{line} --format latex")).text()
    );
    let found = slopes(&format!("{line} --format json")).json();
    assert_eq!(found["adjoinable"], json!([[1, 4], [4, 1]]));
    assert_eq!(found["morphism"]["first_heights"], json!([0, 3]));
    let open = slopes("describe '(1,2)GDWN' --format json");
    assert_eq!(open.code, 3);
    assert!(
        open.json()["reasons"]["morphism"]
            .as_str()
            .unwrap()
            .contains("4 beams")
    );
    slopes("describe wythoff --moves 201").fails(3, "limit of 200");
}

#[test]
fn familiar_positions_are_named_and_have_exact_bounds() {
    for command in ["prove", "solve"] {
        let text = slopes(&format!("{command} '1-Wythoff+(2,4)(4,2)'")).text();
        assert!(
            text.contains("are proved to be those of (2,1)-Wythoff"),
            "{text}"
        );
    }
    let wythoff = slopes("prove wythoff").text();
    assert!(
        wythoff.contains(" 0 ≤ y − s₂·x ≤ (-1 + √5)/2 for"),
        "{wythoff}"
    );
    let found = slopes("compare '(2,1)-Wythoff' '(2,2)-Wythoff' --format json").json();
    assert_eq!(
        (&found["same_positions"], &found["first_difference"]),
        (&json!(false), &json!(1))
    );
}

#[test]
fn a_cone_is_proved_and_played_at_any_size() {
    let proof = certificate("(2,1)-Wythoff");
    assert_eq!(proof["beams"][1]["offset"], json!(["-29/50", "29/25"]));
    slopes_with_input("verify -", &proof.to_string()).text();
    let far = slopes("sieve '(2,1)-Wythoff' --from 10^100 -n 1").text();
    let position = far.lines().nth(1).unwrap();
    let outcome = slopes(&format!("outcome '(2,1)-Wythoff' {position} --format json"));
    assert_eq!(outcome.json()["outcome"], "P");
}
