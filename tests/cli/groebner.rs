//! `slopes groebner` and `slopes export`.

use serde_json::{Value, json};

use crate::support::{slopes, slopes_in, slopes_with_input, stable};

const CIRCLE: &str = "x, y\n0\nx^2 + y^2 = 1,\ny = x/2 + 0.25\n";

/// The JSON answer, on whose mathematics all three methods must agree.
#[track_caller]
fn answer(options: &str, system: &str) -> Value {
    let [auto, others @ ..] = ["auto", "buchberger", "f4"].map(|method| {
        let line = format!("groebner - --format json --digits 6 --method {method} {options}");
        slopes_with_input(&line, system).json()
    });
    for other in others {
        for field in [
            "dimension",
            "degree",
            "basis",
            "real_solutions",
            "complex_solutions",
        ] {
            assert_eq!(auto[field], other[field], "{field} of {system}");
        }
    }
    auto
}

#[track_caller]
fn assert_solutions(system: &str, expected: &[&[f64]]) {
    let listed: Vec<Vec<String>> =
        serde_json::from_value(answer("", system)["real_solutions"].take()).unwrap();
    assert_eq!(listed.len(), expected.len(), "{system}");
    for (point, expected) in listed.iter().zip(expected) {
        assert_eq!(point.len(), expected.len());
        for (decimal, expected) in point.iter().zip(*expected) {
            let error = decimal.parse::<f64>().unwrap() - expected;
            assert!(
                error.abs() <= 1e-5 * expected.abs(),
                "{decimal} for {expected} in {system}"
            );
        }
    }
}

#[test]
fn terms_are_read_as_they_are_meant() {
    assert_solutions("u,v\n0\n5*u+v-2*u-7,\nv-1", &[&[2.0, 1.0]]);
    assert_solutions("u,v\n0\nu/3-v-1,\nv-2", &[&[9.0, 2.0]]);
    assert_solutions("u\n0\n2*(u-3)-4", &[&[5.0]]);
    assert_solutions("u,v\n0\n0.25*u-v,\nv*2-3", &[&[6.0, 1.5]]);
    let root = 3f64.sqrt();
    assert_solutions(
        "u,v\n0\n0,\nu^2-3,\n0,\nv-u-1",
        &[&[-root, 1.0 - root], &[root, 1.0 + root]],
    );
}

#[test]
fn decimals_are_exact() {
    // The line a·u + b·v = c meets the circle at this distance along it from its nearest point.
    let (a, b, c) = (0.731f64, 1.379, 0.113);
    let norm = a * a + b * b;
    let along = (2.0 * norm - c * c).sqrt();
    let point = |along: f64| [(a * c + b * along) / norm, (b * c - a * along) / norm];
    assert_solutions(
        "u,v\n0\nu^2+v^2-2,\n0.731*u+1.379*v-0.113",
        &[&point(-along), &point(along)],
    );
    assert_eq!(
        answer("", "u\n0\nu - 0.1 - 0.2, u - 0.3")["basis"],
        json!(["10*u - 3"])
    );
}

#[test]
fn a_leading_coefficient_may_be_a_product_of_word_size_primes() {
    let lead = 2_305_843_014_582_403_069f64;
    let [low, high] =
        [-1.0, 1.0].map(|sign| (sign * (1.0 + 4.0 * lead).sqrt() - 1.0) / (2.0 * lead));
    assert_solutions(
        "u,v\n0\n2305843014582403069*u^2+u-1,\nv-u",
        &[&[low, low], &[high, high]],
    );
}

#[test]
fn a_hundred_variables_are_no_trouble() {
    let names: Vec<String> = (0..100).map(|index| format!("u{index}")).collect();
    let steps: String = names
        .windows(2)
        .map(|pair| format!(",\n{}-{}-1", pair[1], pair[0]))
        .collect();
    let expected: Vec<f64> = (1..=100).map(f64::from).collect();
    assert_solutions(
        &format!("{}\n0\nu0-1{steps}", names.join(",")),
        &[&expected],
    );
}

