//! A winding tunnel of rough rock, 720 m long, and one with ten times the triangles.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/flying/tunnel.rs"]
mod tunnel;

use fastrand::Rng;
use glam::Vec3;
use navi::{Pose, Shape, World};

use self::tunnel::Tunnel;
use crate::Flyer;
use crate::support::report::Amount::{Bytes, Seconds};
use crate::support::report::{Report, Row, Target};
use crate::support::{cpu_seconds, peak_bytes};

const FIRST: Row = Row::alone("The first flight through a tunnel", Target::None);
const GROWTH: Row = Row::versus("The first flight through a tunnel", "a tenth of it", Target::AtMost(15.0));
const REPEAT: Row = Row::versus("The same flight again", "the first", Target::AtMost(0.05));
const LATER: Row = Row::versus("The same goal, a metre on", "the first", Target::None);
const MEMORY: Row = Row::alone("The peak memory of those flights", Target::UnderMegabytes(400.0));

pub fn measure(report: &mut Report) {
    let mut smaller = None;
    for (runs, run) in [(6, 100), (19, 316)] {
        let tunnel = Tunnel::new(runs, run, |_| 3.0, &mut Rng::with_seed(1));
        let indices: Vec<_> =
            (0..tunnel.triangles.len() as u32).map(|index| [0, 1, 2].map(|at| 3 * index + at)).collect();
        let ([from, to], mut seconds) = (tunnel.ends(), [0.0; 3]);
        let bytes = peak_bytes(|| {
            let mut world = World::new();
            let shape = Shape::mesh(tunnel.triangles.as_flattened(), &indices).unwrap();
            world.add_obstacle(&shape, Pose::IDENTITY, 0).unwrap();
            let mut flyer = Flyer::new(world);
            seconds = [from, from, from + Vec3::X]
                .map(|from| cpu_seconds(|| assert!(flyer.fly([from, to]) < tunnel.length())));
        });
        let (name, [first, repeat, later]) = (format!("{} triangles", indices.len()), seconds);
        report.add(if smaller.is_some() { GROWTH } else { FIRST }, &name, Seconds(first), smaller);
        report.add(REPEAT, &name, Seconds(repeat), Some(first));
        report.add(LATER, &name, Seconds(later), Some(first));
        report.add(MEMORY, &name, Bytes(bytes), None);
        smaller = Some(first);
    }
}
