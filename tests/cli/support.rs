//! Running the binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, which must come with exit code 0.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}", self.stderr))
    }

    /// Requires this exit code and these words in the message.
    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        assert!(
            self.stderr.contains(words),
            "no `{words}` in: {}",
            self.stderr
        );
    }
}

/// Runs `slopes` in an empty folder with the arguments in `line`, quoted as for a shell.
pub fn slopes(line: &str) -> Run {
    slopes_with_input(line, "")
}

pub fn slopes_with_input(line: &str, input: &str) -> Run {
    slopes_in(tempfile::tempdir().unwrap().path(), line, input)
}

pub fn slopes_in(folder: &Path, line: &str, input: &str) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_slopes"))
        .args(shlex::split(line).expect("balanced quotes"))
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may end without reading its input.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        code: output.status.code().expect("no signal"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Indented JSON with every fraction cut to five significant digits, so that a snapshot does not
/// depend on the platform's last bits.
pub fn stable(json: &serde_json::Value) -> String {
    use serde_json::Value;
    fn round(value: &mut Value) {
        match value {
            Value::Number(number) if number.is_f64() => {
                *value = format!("{:.4e}", number.as_f64().unwrap())
                    .parse::<f64>()
                    .unwrap()
                    .into();
            }
            Value::Array(items) => items.iter_mut().for_each(round),
            Value::Object(fields) => fields.values_mut().for_each(round),
            _ => {}
        }
    }
    let mut json = json.clone();
    round(&mut json);
    serde_json::to_string_pretty(&json).unwrap()
}