#[test]
fn every_kind_of_solution_set_is_described() {
    let summary = |system| {
        let answer = answer("", system);
        json!(
            ["dimension", "degree", "complex_solutions", "real_solutions"]
                .map(|field| &answer[field])
        )
    };
    assert_eq!(summary("u,v\n0\nu^2+v^2+3,\nu-2*v"), json!([0, 2, 2, []]));
    assert_eq!(summary("u,v\n0\nu*v-1, u"), json!([-1, 0, 0, []]));
    assert_eq!(summary("u,v\n0\n0"), json!([2, 1, null, null]));
    assert_eq!(summary("u,v\n7\nu^2+1, v^3-u"), json!([0, 6, null, null]));
    assert_eq!(
        answer("", "u,v,w\n2\nu*v+1,\nv*w,\nw^3+1")["basis"],
        json!(["1"])
    );
    assert_solutions("u,v\n0\n(u^2-4)^2, (v-1)^3", &[&[-2.0, 1.0], &[2.0, 1.0]]);
}

#[test]
fn a_basis_with_infinitely_many_solutions_is_complete() {
    let curve = answer("", "u,v\n0\n37*u^3*v^2+101*u^2*v,\n59*u*v^3+83*u^2*v");
    assert_eq!(curve["dimension"], 1);
    // As computed by Singular.
    assert_eq!(
        curve["basis"],
        json!([
            "59*u*v^3 + 83*u^2*v",
            "37*u^3*v^2 + 101*u^2*v",
            "3071*u^4*v - 5959*u^2*v^2"
        ])
    );
    let cusp = answer("--order elim:1", "t,x,y\n0\nx = t^2, y = t^3");
    assert_eq!(cusp["basis"][0], "x^3 - y^2");
}

