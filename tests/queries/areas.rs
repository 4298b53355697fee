//! Routes among priced and closed areas.

use glam::{Vec2, Vec3};
use navi::{Motion, Pose, Profile, Shape, Status};

use crate::common::{between, seeds, seeds_and};
use crate::field::{Field, lift};
use crate::*;

#[test]
fn a_route_is_within_two_percent_of_dense_brute_force() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for (seed, rng) in seeds_and(16, &[25, 38, 47, 157, 240, 251, 485, 585, 670]) {
        let mut field = Field::random(ON_LEVEL[seed as usize % 2], rng);
        let (scene, start) = (field.build().0, field.stand());
        let flood = field.flood(start);
        for goal in Vec::from_iter((0..40).map(|_| field.stand())) {
            let route = scene.route(lift(start), lift(goal));
            let (points, cost) =
                (positions(&route), (route.outcome.status == Status::Found).then_some(route.outcome.cost));
            let dearer = flood.cost(goal).filter(|least| cost.is_none_or(|cost| cost > 1.02 * least + 0.01));
            let dearer = dearer.map(|least| format!("{cost:?} by {points:?}, but {least} by {:?}", flood.turns(goal)));
            let fault = cost.and_then(|cost| field.fault(&points, cost)).or(dearer);
            faults.extend(fault.map(|fault| format!("seed {seed}, from {start} to {goal}: {fault}")));
            count += usize::from(points.len() > 2);
        }
    }
    assert_none(&faults);
    assert!(count > 0);
}

#[test]
fn an_edited_world_gives_the_bits_of_a_fresh_one() {
    for (seed, rng) in seeds(12) {
        let mut field = Field::random([Motion::Xz, Motion::Walk, Motion::Fly][seed as usize % 3], rng);
        let (mut scene, ids) = field.build();
        for _ in 0..8 {
            let index = field.rng.usize(..ids.len());
            field.patches[index].centre = field.place();
            scene.world.move_obstacle(ids[index], field.patches[index].pose()).unwrap();
            let fresh = field.build().0;
            for _ in 0..4 {
                let [from, to] = [field.place(), field.place()].map(lift);
                assert_eq!(scene.route(from, to), fresh.route(from, to), "seed {seed}, from {from} to {to}");
            }
        }
    }
}

#[test]
fn an_agent_that_asks_on_every_frame_does_not_waver() {
    let mut faults = Vec::new();
    for (seed, rng) in seeds(12) {
        let mut field = Field::random(ON_LEVEL[seed as usize % 2], rng);
        let scene = field.build().0;
        for pace in [0.06, 0.3, 2.0] {
            let [from, to] = [field.stand(), field.stand()].map(lift);
            let fault = scene.cost(from, to).and_then(|_| scene.follow(from, to, pace).err());
            faults.extend(fault.map(|fault| format!("seed {seed}, from {from} to {to} by {pace}: {fault}")));
        }
    }
    assert_none(&faults);
}

#[test]
fn a_route_bends_at_a_border_by_snells_law() {
    for motion in [Motion::Xz, Motion::Walk, Motion::Fly] {
        let mut scene = Scene::new(&profile(motion));
        scene.area(GRASS, [50.0, 0.0, 0.0], [50.0, 100.0, 100.0]);
        let points = positions(&scene.route([-10.0, 0.0, -10.0], [10.0, 0.0, 10.0]));
        let [from, bend, to] = points[..] else { panic!("{motion:?}: {points:?}") };
        let [outside, inside] = [bend - from, to - bend].map(|leg| leg.normalize().z);
        assert!(bend.x.abs() < 0.01 && (outside / inside - 2.0).abs() < 0.05, "{motion:?}: {points:?}");
    }
}

#[test]
fn a_flyer_goes_over_what_is_closed_or_dear() {
    for tag in [FIRE, MUD] {
        let mut scene = Scene::new(&profile(Motion::Fly));
        scene.area(tag, [0.0, -17.0, 0.0], [3.0, 20.0, 20.0]);
        let over = 6.0 + 2.0 * 7.0_f32.hypot(3.0);
        assert_near(scene.cost([-10.0, 0.0, 0.0], [10.0, 0.0, 0.0]), over, 0.02 * over);
    }
}

#[test]
fn an_area_prices_only_the_floor_that_is_in_it() {
    let mut scene = Scene::new(&profile(Motion::Walk));
    scene.block([0.0, 3.9, 0.0], [10.0, 0.1, 2.0]);
    scene.area(MUD, [0.0; 3], [40.0, 1.0, 40.0]);
    assert_near(scene.cost([-8.0, 4.0, 0.0], [8.0, 4.0, 0.0]), 16.0, 0.01);
    assert_near(scene.cost([-8.0, 0.0, 0.0], [8.0, 0.0, 0.0]), 80.0, 0.05);
}

