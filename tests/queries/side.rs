//! Side-view platformers.

use navi::{Leap, LinkOptions, Motion, Plane, Pose, Shape};
use pathfinding::prelude::dijkstra_all;

use crate::common::{between, seeds};
use crate::*;

#[test]
fn a_one_way_platform_is_walked_under_and_jumped_up_through() {
    let mut scene = Scene::new(&leaper(Motion::Side));
    let platform = scene.block([0.0, 1.05, 0.0], [40.0, 0.05, 1.0]);
    assert_eq!(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).filter(|&cost| cost < 10.1), None);
    scene.world.set_obstacle_one_way(platform, true).unwrap();
    assert_near(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), 10.0, 0.01);
    let route = scene.route([-5.0, 0.0, 0.0], [5.0, 1.1, 0.0]);
    assert_eq!(Vec::from_iter(route.points.iter().filter_map(|point| point.leap)), [Leap::Jump]);
    assert_eq!(scene.cost([5.0, 1.1, 0.0], [-5.0, 0.0, 0.0]), None);
}

#[test]
fn polygons_and_chains_are_ground_whatever_the_depth_of_a_point() {
    let mut scene = Scene::empty(&profile(Motion::Side));
    let ramp =
        Shape::polygon(Plane::Xy, &[vec![[-8.0, -1.0], [0.0, -1.0], [0.0, 3.0], [-4.0, 0.0], [-8.0, 0.0]]]).unwrap();
    let edge = Shape::chain(Plane::Xy, &[[0.0, 3.0], [6.0, 3.0], [7.0, 8.0], [9.0, 8.0]], false).unwrap();
    [ramp, edge].iter().for_each(|shape| _ = scene.world.add_obstacle(shape, Pose::IDENTITY, 0).unwrap());
    assert_near(scene.cost([-7.0, 0.0, 5.0], [4.0, 3.0, -2.0]), 12.0, 0.1);
    assert_eq!(scene.cost([-7.0, 0.0, 0.0], [8.0, 8.0, 0.0]), None);
}

#[test]
fn an_area_is_paid_for_and_fire_cuts_the_way() {
    let mut scene = Scene::new(&profile(Motion::Side));
    let area = scene.area(MUD, [0.0; 3], [1.0; 3]);
    assert_near(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), 18.0, 0.01);
    scene.world.set_area_tag(area, FIRE).unwrap();
    assert_eq!(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), None);
}

#[test]
fn ladders_and_teleports_give_the_cheapest_route_and_lead_a_partial_one_nearest() {
    let (mut found, mut partial) = (0, 0);
    for (seed, mut rng) in seeds(16) {
        // Four floors of two ledges each. The first place is the start, and then each two are the ends of a link.
        let mut scene = Scene::empty(&profile(Motion::Side));
        let ledge = |index: u8| Vec3::new(30.0 * f32::from(index % 2), 4.0 * f32::from(index / 2), 0.0);
        (0..8).for_each(|index| _ = scene.block((ledge(index) - 0.5 * Vec3::Y).into(), [10.0, 0.5, 1.0]));
        let place = |rng: &mut fastrand::Rng| ledge(rng.u8(..8)) + Vec3::X * between(rng, -9.0, 9.0);
        let places = Vec::from_iter((0..1 + 2 * rng.usize(4..40)).map(|_| place(&mut rng)));
        let tags = Vec::from_iter(places.iter().map(|_| if seed % 2 == 0 { 0 } else { rng.u32(..FIRE) }));
        let factor = |place: usize| if place == 0 { 1.0 } else { FACTORS[tags[place] as usize] };
        // One that no route meets changes no cost.
        if seed % 4 > 1 {
            scene.area(MUD, [0.0, 50.0, 0.0], [1.0; 3]);
        }
        let (mut links, mut ids) = (Vec::new(), Vec::new());
        for first in (1..places.len()).step_by(2) {
            let (ends, mut options) = ([first, first + 1].map(|end| places[end]), LinkOptions::one_way());
            (options.both_ways, options.cost) = (rng.bool(), (rng.u8(..4) == 0).then(|| f32::from(rng.u8(..3))));
            ids.extend([first, first + 1].map(|end| scene.world.add_waypoint(places[end].into(), tags[end]).unwrap()));
            scene.world.add_link(ids[first - 1], ids[first], &options).unwrap();
            let cost = options.cost.unwrap_or(ends[0].distance(ends[1]));
            links.push((first, first + 1, cost));
            links.extend(options.both_ways.then_some((first + 1, first, cost)));
        }
        let on_foot = |a: Vec3, b: Vec3| (a.y == b.y && (a.x < 15.0) == (b.x < 15.0)).then(|| a.distance(b));
        let tree = dijkstra_all(&0, |&here| {
            let walks = (0..places.len())
                .filter_map(|there| Some((there, factor(there) * on_foot(places[here], places[there])?)));
            let ways = walks.chain(links.iter().filter(|link| link.0 == here).map(|link| (link.1, link.2)));
            Vec::from_iter(ways.map(|(there, cost)| (there, (cost * 1e5) as u64)))
        });
        let reached = || tree.iter().map(|(&at, way)| (places[at], way.1 as f32 / 1e5)).chain([(places[0], 0.0)]);
        for goal in (0..10).map(|_| place(&mut rng)) {
            let least = reached().filter_map(|(at, cost)| Some(cost + on_foot(at, goal)?)).reduce(f32::min);
            let mut route = Route::default();
            scene.world.path(&scene.query(places[0], goal).or_partial(), &mut route).unwrap();
            if let Some(least) = least {
                assert_eq!((route.outcome.status, route.outcome.reason), (Status::Found, None), "seed {seed}");
                assert_near(Some(route.outcome.cost), least, 0.01);
                found += 1;
            } else {
                let middle = |at: Vec3| if at.x < 15.0 { 0.0 } else { 30.0 };
                let nearest = |at: Vec3| at.with_x(goal.x.clamp(middle(at) - 10.0, middle(at) + 10.0)).distance(goal);
                let (least, end) = (reached().map(|(at, _)| nearest(at)).reduce(f32::min), positions(&route).pop());
                assert_near(end.map(|end| end.distance(goal)), least.unwrap(), 0.15);
                partial += 1;
            }
        }
        let rings = scene.world.range(places[0].to_array(), 40.0, Some(scene.profile)).unwrap();
        for goal in (0..10).map(|_| place(&mut rng)) {
            let holds = |ring: &Vec<Point>| {
                [1.0, -1.0].iter().all(|side| ring.iter().any(|at| at[1] == goal.y && side * (at[0] - goal.x) >= 0.0))
            };
            let least = reached().filter_map(|(at, cost)| Some(cost + on_foot(at, goal)?)).fold(f32::MAX, f32::min);
            assert!(rings.iter().any(holds) == (least < 40.0) || (least - 40.0).abs() < 0.1, "seed {seed}: {goal}");
        }
        let mut within = Vec::new();
        scene.world.waypoints_within(places[0].to_array(), 40.0, Some(scene.profile), &mut within).unwrap();
        for (index, id) in ids.iter().enumerate() {
            let least = tree.get(&(index + 1)).map_or(f32::MAX, |way| way.1 as f32 / 1e5);
            let cost = within.iter().find(|reached| reached.waypoint == *id).map(|reached| reached.cost);
            assert!(cost.map_or(least > 39.99, |cost| (cost - least).abs() < 0.01), "seed {seed}: {cost:?}, {least}");
        }
    }
    assert!(found > 0 && partial > 0);
}
