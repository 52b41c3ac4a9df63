//! The grammar of names, once their markup is gone. Case and spacing do not matter:
//!
//! ```text
//! game    = ["misere" | k "-blocking"] moves ["ending" ending] ["value" g]
//! ending  = [["x+y<="] l] [vectors | pairs]
//! moves   = vectors ["-"] base [":" pairs] {"+" (vectors | pairs)}
//! base    = "gdwn" | "gdn" [["_"] (k | "inf")] | ["fraenkels"] k ["-"] "wythoff" | name
//! vectors = {"(" pair ")" [","]}
//! pairs   = pair {":" pair}
//! pair    = integer "," integer
//! ```
//!
//! The vectors are rays, except in `(s,t)-Wythoff` and `(k,l)-Maharaja`. A hyphen or a colon may
//! stand for the space beside the words of the first line.

use super::validity::Written;
use super::{
    Convention, Ending, Game, MAX_COMPONENT, MoveKind, Vector, fraenkels_region, markup, names,
};
use crate::Result;
use crate::text::{Cursor, Parsed, SyntaxError};

const NAME_HELP: &str =
    "games are written like (1,2)GDWN, (1,-1)GDN_2, gdwn:1,2, 2-Wythoff or queens";
const RULES_HELP: &str =
    "the order is that of misere wythoff ending x+y<=2, or of wythoff ending (0,1) value 2";
const VECTOR_HELP: &str = "a vector is two whole numbers, as in (1,2)";

/// What the word in a name contributes.
#[derive(Default)]
struct Base {
    rays: Vec<Vector>,
    singles: Vec<Vector>,
    region: Option<MoveKind>,
    vectors: Role,
}

/// Which moves the name of a chess piece stands for.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Those that take stones.
    Corner,
    Everywhere,
}

/// What the vectors beside the word mean.
#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Rays,
    MirroredRays,
    /// Single moves and their mirror images.
    Leaps,
    /// Fraenkel's s and t if there is one vector, and else rays.
    Fraenkels,
}

/// Reads a list of vectors, such as `(1,1)(1,3)(3,1)` or `1,1:1,3:3,1`, keeping order and repeats.
pub fn parse_vectors(text: &str) -> Result<Vec<Vector>> {
    let text = markup::strip(text)?;
    let cursor = &mut Cursor::new(&text);
    let vectors = either_list(cursor).map_err(|fault| fault.show(&text))?;
    if cursor.peek().is_some() {
        let help = "write a list like (1,1)(1,3)(3,1)";
        return Err(cursor.expected("a vector").help(help).show(&text));
    }
    Ok(vectors.into_iter().map(|(vector, _)| vector).collect())
}

/// Reads a name that has no markup.
pub(super) fn parse_game(text: &str) -> Result<Game> {
    game(&mut Cursor::new(text), Reach::Corner).map_err(|fault| fault.show(text))
}

/// The game of `text` with every move of the piece that it names, if that adds any.
pub(crate) fn whole_piece(text: &str) -> Option<Game> {
    let text = markup::strip(text).ok()?;
    let [part, whole] =
        [Reach::Corner, Reach::Everywhere].map(|reach| game(&mut Cursor::new(&text), reach).ok());
    whole.filter(|whole| Some(whole) != part.as_ref())
}

fn game(cursor: &mut Cursor, reach: Reach) -> Parsed<Game> {
    let adopt = |old: Convention, rule, span| {
        old.and(rule)
            .map_err(|why| SyntaxError::under(span, why.to_string()))
    };
    let mut convention = Convention::Normal;
    while let (start, Some(rule)) = (cursor.start(), leading_rule(cursor)?) {
        convention = adopt(convention, rule, cursor.since(start))?;
        eat_separator(cursor);
    }

    // The grammar of the moves would read on into the words after them.
    let rest = cursor.rest().to_ascii_lowercase();
    let length = ["ending", "value"].map(|word| rest.find(word));
    let length = length.into_iter().flatten().min();
    let end = cursor.position + length.unwrap_or(rest.len());
    let separators: &[char] = length.map_or(&[], |_| &[' ', '-', ':', ',']);
    let kept = cursor.text[cursor.position..end].trim_end_matches(separators);
    let text = &cursor.text[..cursor.position + kept.len()];
    let mut game = moves(&mut Cursor { text, ..*cursor }, reach)?;
    cursor.position = end;

    if cursor.eat("ending") {
        game.ending = ending(cursor)?;
    }
    eat_separator(cursor);
    if let (start, true) = (cursor.start(), cursor.eat("value")) {
        let _ = cursor.eat(":") || cursor.eat("=");
        let value = natural(cursor, "write it like wythoff value 2")?;
        convention = adopt(convention, Convention::Value(value), cursor.since(start))?;
    }
    if cursor.peek().is_some() || length.is_some() && cursor.text.ends_with([':', '-']) {
        return Err(cursor.expected("the end of the name").help(RULES_HELP));
    }
    Ok(Game { convention, ..game })
}

