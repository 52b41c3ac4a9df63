//! The first step of every parser: undoing what editors and PDF viewers do to text.

/// Drops byte-order marks and zero-width characters, and makes line ends, spaces and minus signs
/// plain. Line numbers are kept.
pub(crate) fn normalise(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}' => {}
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\n' => plain.push('\n'),
            '\u{2212}' | '\u{2010}'..='\u{2014}' => plain.push('-'),
            '\t' => plain.push('\t'),
            space if space.is_whitespace() => plain.push(' '),
            other => plain.push(other),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    #[test]
    fn pasted_text_becomes_plain() {
        assert_eq!(
            super::normalise("\u{feff}x\u{a0}\u{2212} 1\r\ny\tz\r"),
            "x - 1\ny\tz\n"
        );
    }
}
