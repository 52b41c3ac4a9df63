//! From the text of a system file to what it declares.

use itertools::Itertools;

use super::entry::{self, Entry, Table};
use super::equations::Equations;
use super::scope::{Constraint, Relation, Scope, one_line};
use super::{Experiment, Kind, Ray, SystemFile};
use crate::algebra::expr::Expr;
use crate::algebra::multivariate::{constant_value, parse_expression};
use crate::arith::Rational;
use crate::game::{Game, MAX_COMPONENT, MAX_RAYS, Vector};
use crate::text::normalise;
use crate::theory::{Direction, DominantSet};
use crate::{Error, Result};

/// The version of the format.
const VERSION: i128 = 1;
const KEYS: &str = "version title parameters game dominant unknowns equations valid values check";
/// The longest system file.
const MAX_BYTES: usize = 1 << 20;
/// Keeps a weight within the range in which the numeric solver starts.
const MAX_WEIGHT_BITS: u64 = 64;

pub(super) fn read(text: &str, overrides: &[(&str, &str)]) -> Result<SystemFile> {
    if text.len() > MAX_BYTES {
        let message = format!("a system file may be at most {} MiB long", MAX_BYTES >> 20);
        return Err(Error::limit(message));
    }
    let text = normalise(text);
    let parsed = entry::parse(&text)?;
    let file = Entry::new(&text, &parsed);
    // The version comes first: a later format may have keys that this one rejects.
    check_version(file)?;
    let file = file.table(&KEYS.split(' ').collect_vec())?;
    let title = file.get("title").map(Entry::string).transpose()?;
    let mut reader = Reader::default();
    reader.parameters(&file, overrides)?;
    let kind = match (file.get("dominant"), file.get("equations")) {
        (Some(dominant), None) => reader.directions(&file, dominant)?,
        (None, Some(equations)) => reader.equations(&file, equations)?,
        (Some(_), Some(equations)) => {
            equations.refuse("a file gives either `dominant` or `equations`, not both")?
        }
        (None, None) => {
            let line = text.trim_end().lines().count();
            let message = format!("line {line}: the file ends without `dominant` or `equations`");
            return Err(Error::input(message));
        }
    };
    Ok(SystemFile {
        title: title.map(one_line).filter(|title| !title.is_empty()),
        parameters: reader.parameters,
        kind,
    })
}

fn check_version(file: Entry) -> Result<()> {
    let is_version = |(key, _): &(&str, Entry)| key.eq_ignore_ascii_case("version");
    let Some((_, version)) = file.pairs()?.into_iter().find(is_version) else {
        let message = format!("line 1: the file must state its format with `version = {VERSION}`");
        return Err(Error::input(message));
    };
    match version.integer() {
        Some(VERSION) => Ok(()),
        Some(later) if later > VERSION => version.refuse(format!(
            "version {later} needs a later release of slopes; this one reads version {VERSION}"
        )),
        _ => version.refuse(format!("the version must be the number {VERSION}")),
    }
}

#[derive(Default)]
struct Reader {
    scope: Scope,
    /// The name and the value of each.
    parameters: Vec<(String, String)>,
}

impl Reader {
    fn parameters(&mut self, file: &Table, overrides: &[(&str, &str)]) -> Result<()> {
        let table = file.pairs("parameters")?;
        let known = table.iter().map(|&(name, _)| name).collect_vec();
        if let Some((stranger, _)) = overrides.iter().find(|(name, _)| !known.contains(name)) {
            let known = match known[..] {
                [] => "none".into(),
                _ => known.join(", "),
            };
            let message = format!("the file has no parameter {stranger:?}; it has {known}");
            return Err(Error::input(message));
        }
        for (name, entry) in table {
            // TOML puts every key below a heading into that table.
            if entry.value.is_array() {
                return entry.refuse(format!(
                    "`{name}` stands below [parameters], so it counts as one; move it above the first heading"
                ));
            }
            let value = match overrides.iter().rfind(|it| it.0 == name) {
                None => self.scope.constant(entry)?,
                Some((_, text)) => overriding(name, text)?,
            };
            self.parameters.push((name.into(), value.to_string()));
            self.scope.add_constant(name, entry, value)?;
        }
        Ok(())
    }

    /// A game's name, in which `{k}` stands for the value of the parameter `k`.
    fn game(&self, table: &Table) -> Result<Option<Game>> {
        let Some(name) = table.get("game") else {
            return Ok(None);
        };
        let mut text = name.string()?.to_owned();
        for (parameter, value) in &self.parameters {
            let placeholder = format!("{{{parameter}}}");
            if text.matches(&placeholder).count() * value.len() > MAX_BYTES {
                return name.refuse("the name of the game is too long");
            }
            text = text.replace(&placeholder, value);
        }
        text.parse().map(Some).map_err(|error| name.placed(error))
    }

