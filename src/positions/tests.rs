use super::{PositionList, Source, named_columns};
use crate::evidence::ByEntry;
use crate::{Control, Result};

fn read(list: &str) -> Result<PositionList> {
    // A short buffer cuts lines and their endings in two.
    let text = std::io::BufReader::with_capacity(11, list.as_bytes());
    PositionList::read(text, &Control::new())
}

/// Each list with the line of its position (3,6).
#[rustfmt::skip]
const SAVED: &[(&str, u64)] = &[
    ("0,0\n1,2\n2,1\n3,6\n", 4),
    ("\u{feff}X;Y\r\n0;0\r\n\r\n1;2\r\n2;1\r\n3;6", 6),
    ("# A002251\r0 0\r1\t2 # so far so good\r2   1\r3,6\r", 5),
    ("4 positions of Wythoff Nim\n\"y\",\"x\"\n\"0\",\"0\"\n2,1\n1,2\n6,3\n,\n", 6),
    (",x,y\n0,0,0\n1,1.0,2.0\n2,2,1\n3,3,6\n", 5),
    ("(1,2)GDWN\nx,note,y\n0,the origin,0\n1,\"a, #\nb\",2\n2,,1\n3,,6\n", 7),
    ("x,y\n-,-\n0,0\n1,2\n2,1\n3,6\n", 6),
    ("n,A,B\n0,0,0\n1,1,2\n1,2,1\n2,3,6\n", 5),
    ("n A B\n0 0 0\n1 1 2\n1 2 1\n2 3 6\n", 5),
    ("Sequences A and B\n0 0\n1 2\n2 1\n3 6\n", 5),
    ("\"x\" \"y\"\n\"1\" 0 0\n\"2\" 1 2\n\"3\" 2 1\n\"4\" 3 6\n", 5),
    ("   x  y\n0  0  0\n1  1  2\n2  2  1\n3  3  6\n", 5),
    ("| x | y |\n|---|---|\n| 0 | 0 |\n| 1 | 2 |\n| 2 | 1 |\n| 3 | 6 |\n", 6),
    ("\"0,0\"\n\"1,2\"\n\"2,1\"\n\"3,6\"\n", 4),
    ("0,00;0,00\n1,00;2,00\n2,00;1,00\n3,00;6,00\n", 4),
    ("0.000000,0.000000\n1.000000,2.000000\n2.0e+00,1\n3.000000,6.000000\n", 4),
    ("a(n)\n0\n2\n1\n6\n", 5),
    ("0, 2, 1, 6\n", 1),
    ("0 2 1 6", 1),
    ("A002251 ,0,2,1,6,", 1),
    ("%I A002251\n%S A002251 0,2,1,6\n%N A002251 x", 2),
    ("A002251\n[0, 2, 1, 6, ...]", 2),
    ("(3, 6)\n(1, 2)\n(2, 1)\n(0, 0)\n", 1),
    ("[(0, 0), (1, 2), (2, 1), (3, 6)]", 1),
    ("{{0, 0},\n {1, 2}, {2, 1},\n {3, 6}}", 3),
    ("[\n [\n  0,\n  0\n ],\n [1, 2], [2, 1], [\n  3,\n  6\n ]\n]\n", 7),
    ("[0, 0; 1, 2; 2, 1; 3, 6]", 1),
    ("array([[0, 0],\n [1, 2],\n [2, 1],\n [3, 6]])", 4),
    ("(np.int64(0), np.int64(0))\n(1, np.int64(2))\n(2, 1)\n(3, 6)\n", 4),
    (r#"[{"x":0,"y":0},{"y":2,"x":1},{"x":2,"y":1},{"x":3,"y":6.0}]"#, 4),
    ("{\n \"A\": [0, 1, 2, 3],\n \"B\": [0, 2, 1, 6]\n}", 4),
];

#[test]
fn lists_are_read_as_people_save_them() {
    for &(text, line) in SAVED {
        let list = read(text).expect(text);
        let positions = Vec::from_iter(list.iter());
        assert_eq!(positions, [(0, 0), (1, 2), (2, 1), (3, 6)], "{text}");
        assert_eq!(list.last().line, line, "{text}");
    }
}

#[test]
fn a_doubtful_line_is_named() {
    for (list, cause) in [
        ("x,y\n", "no positions"),
        ("x\n0\n1\n", "line 1: the table needs"),
        ("NaN,0\n1,2\n", "line 1: `NaN`"),
        ("x,y\n0,\n1,\n", "line 2: a cell is empty"),
        ("0,0\n#REF!,2\n", "line 2: `#REF!`"),
        ("0,O\n1,2\n", "line 1: `O`"),
        ("0,0\n1,\u{2212}2\n", "line 2: `-2`"),
        ("0,0\n1\n", "line 2: `1` has 1 field"),
        ("0,0\n1.000,1.618\n", "line 2: `1.000`"),
        ("0,0,0\n", "line 1: this line has 3 fields"),
        ("0\n2\n\"\"\n5\n", "line 3: "),
        ("0\n2\n-\n5\n", "line 3: `-`"),
        ("[\n [\n  null,\n  0\n ]\n]", "line 3: `null`"),
        ("x y\n0 0 5\n", "line 2: this line has 3 fields"),
        ("0,0,0,0\n1,2,1,1\n", "line 2: the heights from line 1"),
        ("0, 2, 1, , 7, 3\n", "line 1: a cell is empty"),
        ("x,y\n622,\"1,06\"\n", "line 2: `1,06`"),
        ("x,y\n622,1,006\n", "3 field(s) instead of 2"),
        ("x;y\n622;1.006\n", "if it means 1006"),
        ("x,y,z\n0,0,\"a\n1,2,b\n", "line 2: a quote is never"),
        ("[(0,0),\n(1,2), (2,1,0)]\n", "line 2: brackets hold 3"),
        ("[[0, 1, 3, 4], [0, 2, 5, 7]]", "after its end"),
        ("[0, 1, 3, 4; 0, 2, 5, 7]", "brackets hold 4"),
        ("[0; 2; 1; 5]", "brackets hold 1"),
        ("[0, 2, 1, ..., 99]", "after dots"),
        ("[[0, 0], [1, 2], [2, 1", "before its brackets close"),
        (r#"{"x": [0, 1], "y": [0]}"#, "differ in length"),
        (r#"{"x": 0, "y": null}"#, "`null`"),
    ] {
        let error = read(list).unwrap_err().to_string();
        assert!(error.contains(cause), "{list}: {error}");
    }
}

#[test]
fn thousands_may_be_set_off() {
    for list in [
        "x,y\n622,\"1,007\"\n\"1,007\",622\n",
        "\"1,007\",\"622\"\n622,\"1,007\"\n",
        "622\t1,007\n1,007\t622\n",
        "622;1\u{202f}007\n1'007;622\n",
        "1007 622\n622 1,007\n",
    ] {
        let positions = Vec::from_iter(read(list).expect(list).iter());
        assert_eq!(positions, [(622, 1007), (1007, 622)], "{list}");
    }
}

#[test]
fn what_is_left_out_is_said() {
    let notes = |list| read(list).unwrap().notes().join("\n");
    assert_eq!(notes("# a comment\nn,x,y\n0,0,0\n"), "");
    let ignored = "the positions are (A,B); ignored: `C`";
    assert_eq!(notes("A,B,C\n1,2,4\n"), ignored);
    assert_eq!(notes("O,O\n1,2\n"), "line 1: `O,O` is skipped as a title");
    assert!(named_columns(&["x", "X", "y"]).is_err());
}

#[test]
fn large_numbers_and_repeats_keep_their_order() {
    let list = read("5,1\n1,4294967296\n5,1\n1,7\n").unwrap();
    assert!(list.iter().eq([(1, 7), (1, 1 << 32), (5, 1)]));
    assert!(list.entries().map(|entry| entry.line).eq([4, 2, 1, 3]));
}

#[test]
fn a_check_names_the_wrong_line_and_the_convention() {
    let check = |list| {
        let (game, control) = ("wythoff".parse().unwrap(), Control::new());
        let found = ByEntry::new(&read(list).unwrap(), Source::sieve(&game, 0, &control));
        serde_json::to_value(found.unwrap()).unwrap()
    };
    let gaps = check("1 2\n3 5\n4 7\n");
    assert_eq!(gaps["verdict"], "agrees");
    assert_eq!(gaps["missing"], 2);
    let from_one = "1 1\n2 3\n3 2\n4 6\n5 8\n";
    for (list, hint) in [
        (from_one, "x and y count from 1, not from 0"),
        ("1, 3, 2, 6", "y counts from 1, not from 0"),
        ("2, 1, 5, 7", "columns are moved one to the right"),
    ] {
        assert_eq!(check(list)["hint"], hint);
    }
    // A double would round this height.
    let wrong = serde_json::json!({"line": 2, "x": 1, "y": "9007199254740993", "expected": 2});
    assert_eq!(check("0 0\n1 9007199254740993")["first_wrong"], wrong);
}
