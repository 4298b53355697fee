//! Jumps, drops and climbs.

use fastrand::Rng;
use glam::{Quat, Vec3, Vec3Swizzles};
use navi::{Cast, Leap, Motion, ObstacleId, Pose, Shape};

use crate::common::{between, seeds};
use crate::*;

/// Platforms at many heights, with gaps between them and walls and beams among them. The platforms come first.
pub struct Yard {
    motion: Motion,
    blocks: Vec<(Pose, Vec3)>,
    platforms: usize,
    rng: Rng,
}

impl Yard {
    pub fn random(motion: Motion, mut rng: Rng) -> Self {
        let (is_side, mut blocks) = (motion == Motion::Side, Vec::new());
        let (columns, platforms) = if is_side { (6, 6) } else { (3, 9) };
        for index in 0..platforms + 4 {
            let mut any = |low, high| between(&mut rng, low, high);
            let (at, half) = if index < platforms {
                let at = Vec3::new((index % columns) as f32 * 5.0, any(-4.0, -2.5), (index / columns) as f32 * 5.0);
                (at, Vec3::new(any(1.3, 2.6), 3.0, any(1.3, 2.6)))
            } else {
                let at = Vec3::new(
                    any(0.0, 5.0 * (columns - 1) as f32),
                    any(0.0, 3.5),
                    if is_side { 0.0 } else { any(0.0, 10.0) },
                );
                (at, Vec3::new(any(0.02, 0.5), any(0.05, 0.8), any(0.5, 3.0)))
            };
            let yaw = if is_side || index % 3 == 0 { 0.0 } else { any(0.0, 6.3) };
            blocks.push((Pose::new(at.into(), Quat::from_rotation_y(yaw).to_array()), half));
        }
        Self { motion, blocks, platforms, rng }
    }

    pub fn build(&self) -> (Scene, Vec<ObstacleId>) {
        let mut scene = Scene::empty(&leaper(self.motion));
        let add = |&(pose, half): &(Pose, Vec3)| {
            scene.world.add_obstacle(&Shape::cuboid(half.into()).unwrap(), pose, 0).unwrap()
        };
        let ids = self.blocks.iter().map(add).collect();
        (scene, ids)
    }

    pub fn stand(&mut self) -> Vec3 {
        let (pose, half) = self.blocks[self.rng.usize(..self.platforms)];
        Vec3::from(pose.position) + Vec3::new(between(&mut self.rng, -0.8, 0.8), half.y, 0.0)
    }
}

fn yards(count: u64) -> impl Iterator<Item = (u64, Yard)> {
    seeds(count).map(|(seed, rng)| (seed, Yard::random(if seed % 3 == 2 { Motion::Side } else { Motion::Walk }, rng)))
}

fn leap_fault(scene: &Scene, [from, to]: [Vec3; 2], kind: Leap) -> Option<&'static str> {
    let hits =
        |a: Vec3, b: Vec3, radius| scene.world.is_blocked(&Cast::new(a.into(), b.into()).with_radius(radius)).unwrap();
    let (profile, rise, top) = (leaper(Motion::Walk), to.y - from.y, from.y.max(to.y));
    let [knee, head] = [profile.step + RADIUS, HEIGHT - RADIUS];
    // A narrow gap is ground.
    let stands = |at: Vec3| hits(at + Vec3::Y * profile.step, at - Vec3::Y * profile.step, 0.4 * RADIUS);
    let is_crossed = [knee, knee.midpoint(head), head]
        .iter()
        .any(|up| hits(from.with_y(top + up), to.with_y(top + up), 0.8 * RADIUS));
    let is_roofed = [from, to].iter().any(|end| hits(end + Vec3::Y * knee, end.with_y(top + head), 0.8 * RADIUS));
    // The gap is what has no ground within a step of either end.
    let is_void =
        |&part: &u8| [from.y, to.y].iter().all(|&level| !stands(from.lerp(to, f32::from(part) / 100.0).with_y(level)));
    let gap = (0..100).filter(is_void).count() as f32 / 100.0 * from.xz().distance(to.xz());
    [
        (!stands(from) || !stands(to), "has an end in the air"),
        (is_crossed || is_roofed, "passes through an obstacle"),
        (rise > profile.climb + 0.01 || -rise > profile.drop + 0.01, "is too high"),
        (gap > profile.jump + RADIUS, "is too wide"),
        ((kind == Leap::Drop) != (-rise > profile.step), "is of the wrong kind"),
    ]
    .into_iter()
    .find_map(|(is_so, fault)| is_so.then_some(fault))
}