/// `misere` or `3-blocking`, if one of them comes next.
fn leading_rule(cursor: &mut Cursor) -> Parsed<Option<Convention>> {
    if cursor.eat("misere") {
        return Ok(Some(Convention::Misere));
    }
    let mut ahead = *cursor;
    let is_numbered = !ahead.digits().is_empty();
    ahead.eat("-");
    if !ahead.eat("blocking") {
        return Ok(None);
    }
    let help = "write it like 3-blocking wythoff";
    if !is_numbered {
        return Err(cursor.expected("the k of k-blocking").help(help));
    }
    let k = natural(cursor, help)?;
    *cursor = ahead;
    Ok(Some(Convention::Blocking(k)))
}

/// A hyphen before a digit is a sign, unless it joins two words.
fn eat_separator(cursor: &mut Cursor) {
    let _ = cursor.eat(":") || !cursor.is_spaced() && cursor.eat("-");
}

fn ending(cursor: &mut Cursor) -> Parsed<Ending> {
    const HELP: &str = "write it like ending x+y<=2, ending (0,1)(2,2) or ending:0,1:2,2";
    eat_separator(cursor);
    let (start, mut sum, mut listed) = (cursor.start(), None, Vec::new());
    let mut ahead = *cursor;
    if cursor.eat("x") {
        for sign in ["+", "y", "<"] {
            cursor.expect(sign).map_err(|fault| fault.help(HELP))?;
        }
        let is_strict = !cursor.eat("=");
        sum = Some(natural(cursor, HELP)?.saturating_sub(is_strict.into()));
    } else if !ahead.digits().is_empty() && !ahead.eat(",") {
        sum = Some(natural(cursor, HELP)?);
    }
    loop {
        let mut ahead = *cursor;
        let _ = ahead.eat(":") || ahead.eat(",");
        let (vector, span) = match ahead.peek() {
            Some('(') => bracketed(&mut ahead)?,
            Some('0'..='9') => bare(&mut ahead)?,
            _ => break,
        };
        let (Ok(x), Ok(y)) = (u64::try_from(vector.x), u64::try_from(vector.y)) else {
            return Err(SyntaxError::under(span, "a pile cannot be negative"));
        };
        listed.push((x, y));
        *cursor = ahead;
    }
    if sum.is_none() && listed.is_empty() {
        return Err(cursor.expected("the terminal positions").help(HELP));
    }
    Ending::new(sum.unwrap_or(0), listed)
        .map_err(|why| SyntaxError::under(cursor.since(start), why.to_string()))
}