#[test]
fn a_height_field_tags_all_but_its_holes() {
    let mut scene = Scene::new(&profile(Motion::Walk));
    // A strip of fire, with a gap from z = 4 to 6.
    let holes: Vec<bool> = (0..30).map(|row| row == 17).collect();
    let paint = Shape::heightfield([2.0, 60.0], 2, &[0.0; 62], &holes).unwrap();
    scene.world.add_area(&paint, Pose::at([-1.0, 0.0, -30.0]), FIRE).unwrap();
    assert_near(scene.cost([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]), 12.0, 0.1);
}

#[test]
fn a_goal_in_a_closed_area_moves_out_and_one_that_is_ringed_gets_a_partial_route() {
    for motion in ON_LEVEL {
        let mut scene = Scene::new(&profile(motion));
        scene.area(FIRE, [0.0; 3], [4.0; 3]);
        let route = scene.route([-10.0, 0.0, 0.0], [-3.0, 0.0, 0.0]);
        assert!(route.outcome.goal_moved && (route.outcome.length - 6.0).abs() < 0.05, "{motion:?}: {route:?}");

        scene.area(0, [0.0; 3], [2.0; 3]);
        let (mut query, mut route) =
            (scene.query([-10.0, 0.0, 0.0], [-1.0, 0.0, 0.0]), scene.route([-10.0, 0.0, 0.0], [-1.0, 0.0, 0.0]));
        assert_eq!(route.outcome.status, Status::None, "{motion:?}");
        query.partial = true;
        scene.world.path(&query, &mut route).unwrap();
        assert!(
            route.outcome.status == Status::Partial && (route.outcome.length - 6.0).abs() < 0.1,
            "{motion:?}: {route:?}"
        );
    }
}

#[test]
fn a_factor_of_zero_a_thousand_overlapping_areas_and_one_as_large_as_the_level_all_work() {
    for motion in [Motion::Xz, Motion::Walk, Motion::Fly] {
        let (mut free, [from, to]) = (profile(motion), [[-20.0, 0.0, 0.0], [20.0, 0.0, 0.0]]);
        free.tag_costs[ROAD as usize] = 0.0;
        let mut scene = Scene::new(&free);
        scene.area(ROAD, [0.0, 0.0, 4.0], [25.0, 1.0, 1.0]);
        assert_near(scene.cost(from, to), 6.0, 0.12);

        let mut scene = Scene::new(&profile(motion));
        let level = scene.area(GRASS, [0.0; 3], [1e4; 3]);
        assert_near(scene.cost(from, to), 80.0, 0.01);
        scene.world.set_area_tag(level, FIRE).unwrap();
        assert!(scene.cost(from, to).is_none_or(|cost| cost > 1e4), "{motion:?}");
        scene.world.remove_obstacle(level).unwrap();

        let rng = &mut fastrand::Rng::with_seed(0);
        for index in 0..1000 {
            let at = Vec2::new(between(rng, -2.0, 2.0), between(rng, -2.0, 2.0));
            scene.area([GRASS, MUD][index % 2], lift(at).into(), [4.0; 3]);
        }
        let cost = scene.cost(from, to).unwrap();
        assert!(cost > 40.5 && cost < 1.02 * (12.0 + 2.0 * 14.0_f32.hypot(6.0)), "{motion:?}: {cost}");
    }
}

#[test]
fn a_profile_that_prices_nothing_gets_the_routes_of_a_world_with_no_areas() {
    let mut scenes = [(); 2].map(|()| Scene::new(&Profile::walking(RADIUS, HEIGHT)));
    scenes.iter_mut().for_each(|scene| _ = scene.block([0.0; 3], [1.0, 3.0, 4.0]));
    scenes[1].area(FIRE, [0.0; 3], [6.0; 3]);
    let [plain, tagged] = scenes.map(|scene| scene.route([-9.0, 0.0, 1.0], [9.0, 0.0, 0.0]));
    assert!(plain == tagged && plain.points.len() > 2);
}

#[test]
fn a_walk_goes_round_a_hill_that_is_longer_to_climb() {
    let (mut scene, side) = (Scene::empty(&Profile::walking(RADIUS, HEIGHT)), 81);
    let place = |index: usize| Vec2::new((index % side) as f32, (index / side) as f32) * 0.5 - 20.0;
    // Ridges at 40 degrees, on a strip 6 m wide.
    let height =
        |at: Vec2| 0.84 * (at.x.rem_euclid(4.0) - 2.0).abs().min(3.0 - at.y.abs()).min(14.0 - at.x.abs()).max(0.0);
    let heights: Vec<f32> = (0..side * side).map(|index| height(place(index))).collect();
    let terrain = Shape::heightfield([40.0; 2], side, &heights, &[]).unwrap();
    scene.world.add_obstacle(&terrain, Pose::at([-20.0, 0.0, -20.0]), 0).unwrap();
    let (from, to) = (Vec3::X * -18.0, Vec3::X * 18.0);
    assert!(scene.cost(from, to).unwrap() < 1.06 * 38.0, "{:?}", scene.route(from, to));
    scene.follow(from, to, 0.3).unwrap();
}

