//! The values that settings take, and the checks of which settings go together.

use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Deserializer, de};

use crate::game::{parse_count, parse_vectors};
use crate::{Error, Result, Vector};

/// The names of those among a request's settings that the user gave.
macro_rules! given {
    ($request:ident: $($name:ident),+) => {
        [$(crate::request::settings::Setting::is_given(&$request.$name).then_some(stringify!($name))),+]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    };
}

pub trait Setting {
    fn is_given(&self) -> bool;
}

impl Setting for bool {
    fn is_given(&self) -> bool {
        *self
    }
}

impl<T> Setting for Option<T> {
    fn is_given(&self) -> bool {
        self.is_some()
    }
}

impl<T> Setting for Vec<T> {
    fn is_given(&self) -> bool {
        !self.is_empty()
    }
}

/// Refuses the first of `settings`, if there is one. `reason` follows its name.
pub fn refuse(settings: Vec<&str>, reason: &str) -> Result<()> {
    let refusal = |name| Err(Error::input(format!("`{name}=` {reason}")));
    settings.first().map_or(Ok(()), refusal)
}

/// Refuses any of `these` settings beside any of `those`.
pub fn exclusive(these: Vec<&str>, those: Vec<&str>) -> Result<()> {
    let refusal = |other| refuse(these, &format!("cannot be used with `{other}=`"));
    those.first().map_or(Ok(()), refusal)
}

// What every job takes. clap would make a doc comment the summary of the whole program.
#[derive(Default, clap::Args, Deserialize)]
#[command(next_help_heading = "Options of every command")]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<Count>,
    /// Stop with exit code 3 after this long: seconds, or a number with s, m or h
    #[arg(long, global = true, value_name = "TIME")]
    timeout: Option<Time>,
}

impl Limits {
    /// The pool in which to answer a request. Its stacks hold the parsers' deepest recursion.
    pub fn pool(threads: usize) -> rayon::ThreadPoolBuilder {
        let builder = rayon::ThreadPoolBuilder::new();
        builder.num_threads(threads).stack_size(8 << 20)
    }

    /// 0 for all cores.
    pub fn threads(&self) -> Result<usize> {
        match self.threads {
            None => Ok(0),
            Some(Count(threads @ 1..=1024)) => Ok(threads as usize),
            Some(_) => Err(Error::input("`threads=` must be from 1 to 1024")),
        }
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.timeout.map(|time| time.0)
    }
}

/// A whole number, also as `1e6` or `10^6`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Count(pub u64);

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_count(text).map(Self)
    }
}

/// An amount of memory, such as `500MB`.
#[derive(Clone, Copy)]
pub struct Bytes(pub u64);

impl FromStr for Bytes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.trim().to_ascii_lowercase();
        let number = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let unit = lower[number.len()..].trim_end_matches('b');
        let binary = unit.strip_suffix('i').map(|prefix| (prefix, 1024.0_f64));
        let (prefix, base) = binary.unwrap_or((unit, 1000.0));
        let power = ["", "k", "m", "g", "t"].iter().position(|&it| it == prefix);
        match (real(number), power) {
            (Some(amount), Some(power)) if amount > 0.0 => {
                Ok(Self((amount * base.powi(power as i32)) as u64))
            }
            _ => Err("expected a size, such as 500MB, 1.5G or 2GiB"),
        }
    }
}

/// Seconds, or a time such as `10m`.
#[derive(Clone, Copy)]
pub struct Time(pub Duration);

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, unit) = [("s", 1.0), ("m", 60.0), ("h", 3600.0)]
            .into_iter()
            .find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))
            .unwrap_or((text, 1.0));
        real(number)
            .filter(|&number| number > 0.0)
            .and_then(|number| Duration::try_from_secs_f64(number * unit).ok())
            .map(Self)
            .ok_or("expected a positive time, such as 30, 2.5s, 10m or 1h")
    }
}

/// The ends of an axis, such as `0:1e4`.
#[derive(Clone, Copy)]
pub struct Ends(pub (f64, f64));

impl FromStr for Ends {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        [":", "..", ","]
            .iter()
            .find_map(|mark| text.split_once(mark))
            .and_then(|(low, high)| real(low).zip(real(high)).map(Self))
            .ok_or("expected two numbers, such as 0:1e4 or -5:5")
    }
}

fn real(text: &str) -> Option<f64> {
    let count = parse_count(text).ok().map(|count| count as f64);
    count.or(text.trim().replace('−', "-").parse().ok())
}

/// A cell or a direction, such as `1,2`.
#[derive(Clone, Copy)]
pub struct Pair(pub Vector);

impl FromStr for Pair {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match parse_vectors(text)?[..] {
            [vector] => Ok(Self(vector)),
            _ => Err(Error::input("expected one pair, such as 1,2")),
        }
    }
}

/// The name and the value of a system file's parameter.
#[derive(Clone, Deserialize)]
pub struct Parameter(pub String, pub String);

impl FromStr for Parameter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text
            .split_once('=')
            .ok_or("expected NAME=VALUE, as in k=3")?;
        Ok(Self(name.trim().into(), value.into()))
    }
}

/// Lets serde read each of the types from text, as `$read` does.
macro_rules! deserialize_text {
    ($read:path: $($kind:ty),+) => {$(
        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(source)?).map_err(de::Error::custom)
            }
        }
    )+};
}

deserialize_text!(FromStr::from_str: Count, Bytes, Time, Ends, Pair);
deserialize_text!(FromStr::from_str: crate::algebra::multivariate::Order, crate::plot::Size, crate::survey::Shard);
deserialize_text!(choice: crate::Method, crate::play::Method, crate::plot::ImageFormat);
deserialize_text!(choice: crate::positions::Route, crate::sieve::Board, crate::sources::queens::Reading);

fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let names: Vec<String> = T::value_variants().iter().map(name_of).collect();
        format!("expected one of {}, not {text:?}", names.join(", "))
    })
}

/// The name by which users choose `value`.
pub fn name_of(value: &impl ValueEnum) -> String {
    let name = value.to_possible_value().map(|it| it.get_name().to_owned());
    name.unwrap_or_default()
}