fn moves(cursor: &mut Cursor, reach: Reach) -> Parsed<Game> {
    let mut vectors = bracketed_list(cursor)?;
    let has_prefix = !vectors.is_empty();
    let mut may_mean_parameters = has_prefix && cursor.eat("-");
    let mut base = base(cursor)?;
    if cursor.eat(":") {
        vectors.extend(bare_list(cursor)?);
        may_mean_parameters |= has_prefix;
    }
    let mut singles = Vec::new();
    while cursor.eat("+") {
        let listed = either_list(cursor)?;
        if listed.is_empty() {
            let help = "write it like GDN+(1,2)(2,1)";
            return Err(cursor.expected("a move after `+`").help(help));
        }
        singles.extend(listed);
    }
    if let Some(next) = cursor.peek() {
        let help = match next {
            '(' => "rays go before the name, as in (1,2)GDN, and single moves after a `+`",
            '_' | '0'..='9' if base.vectors == Role::MirroredRays => {
                "only GDN takes an index: (1,2)(2,1)GDN_2"
            }
            _ => NAME_HELP,
        };
        return Err(cursor.expected("the end of the name").help(help));
    }

    let listed = vectors.iter().map(|(vector, _)| *vector);
    let mirrored = listed.clone().flat_map(|vector| [vector, vector.mirror()]);
    match (base.vectors, &vectors[..]) {
        (Role::Fraenkels, [(pair, span)]) => {
            if pair.x.min(pair.y) < 1 {
                let message = "the s and t of Fraenkel's (s,t)-Wythoff are at least 1";
                let help = format!("Wythoff Nim with this ray is {pair}GDN");
                return Err(SyntaxError::under(span.clone(), message).help(help));
            }
            base.region = fraenkels_region(pair.x as u64, pair.y as u64);
        }
        (Role::Fraenkels, [.., (_, span)]) if may_mean_parameters => {
            let message = "Fraenkel's (s,t)-Wythoff takes no further rays";
            let help = "if all these vectors are rays, put them before GDN, as in (1,5)(2,3)GDN";
            return Err(SyntaxError::under(span.clone(), message).help(help));
        }
        (Role::Rays | Role::Fraenkels, _) => base.rays.extend(listed),
        (Role::MirroredRays, _) => base.rays.extend(mirrored),
        (Role::Leaps, []) => {}
        (Role::Leaps, _) => base.singles = mirrored.collect(),
    }
    if reach == Reach::Everywhere {
        // So far the single moves are those of a piece. A maharaja is also a whole queen.
        let both_ways = |leap: &Vector| [*leap, Vector::new(leap.x, -leap.y)];
        base.singles = base.singles.iter().flat_map(both_ways).collect();
        base.rays
            .extend((base.vectors == Role::Leaps).then_some(Vector::new(1, -1)));
    }
    base.singles.extend(singles.iter().map(|single| single.0));
    vectors.extend(singles);
    Game::as_written(base.rays, base.singles, base.region, &vectors)
}

/// `k-Wythoff`, in a convention that gives Wythoff Nim the number `first`.
fn band(cursor: &mut Cursor, first: i64) -> Parsed<Base> {
    let start = cursor.start();
    let Ok(k) = u64::try_from(integer(cursor, NAME_HELP)? - first) else {
        let message = "the k of k-Wythoff cannot be negative";
        let help = "Wythoff Nim is 0-Wythoff, and Fraenkel's 1-Wythoff";
        return Err(SyntaxError::under(cursor.since(start), message).help(help));
    };
    if cursor.peek() == Some(',') {
        let typed = cursor.text[start..].trim_end();
        let (pair, name) = typed.split_at(typed.find(char::is_alphabetic).unwrap_or(typed.len()));
        let (pair, bare) = (pair.trim_end_matches([' ', '-']), name.to_lowercase());
        let help = match name {
            "" => NAME_HELP.into(),
            _ => format!("write '({pair}){name}', with the quotes in a shell, or {bare}:{pair}"),
        };
        let span = start..start + pair.len();
        return Err(SyntaxError::under(span, "a vector needs its brackets").help(help));
    }
    cursor.eat("-");
    let before = *cursor;
    if names::lookup(&word(cursor)) != Some(names::WYTHOFF) {
        return Err(before.expected("`-Wythoff` after a number").help(NAME_HELP));
    }
    Ok(Base {
        rays: vec![Vector::DIAGONAL],
        region: fraenkels_region(1, k + 1),
        ..Base::default()
    })
}

fn base(cursor: &mut Cursor) -> Parsed<Base> {
    if at_number(cursor) {
        return band(cursor, 0);
    }
    let (start, mut base) = (cursor.start(), Base::default());
    match word(cursor).as_str() {
        "" => {
            let fault = cursor.expected("GDWN, GDN or the name of a game");
            return Err(fault.help(NAME_HELP));
        }
        "fraenkels" | "fraenkel" => return band(cursor, 1),
        "gdwn" => (base.rays, base.vectors) = (vec![Vector::DIAGONAL], Role::MirroredRays),
        "gdn" => base.rays.extend(diagonal(cursor)?),
        "gdninf" | "gdninfinity" => {}
        word => {
            let Some(canonical) = names::lookup(word) else {
                let help = match names::closest(word) {
                    _ if word.contains("misere") || word.contains("blocking") => RULES_HELP.into(),
                    Some(name) => format!("did you mean {name}?"),
                    None => NAME_HELP.into(),
                };
                let fault = SyntaxError::under(cursor.since(start), "no game has this name");
                return Err(fault.help(help));
            };
            cursor.eat("-nim");
            let game = moves(&mut Cursor::new(canonical), Reach::Corner)?;
            (base.rays, base.singles) = (game.rays, game.singles);
            base.vectors = match canonical {
                names::WYTHOFF => Role::Fraenkels,
                names::MAHARAJA => Role::Leaps,
                _ => Role::Rays,
            };
        }
    }
    Ok(base)
}