#[test]
fn a_long_route_threads_its_way_among_many_small_areas() {
    for (seed, mut rng) in seeds(2) {
        let mut point = profile(Motion::Xz);
        point.radius = 0.0;
        let (count, mut scenes) = (30_u8, [(); 2].map(|()| Scene::new(&point)));
        for (x, z) in (0..count).flat_map(|x| (0..count).map(move |z| (x, z))) {
            let at = lift(Vec2::from([x, z].map(|index| 5.0 * f32::from(index) + between(&mut rng, 0.0, 1.8)))).into();
            scenes[0].area(MUD, at, [1.5; 3]);
            scenes[1].block(at, [1.5; 3]);
        }
        // The shortest way round them all is one that could be taken.
        let [priced, walled] = scenes.map(|scene| scene.route([-5.0, 0.0, -5.0], [150.0, 0.0, 130.0]).outcome);
        assert!(priced.reason.is_none() && priced.cost <= 1.02 * walled.cost, "seed {seed}: {priced:?}, {walled:?}");
    }
}

#[test]
fn an_area_far_away_does_not_alter_what_a_priced_waypoint_costs() {
    for (motion, corners) in [(Motion::Fly, true), (Motion::Side, true), (Motion::Walk, true), (Motion::Walk, false)] {
        let mut profile = profile(motion);
        profile.corners = corners;
        let mut scene = Scene::new(&profile);
        // A flyer goes round this flight of steps, and the others go over it.
        for step in [1.0, 2.0, 3.0] {
            scene.block([0.0; 3], [6.0 - step, 0.3 * step, 30.0]);
        }
        let goal = scene.world.add_waypoint([8.0, 0.0, 0.0], GRASS).unwrap();
        let query = Query::new([-8.0, 0.0, 0.0], goal).with_profile(scene.profile);
        let mut route = Route::default();
        for _ in 0..2 {
            scene.world.path(&query, &mut route).unwrap();
            assert!(route.points.len() > 2, "{motion:?}: {route:?}");
            assert_near(Some(route.outcome.cost), 2.0 * route.outcome.length, 0.2);
            scene.area(MUD, [0.0, 500.0, 0.0], [1.0; 3]);
        }
    }
}

#[test]
fn a_flyer_among_areas_and_many_links_takes_a_teleport_that_helps_and_is_never_worse_off() {
    for (seed, rng) in seeds(4) {
        let mut field = Field::random(Motion::Fly, rng);
        let (plain, mut scene) = (field.build().0, field.build().0);
        let mut links = Vec::new();
        for _ in 0..12 {
            let ends = [field.stand(), field.stand()].map(lift);
            let [from, to] = ends.map(|end| scene.world.add_waypoint(end.into(), 0).unwrap());
            scene.world.add_link(from, to, &navi::LinkOptions::one_way().with_cost(1.0)).unwrap();
            links.push(ends);
        }
        for [entry, exit] in links.into_iter().take(3) {
            let [from, to] = [field.stand(), field.stand()].map(lift);
            for (from, to, known) in [(from, to, plain.cost(from, to)), (entry, exit, Some(1.0))] {
                let outcome = scene.route(from, to).outcome;
                let is_right = known.is_none_or(|known| outcome.reason.is_none() && outcome.cost <= 1.02 * known);
                assert!(is_right, "seed {seed}, from {from} to {to}: {outcome:?} for {known:?}");
            }
        }
    }
}

#[test]
fn the_waypoints_within_a_cost_are_those_whose_routes_cost_no_more() {
    let mut counts = [0; 2];
    for (seed, rng) in seeds(6) {
        let mut field = Field::random(ON_LEVEL[seed as usize % 2], rng);
        let (mut scene, start) = (field.build().0, lift(field.stand()));
        let ids = Vec::from_iter((0..16).map(|_| scene.world.add_waypoint(lift(field.stand()).into(), 0).unwrap()));
        for pair in ids.chunks(2).take(seed as usize % 3) {
            scene.world.add_link(pair[0], pair[1], &navi::LinkOptions::one_way().with_cost(1.0)).unwrap();
        }
        let outcome =
            |id| scene.world.next(&Query::new(start.to_array(), id).with_profile(scene.profile)).unwrap().outcome;
        let (outcomes, mut within) = (Vec::from_iter(ids.iter().map(|&id| outcome(id))), Vec::new());
        for most in [10.0, 25.0, 1e9] {
            scene.world.waypoints_within(start.to_array(), most, Some(scene.profile), &mut within).unwrap();
            for (id, outcome) in ids.iter().zip(&outcomes) {
                let cost = if outcome.status == Status::Found { outcome.cost } else { f32::INFINITY };
                let is_listed = within.iter().any(|reached| reached.waypoint == *id);
                assert!(is_listed == (cost <= most) || (cost - most).abs() < 0.01, "seed {seed}: {cost} of {most}");
                counts[usize::from(is_listed)] += 1;
            }
        }
    }
    assert!(counts[0] > 0 && counts[1] > 0, "{counts:?}");
}