    fn directions(&self, file: &Table, dominant: Entry) -> Result<Kind> {
        for key in ["unknowns", "valid", "values", "check"] {
            if let Some(entry) = file.get(key) {
                let message = format!("`{key}` goes with `equations`, not with `dominant`");
                return entry.refuse(message);
            }
        }
        let entries = dominant.list()?;
        if entries.len() > MAX_RAYS {
            return dominant.exceeds(format!("at most {MAX_RAYS} vectors can be dominant"));
        }
        let game = self.game(file)?;
        let (mut directions, mut set) = (Vec::new(), DominantSet::default());
        for entry in entries {
            directions.push(self.direction(entry, game.as_ref())?);
            set = DominantSet::of(directions.clone()).map_err(|error| entry.placed(error))?;
        }
        Ok(Kind::Directions { game, set })
    }

    fn direction(&self, entry: Entry, game: Option<&Game>) -> Result<Direction> {
        const FORMS: &str =
            "expected a vector such as [1, 2], or { vector = [1, 1], weight = \"1/2\" }";
        let (vector, weight) = if entry.value.is_array() {
            (entry, None)
        } else if entry.value.is_table() {
            let table = entry.table(&["vector", "weight"])?;
            (table.required("vector")?, table.get("weight"))
        } else {
            return Err(entry.malformed(FORMS));
        };
        let [x, y] = vector.list()?[..] else {
            return entry.refuse("a vector has two components, as in [1, 2]");
        };
        let vector = Vector::new(self.component(x)?, self.component(y)?);
        match (weight, game) {
            (Some(weight), _) => self.weighted(vector, weight),
            (None, Some(game)) => Ok(Direction::in_game(vector, game)),
            (None, None) => Ok(Direction::of_ray(vector)),
        }
    }

    fn weighted(&self, vector: Vector, entry: Entry) -> Result<Direction> {
        let weight = self.scope.constant(entry)?;
        if [Vector::ROW, Vector::COLUMN].contains(&vector) {
            entry.refuse("rows and columns take no weight")
        } else if !weight.numerator().is_positive() {
            entry.refuse(format!("a weight is positive, but this is {weight}"))
        } else if weight.numerator().bits().max(weight.denominator().bits()) > MAX_WEIGHT_BITS {
            entry.exceeds(format!(
                "a weight's numerator and denominator must be below 2^{MAX_WEIGHT_BITS}"
            ))
        } else {
            Ok(Direction { vector, weight })
        }
    }

    fn component(&self, entry: Entry) -> Result<i64> {
        let value = self.scope.constant(entry)?;
        if !value.denominator().is_one() {
            return entry.refuse(format!(
                "a component is a whole number, but this is {value}"
            ));
        }
        match value.numerator().to_i64() {
            Some(whole) if (-MAX_COMPONENT..=MAX_COMPONENT).contains(&whole) => Ok(whole),
            _ => entry.exceeds(format!(
                "this component is above the limit of {MAX_COMPONENT}"
            )),
        }
    }

    fn equations(&mut self, file: &Table, written: Entry) -> Result<Kind> {
        if let Some(game) = file.get("game") {
            return game.refuse("with `equations`, the game goes in the table [check]");
        }
        let mut system = Equations::default();
        for entry in file.list("unknowns")? {
            let name = entry.string()?;
            let unknown = self.scope.add_unknown(name, entry)?;
            system.named.push((name.into(), unknown));
        }
        system.unknowns = system.named.len();
        if system.unknowns == 0 {
            return written
                .refuse("the equations need a list such as `unknowns = [\"s1\", \"d1\"]`");
        }
        for (name, entry) in file.pairs("values")? {
            let value = self.scope.add_value(name, entry)?;
            system.named.push((name.into(), value));
        }
        let is_equation = |link: &Constraint| link.relation == Relation::Zero;
        for entry in written.list()? {
            let links = self.scope.comparisons(entry)?;
            if !links.iter().all(is_equation) {
                return entry.refuse("an inequality belongs in `valid`, not in `equations`");
            }
            system.equations.extend(links);
        }
        for entry in file.list("valid")? {
            let links = self.scope.comparisons(entry)?;
            if links.iter().any(is_equation) {
                return entry.refuse("`valid` takes inequalities, written with <, <=, >, >= or !=");
            }
            system.conditions.extend(links);
        }
        if let Some(check) = file.get("check") {
            let check = check.table(&["game", "board", "beams"])?;
            let (board, beams) = (check.choice("board")?, check.required("beams")?);
            for beam in beams.list()? {
                system.rays.push(self.ray(beam)?);
            }
            if system.rays.is_empty() {
                return beams.refuse("the check needs at least one beam");
            }
            system.experiment = self.game(&check)?.map(|game| Experiment { game, board });
        }
        Ok(Kind::Equations(system))
    }

    fn ray(&self, beam: Entry) -> Result<Ray<Expr>> {
        let beam = beam.table(&["slope", "density", "side"])?;
        Ok(Ray {
            slope: self.scope.expression(beam.required("slope")?)?,
            density: self.scope.expression(beam.required("density")?)?,
            side: beam.choice("side")?,
        })
    }
}

/// The value that the caller gives to a parameter.
fn overriding(name: &str, text: &str) -> Result<Rational> {
    let message = format!("the value {text:?} for {name} is not a number such as 3, 0.25 or 2/7");
    constant_value(&parse_expression(&normalise(text), &[]).map_err(|_| Error::input(message))?)
}
