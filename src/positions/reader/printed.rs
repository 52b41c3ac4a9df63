//! Lists as programs print them: in brackets, or as JSON objects.

use std::io::BufRead;

use serde_json::Value;

use super::{MIN_TERMS, Reader};
use crate::positions::cell::{named_columns, number};
use crate::{Error, Result};

pub(super) const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
/// JSON objects are held whole, at some 30 times their size.
const MAX_JSON_BYTES: usize = 32 << 20;

pub(super) fn is_json_object(line: &str) -> bool {
    let object = line.trim_start_matches([' ', '\t', '[']).strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

/// Leaves the brackets of `np.int64(5)` and `array([…])`.
pub(super) fn without_calls(line: &str) -> String {
    let calls = ["np.int64", "np.uint64", "np.int32", "np.float64", "array"];
    calls.iter().fold(line.into(), |line, name| {
        line.replace(&format!("{name}("), "(")
    })
}

fn fault(cause: &str) -> Result<()> {
    Err(Error::input(cause))
}

impl<R: BufRead> Reader<'_, R> {
    /// Pairs, or one row of heights, in the brackets of JSON, Python, Mathematica or PARI/GP.
    pub(super) fn brackets(&mut self, first: String) -> Result<()> {
        // The numbers that wait for their bracket to close, and where each open bracket's begin.
        let (mut waiting, mut starts) = (Vec::<(u64, u64)>::new(), Vec::new());
        let (mut next, mut has_ended) = (Some(first), false);
        while let Some(line) = next {
            let is_mark =
                |it| OPENING.contains(&it) || CLOSING.contains(&it) || " \t,;\"".contains(it);
            for piece in without_calls(&line).split_inclusive(is_mark) {
                match piece.trim_end_matches(is_mark) {
                    "" | "." => {}
                    "..." | "…" => has_ended = true,
                    _ if has_ended => {
                        return fault("the list goes on after its end, or after dots");
                    }
                    _ if starts.is_empty() => return fault("an entry stands outside the brackets"),
                    word => waiting.push((self.table.line, number(word)?)),
                }
                let start = starts.last().copied().unwrap_or(waiting.len());
                // A semicolon ends the row of a matrix.
                let is_closed = piece.ends_with(CLOSING);
                match waiting[start..] {
                    _ if piece.ends_with(OPENING) => starts.push(waiting.len()),
                    _ if !is_closed && !piece.ends_with(';') => {}
                    [] => {}
                    [(line, x), (_, y)] => {
                        self.list.push(line, Some(x), y)?;
                        waiting.truncate(start);
                    }
                    // One number is in a call, and belongs to the brackets around that.
                    [_] if is_closed && starts.len() > 1 => {}
                    ref row if is_closed && row.len() >= MIN_TERMS && self.list.is_empty() => {
                        for (line, y) in waiting.drain(start..) {
                            self.list.push(line, None, y)?;
                        }
                        has_ended = true;
                    }
                    ref others => {
                        let held = format!("brackets hold {} number(s)", others.len());
                        return fault(&format!("{held}, where a position has 2"));
                    }
                }
                if is_closed {
                    starts.pop();
                }
            }
            next = self.next_line()?;
        }
        match starts[..] {
            [] => Ok(()),
            _ => fault("the list ends before its brackets close"),
        }
    }

    /// Objects with named columns, one for each position or one for all. An entry's number stands
    /// for its line.
    pub(super) fn json(&mut self, mut text: String) -> Result<()> {
        let first = self.table.line;
        while text.len() <= MAX_JSON_BYTES
            && let Some(line) = self.next_line()?
        {
            text.extend(["\n", &line]);
        }
        if text.len() > MAX_JSON_BYTES {
            return Err(Error::limit(
                "JSON objects are read up to 32 MiB; save pairs, or CSV",
            ));
        }
        self.table.line = first;
        let mut count = 0;
        for value in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
            let objects = match value {
                Ok(Value::Array(objects)) => objects,
                Ok(object) => vec![object],
                Err(error) => return fault(&format!("in the JSON from here on: {error}")),
            };
            for object in &objects {
                let (names, values): (Vec<_>, Vec<_>) =
                    object.as_object().into_iter().flatten().unzip();
                let columns = named_columns(&names)?;
                self.list.notes.extend(columns.note.filter(|_| count == 0));
                let [xs, ys] = [columns.x, columns.y].map(|place| match values[place] {
                    Value::Array(cells) => cells.iter().collect(),
                    Value::Object(cells) => cells.values().collect(),
                    cell => vec![cell],
                });
                if xs.len() != ys.len() {
                    return fault("the two columns differ in length");
                }
                let read = |cell: &Value| number(cell.to_string().trim_matches('"'));
                for (x, y) in xs.into_iter().zip(ys) {
                    count += 1;
                    self.list.push(count, Some(read(x)?), read(y)?)?;
                }
            }
        }
        Ok(())
    }
}