#[test]
fn every_leap_is_within_the_profile_and_clear_by_casts() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for (seed, mut yard) in yards(24) {
        let scene = yard.build().0;
        for _ in 0..12 {
            for leg in scene.route(yard.stand(), yard.stand()).points.windows(2) {
                let (ends, Some(kind)) = ([leg[0].position, leg[1].position].map(Vec3::from), leg[1].leap) else {
                    continue;
                };
                faults.extend(leap_fault(&scene, ends, kind).map(|fault| format!("seed {seed}: {ends:?} {fault}")));
                count += 1;
            }
        }
    }
    assert_none(&faults);
    assert!(count > 0);
}

#[test]
fn an_edited_yard_gives_the_bits_of_a_fresh_one() {
    for (seed, mut yard) in yards(9) {
        let (mut scene, ids) = yard.build();
        for _ in 0..6 {
            let index = yard.rng.usize(..ids.len());
            yard.blocks[index].0.position[yard.rng.usize(..2)] += between(&mut yard.rng, -1.0, 1.0);
            scene.world.move_obstacle(ids[index], yard.blocks[index].0).unwrap();
            let fresh = yard.build().0;
            for _ in 0..3 {
                let [from, to] = [yard.stand(), yard.stand()];
                assert_eq!(scene.route(from, to), fresh.route(from, to), "seed {seed}, from {from} to {to}");
            }
        }
    }
}

#[test]
fn a_leaper_that_asks_on_every_frame_does_not_waver() {
    let mut faults = Vec::new();
    for (seed, mut yard) in yards(12) {
        let scene = yard.build().0;
        for pace in [0.06, 0.3, 2.0] {
            let [from, to] = [yard.stand(), yard.stand()];
            let fault = scene.cost(from, to).and_then(|_| scene.follow(from, to, pace).err());
            faults.extend(fault.map(|fault| format!("seed {seed}, from {from} to {to} by {pace}: {fault}")));
        }
    }
    assert_none(&faults);
}

/// Two platforms, the second this far past the first and this much higher. Returns the leaps of the route across.
fn across(profile: &navi::Profile, gap: f32, rise: f32) -> Option<Vec<Leap>> {
    let mut scene = Scene::empty(profile);
    scene.block([-3.0, -5.0, 0.0], [3.0, 5.0, 3.0]);
    scene.block([3.0 + gap, rise - 5.0, 0.0], [3.0, 5.0, 3.0]);
    let route = scene.route([-4.0, 0.0, 0.0], [4.0 + gap, rise, 0.0]);
    (!route.points.is_empty()).then(|| route.points.iter().filter_map(|point| point.leap).collect())
}

#[test]
fn each_limit_holds_to_a_few_centimetres_and_all_are_off_by_default() {
    for motion in [Motion::Walk, Motion::Side] {
        let limits = [(2.0, 0.0, Leap::Jump), (0.0, 1.2, Leap::Jump), (0.0, -3.0, Leap::Drop), (2.0, -3.0, Leap::Drop)];
        for (gap, rise, kind) in limits {
            assert_eq!(across(&leaper(motion), gap, rise), Some(vec![kind]), "{motion:?} {gap} {rise}");
            assert_eq!(across(&leaper(motion), 1.04 * gap, 1.04 * rise), None, "{motion:?} {gap} {rise}");
            assert_eq!(across(&profile(motion), gap, rise), None, "{motion:?} {gap} {rise}");
        }
    }
}

#[test]
fn a_dear_jump_is_walked_round() {
    for (jump_cost, jumps) in [(0.0, true), (30.0, false)] {
        let mut profile = leaper(Motion::Walk);
        profile.jump_cost = jump_cost;
        let mut scene = Scene::empty(&profile);
        [-3.75, 3.75].into_iter().for_each(|x| _ = scene.block([x, -0.5, 0.0], [3.0, 0.5, 10.0]));
        scene.block([0.0, -0.5, 9.0], [1.0, 0.5, 1.0]);
        let route = scene.route([-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]);
        assert_eq!(route.points.iter().any(|point| point.leap.is_some()), jumps);
        assert_near(Some(route.outcome.cost), if jumps { 6.0 } else { 18.2 }, 0.3);
    }
}
