//! A survey's file on disk: locked, resumed, and kept a list of whole rows.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Write};
use std::path::Path;

use super::resume::Finished;
use super::{Survey, TableFormat, Tally};
use crate::{Control, Error, Result};

impl Survey {
    /// Writes the rows to `path`, in the format of its ending. It goes on after those that are
    /// finished there, unless `overwrite` is set.
    /// A file that holds anything else, is write-protected, or is being written by another survey, is
    /// left as it is.
    pub fn run_into(&self, path: &Path, overwrite: bool, control: &Control) -> Result<Tally> {
        self.validate()?;
        let format = TableFormat::of_path(path)?;
        let failed = |source| Error::io(format!("cannot write {}", path.display()), source);
        let file = open_locked(path).map_err(failed)?;
        let finished = match overwrite {
            true => Ok(Finished::default()),
            false => self.finished(format, BufReader::new(&file), control),
        };
        let finished = finished.map_err(|error| match error {
            Error::Input(reason) => Error::input(format!(
                "cannot resume {}: {reason}; choose another file, or replace this one with \
                 `overwrite=true`",
                path.display()
            )),
            other => other,
        })?;

        // One write for each line, undone if it fails, keeps the file a list of whole rows.
        let mut length = finished.bytes;
        file.set_len(length).map_err(failed)?;
        let mut append = |line: String| {
            let line = line.replace('\n', finished.line_end.unwrap_or("\n"));
            (&file).write_all(line.as_bytes()).map_err(|source| {
                let _ = file.set_len(length);
                failed(source)
            })?;
            length += line.len() as u64;
            Ok(())
        };
        if finished.bytes == 0 {
            append(format.header(self.prove))?;
        }
        let tally = self.run(finished.tally, control, &mut |row| append(format.line(row)))?;
        file.sync_all().map_err(failed)?;
        Ok(tally)
    }
}

/// Opens a file for reading and appending, unless another survey is writing it.
fn open_locked(path: &Path) -> io::Result<File> {
    match path.metadata() {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        // Root could write it all the same.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is write-protected"));
        }
        _ => {}
    }
    let mut options = File::options();
    let file = options.read(true).append(true).create(true).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another survey is writing it")),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
