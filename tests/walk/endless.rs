//! Ground made of polygons, which is endless sideways, as in a side-on game.

use navi::{ErrorKind, Plane, Pose, Question, Reason, Shape, Status};

use crate::{Scene, assert_between, walker};

fn add_platform(scene: &mut Scene, [left, right]: [f32; 2], top: f32) {
    let ring = [[left, top - 1.0], [right, top - 1.0], [right, top], [left, top]];
    scene.add(Shape::polygon(Plane::Xy, &[&ring]).unwrap(), Pose::IDENTITY);
}

fn reason(scene: &Scene, from: navi::Point, to: navi::Point) -> Option<Reason> {
    scene.route(from, to).outcome.reason
}

fn two_platforms() -> Scene {
    let mut scene = Scene::new(&walker(0.3));
    add_platform(&mut scene, [-10.0, -1.0], 0.0);
    add_platform(&mut scene, [1.0, 10.0], 0.0);
    scene
}

#[test]
fn a_search_does_not_run_along_endless_ground() {
    let mut scene = two_platforms();
    let route = scene.ask(&scene.query([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).or_partial());
    assert_eq!(route.outcome.status, Status::Partial);
    assert_between(Some(route.outcome.length), 3.7, 4.0);
    let built = allocation_counter::measure(|| scene.world.prepare());
    assert!(built.bytes_total < 20 << 20, "preparing took {} bytes", built.bytes_total);
}

#[test]
fn a_bridge_counts_wherever_it_is_and_so_do_the_ends() {
    let mut scene = two_platforms();
    assert_eq!(reason(&scene, [-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), Some(Reason::Disconnected));
    scene.add_box([0.0, -0.1, 60.0], [1.5, 0.1, 1.0]);
    assert_between(scene.length([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), 120.0, 121.5);
    assert_between(scene.length([-5.0, 0.0, 200.0], [5.0, 0.0, -100.0]), 300.9, 301.5);
}

#[test]
fn a_straight_leg_that_stops_at_its_limit_says_so() {
    let mut profile = navi::Profile::walking(0.1, 0.8);
    (profile.corners, profile.step) = (false, 0.2);
    let mut scene = Scene::new(&profile);
    add_platform(&mut scene, [0.2, 1.0], 0.0);
    assert_between(scene.length([0.6, 0.0, 0.0], [0.6, 0.0, 1_000.0]), 999.0, 1_001.0);
    // Tiles are 1.6 m wide, so this is nearly twice as many as one query may build.
    assert_eq!(reason(&scene, [0.6, 0.0, 0.0], [0.6, 0.0, 1e5]), Some(Reason::SearchLimit));
    assert!(scene.world.cache_bytes() <= navi::World::DEFAULT_CACHE_BUDGET);
    scene.world.add_waypoint([0.6, 0.0, -1e5], 0).unwrap();
    let is_listed =
        |cost| scene.world.waypoints_within([0.6, 0.0, 0.0], cost, Some(scene.profile), &mut Vec::new()).is_ok();
    assert_eq!([1e3, 1e6].map(is_listed), [true, false]);
}

#[test]
fn a_question_whose_search_stops_at_its_limit_is_not_answered_with_a_plain_no() {
    let (mut scene, from, to) = (two_platforms(), [-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]);
    scene.world.add_waypoint(to, 0).unwrap();
    let (profile, goals) = (Some(scene.profile), [[-4.0, 0.0, 0.0].into(), to.into()]);
    for is_cut_short in [false, true] {
        let (world, from) = (&scene.world, from.into());
        for question in [Question::Reach { from, to: to.into() }, Question::Cheapest { from, goals: &goals[1..] }] {
            let verdict = world.ask(&question, profile).unwrap();
            assert_eq!((verdict.finding, verdict.is_limit_reached), (None, is_cut_short), "{question:?}");
        }
        let (mut costs, refusal) = ([0.0; 2], is_cut_short.then_some(ErrorKind::LimitExceeded));
        assert_eq!(world.costs(from, &goals, profile, &mut costs).err().map(|error| error.kind()), refusal);
        assert_eq!(costs, if is_cut_short { [0.0; 2] } else { [1.0, f32::INFINITY] });
        let within =
            |cost| world.waypoints_within(from, cost, profile, &mut Vec::new()).err().map(|error| error.kind());
        assert_eq!([within(5.0), within(1e6)], [None, refusal]);
        scene.add_box([50.0, 0.0, 1e5], [1.0; 3]);
    }
}

#[test]
fn a_stray_obstacle_does_not_draw_a_search_all_the_way_to_it() {
    let mut scene = two_platforms();
    scene.add_box([50.0, 0.0, 1e5], [1.0; 3]);
    let built = allocation_counter::measure(|| {
        assert_eq!(reason(&scene, [-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), Some(Reason::SearchLimit))
    });
    assert!(built.bytes_max < 10 << 20, "giving up took {} bytes", built.bytes_max);
}
