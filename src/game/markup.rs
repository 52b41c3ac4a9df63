//! A name without the LaTeX and the typography of the paper that it was pasted from.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::Result;
use crate::text::{Cursor, SyntaxError, normalise};

/// Markup becomes a space, so that it still parts two numbers. Fails only on a lone brace.
pub(super) fn strip(text: &str) -> Result<String> {
    let text = normalise(text);
    let (mut cursor, mut plain, mut open_braces) = (Cursor::new(&text), String::new(), Vec::new());
    while let Some(typed) = cursor.rest().chars().next() {
        let at = cursor.position;
        cursor.position += typed.len_utf8();
        match typed {
            '\\' => match cursor.take_while(|next| next.is_ascii_alphabetic()) {
                "infty" => plain.push_str("inf"),
                "le" | "leq" | "leqslant" => plain.push_str("<="),
                "" if cursor.rest().starts_with(['{', '}', '_', ' ']) => {}
                "" if cursor.rest().starts_with([',', ';', '!', ':']) => {
                    cursor.position += 1;
                    plain.push(' ');
                }
                // These only change the look of their argument.
                "text" | "textrm" | "textit" | "textbf" | "textsc" | "mathrm" | "mathit"
                | "mathbf" | "mathsf" | "mathcal" | "allowbreak" | "operatorname" | "left"
                | "right" | "rm" | "quad" => plain.push(' '),
                _ => plain.push_str(&text[at..cursor.position]),
            },
            '}' if open_braces.pop().is_none() => {
                return Err(SyntaxError::new(at, "this brace closes nothing").show(&text));
            }
            '{' | '}' | '$' | '~' | '\n' => {
                open_braces.extend((typed == '{').then_some(at));
                plain.push(' ');
            }
            '\'' | '’' => {}
            '∞' => plain.push_str("inf"),
            '≤' | '⩽' => plain.push_str("<="),
            'À'..='ž' | 'ℛ' | 'ℰ' | 'ℱ' | '₀'..='₉' | 'ₖ' => {
                decompose_compatible(typed, |part| {
                    plain.extend(Some(part).filter(|&part| !is_combining_mark(part)));
                })
            }
            _ => plain.push(typed),
        }
    }
    match open_braces.pop() {
        Some(at) => Err(SyntaxError::new(at, "this brace is never closed").show(&text)),
        None => Ok(plain),
    }
}