/// Sections 3.2.2 and 3.2.4 of Carter's paper.
#[test]
fn the_papers_three_bases_are_reproduced() {
    let lex = |system| answer("--order lex", system)["basis"].take();
    assert_eq!(
        lex("s1,s2\n0\n2*s1^3*s2 - s1^2*s2^2 + s1^2 - 3*s1*s2 + s2,
            -s1^2*s2^2 + 5*s1^2*s2 - 3*s1^2 - 2*s1*s2^2 + 2*s1 + 2*s2^2 - 5*s2 + 2"),
        json!([
            "4*s2^10 - 20*s2^9 + 50*s2^8 - 145*s2^7 + 297*s2^6 - 238*s2^5 - 141*s2^4 + 383*s2^3 \
             - 222*s2^2 + 20*s2 + 12",
            "71766*s1 + 498080*s2^9 - 2036496*s2^8 + 4371580*s2^7 - 14079408*s2^6 + 24172278*s2^5 \
             - 7663985*s2^4 - 24413440*s2^3 + 25315751*s2^2 - 4628498*s2 - 1607628"
        ])
    );
    assert_eq!(
        lex(
            "s1,s2,s3\n0\ns1^2*s3 - s1*s3^2 - s1*s2*s3 + s2*s3 + 2*s1*s3 - 2*s1*s2,
            s1*s3 - s3^2 - s1 - s2 + 3*s3 - 1, s1*s3 - s1^2 + s2 - 2*s3 + 2"
        ),
        json!([
            "s3^6 - 3*s3^4 - 6*s3^3 + s3^2 + 4*s3 + 4",
            "8*s2 - 3*s3^5 + 6*s3^4 + 5*s3^3 - 27*s3 + 10",
            "8*s1 + s3^5 - 2*s3^4 + s3^3 - 7*s3 - 6"
        ])
    );
    assert_eq!(
        lex("s1,s2\n0\ns1^2 + s2^2 - 2*s1, 2*s1^2*s2 + s1^2 + s2^2"),
        json!([
            "s2^6 + 2*s2^3 + s2^2",
            "s1 - 4*s2^5 + 2*s2^4 - s2^3 - 8*s2^2"
        ])
    );
}

#[test]
fn the_guarantee_follows_the_method() {
    let guarantee = |options, system| {
        slopes_with_input(&format!("groebner - --format json {options}"), system).json()["guarantee"].take()
    };
    assert_eq!(guarantee("", CIRCLE), "proved");
    assert_eq!(guarantee("--method f4", CIRCLE), "probable");
    assert_eq!(guarantee("--method f4", "x\n5\nx^2 - 2"), "proved");
    assert_eq!(
        guarantee(
            "--basis-only",
            include_str!("../../benches/systems/katsura7.ms")
        ),
        "probable"
    );
}

#[test]
fn a_printed_basis_is_a_system_and_its_own_basis() {
    let system = include_str!("../../benches/systems/gdn-12-23.ms");
    let printed =
        slopes_with_input("groebner - --basis-only --method f4 --threads 2", system).text();
    assert_eq!(
        slopes_with_input("groebner - --basis-only --method f4 --threads 1", &printed).text(),
        printed
    );
}

#[test]
fn faults_are_named_with_their_line() {
    let run = |system: &str| slopes_with_input("groebner -", system);
    run("u,v\n0\nu*w-4,\nv-1").fails(2, "line 3: `w` is not a declared variable");
    run("u,v\n0\nu+v-3\nu-v-1").fails(2, "line 3: a comma or an operator is missing");
    run("x\n0\nx^4000000000").fails(3, "line 3: this exponent is above the limit");
    run(&format!("x\n0\n{}x", "(".repeat(100_000))).fails(3, "nested deeper than the limit");
    run("x,y\n0\nx^200 - 2, y^200 - 3").fails(3, "40000 complex solutions, more than the limit");
    slopes_with_input("groebner - --order elim:3", CIRCLE).fails(2, "has only 2");
    slopes_with_input("groebner - --order plex", CIRCLE).fails(2, "an order is lex, grevlex");
    slopes_with_input("groebner - --digits 1e9", CIRCLE).fails(3, "limit");
    slopes("groebner missing.ms").fails(2, "cannot read missing.ms");
}

/// The constant is the product of the four greatest primes of the kind that the checks use.
#[test]
fn no_digit_rests_on_primes_that_are_known_beforehand() {
    let near = "10^150*(x-1) - 6277101735379856735805041800159032480512800421055668967767";
    for system in [format!("x\n0\n{near}"), format!("x,y\n0\n{near}, y - 2")] {
        for method in ["auto", "f4"] {
            let line = format!("groebner - --digits 100 --format json --method {method}");
            let answer = slopes_with_input(&line, &system).json();
            assert_eq!(
                answer["real_solutions"][0][0],
                format!("1.{}6277102", "0".repeat(92))
            );
        }
    }
}

#[test]
fn sparse_polynomials_of_high_degree_are_solved() {
    assert_solutions("x\n0\nx^2520 - 1", &[&[-1.0], &[1.0]]);
    let root = 2_f64.powf(1.0 / 2000.0);
    assert_solutions("x\n0\nx^2000 - 2", &[&[-root], &[root]]);
}

#[test]
fn multiple_solutions_are_those_of_the_radical() {
    let solved = |powers: [u32; 3]| {
        let [a, b, c] = powers;
        let system =
            format!("x,y,z\n0\n(x^3+y^2+z-5)^{a}, (y^4+x*z-3*x+1)^{b}, (z^5+x*y-2*y-1)^{c}");
        slopes_with_input("groebner - --format json", &system).json()
    };
    let (simple, multiple) = (solved([1, 1, 1]), solved([3, 2, 2]));
    assert_eq!(
        (&multiple["degree"], &multiple["complex_solutions"]),
        (&json!(720), &json!(60))
    );
    assert_eq!(multiple["real_solutions"], simple["real_solutions"]);
}

#[test]
fn the_basis_is_printed_when_the_solutions_meet_a_limit() {
    let run = slopes_with_input("groebner - --format json", "x,y\n0\nx^200 - 2, y^200 - 3");
    run.fails(3, "40000 complex solutions");
    assert_eq!(run.json()["basis"], json!(["y^200 - 3", "x^200 - 2"]));
}

#[test]
fn a_basis_that_outgrows_its_memory_meets_a_limit() {
    let system = include_str!("../../benches/systems/katsura9.ms");
    for method in ["f4", "buchberger"] {
        slopes_with_input(
            &format!("groebner - --max-memory 1MB --method {method}"),
            system,
        )
        .fails(3, "the limit is 1.0 MB");
    }
}

#[test]
#[ignore = "needs msolve"]
fn msolve_reads_a_printed_basis() {
    let system = include_str!("../../benches/systems/gdn-12-23.ms");
    for system in [CIRCLE, system] {
        let run = slopes_with_input("groebner - --basis-only", system);
        assert!(run.stderr.contains("Guarantee: "));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, run.text()).unwrap();
        let output = std::process::Command::new("msolve")
            .arg("-f")
            .arg(file.path())
            .output()
            .unwrap();
        let listed = String::from_utf8(output.stdout)
            .unwrap()
            .matches("]], [[")
            .count()
            + 1;
        let own = slopes_with_input("groebner - --format json", system).json();
        assert!(listed > 1 && listed == own["real_solutions"].as_array().unwrap().len());
    }
}

