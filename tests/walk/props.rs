//! Upright boxes and capsules, which are cut out of the ground and not sampled with it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use navi::{LinkOptions, ObstacleId, Point, Pose, Route, Shape, Status, WaypointId};

use crate::common::seeds_and;
use crate::{Scene, assert_between, positions, seeds, turned, walker};

const SIDE: f32 = 90.0;

/// Trees, crates, huts and kerbs on flat or hilly ground, with a few links.
#[derive(Clone)]
struct Wood {
    hills: f32,
    things: Vec<(Shape, Pose)>,
    links: Vec<([Point; 2], Option<f32>)>,
}

impl Wood {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let mut wood = Self { hills: [0.0, 0.0, 2.0][rng.usize(..3)], things: Vec::new(), links: Vec::new() };
        for _ in 0..[6, 40, 250][rng.usize(..3)] {
            let size = 0.3 + rng.f32();
            let shape = match rng.u8(..8) {
                0..3 => Shape::capsule(0.4 * size, 3.0),
                3..6 => Shape::cuboid([size, 1.0 + rng.f32(), 0.5]),
                6 => Shape::cuboid([3.0 * size, 3.0, 0.1 + 14.0 * rng.f32() * rng.f32()]),
                _ => Shape::cuboid([size, 0.25, 2.0]),
            };
            wood.things.push((shape.unwrap(), wood.pose(rng)));
        }
        for _ in 0..rng.usize(..6).saturating_sub(2) {
            wood.links.push(([wood.place(rng), wood.place(rng)], rng.bool().then_some(5.0)));
        }
        wood
    }

    fn height(&self, at: Vec2) -> f32 {
        self.hills * (0.09 * at.x).sin() * (0.07 * at.y).cos()
    }

    fn place(&self, rng: &mut fastrand::Rng) -> Point {
        let at = 2.0 + (SIDE - 4.0) * Vec2::new(rng.f32(), rng.f32());
        [at.x, self.height(at), at.y]
    }

    fn pose(&self, rng: &mut fastrand::Rng) -> Pose {
        turned(self.place(rng), if rng.bool() { 0.0 } else { 6.0 * rng.f32() })
    }

    fn build(&self) -> (Scene, Vec<ObstacleId>) {
        let mut scene = Scene::new(&walker(0.4));
        if self.hills == 0.0 {
            scene.add_box([0.5 * SIDE, -0.5, 0.5 * SIDE], [0.5 * SIDE, 0.5, 0.5 * SIDE]);
        } else {
            let sample = |index: u16| self.height(2.0 * Vec2::new((index % 46).into(), (index / 46).into()));
            let heights = Vec::from_iter((0..46 * 46).map(sample));
            scene.add(Shape::heightfield([SIDE; 2], 46, &heights, &[]).unwrap(), Pose::IDENTITY);
        }
        let ids = self.things.iter().map(|(shape, pose)| scene.add(shape.clone(), *pose)).collect();
        for &(ends, cost) in &self.links {
            let [from, to]: [WaypointId; 2] = ends.map(|at| scene.world.add_waypoint(at, 0).unwrap());
            let mut options = LinkOptions::default();
            options.cost = cost;
            scene.world.add_link(from, to, &options).unwrap();
        }
        (scene, ids)
    }
}

fn bits(route: &Route) -> (navi::Outcome, Vec<Vec3>) {
    (route.outcome, positions(route))
}

/// The one reads what it must and sheds it again, and the other has everything.
#[test]
fn what_is_loose_unread_or_shed_never_shows() {
    let mut found = 0;
    for (seed, mut rng) in seeds_and(12, &[139]) {
        let mut wood = Wood::random(&mut rng);
        let (mut lazy, ids) = wood.build();
        lazy.world.set_cache_budget([200_000, 64 << 20][rng.usize(..2)]);
        for frame in 0..6 {
            for _ in 0..3 {
                let index = rng.usize(..wood.things.len().min(8));
                let Pose { position: [x, y, z], rotation } = wood.things[index].1;
                wood.things[index].1 =
                    if rng.bool() { wood.pose(&mut rng) } else { Pose::new([x + 0.1, y, z], rotation) };
                lazy.world.move_obstacle(ids[index], wood.things[index].1).unwrap();
            }
            let (mut whole, _) = wood.build();
            whole.world.prepare();
            for _ in 0..8 {
                // Half of the goals are in or on something.
                let [x, y, z] = wood.things[rng.usize(..wood.things.len().min(12))].1.position;
                let (from, to) =
                    (wood.place(&mut rng), if rng.bool() { wood.place(&mut rng) } else { [x, y + 3.0 * rng.f32(), z] });
                let push = [rng.f32() - 0.5, 0.0, rng.f32() - 0.5].map(|part| 20.0 * part);
                let [lazy, whole] = [&lazy, &whole].map(|scene| {
                    let query = scene.query(from, to).or_partial();
                    (bits(&scene.ask(&query)), scene.world.step(&navi::Step::new(query, push)).unwrap().position)
                });
                assert_eq!(lazy, whole, "seed {seed}, frame {frame}, from {from:?} to {to:?}, pushed by {push:?}");
                found += usize::from(lazy.0.0.status == Status::Found && lazy.0.1.len() > 2);
            }
        }
    }
    assert!(found > 100, "only {found} routes turned");
}

