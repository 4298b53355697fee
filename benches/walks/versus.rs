//! One level, beside Recast and Detour.

use std::fs;
use std::path::Path;

use glam::Vec3;
use navi::{Point, Pose, Shape, Status, Step};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::level::{Level, Walk, Walker};
use crate::support::cpu_seconds;
use crate::support::report::Amount::Seconds;
use crate::support::report::{Report, Row, Target};
use crate::{Result, Walking, peer};

const NEW_WALK: Row = Row::versus("A new walk on warm ground", "Detour", Target::Faster(1.5));
const FIRST_ANSWER: Row = Row::versus("Load and first answer", "Recast and Detour", Target::Faster(1.0));
const PREPARE: Row = Row::versus("Load and prepare the whole level", "Recast", Target::None);
const CRATE: Row = Row::versus("Move a crate, then a new walk", "Recast and Detour", Target::Faster(10.0));
const FOLLOW: Row = Row::alone("A step of an agent that follows the next point", Target::None);

#[derive(Serialize)]
struct CrateMove {
    centre: Point,
    walk: Walk,
}

#[derive(Deserialize)]
struct PeerTimes {
    build: f64,
    query: f64,
    crate_move: f64,
    note: String,
}

pub fn measure(level: &Level, with_peer: bool, report: &mut Report, notes: &mut Vec<String>) -> Result<()> {
    let mut walking = level.load()?;
    notes.push(compare_lengths(level, &mut walking)?);
    let moves = crate_moves(level, &mut walking);
    let peer = with_peer.then(|| time_peer(level, &moves)).transpose()?;
    let (name, count) = (&level.name, level.walks.len() as f64);
    notes.extend(peer.iter().map(|peer| format!("{name}: the peer's fastest meshes were, for the {}.", peer.note)));

    // Each pass has ends of its own, a millimetre on, so that no goal has a cache.
    let pass = |count: u8| {
        let moved = |[x, y, z]: Point| [x + 1e-3 * f32::from(count), y, z];
        cpu_seconds(|| level.walks.iter().for_each(|(walk, _)| _ = walking.walk(moved(walk.from), moved(walk.to))))
    };
    let fastest = (1..=100).map(pass).fold(f64::INFINITY, f64::min);
    report.add(NEW_WALK, name, Seconds(fastest / count), peer.as_ref().map(|peer| peer.query));

    let load = || level.load().expect("it has been loaded before");
    let first_answers = cpu_seconds(|| level.walks.iter().for_each(|(walk, _)| _ = load().walk(walk.from, walk.to)));
    report.add(FIRST_ANSWER, name, Seconds(first_answers / count), peer.as_ref().map(|peer| peer.build + peer.query));
    report.add(PREPARE, name, Seconds(cpu_seconds(|| load().world.prepare())), peer.as_ref().map(|peer| peer.build));
    report.add(FOLLOW, name, Seconds(follow(level, &walking)?), None);
    report.add(CRATE, name, Seconds(move_crate(&mut walking, &moves)?), peer.as_ref().map(|peer| peer.crate_move));
    Ok(())
}

fn compare_lengths(level: &Level, walking: &mut Walking) -> Result<String> {
    let (mut sum, mut most) = (0.0, 0.0_f64);
    for (walk, detour) in &level.walks {
        let outcome = walking.walk(walk.from, walk.to).outcome;
        if outcome.status != Status::Found {
            return Err(format!("{}: no route from {:?} to {:?}", level.name, walk.from, walk.to).into());
        }
        let ratio = f64::from(outcome.length) / detour;
        (sum, most) = (sum + ratio, most.max(ratio));
    }
    let mean = sum / level.walks.len() as f64;
    Ok(format!("{}: length over Detour's: mean {mean:.3}, most {most:.3} (target: at most 1.05).", level.name))
}

/// The crate lands on the middle of each walk's longest leg, and is then pushed a metre at a time across it.
fn crate_moves(level: &Level, walking: &mut Walking) -> Vec<CrateMove> {
    let mut moves = Vec::new();
    for &(walk, _) in &level.walks {
        let points = &walking.walk(walk.from, walk.to).points;
        let legs = points.windows(2).map(|leg| [leg[0].position, leg[1].position].map(Vec3::from));
        let Some([a, b]) = legs.max_by(|x, y| x[0].distance(x[1]).total_cmp(&y[0].distance(y[1]))) else { continue };
        let aside = (b - a).cross(Vec3::Y).normalize_or_zero();
        let centre = |offset: f32| (a.midpoint(b) + Vec3::Y * 0.5 + aside * offset).into();
        moves.extend([-1.0, 0.0, 1.0].map(|offset| CrateMove { centre: centre(offset), walk }));
    }
    moves
}

fn move_crate(walking: &mut Walking, moves: &[CrateMove]) -> Result<f64> {
    let id = walking.world.add_obstacle(&Shape::cuboid([0.5; 3])?, Pose::IDENTITY, 0)?;
    let mut pass = || {
        cpu_seconds(|| {
            for CrateMove { centre, walk } in moves {
                walking.world.move_obstacle(id, Pose::at(*centre)).expect("the crate is within the limits");
                walking.walk(walk.from, walk.to);
            }
        })
    };
    Ok(pass().min(pass()) / moves.len() as f64)
}

/// Every agent must arrive, in no more frames than its route needs.
fn follow(level: &Level, walking: &Walking) -> Result<f64> {
    const PACE: f32 = 0.08;
    let (mut steps, mut lost) = (0, None);
    let seconds = cpu_seconds(|| {
        for &(Walk { from, to }, length) in &level.walks {
            let (mut at, mut displacement) = (from, Vec3::ZERO);
            let has_arrived = (0..(1.1 * length as f32 / PACE) as u32 + 20).any(|_| {
                let step = Step::new(walking.query(at, to), displacement.into());
                let stepped = walking.world.step(&step).expect("the agent is within the limits");
                let ahead = Vec3::from(stepped.next.point) - Vec3::from(stepped.position);
                (at, displacement, steps) = (stepped.position, ahead.with_y(0.0).clamp_length_max(PACE), steps + 1);
                stepped.next.is_last && ahead.length() < 0.01
            });
            lost = lost.or((!has_arrived).then_some((at, to)));
        }
    });
    match lost {
        Some((at, to)) => Err(format!("{}: an agent bound for {to:?} is still at {at:?}", level.name).into()),
        None => Ok(seconds / f64::from(steps)),
    }
}

fn time_peer(level: &Level, moves: &[CrateMove]) -> Result<PeerTimes> {
    let Walker { radius, height, step, slope } = level.walker;
    let work = json!({
        "job": "walks",
        "level": {
            "vertices": level.mesh.vertices, "triangles": level.mesh.triangles,
            "radius": radius, "height": height, "step": step, "slope": slope,
        },
        "walks": level.walks.iter().map(|(walk, _)| walk).collect::<Vec<_>>(),
        "moves": moves,
    });
    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("walks-{}.work", level.name));
    fs::write(&input, work.to_string())?;
    Ok(serde_json::from_slice(&peer::run("detour", &input)?)?)
}
