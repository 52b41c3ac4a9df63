use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::Vector;
use crate::relatives::illunimati::{corrected_rule, printed_rule, sums};
use crate::two_pile::Cycle;

fn data<T: DeserializeOwned>(game: &str, key: &str) -> T {
    let text = include_str!("../../../tests/data/companions.json");
    let all: Value = serde_json::from_str(text).unwrap();
    T::deserialize(all.pointer(&format!("/{game}/{key}")).unwrap()).unwrap()
}

fn keyed<T: DeserializeOwned>(game: &str, key: &str) -> BTreeMap<String, T> {
    data(game, key)
}

fn p_positions(game: &str, columns: u64) -> PPositions {
    modular(game).p_positions(columns, &Control::new()).unwrap()
}

#[test]
fn tables_begin_as_in_the_oeis() {
    let a004481 = [
        0, 1, 1, 2, 2, 2, 3, 0, 0, 3, 4, 4, 1, 4, 4, 5, 5, 5, 5, 5, 5, 6, 3, 3, 6, 3, 3, 6, 7, 7,
        4, 2, 2, 4, 7, 7, 8, 8, 8, 0, 7, 0, 8, 8, 8,
    ];
    let a274528 = [
        0, 1, 2, 2, 3, 1, 3, 0, 4, 5, 4, 1, 5, 0, 3, 5, 6, 2, 1, 7, 4, 6, 7, 0, 4, 8, 2, 9, 7, 4,
        8, 3, 0, 6, 5, 10, 8, 5, 3, 6, 1, 7, 4, 11, 12,
    ];
    for (game, terms) in [("wythoff", a004481), ("queens", a274528)] {
        let table = &table(game, 9);
        let read = (0..9).flat_map(|sum| (0..=sum).map(move |x| table.get(x, sum - x).unwrap()));
        assert_eq!(read.collect::<Vec<_>>(), terms);
    }
}

#[test]
fn tables_of_the_relatives() {
    let assert_table = |game: &str, rows: Vec<Value>| {
        let found = json!(table(game, rows.len() as u64));
        assert_eq!(found["table"], json!(rows), "{game}");
    };
    assert_table("knight", data("chess", "grundy_row_r_col_c"));
    for (m, rows) in keyed("modular_wythoff", "grundy_row_a_col_b_by_m") {
        assert_table(&format!("modular-wythoff:{m}"), rows);
    }
    for (m, rows) in keyed("matchbox", "two_piles_grundy_row_a_col_b_by_m") {
        assert_table(&format!("matchbox:{m}"), rows);
    }
    let (knight, bowling) = (table("knight", 130), table("bowling", 31));
    for (r, c, value) in data::<Vec<_>>("chess", "samples_r_c_grundy") {
        assert_eq!(knight.get(r, c), Some(value));
    }
    for (n, value) in (0..).zip(data::<Vec<_>>("bowling", "grundy_by_n_from_0")) {
        assert_eq!(bowling.get(n, 0), Some(value));
    }
}

#[test]
fn p_positions_of_the_modular_games() {
    let assert_lists = |game: &str, lists: BTreeMap<String, Vec<Vec<u64>>>, cut: Option<u64>| {
        for (m, expected) in lists {
            let mut found = p_positions(&game.replace('M', &m), cut.unwrap_or(99));
            found.positions.retain(|piles| piles.is_sorted());
            assert_eq!(found.positions, expected, "{game}, {m}");
            assert_eq!(found.complete, cut.is_none(), "{game}, {m}");
        }
    };
    let all = |game, reading| keyed(game, &format!("{reading}all_p_positions_sorted_by_m"));
    let three = "three_pile_modular_wythoff";
    assert_lists("modular-wythoff:M", all("modular_wythoff", ""), None);
    assert_lists("matchbox:M:3", all("matchbox", "three_piles_"), None);
    assert_lists("modular-wythoff:M:subset", all(three, "subset_"), None);
    let lists = all(three, "nonnegative_");
    assert_lists("modular-wythoff:M:nonnegative", lists, None);
    let key = "nonempty_p_positions_sorted_with_piles_up_to_14_by_m";
    assert_lists("modular-wythoff:M:nonempty", keyed(three, key), Some(15));

    let key = "two_piles_partner_of_first_pile_0_to_m2_minus_1_by_m";
    for (m, partners) in keyed::<Vec<u64>>("matchbox", key) {
        let expected = (0..).zip(partners).map(|(x, y)| vec![x, y]);
        itertools::assert_equal(
            p_positions(&format!("matchbox:{m}"), 99).positions,
            expected,
        );
    }
    let cut = p_positions("matchbox:11", 100);
    assert_eq!((cut.complete, cut.total), (false, Some(121)));
    assert_eq!(cut.positions.len(), 100);
}