#[test]
fn no_route_comes_within_the_radius_of_a_prop() {
    let mut legs = 0;
    for (seed, mut rng) in seeds(12) {
        let mut wood = Wood { links: Vec::new(), ..Wood::random(&mut rng) };
        wood.things.iter_mut().for_each(|thing| thing.0 = Shape::cuboid([0.3 + rng.f32(), 2.0, 0.4]).unwrap());
        let (scene, _) = wood.build();
        for _ in 0..30 {
            let route = scene.route(wood.place(&mut rng), wood.place(&mut rng));
            for leg in positions(&route).windows(2).skip(route.outcome.start_moved.into()) {
                let mut cast = navi::Cast::new((leg[0] + Vec3::Y).into(), (leg[1] + Vec3::Y).into());
                cast.radius = 0.395;
                assert_eq!(scene.world.cast(&cast).unwrap(), None, "seed {seed}, leg {leg:?}");
                legs += 1;
            }
        }
    }
    assert!(legs > 400, "only {legs} legs were checked");
}

#[test]
fn the_top_of_a_prop_is_ground_that_keeps_clear_of_what_stands_on_it() {
    for (top, shape) in [(2.0, Shape::cuboid([3.0, 2.0, 3.0])), (3.0, Shape::capsule(1.0, 2.0))] {
        let mut scene = Scene::with_floor(&walker(0.3));
        scene.add(shape.unwrap(), Pose::IDENTITY);
        let (from, to) = ([-0.5, top, 0.0], [0.5, top, 0.0]);
        assert_between(scene.length(from, to), 0.99, 1.05);
        assert_eq!(scene.length(from, [9.0, 0.0, 0.0]), None);
        scene.add_box([0.0, top + 1.0, 0.0], [0.05, 0.2, 2.0]);
        let round_the_bar = scene.length(from, to);
        assert_eq!(round_the_bar.is_some_and(|length| (4.8..5.3).contains(&length)), top == 2.0, "{round_the_bar:?}");
    }
}

#[test]
fn a_crate_becomes_a_step_when_a_lower_one_comes_beside_it() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([0.0, 0.0, 0.0], [1.0, 0.7, 1.0]);
    let low = scene.add_box([5.0, 0.0, 0.0], [1.0, 0.35, 1.0]);
    for (x, leads_up) in [(5.0, false), (2.1, true), (2.4, false), (1.5, true), (-6.0, false)] {
        scene.world.move_obstacle(low, Pose::at([x, 0.0, 0.0])).unwrap();
        assert_eq!(scene.length([9.0, 0.0, 0.0], [0.0, 0.7, 0.0]).is_some(), leads_up, "with the low one at {x}");
    }
}

#[test]
fn a_beam_stops_a_walker_on_one_landing_and_not_on_the_one_below() {
    let mut profile = walker(0.3);
    profile.step = 0.3;
    let mut scene = Scene::new(&profile);
    // Two lanes within one tile, joined at their far end by stairs. The beam crosses both.
    scene.add_box([0.9, -0.1, 2.4], [0.6, 0.1, 2.2]);
    scene.add_box([3.9, 0.9, 2.4], [0.6, 0.1, 2.2]);
    (0..4_u8)
        .map(f32::from)
        .for_each(|stair| _ = scene.add_box([1.72 + 0.45 * stair, 0.1 + 0.2 * stair, 4.1], [0.23, 0.1, 0.5]));
    scene.add_box([2.4, 2.3, 1.8], [2.3, 0.1, 0.1]);
    let [low, high] = [[0.9, 0.0], [3.9, 1.0]].map(|[x, y]| scene.length([x, y, 0.6], [x, y, 3.0]));
    assert_eq!((low, high), (Some(2.4), None));
    assert!(scene.length([0.9, 0.0, 0.6], [3.9, 1.0, 3.0]).is_some());
}

#[test]
fn a_line_through_the_corners_of_tiles_is_straight() {
    let mut scene = Scene::with_floor(&walker(0.5));
    (0..30_u8).for_each(|index| _ = scene.add_box([f32::from(index) - 15.0, 0.0, 19.0], [0.3, 0.2, 0.3]));
    scene.world.prepare();
    for (from, to) in
        [([-15.0, 0.0], [15.0, 0.0]), ([0.0, -15.0], [0.0, 15.0]), ([-13.0; 2], [13.0; 2]), ([0.0; 2], [6.4; 2])]
    {
        let route = scene.route([from[0], 0.0, from[1]], [to[0], 0.0, to[1]]);
        assert_eq!(Vec::from_iter(positions(&route).iter().map(|point| point.xz().to_array())), [from, to]);
    }
}

#[test]
fn walkers_of_nearly_one_size_share_their_tiles() {
    let mut scene = Scene::with_floor(&walker(0.33));
    (0..40_u8).for_each(|index| {
        _ = scene.add(
            Shape::sphere(0.8).unwrap(),
            Pose::at([f32::from(index) - 19.5, 0.0, f32::from(index % 7) * 4.0 - 12.0]),
        )
    });
    scene.world.set_threads(1).unwrap();
    let mut first_walk = |radius: f32| {
        scene.profile = scene.world.add_profile(&walker(radius)).unwrap();
        allocation_counter::measure(|| assert!(scene.length([-19.0, 0.0, -16.0], [19.0, 0.0, 16.0]).is_some()))
            .bytes_total
    };
    // Sampling takes far more working memory than all else.
    let [_, near, other] = [0.33, 0.34, 0.36].map(&mut first_walk);
    assert!(3 * near < other, "{near} bytes, and {other} for another size");
}
