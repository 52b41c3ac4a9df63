use serde_json::Value;

use super::*;

fn derive(columns: u64, reading: Reading) -> Rewriting {
    Rewriting::derive(columns, reading, &Control::new()).unwrap()
}

fn replay(system: &Rewriting, seed: Option<&str>) -> Replay {
    let seed = seed.map(|seed| seed.parse().unwrap());
    system.replay(seed.as_ref(), &Control::new()).unwrap()
}

#[test]
fn ten_million_columns_give_the_reference_tables() {
    let reference: Value =
        serde_json::from_str(include_str!("../../../tests/data/queens.json")).unwrap();
    let system = derive(10_000_000, Reading::After);
    assert_eq!((system.edges(), system.last_rule_column), (106, 9_999_997));
    let mut found = serde_json::to_value(system).unwrap();
    for vertex in found["vertices"].as_array_mut().unwrap() {
        vertex.as_object_mut().unwrap().remove("moves");
    }
    assert_eq!(found["vertices"], reference["vertices"]);
    assert_eq!(found["rules"], reference["rules"]);
}

#[test]
fn reading_before_the_move_gives_a_larger_digraph_that_decides_it() {
    let system = derive(200_000, Reading::Before);
    let sizes = (system.vertices.len(), system.edges(), system.rules.len());
    assert_eq!(sizes, (88, 124, 73));
    assert!(system.vertices.iter().all(|vertex| vertex.moves.len() == 1));
}

#[test]
fn the_rules_of_any_run_regenerate_it() {
    for columns in (MIN_COLUMNS..300).chain([1000, 4097, 50_000]) {
        let system = derive(columns, Reading::After);
        let visits = system.vertices.iter().map(|vertex| vertex.count);
        assert_eq!(visits.sum::<u64>(), columns);
        let queens = |rule: &Rule| rule.count * rule.moves.len() as u64;
        let placed: u64 = system.rules.iter().map(queens).sum();
        let run = replay(&system, None);
        assert_eq!([system.last_rule_column, run.last_column], [placed; 2]);
        assert_eq!(run.verdict, Ending::Regenerates, "{columns}");
    }
}

#[test]
fn the_first_queue_that_lasts_starts_at_column_17() {
    let run = replay(&derive(200_000, Reading::After), None);
    assert_eq!(run.first_column, 17);
    assert_eq!(run.seed.0, ["01010001001001010", "01000010000100100"]);
}

#[test]
fn a_wrong_seed_or_rule_is_found_out() {
    let mut system = derive(10_000, Reading::After);
    let good = Some("01010001010101,010010000001001001001000000100001000");
    assert_eq!(replay(&system, good).verdict, Ending::Regenerates);
    assert_eq!(replay(&system, Some("1,1")).verdict, Ending::Stalls);
    assert_eq!(replay(&system, Some("0,000")).verdict, Ending::Differs);

    let rules = system.rules.iter_mut();
    let rare = rules.max_by_key(|rule| rule.first_column).unwrap();
    rare.moves = rare.moves.replacen('0', "1", 1);
    assert_eq!(replay(&system, good).verdict, Ending::Differs);
    assert_eq!(replay(&system, None).verdict, Ending::Differs);
}
