//! `slopes sequence`.

use crate::support::{slopes, slopes_in};

#[test]
fn every_format_has_the_same_terms() {
    for (options, expected) in [
        ("B", "0 0\n1 2\n2 5\n"),
        ("B --offset -1", "-1 0\n0 2\n1 5\n"),
        ("A --from 1", "1 1\n2 3\n3 4\n"),
        ("A --from 2 --offset 0", "0 3\n1 4\n2 6\n"),
        ("A,B --value 1", "n,A,B\n0,0,1\n1,2,2\n2,3,6\n"),
        ("B --format data", "0, 2, 5\n"),
        ("A,B,difference", "n,A,B,B-A\n0,0,0,0\n1,1,2,1\n2,3,5,2\n"),
    ] {
        assert_eq!(
            slopes(&format!("sequence wythoff -n 3 {options}")).text(),
            expected
        );
    }
    let json = slopes("sequence wythoff B -n 3 --format json").json();
    assert_eq!(
        json["sequences"],
        serde_json::json!([{"name": "B", "terms": [0, 2, 5]}])
    );
    let folder = tempfile::tempdir().unwrap();
    slopes_in(folder.path(), "sequence wythoff A,B -n 3 -o t.tex", "").text();
    let table = std::fs::read_to_string(folder.path().join("t.tex")).unwrap();
    assert!(table.contains(r"$B_n$ & $0$ & $2$ & $5$ \\"), "{table}");
    slopes("sequence wythoff A,B --format bfile").fails(2, "--format csv");
}

#[test]
fn what_a_constant_assumes_goes_with_it_in_every_format() {
    for format in ["bfile", "data", "csv", "latex", "json"] {
        let run = slopes(&format!("sequence '(1,2)GDWN' s4 -n 5 --format {format}"));
        assert_eq!(run.code, 0);
        assert!((run.stdout + &run.stderr).contains("is nice"), "{format}");
    }
}

#[test]
fn several_positions_in_a_column_are_listed_or_refused_with_a_hint() {
    let listed = slopes("sieve 2-blocking-wythoff --from 1 -n 2").text();
    assert_eq!(listed, "x,y\n1,0\n1,3\n2,2\n2,5\n");
    let summary = slopes("sieve wythoff-ending:2 -n 4 --format summary").json();
    assert_eq!(
        (&summary["columns"], &summary["pieces"]),
        (&4.into(), &7.into())
    );
    for format in ["bfile", "binary"] {
        slopes(&format!("sieve 2-blocking-wythoff --format {format}")).fails(2, "--format csv");
    }
    let heights = slopes("sequence 3-blocking-wythoff B -n 7 --format data").text();
    assert_eq!(heights, "0, 1, 2, 3, 4, 5, 6\n");
    assert_eq!(
        slopes("sieve wythoff --value 1 --from 3 -n 1 --format bfile").text(),
        "3 6\n"
    );
    slopes("sieve wythoff-ending:2 --method automaton --format bfile").fails(3, "several");
    slopes("sieve misere-queens --board spiral").fails(2, "quadrant only");
    slopes("sieve wythoff --value 1 --from 10^30").fails(3, "only the sieve lists");
    slopes("grundy misere-wythoff").fails(2, "no Grundy values");
}