#[test]
fn columns_may_be_of_any_width() {
    let half = slopes_with_input("groebner - --digits 70000", "x\n0\n2*x - 1").text();
    assert!(half.contains(&format!("x =  0.5{}  = 1/2\n", "0".repeat(69_999))));
    let name = "n".repeat(70_000);
    let listed = slopes_with_input("groebner - --digits 3", &format!("{name}\n0\n{name} - 2"));
    assert!(listed.text().contains(&format!("{name} =  2.00  = 2\n")));
    let file = format!("version = 1\nunknowns = ['{name}']\nequations = ['{name}^2 = 2']");
    let solved = slopes_with_input("solve --system - --digits 3", &file);
    assert!(solved.text().contains(&format!("{name}  1.41\n")));
}

#[test]
fn the_output_is_pinned() {
    insta::assert_snapshot!("text", slopes_with_input("groebner -", CIRCLE).text());
    insta::assert_snapshot!("json", stable(&answer("--order lex", CIRCLE)));
}

#[test]
fn an_exported_system_has_the_games_slopes_among_its_solutions() {
    let solved = answer("", &slopes("export '(1,2)GDN'").text());
    assert_eq!(solved["degree"], 6);
    let slopes = ["0.610723", "1.46934", "2.22876"].map(Value::from);
    let has_slopes = |point: &Value| {
        slopes
            .iter()
            .all(|slope| point.as_array().unwrap().contains(slope))
    };
    assert!(
        solved["real_solutions"]
            .as_array()
            .unwrap()
            .iter()
            .any(has_slopes)
    );
}

#[test]
fn exports_are_pinned() {
    let folder = tempfile::tempdir().unwrap();
    for (format, file) in [("singular", "game.sing"), ("sage", "game.SAGE")] {
        let printed = slopes(&format!("export wythoff --format {format}")).text();
        slopes_in(folder.path(), &format!("export wythoff -o {file}"), "").text();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(file)).unwrap(),
            printed
        );
        insta::assert_snapshot!(format, printed);
    }
    insta::assert_snapshot!(
        "export",
        stable(&slopes("export '(1,2)GDN' --format json").json())
    );
    slopes("export '(0,0)GDN'").fails(2, "(0,0)");
}

#[test]
fn an_export_keeps_its_warning_and_avoids_keywords() {
    for (format, start) in [
        ("sage", "# WARNING"),
        ("singular", "// WARNING"),
        ("json", "{\"schema\":1,\"warning"),
    ] {
        let run = slopes(&format!("export '1-Wythoff+(2,4)(4,2)' --format {format}"));
        assert!(run.stdout.starts_with(start), "{}", run.stdout);
    }
    let file = r#"version = 1
unknowns = ["lambda", "std", "s_1"]
equations = ["lambda^2 = 2", "std = 1", "s_1 = 3"]
"#;
    let exported = slopes_with_input("export --system -", file).text();
    assert!(exported.starts_with("x1,x2,s_1\n"), "{exported}");
}
