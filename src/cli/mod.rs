//! The `slopes` command. clap fills a [request](crate::request), and its reply goes to standard
//! output or to a file; the rest of this module looks after the process and the terminal.

mod exit;
mod flags;
mod manual;
mod screen;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::request::{self, Caller, Format, Limits, OutputFile, Reply, Request, Status};
use crate::{Control, Error, Result};
use flags::Flags;
use screen::Screen;

/// Slopes and densities of the P-positions of Wythoff Nim and its variants.
#[derive(Parser)]
#[command(name = "slopes", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  slopes solve '(1,2)GDWN'
  slopes check '(3,5)GDWN' -n 1e7
  slopes plot '(3,5)GDWN' --kind ratio -o ratio.svg

`slopes COMMAND --help` has its flags and examples.
Exit codes: 0 answered; 1 answered \"no\"; 2 bad input or a file error; 3 a limit or --timeout.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    Solve(Printed<request::Solve>),
    Prove(Printed<request::Prove>),
    Describe(Printed<request::Describe>),
    Verify(Printed<request::Verify>),
    Sieve(Saved<request::Sieve>),
    Sequence(Saved<request::Sequence>),
    Outcome(Printed<request::Outcome>),
    Grundy(Saved<request::Grundy>),
    Check(Printed<request::Check>),
    Plot(Printed<request::Plot>),
    Fit(Printed<request::Fit>),
    Stability(Printed<request::Stability>),
    Survey(Printed<request::Survey>),
    Splitting(Printed<request::Splitting>),
    Compare(Printed<request::Compare>),
    Equilibrium(Printed<request::Equilibrium>),
    Rewrite(Printed<request::Rewrite>),
    Paper(Printed<request::Paper>),
    Groebner(Printed<request::Groebner>),
    Export(Saved<request::Export>),
    #[command(flatten)]
    Manual(manual::Command),
}

impl Command {
    fn run(self, screen: &Screen, control: Control) -> Result<Status> {
        match self {
            Self::Solve(job) => job.run(screen, control),
            Self::Prove(job) => job.run(screen, control),
            Self::Describe(job) => job.run(screen, control),
            Self::Verify(job) => job.run(screen, control),
            Self::Sieve(job) => job.run(screen, control),
            Self::Sequence(job) => job.run(screen, control),
            Self::Outcome(job) => job.run(screen, control),
            Self::Grundy(job) => job.run(screen, control),
            Self::Check(job) => job.run(screen, control),
            Self::Plot(job) => job.run(screen, control),
            Self::Fit(job) => job.run(screen, control),
            Self::Stability(job) => job.run(screen, control),
            Self::Survey(job) => job.run(screen, control),
            Self::Splitting(job) => job.run(screen, control),
            Self::Compare(job) => job.run(screen, control),
            Self::Equilibrium(job) => job.run(screen, control),
            Self::Rewrite(job) => job.run(screen, control),
            Self::Paper(job) => job.run(screen, control),
            Self::Groebner(job) => job.run(screen, control),
            Self::Export(job) => job.run(screen, control),
            Self::Manual(command) => command.run(grammar()).map(|()| Status::Answered),
        }
    }
}

// A request whose reply goes to standard output. A doc comment would replace the request's own.
#[derive(Args)]
struct Printed<R: Request> {
    #[command(flatten)]
    request: R,
    #[arg(long, value_parser = one_of(R::FORMATS))]
    #[arg(help = format!("The form of the output [default: {}]", R::DEFAULT_FORMAT))]
    format: Option<Format>,
}

// A request whose reply may go to a file instead.
#[derive(Args)]
struct Saved<R: Request> {
    #[command(flatten)]
    printed: Printed<R>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl<R: Request> Printed<R> {
    fn run(self, screen: &Screen, control: Control) -> Result<Status> {
        let (printed, output) = (self, None);
        Saved { printed, output }.run(screen, control)
    }
}

impl<R: Request> Saved<R> {
    fn run(self, screen: &Screen, control: Control) -> Result<Status> {
        let Printed { request, format } = self.printed;
        let listener = &|message: String| screen.say(&message);
        let mut caller = Caller {
            control,
            format,
            listener,
        };
        let file = self.output.as_deref().filter(|&path| path != "-");
        let format = request.format_for(file, format, &caller)?;
        caller.format = Some(format);
        let destination = OutputFile::claim(file.unwrap_or(Path::new("-")))?;
        let reply = request.answer(&caller)?;
        deliver(reply, format, destination, file.is_none().then_some(screen))
    }
}

/// Writes the reply. Standard output may have to share a terminal with the `screen`.
fn deliver(
    reply: Reply,
    format: Format,
    destination: OutputFile,
    screen: Option<&Screen>,
) -> Result<Status> {
    destination.fill(|out| match screen {
        Some(screen) => screen.share(out, |out| reply.write(format, out)),
        None => reply.write(format, out),
    })?;
    Ok(reply.status)
}

fn one_of(formats: &[Format]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value))
        .try_map(|name| Format::from_str(&name, true))
}

fn grammar() -> clap::Command {
    // A negative number is then refused for what it is, and not as an unknown flag.
    let lenient = |argument: Arg| match argument.get_action().takes_values() {
        true => argument.ignore_case(true).allow_negative_numbers(true),
        false => argument,
    };
    manual::with_headings(Cli::command().mut_subcommands(|command| command.mut_args(lenient)))
}

/// Runs a command line, whose first word is the program's name, and returns its exit code.
///
/// This takes over the process: its thread pool, its signals, and sometimes its end.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let mut grammar = grammar();
    let matches = grammar
        .try_get_matches_from_mut(words)
        .unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let screen = Screen::new(Flags::of(&grammar, &matches));
    let status = start(&cli.limits, &screen).and_then(|control| cli.command.run(&screen, control));
    screen.clear_progress();
    exit::obey_signal();
    match status {
        Ok(Status::Answered) => 0,
        Ok(Status::No) => 1,
        Ok(Status::Open) => 3,
        Ok(Status::CutShort(error)) | Err(error) => exit::complain(&error, &screen),
    }
}

/// Starts the threads, the clock and the watch for signals.
fn start(limits: &Limits, screen: &Screen) -> Result<Control> {
    Limits::pool(limits.threads()?)
        .use_current_thread()
        .build_global()
        .map_err(|error| Error::limit(format!("cannot start the threads: {error}")))?;
    let control = match limits.timeout() {
        Some(timeout) => screen.control().with_timeout(timeout),
        None => screen.control(),
    };
    exit::watch(control.clone(), screen.clone())?;
    Ok(control)
}