/// The ray `(k,k)` of `GDN_k`.
fn diagonal(cursor: &mut Cursor) -> Parsed<Option<Vector>> {
    const HELP: &str = "the index is a positive number or `inf`, as in GDN_2";
    if !cursor.eat("_") && !matches!(cursor.peek(), Some('0'..='9')) {
        return Ok(Some(Vector::DIAGONAL));
    }
    if cursor.eat("infinity") || cursor.eat("infty") || cursor.eat("inf") {
        return Ok(None);
    }
    let start = cursor.start();
    match integer(cursor, HELP)? {
        k @ 1.. => Ok(Some(Vector::new(k, k))),
        k => {
            let message = format!("({k},{k}) takes no stones, so play could go on for ever");
            Err(SyntaxError::under(cursor.since(start), message).help(HELP))
        }
    }
}

fn either_list(cursor: &mut Cursor) -> Parsed<Vec<Written>> {
    match at_number(cursor) {
        true => bare_list(cursor),
        false => bracketed_list(cursor),
    }
}

fn bracketed_list(cursor: &mut Cursor) -> Parsed<Vec<Written>> {
    let mut vectors = Vec::new();
    while cursor.peek() == Some('(') {
        vectors.push(bracketed(cursor)?);
        cursor.eat(",");
    }
    Ok(vectors)
}

fn bracketed(cursor: &mut Cursor) -> Parsed<Written> {
    let start = cursor.start();
    cursor.expect("(")?;
    let (vector, _) = bare(cursor)?;
    cursor.expect(")").map_err(|it| it.help(VECTOR_HELP))?;
    Ok((vector, cursor.since(start)))
}

fn bare_list(cursor: &mut Cursor) -> Parsed<Vec<Written>> {
    let mut vectors = vec![bare(cursor)?];
    while cursor.eat(":") {
        vectors.push(bare(cursor)?);
    }
    Ok(vectors)
}

fn bare(cursor: &mut Cursor) -> Parsed<Written> {
    let start = cursor.start();
    let x = integer(cursor, VECTOR_HELP)?;
    cursor.expect(",").map_err(|it| it.help(VECTOR_HELP))?;
    let y = integer(cursor, VECTOR_HELP)?;
    Ok((Vector::new(x, y), cursor.since(start)))
}

fn natural(cursor: &mut Cursor, help: &str) -> Parsed<u64> {
    let before = *cursor;
    u64::try_from(integer(cursor, help)?)
        .map_err(|_| before.expected("a number from 0 on").help(help))
}

fn at_number(cursor: &mut Cursor) -> bool {
    matches!(cursor.peek(), Some('0'..='9' | '-'))
}

fn integer(cursor: &mut Cursor, help: &str) -> Parsed<i64> {
    let start = cursor.start();
    let sign = if cursor.eat("-") { -1 } else { 1 };
    if !matches!(cursor.peek(), Some('0'..='9')) {
        return Err(cursor.expected("a whole number").help(help));
    }
    match cursor.digits().parse() {
        Ok(value @ ..=MAX_COMPONENT) => Ok(sign * value),
        _ => {
            let message = format!("this number is above the limit of {MAX_COMPONENT}");
            Err(SyntaxError::under(cursor.since(start), message))
        }
    }
}

/// Letters, in lower case and without the spaces between them.
fn word(cursor: &mut Cursor) -> String {
    let letters = cursor.take_while(|next| next.is_ascii_alphabetic() || next.is_whitespace());
    letters.to_ascii_lowercase().split_whitespace().collect()
}
