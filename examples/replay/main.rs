//! Runs a scene script and prints one JSON line for each query. The format is in docs/scene-scripts.md.

mod answer;
mod ask;
mod fault;
mod inquiry;
mod keys;
mod obj;
mod obstacle;
mod picture;
mod player;
mod scene;
mod script;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexopt::prelude::*;

use crate::player::{Options, Player, Stop};

const USAGE: &str = "usage: replay SCENE.jsonl [--time] [--svg OUT.svg] [--threads N]

Runs a scene script, or standard input for `-`, and prints one JSON line for each query.

  --time         add `ns` and `edit_ns` to each answer
  --svg OUT.svg  draw the last world and its routes, with ticks as an animation
  --threads N    tick, and answer runs of queries as batches, on N threads; 0 is all cores";

struct Arguments {
    script: PathBuf,
    svg: Option<PathBuf>,
    options: Options,
}

/// `None` asks for help.
fn read_arguments(mut parser: lexopt::Parser) -> Result<Option<Arguments>, lexopt::Error> {
    let (mut script, mut svg, mut options) = (None, None, Options::default());
    while let Some(argument) = parser.next()? {
        match argument {
            Long("time") => options.time = true,
            Long("svg") => svg = Some(PathBuf::from(parser.value()?)),
            Long("threads") => {
                let most = navi::limits::MAX_THREADS;
                let count = parser.value()?.parse().ok().filter(|&count| count <= most);
                options.threads = count.ok_or(format!("--threads must be a whole number from 0 to {most}"))?;
            }
            Long("help") | Short('h') => return Ok(None),
            Value(path) if script.is_none() => script = Some(PathBuf::from(path)),
            _ => return Err(argument.unexpected()),
        }
    }
    let script = script.ok_or("no script was given")?;
    options.folder = script.parent().unwrap_or(Path::new("")).into();
    options.draw = svg.is_some();
    options.interactive = script == Path::new("-") || !script.is_file();
    Ok(Some(Arguments { script, svg, options }))
}

fn run(Arguments { script, svg, options }: Arguments) -> Result<(), String> {
    let unreadable = |error| format!("cannot read {}: {error}", script.display());
    if svg.as_ref().is_some_and(|svg| fs::canonicalize(svg).is_ok_and(|svg| script.canonicalize().ok() == Some(svg))) {
        return Err("--svg names the script itself, which the picture would overwrite".into());
    }
    let input: Box<dyn Read> = if script == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(&script).map_err(unreadable)?)
    };

    let mut player = Player::new(options, BufWriter::new(io::stdout().lock()));
    match player.play(input) {
        Ok(()) => {}
        Err(Stop::BadLine(number, fault)) => return Err(format!("line {number}: {fault}")),
        Err(Stop::Input(error)) => return Err(unreadable(error)),
        // Whoever reads the answers, such as `head`, has seen enough.
        Err(Stop::Output(error)) if error.kind() == ErrorKind::BrokenPipe && svg.is_none() => {}
        Err(Stop::Output(error)) => return Err(format!("cannot print the answers: {error}")),
    }
    svg.map_or(Ok(()), |path| {
        fs::write(&path, player.picture()).map_err(|error| format!("cannot write {}: {error}", path.display()))
    })
}

fn main() -> ExitCode {
    let result = match read_arguments(lexopt::Parser::from_env()) {
        Ok(Some(arguments)) => run(arguments),
        Ok(None) => {
            println!("{USAGE}");
            Ok(())
        }
        Err(error) => Err(format!("{error}\n\n{USAGE}")),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("replay: {message}");
            ExitCode::from(2)
        }
    }
}
