//! How the running command spells the settings that a message names.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Command};

/// The flag of each setting.
#[derive(Clone, Default)]
pub struct Flags(BTreeMap<String, String>);

impl Flags {
    pub fn of(program: &Command, matches: &ArgMatches) -> Self {
        let flag = |argument: &Arg| match (argument.get_short(), argument.get_long()) {
            (Some('n'), _) if argument.get_id() == "columns" => "-n".into(),
            (_, Some(long)) => format!("--{long}"),
            _ => argument
                .get_value_names()
                .map_or(String::new(), |names| names.join(" ")),
        };
        let command = matches
            .subcommand_name()
            .and_then(|name| program.find_subcommand(name));
        let arguments = command.into_iter().flat_map(Command::get_arguments);
        Self(
            arguments
                .map(|it| (it.get_id().to_string(), flag(it)))
                .collect(),
        )
    }

    /// Rewrites `` `window=400` `` as `--window 400`, and both `` `prove=true` `` and `` `prove=` ``
    /// as `--prove`, if the command has such a flag.
    pub fn spell(&self, message: &str) -> String {
        let mut spelled = message.to_owned();
        for quoted in message.split('`') {
            if let Some((name, value)) = quoted.split_once('=')
                && let Some(flag) = self.0.get(name)
            {
                let typed = match value {
                    "" | "true" => flag.clone(),
                    _ => format!("{flag} {value}"),
                };
                spelled = spelled.replace(&format!("`{quoted}`"), &typed);
            }
        }
        spelled
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command};

    #[test]
    fn settings_of_the_command_become_its_flags() {
        let check = crate::request::Check::augment_args(Command::new("check"));
        let mut program = Command::new("slopes").subcommand(check);
        let matches = program
            .try_get_matches_from_mut(["slopes", "check"])
            .unwrap();
        assert_eq!(
            super::Flags::of(&program, &matches)
                .spell("`k=3` and `game`: `max_memory=2G`, `columns=` or `game=`"),
            "`k=3` and `game`: --max-memory 2G, -n or GAME"
        );
    }
}
