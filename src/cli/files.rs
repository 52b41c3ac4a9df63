//! Reading users' files, and writing files whole or not at all. `-` is standard input.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use slopes::{Error, Result};

/// The most that [`read_text`] takes in. Position lists are streamed and have no such limit.
const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Temporary files being written, for the thread that may have to end the process.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the files being written. No other is begun while the guard lives.
pub fn remove_unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    paths
}

fn cannot(verb: &str, path: &Path, source: io::Error) -> Error {
    Error::io(format!("cannot {verb} {}", path.display()), source)
}

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// The path, unless it stands for a standard stream.
pub fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| !is_standard_stream(path))
}

/// What a message calls the input at `path`.
pub fn input_name(path: &Path) -> String {
    if is_standard_stream(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// Puts the input's name before a parser's message, which begins with the line.
pub fn fault_in(path: &Path, error: Error) -> Error {
    let name = input_name(path);
    match error {
        Error::Input(message) => Error::input(format!("{name}, {message}")),
        Error::Limit(message) => Error::limit(format!("{name}, {message}")),
        other => other,
    }
}

pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(path).map_err(|source| cannot("read", path, source))?;
    Ok(Box::new(BufReader::new(file)))
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, as Windows' shell and spreadsheets write it.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|source| cannot("read", path, source))?;
    let name = input_name(path);
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(Error::limit(format!(
            "{name} is larger than the limit of {} MiB",
            MAX_TEXT_BYTES >> 20
        )));
    }
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid.split(|&byte| byte == b'\n').count();
                Error::input(format!(
                    "{name}, line {line}: this is not UTF-8 text; save the file as UTF-8"
                ))
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| {
            Error::input(format!(
                "{name} is damaged UTF-16 text; save the file as UTF-8"
            ))
        })
}

/// Lets `write` fill a temporary file beside `path`, and renames it only if all went well.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = |source| cannot("write", path, source);
    let fill = |file: &File| {
        let mut output = BufWriter::with_capacity(1 << 16, file);
        let written = write(&mut output).and_then(|value| Ok(output.flush().map(|()| value)?));
        written.map_err(|error| match error {
            Error::Io { source, .. } => failed(source),
            other => other,
        })
    };
    // A rename would replace a device, a pipe or a link instead of writing through it.
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return fill(&File::create(path).map_err(failed)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let temporary = {
        let mut paths = unfinished();
        let temporary = tempfile::Builder::new()
            .prefix(".slopes-")
            .make_in(folder, |name| File::create_new(name))
            .map_err(failed)?;
        paths.push(temporary.path().to_owned());
        temporary
    };
    let value = fill(temporary.as_file())?;
    if let Some(metadata) = existing {
        temporary
            .as_file()
            .set_permissions(metadata.permissions())
            .map_err(failed)?;
    }
    temporary.as_file().sync_all().map_err(failed)?;
    temporary
        .persist(&target)
        .map_err(|error| failed(error.error))?;
    Ok(value)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|source| cannot("create", path, source))
}
