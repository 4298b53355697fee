//! PhysX's linecast, timed by the program that `NAVI_PHYSX` names.

use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use navi::Cast;
use serde::Deserialize;
use serde_json::json;

use crate::casts::{Block, assert_agrees};

#[derive(Deserialize)]
struct Timing {
    blocked: usize,
    mean_ns: f64,
}

/// The mean seconds of a cast, or `None` when there is no such program.
pub fn time(blocks: &[Block], casts: &[Cast]) -> Option<f64> {
    let Some(program) = std::env::var_os("NAVI_PHYSX") else {
        eprintln!("NAVI_PHYSX is not set, so PhysX is left out");
        return None;
    };
    let child = Command::new(&program).args(["-", "--time"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot run NAVI_PHYSX, {}: {error}", program.display()));

    let boxes = (blocks.iter())
        .map(|block| json!({ "op": "box", "half": block.half, "at": block.pose.position, "rot": block.pose.rotation }));
    let lines = casts.iter().map(|cast| json!({ "op": "cast", "from": cast.from, "to": cast.to, "any": true }));
    let mut script = BufWriter::new(child.stdin.take().unwrap());
    boxes.chain(lines).try_for_each(|line| writeln!(script, "{line}")).expect("NAVI_PHYSX reads the whole script");
    drop(script);

    let output = child.wait_with_output().unwrap();
    let timing: Timing = serde_json::from_slice(&output.stdout).expect("NAVI_PHYSX prints `blocked` and `mean_ns`");
    assert_agrees("PhysX", timing.blocked, blocks, casts);
    Some(timing.mean_ns * 1e-9)
}
