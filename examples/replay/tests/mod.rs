//! Whole scripts, run as the command runs them.

mod answers;
mod bad_lines;
mod crowds;
mod files;
mod pictures;
mod released;

use serde_json::Value;

use crate::player::{Options, Player, Stop};

struct Run {
    printed: String,
    /// The message about a bad line.
    refusal: Option<String>,
    picture: String,
}

fn run_with(script: impl AsRef<[u8]>, options: Options) -> Run {
    let mut printed = Vec::new();
    let mut player = Player::new(Options { draw: true, ..options }, &mut printed);
    let (refusal, picture) = match player.play(script.as_ref()) {
        Ok(()) => (None, player.picture()),
        Err(Stop::BadLine(number, fault)) => (Some(format!("line {number}: {fault}")), String::new()),
        Err(stop) => panic!("{stop:?}"),
    };
    Run { printed: String::from_utf8(printed).unwrap(), refusal, picture }
}

fn run(script: impl AsRef<[u8]>) -> Run {
    run_with(script, Options::default())
}

impl Run {
    fn answers(&self) -> Vec<Value> {
        assert_eq!(self.refusal, None);
        self.printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

const WALL: &str = r#"{"op": "box", "id": "wall", "at": [5, 0, 0], "half": [0.5, 1, 2]}
{"op": "waypoint", "id": "a", "at": [5, 0, 12]}
"#;
const ACROSS: &str = r#""from": [0, 0, 0], "to": [10, 0, 0]"#;