#[test]
fn transfer_in_every_reading() {
    for (game, key) in [
        ("transfer", "transfer/ordered"),
        ("transfer:free", "transfer/free"),
        ("transfer:one-way", "transfer/variation_one_way"),
    ] {
        let table = table(game, 61);
        let starts = (0..61).filter_map(|n| table.get(0, n)).collect_vec();
        assert_eq!(starts, data::<Vec<u32>>(key, "grundy_of_0_n_0_by_n_from_0"));
        for (b, row) in (0..).zip(data::<Vec<Vec<u32>>>(key, "grundy_of_a_b_0_row_b_col_a")) {
            assert_eq!((0..61).filter_map(|a| table.get(a, b)).collect_vec(), row);
        }
        for [a, b, c, value] in data::<Vec<[u32; 4]>>(key, "samples_a_b_c_grundy") {
            let found = analyse(game, &format!("{a},{b},{c}"));
            assert_eq!(found.grundy, Some(Entry::of(value)));
        }
    }
    let outcome = |n: u32| analyse("transfer:two-way", &n.to_string()).outcome;
    let letters = (0..=40).map(outcome).join("").replace("draw", "D");
    let key = "variation_two_way/outcome_of_0_n_0_by_n_from_0_D_is_draw";
    assert_eq!(letters, data::<String>("transfer", key));
}

#[test]
fn cycles_of_the_knight() {
    let table = |width, height| try_table("knight", [width, height]);
    for known in data::<Vec<Value>>("chess", "difference_cycles_along_r_plus_m_c_plus_2m") {
        let start = serde_json::from_value(known["start"].clone()).unwrap();
        let steps = 60 + 3 * known["period"].as_u64().unwrap();
        let found = Differences::along(start, Vector::new(1, 2), Some(steps), &table);
        let cycle = json!(found.unwrap().cycle.unwrap());
        assert_eq!(cycle["preperiod"], known["preperiod"]);
        assert_eq!(cycle["differences"], known["cycle_from_m_equal_preperiod"]);
    }
    assert_eq!(Cycle::ending(&[1, 2, 3, 4, 5, 6, 7, 7, 7]), None);
    assert_eq!(Cycle::ending(&[1, 2, 3, 1, 2, 3, 1, 2]), None);
}

#[test]
fn end_nim_outcomes_and_weights() {
    for sample in data::<Vec<Vec<Value>>>("end_nim", "samples_stacks_L_R_outcome") {
        let found = json!(by_rule("end-nim", &sample[0].to_string()));
        let fields = ["position", "left_threshold", "right_threshold", "outcome"];
        assert_eq!(sample, fields.map(|field| found[field].clone()));
    }
    for (stacks, weight) in data::<Vec<(Value, _)>>("end_nim", "samples_stacks_atomic_weight") {
        let found = analyse("end-nim", &stacks.to_string());
        assert_eq!(found.atomic_weight, Some(Entry(weight)), "{stacks}");
    }
    let key = "outcome_of_alpha_x_beta_row_beta_1_to_7_col_alpha_1_to_8_by_x/233";
    let weights = AtomicWeights::around("2,3,3", 8, &Control::new()).unwrap();
    for (beta, row) in (0..).zip(data::<Vec<String>>("end_nim", key)) {
        assert_eq!(weights.outcomes.iter().map(|it| it[beta]).join(""), row);
    }
}

#[test]
fn end_nim_keeps_the_order_of_ordinal_operands() {
    let at = |position| analyse("end-nim", position);
    assert_eq!(at("w,2,1").right_threshold, Some(Entry::of("w")));
    assert_eq!(at("w^2,w^2").outcome, Outcome::Previous);
    assert_eq!(targets(at("w+2,w")), ["w,w", "w+1,w"]);
    // Both excesses over the triple point (5,4) are ω.
    assert_eq!(at("w,1,3,2,w").outcome, Outcome::Previous);
    let endless = at("w*2,w");
    assert!(!endless.all_moves_listed && endless.notes[0].contains("w ≤ h < w*2"));
}

#[test]
fn illunimati_outcomes_and_the_misprint() {
    let known = |key| keyed::<String>("illunimati_misere", key);
    let verdict = |heaps: Vec<_>| Outcome::from_starts(|player| corrected_rule(&heaps, player));
    let expected = known("outcomes_by_number_of_heaps").values().join("");
    assert_eq!(sums(5, 4).map(verdict).join(""), expected);

    let missed = known("outcomes_where_printed_theorem_wrongly_denies_left_a_first_player_win");
    let differs = |it: &Vec<_>| printed_rule(it, Player::Left) != corrected_rule(it, Player::Left);
    let differing = sums(5, 5).filter(differs).map(|it| it.iter().join(" "));
    itertools::assert_equal(differing.sorted(), missed.into_keys());
    for (heaps, outcome) in known("outcomes_of_tie_break_positions") {
        assert_eq!(by_rule("illunimati", &heaps).outcome.to_string(), outcome);
    }
}

#[test]
fn boomerang_games() {
    let form = |text: &str| text.parse::<GameForm>().unwrap();
    let large = ["B7", "G7", "R7", "E7"].map(|text| (text.to_owned(), true));
    for (text, expected) in std::iter::chain(keyed("boomerang", "is_boomerang_by_form"), large) {
        assert_eq!(form(&text).is_boomerang(), expected, "{text}");
    }
    assert!(!GameForm::new(&[], &[&form("2")]).is_boomerang());
    assert_eq!(GameForm::extremal(9).unwrap().birthday(), 9);
    let [blue, green, pair] = ["B1", "G1", "G2"].map(form);
    let sum = GameForm::misere_outcome(&[&blue, &green, &pair], &Control::new());
    assert_eq!(sum.unwrap(), analyse("illunimati", "B1+G1+G2").outcome);
}
