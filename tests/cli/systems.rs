//! `slopes solve` on system files and families.

use crate::support::{Run, slopes, slopes_with_input, stable};

const EQUATIONS: &str = include_str!("../fixtures/system-v1-equations.toml");
const DOMINANT: &str = include_str!("../fixtures/system-v1-dominant.toml");

fn solve(file: &str, options: &str) -> Run {
    slopes_with_input(&format!("solve --system - {options}"), file)
}

#[test]
fn spiral_queens_are_bundled_and_agree_with_the_board() {
    let line = "solve --system spiral-queens -n 4001 --digits 12";
    insta::assert_snapshot!("spiral_text", slopes(&format!("{line} --explain")).text());
    let by_path = slopes("solve --system systems/spiral-queens.toml -n 4001 --format json");
    assert!(by_path.stderr.contains("bundled"));
    assert_eq!(by_path.json()["check"]["verdict"], "agrees");
    slopes("solve --system spiral").fails(2, "spiral-queens");
}

#[test]
fn version_1_files_still_open() {
    insta::assert_snapshot!(
        "equations_json",
        stable(&solve(EQUATIONS, "-n 5000 --digits 8 --format json").json())
    );
    assert_eq!(
        solve(DOMINANT, "-n 0").text(),
        slopes("solve '(1,2)GDN' -n 0").text()
    );
}

#[test]
fn a_wrong_model_disagrees_with_its_game() {
    let wrong = EQUATIONS.replace("GDN_{k}", "GDN_2");
    assert_eq!(
        solve(&wrong, "-n 5000 --format json").json()["check"]["verdict"],
        "disagrees"
    );
    let heavier = DOMINANT.replace("b/2", "b/3");
    assert_eq!(
        solve(&heavier, "-n 5000 --format json").json()["check"]["verdict"],
        "disagrees"
    );
}

#[test]
fn parameters_can_be_set() {
    assert_eq!(
        slopes("solve --system k-wythoff --parameter k=5 -n 0").text(),
        slopes("solve 5-Wythoff -n 0").text()
    );
    slopes("solve --system k-wythoff --parameter k").fails(2, "NAME=VALUE");
    slopes("solve --system k-wythoff --parameter j=1").fails(2, "it has k");
}

#[test]
fn no_valid_solution_exits_1_and_a_bad_file_2() {
    let invalid = solve(&EQUATIONS.replace("d1 <= 1", "d1 >= 1"), "");
    assert!(invalid.code == 1 && invalid.stdout.contains("breaks d1 >= 1"));
    assert_eq!(slopes("solve --system gdwn-13").code, 1);
    solve(&EQUATIONS.replace("valid", "vaild"), "").fails(2, "line 6: unknown key `vaild`");
}

#[test]
fn files_as_people_save_them_give_the_same_answer() {
    let saved = EQUATIONS
        .replace('\n', "\r\n\r\n")
        .replace(" - ", " \u{2212} ")
        .replace(" = ", "\t=\t");
    assert_eq!(
        solve(&format!("\u{feff}{saved}"), "-n 0").text(),
        solve(EQUATIONS, "-n 0").text()
    );
}

#[test]
fn titles_and_names_stay_text_in_every_format() {
    let file = "version = 1\ntitle = \"50% \\\\input{x}\\nquit\"\nunknowns = ['δ_1', 'my_y']\n\
                equations = ['δ_1^3 = 2', 'my_y^2 = 1/2']\nvalid = ['my_y > 0']";
    let formats = ["latex", "gp", "sage"]
        .map(|format| solve(file, &format!("--digits 5 --format {format}")).text());
    insta::assert_snapshot!("formats", formats.join("\n"));
}

#[test]
fn families_come_in_every_format() {
    let formats = ["text", "latex", "gp", "sage"]
        .map(|format| slopes(&format!("solve k-Wythoff --format {format}")).text());
    insta::assert_snapshot!("family_formats", formats.join("\n"));
    insta::assert_snapshot!("family_text", slopes("solve '(a,b)GDN' --explain").text());
    insta::assert_snapshot!(
        "family_json",
        stable(&slopes("solve GDN_k --format json").json())
    );
    slopes("solve GDN_k -n 100").fails(2, "is a family");
}
