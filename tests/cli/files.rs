//! What becomes of files and of the process when things go wrong.

use crate::docs::shell;

/// Runs a script in an empty folder. There `await TEST` waits until the test holds.
fn script(lines: &str) -> String {
    let waiting = r#"await() { for _ in $(seq 2000); do eval "$1" && return; sleep 0.01; done; echo "never: $1"; }"#;
    shell(
        tempfile::tempdir().unwrap().path(),
        &format!("{waiting}\n{lines}"),
    )
}

#[test]
fn standard_output_by_its_name_is_appended_to() {
    let printed =
        script("echo before > log; slopes sieve queens -n 2 -o /dev/stdout >> log; cat log");
    assert_eq!(printed, "before\nx,y\n0,0\n1,2\n");
}

#[test]
fn a_protected_file_is_refused_and_a_link_is_written_through() {
    for (command, name) in [
        ("sieve queens -n 3 -o", "a.csv"),
        ("survey GDN_k --max 1 --overwrite -o", "a.csv"),
        ("survey GDN_k --max 1 -o", "a.tex"),
        ("equilibrium nim --grid 50 --plot", "a.svg"),
        ("export wythoff -o", "a.ms"),
    ] {
        let printed = script(&format!(
            "echo kept > {name}; chmod a-w {name}; slopes {command} {name}; echo $?; cat {name}; rm -f {name}
             ln -s target {name}; slopes {command} {name} > /dev/null; test -L {name} -a -s target && ls"
        ));
        let refusal = format!("error: cannot write {name}: it is write-protected\n2\nkept\n");
        assert_eq!(printed, format!("{refusal}{name}\ntarget\n"), "{command}");
    }
}

/// Each of these would reach its time limit first.
#[test]
fn a_bad_path_is_refused_before_the_work() {
    for command in [
        "survey gdwn:p,q --max 2000 --plot",
        "equilibrium '(1,2)(2,3)GDWN' --grid 1e5 --plot",
        "grundy wythoff --size 2000 -o",
        "plot wythoff -n 1e9 -o",
    ] {
        let printed = script(&format!(
            "slopes {command} nodir/x.svg --timeout 1; echo $?"
        ));
        assert!(
            printed.starts_with("error: cannot write nodir/x.svg") && printed.ends_with("\n2\n"),
            "{printed}"
        );
    }
}

#[test]
fn a_picture_is_written_though_nobody_reads_the_rows() {
    let printed = script("slopes survey gdwn:p,q --max 9 --plot a.svg | true; ls");
    assert_eq!(printed, "a.svg\n");
}

#[test]
fn a_signal_tidies_up_and_then_ends_the_process() {
    // A background job of a script ignores SIGINT, so here the signal comes from the background.
    for (signal, code) in [("INT", 130), ("TERM", 143), ("HUP", 129), ("USR1", 138)] {
        let printed = script(&format!(
            "echo kept > a.csv
             (await 'ls | grep -q unfinished'; kill -{signal} $(cat pid)) &
             sh -c 'echo $$ > pid; exec env --default-signal slopes sieve queens -n 1e9 -o a.csv 2> /dev/null'
             echo $?; ls; cat a.csv"
        ));
        assert!(
            printed.ends_with(&format!("{code}\na.csv\npid\nkept\n")),
            "{printed}"
        );
    }
}

#[test]
fn an_interrupt_is_seen_by_the_parent_as_that_signal() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let mut child = std::process::Command::new("env")
        .args(["--default-signal", env!("CARGO_BIN_EXE_slopes")])
        .args("sieve queens -n 1e9 -o a.csv".split(' '))
        .current_dir(&folder)
        .spawn()
        .unwrap();
    while folder.path().read_dir().unwrap().count() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    script(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn an_ignored_hang_up_stays_ignored_and_a_kill_leaves_a_telling_name() {
    let printed = script(
        "nohup slopes survey gdwn:p,q --max 500 --threads 1 -o a.csv > /dev/null 2>&1 &
         await 'test -s a.csv'; kill -HUP $!; rows=$(wc -l < a.csv)
         await 'test $(wc -l < a.csv) -gt $((rows + 200))'; kill $!; wait
         slopes sieve queens -n 1e9 -o b.csv & await 'ls | grep -q b.csv'; kill -9 $!; wait; ls -A",
    );
    assert!(printed.starts_with("a.csv\nb.csv.unfinished-"), "{printed}");
}
