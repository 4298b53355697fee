//! A kilometre of hills, some too steep to climb, with 5,000 rocks, trees and huts.

use fastrand::Rng;
use glam::{Quat, Vec2};
use navi::{Point, Pose, Shape, Status};

use crate::support::report::Amount::{Bytes, Seconds};
use crate::support::report::{Report, Row, Target};
use crate::support::{between, cpu_seconds, peak_bytes};
use crate::{Result, Walking};

const TIME: Row = Row::alone("A 1 km terrain with 5,000 obstacles", Target::None);
const MEMORY: Row = Row::alone("Memory on that terrain", Target::UnderMegabytes(300.0));
const SIDE: f32 = 1_000.0;
const SAMPLES: usize = 1_025;

fn height(at: Vec2) -> f32 {
    let hills = 30.0 * (0.011 * at.x).sin() * (0.013 * at.y + 1.0).cos() + 7.0 * (0.047 * at.x + 0.031 * at.y).sin();
    hills + 2.5 * (0.12 * at.y - 0.05 * at.x).sin() * (0.1 * at.x).cos() + 0.2 * (0.7 * at.x).sin() * (0.6 * at.y).sin()
}

fn ground(at: Vec2) -> Point {
    [at.x, height(at), at.y]
}

fn place(rng: &mut Rng, margin: f32) -> Vec2 {
    Vec2::new(between(rng, margin, SIDE - margin), between(rng, margin, SIDE - margin))
}

fn load(heights: &[f32]) -> Result<Walking> {
    let (mut walking, mut rng) = (Walking::new(0.4, 1.8, 0.4, 45.0)?, Rng::with_seed(1));
    walking.world.add_obstacle(&Shape::heightfield([SIDE; 2], SAMPLES, heights, &[])?, Pose::IDENTITY, 0)?;
    for index in 0..5_000 {
        let size = between(&mut rng, 0.6, 2.5);
        let shape = match index % 3 {
            0 => Shape::cuboid([size, 2.0, between(&mut rng, 0.5, 2.5)]),
            1 => Shape::capsule(0.2 * size, 4.0),
            _ => Shape::sphere(size),
        };
        let rotation = Quat::from_rotation_y(between(&mut rng, 0.0, 6.3)).to_array();
        walking.world.add_obstacle(&shape?, Pose::new(ground(place(&mut rng, 10.0)), rotation), 0)?;
    }
    Ok(walking)
}

pub fn measure(report: &mut Report) -> Result<()> {
    let sample =
        |index: usize| Vec2::new((index % SAMPLES) as f32, (index / SAMPLES) as f32) * SIDE / (SAMPLES - 1) as f32;
    let heights: Vec<f32> = (0..SAMPLES * SAMPLES).map(|index| height(sample(index))).collect();
    let mut result = Ok(());
    let peak = peak_bytes(|| result = time_walks(&heights, report));
    report.add(MEMORY, "the peak through all of the above", Bytes(peak), None);
    result
}

fn time_walks(heights: &[f32], report: &mut Report) -> Result<()> {
    let mut loaded = None;
    report.add(TIME, "load", Seconds(cpu_seconds(|| loaded = Some(load(heights)))), None);
    let mut walking = loaded.expect("it was just set")?;
    let mut time = |walking: &mut Walking, name: &str, trips: &[[Point; 2]], expected: Status| {
        for state in ["cold", "warm"] {
            let mut agreeing = 0;
            let seconds = cpu_seconds(|| {
                agreeing =
                    trips.iter().filter(|[from, to]| walking.walk(*from, *to).outcome.status == expected).count();
            });
            // A random end may lie on a cliff.
            if agreeing * 10 < trips.len() * 9 {
                return Err(format!("{name}: only {agreeing} of {} answers are {expected:?}", trips.len()));
            }
            report.add(TIME, &format!("{name}, {state}"), Seconds(seconds / trips.len() as f64), None);
        }
        Ok(())
    };

    let mut rng = Rng::with_seed(2);
    let mut short_trip = |_| {
        let from = place(&mut rng, 60.0);
        [from, from + 50.0 * Vec2::from_angle(between(&mut rng, 0.0, 6.3))].map(ground)
    };
    time(&mut walking, "a 50 m walk", &(0..40).map(&mut short_trip).collect::<Vec<_>>(), Status::Found)?;
    let corners = [3.0, SIDE - 3.0].map(|at| ground(Vec2::splat(at)));
    time(&mut walking, "corner to corner", &[corners], Status::Found)?;

    let roof = [500.0, height(Vec2::splat(500.0)) + 8.0, 500.0];
    walking.world.add_obstacle(&Shape::cuboid([4.0, 0.0, 4.0])?, Pose::at(roof), 0)?;
    time(&mut walking, "to a roof with no stairs", &[[corners[0], roof]], Status::None)?;

    let fence = Shape::cuboid([0.2, 100.0, 0.5 * SIDE + 1.0])?;
    let fence = walking.world.add_obstacle(&fence, Pose::at([400.0, 0.0, 0.5 * SIDE]), 0)?;
    time(&mut walking, "across a fence that halves the terrain", &[corners], Status::None)?;
    walking.world.move_obstacle(fence, Pose::at([400.0, 0.0, 0.5 * SIDE - 20.0]))?;
    let sides = [300.0, 500.0].map(|x| ground(Vec2::new(x, 5.0)));
    Ok(time(&mut walking, "round the far end of that fence", &[sides], Status::Found)?)
}
