use super::games::Misprint;
use super::resume::Finished;
use super::*;

fn family(name: &str, max: u64) -> Games {
    Games::family(name.parse().unwrap(), max, &Control::new()).unwrap()
}

fn plain(games: Games) -> Survey {
    Survey {
        games,
        degree: false,
        columns: 0,
        prove: false,
        window: None,
        game_timeout: Duration::MAX,
    }
}

fn names(games: &Games) -> Vec<String> {
    games.entries(0).map(|entry| entry.name()).collect()
}

fn run(survey: &Survey) -> (Vec<Row>, Tally) {
    let mut rows = Vec::new();
    let tally = survey.run(Tally::default(), &Control::new(), &mut |row| {
        rows.push(row.clone());
        Ok(())
    });
    (rows, tally.unwrap())
}

#[test]
fn a_family_lists_each_member_once_and_shards_divide_it() {
    let mut games = family("(p,q)GDN", 60);
    let pairs = (2..=60).flat_map(|q| (1..q).map(move |p| format!("({p},{q})GDN")));
    assert_eq!(names(&games), pairs.collect::<Vec<_>>());
    // Stored surveys have this order.
    let below = |l| (2..l).flat_map(move |b| (1..b).map(move |j| (b - j, j, l)));
    let leaps = (3..=9)
        .flat_map(below)
        .map(|(k, j, l)| format!("{k}-Wythoff+({j},{l})({l},{j})"));
    assert!(leaps.eq(names(&family("k-Wythoff+(j,l)(l,j)", 9))));
    for (name, members) in [
        ("k-Wythoff", "GDN 1-Wythoff 2-Wythoff"),
        ("GDN_k", "GDN GDN_2"),
        ("GDN_2+(j,l)(l,j)", "GDN_2+(1,2)(2,1)"),
        ("(s,t)-Wythoff", "GDN (2,1)-Wythoff 1-Wythoff (2,2)-Wythoff"),
        ("(p,-q)GDN", "(1,-1)GDN (2,-1)GDN (1,-2)GDN (2,-2)GDN"),
        (
            "nim+(j,-l)(l,-j)",
            "GDN_inf+(1,-1) GDN_inf+(1,-2)(2,-1) GDN_inf+(2,-2)",
        ),
        ("k-blocking wythoff", "GDN 2-blocking GDN"),
    ] {
        assert_eq!(names(&family(name, 2)).join(" "), members);
    }

    for count in [1, 7, 1770, 1800] {
        let mut all = Vec::new();
        for number in 1..=count {
            games.shard = format!("{number}/{count}").parse().unwrap();
            all.extend(games.entries(0).map(|entry| entry.index));
        }
        all.sort_unstable();
        assert!(all.into_iter().eq(1..=1770), "{count}");
    }
    for text in ["0/4", "5/4", "1/0", "1", "-1/4", "a/b"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
    let endless = Games::family("GDN_k".parse().unwrap(), u64::MAX, &Control::new());
    assert!(matches!(endless, Err(Error::Limit(_))));
}

/// Larsson's splitting pairs: `(p,q)` or `(p−1,q−1)` is a P-position of Wythoff Nim.
#[test]
fn the_split_games_are_the_splitting_pairs() {
    let phi = (1.0 + 5.0_f64.sqrt()) / 2.0;
    let is_wythoff = |p: u64, q: u64| p == ((q - p) as f64 * phi) as u64;
    for row in run(&plain(family("(p,q)GDWN", 24))).0 {
        let (p, q) = (row.parameters[0], row.parameters[1]);
        let splits = is_wythoff(p, q) || is_wythoff(p - 1, q - 1);
        assert_eq!(row.status, Status::Ok, "{}", row.game);
        assert_eq!(row.slopes.len(), if splits { 4 } else { 2 }, "{}", row.game);
    }
}

#[test]
fn a_list_is_read_as_people_save_it() {
    for text in [
        "(1,2)GDWN\n(1,-1)GDN\n",
        "\u{feff}(1,2)GDWN\r\n\r\n(1,\u{2212}1)GDN",
        "My favourite games\n\t(1,2)gdwn\t\n# a comment\nQUEENS # and another\n",
        "game,note\n\"(1,2)GDWN\",\"first,\nof two\"\n\n# a comment\nqueens,second\n",
        "Game,note\n(1,2)GDWN,first\n(1,-1)GDN\n",
        "Our games\nid;name;seen\n1;gdwn:1,2;yes\n2;;\n3;queens;\n",
        "sep=;\ngame;\n\"(1,2)GDWN\";;\n;;\n\"(1,-1)GDN\",\n",
    ] {
        let games = Games::list(text).unwrap();
        assert_eq!(names(&games), ["(1,2)GDWN", "(1,-1)GDN"], "{text:?}");
    }
    let misprints = |text: &str| {
        let games = Games::list(text).unwrap();
        Vec::from_iter(games.misprints().map(Misprint::to_string))
    };
    let lines = misprints("quens\nnim\nmore games below\n");
    assert!(lines[0].starts_with("line 1: ") && lines[1].starts_with("line 3: "));
    let refusal = Games::list("\n\n(1,2\n").unwrap_err();
    assert!(refusal.to_string().starts_with("line 3: "));
    assert!(misprints("game,note\nnim,\"a\nb\"\n\nquens,c\n")[0].starts_with("line 5: "));
    assert!(misprints(&format!("nim\n{}", "(1,2)".repeat(20_000)))[0].contains("64 KiB"));
    for first in ["Maharaja Nimm", "Wythof's game", "Fraenkel's 3-Wythof"] {
        let games = Games::list(&format!("{first}\nnim\n")).unwrap();
        let counts = (games.count(), games.misprints().count());
        assert_eq!(counts, (2, 1), "{first}");
    }
    assert!(Games::list("# nothing\n").is_err());
}

#[test]
fn no_name_of_a_list_is_a_title() {
    let list = ["My games", "Maharaja Nimm", "# nim", "", "nim"].map(String::from);
    let games = Games::named(&list).unwrap();
    assert_eq!((games.count(), games.misprints().count()), (5, 4));
}

#[test]
fn a_file_cut_anywhere_is_resumed_to_the_same_bytes() {
    let survey = plain(Games::list("GDN\n=SUM(\"é\",1)\n(1,2)GDN\n").unwrap());
    let ((rows, sum), control) = (run(&survey), Control::new());
    for format in [TableFormat::JsonLines, TableFormat::Csv] {
        let lines: Vec<String> = rows.iter().map(|row| format.line(row)).collect();
        let whole = format.header(false) + &lines.concat();
        for cut in 0..=whole.len() {
            let start = &whole.as_bytes()[..cut];
            let Finished { tally, bytes, .. } = survey.finished(format, start, &control).unwrap();
            let header = (bytes == 0).then(|| format.header(false));
            let rest = header.unwrap_or_default() + &lines[tally.games as usize..].concat();
            assert_eq!(whole[..bytes as usize].to_owned() + &rest, whole, "{cut}");
            assert!(!start[bytes as usize..].contains(&b'\n'), "{cut}");
        }
        let read = survey.finished(format, whole.as_bytes(), &control).unwrap();
        assert_eq!(read.tally, sum);
    }
    assert!(TableFormat::Csv.line(&rows[1]).starts_with("2,\"'=SUM("));
}

#[test]
fn a_game_that_fails_or_times_out_gets_its_row() {
    let mut survey = plain(Games::list("(1,-1)GDWN\n(514229,832040)GDWN\nGDN\n").unwrap());
    let statuses = Vec::from_iter(run(&survey).0.iter().map(|row| row.status));
    assert_eq!(statuses, [Status::Failed, Status::Ok, Status::Ok]);
    survey.game_timeout = Duration::ZERO;
    assert_eq!(run(&survey).0[2].status, Status::Timeout);
}

#[test]
fn stopping_the_survey_writes_no_row_for_the_interrupted_games() {
    let (control, mut written) = (Control::new(), Vec::new());
    let outcome = plain(family("(p,q)GDWN", 100)).run(Tally::default(), &control, &mut |row| {
        written.push(row.status);
        control.cancel();
        Ok(())
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(written, [Status::Ok]);
}
