//! The questions of game AI.

use glam::{Vec2, Vec3, Vec3Swizzles};
use navi::{Cast, Motion, Place, Question};

use crate::common::{between, seeds, seeds_and};
use crate::field::{Field, lift};
use crate::*;

const MOTIONS: [Motion; 4] = [Motion::Xz, Motion::Walk, Motion::Fly, Motion::Side];

#[test]
fn a_sample_an_edge_and_a_ray_all_find_the_margin_of_a_wall() {
    for motion in MOTIONS {
        let mut scene = Scene::new(&profile(motion));
        let wall = scene.block([6.0, 0.0, 0.0], [1.0, 10.0, 10.0]);
        let (margin, slack) = (5.0 - RADIUS, if matches!(motion, Motion::Walk | Motion::Side) { 0.15 } else { 0.02 });
        assert_near(
            scene.ask(Question::Sample { at: [5.2, 0.0, 0.0], within: 1.0 }).map(|found| found.point[0]),
            margin,
            slack,
        );
        assert_eq!(scene.ask(Question::Sample { at: [5.2, 0.0, 0.0], within: 0.3 }), None, "{motion:?}");
        assert_eq!(scene.ask(Question::Edge { at: [0.0; 3], within: 3.0 }), None, "{motion:?}");
        for question in
            [Question::Edge { at: [0.0; 3], within: 9.0 }, Question::Ray { from: [0.0; 3], to: [9.0, 0.0, 0.0] }]
        {
            let found = scene.ask(question).unwrap();
            assert_near(Some(found.distance), margin, slack);
            assert!(
                found.is_blocked && found.obstacle == Some(wall) && found.normal[0] < -0.99,
                "{motion:?}: {found:?}"
            );
        }
        let clear = scene.ask(Question::Ray { from: [0.0; 3], to: [-9.0, 0.0, 0.0] }).unwrap();
        assert_eq!((clear.is_blocked, clear.point), (false, [-9.0, 0.0, 0.0]), "{motion:?}");

        let fire = scene.area(FIRE, [-4.0, 0.0, 0.0], [1.0, 10.0, 10.0]);
        for question in
            [Question::Edge { at: [0.0; 3], within: 9.0 }, Question::Ray { from: [0.0; 3], to: [-9.0, 0.0, 0.0] }]
        {
            let found = scene.ask(question).unwrap();
            assert!((found.distance - 3.0).abs() < 0.02 && found.obstacle == Some(fire), "{motion:?}: {found:?}");
        }
    }
}

#[test]
fn a_drop_stops_a_walkers_ray_and_has_no_obstacle() {
    for motion in [Motion::Walk, Motion::Side] {
        let found =
            Scene::new(&profile(motion)).ask(Question::Ray { from: [20.0, 0.0, 0.0], to: [40.0, 0.0, 0.0] }).unwrap();
        assert!(
            found.is_blocked && found.obstacle.is_none() && (found.point[0] - 29.9).abs() < 0.15,
            "{motion:?}: {found:?}"
        );
    }
}

#[test]
fn reach_the_cheapest_goal_and_all_costs_agree_with_a_route_to_each() {
    for (seed, rng) in seeds_and(12, &[107]) {
        let mut field = Field::random([Motion::Xz, Motion::Walk, Motion::Fly][seed as usize % 3], rng);
        let (mut scene, start) = (field.build().0, lift(field.place()));
        let points = Vec::from_iter((0..16).map(|_| lift(field.place())));
        let expected = Vec::from_iter(points.iter().map(|&goal| scene.cost(start, goal).unwrap_or(f32::INFINITY)));
        let (from, goals) =
            (Place::Point(start.into()), Vec::from_iter(points.iter().map(|&goal| Place::Point(goal.into()))));

        let mut costs = vec![0.0; goals.len()];
        scene.world.costs(from, &goals, Some(scene.profile), &mut costs).unwrap();
        assert_eq!(costs, expected, "seed {seed}");
        let least = expected.iter().copied().fold(f32::MAX, f32::min);
        let cheapest = scene.ask(Question::Cheapest { from, goals: &goals });
        assert_eq!(cheapest.map(|found| found.goal), expected.iter().position(|&cost| cost == least), "seed {seed}");

        let questions = Vec::from_iter(goals.iter().map(|&to| (Question::Reach { from, to }, Some(scene.profile))));
        let mut verdicts = vec![navi::Verdict::default(); goals.len()];
        scene.world.ask_batch(&questions, &mut verdicts).unwrap();
        assert!(
            verdicts.iter().zip(&expected).all(|(told, cost)| told.finding.is_some() == cost.is_finite()),
            "seed {seed}"
        );

        // A goal that is out of reach does not spoil a list either.
        for (&point, _) in points.iter().zip(&expected).filter(|(_, cost)| cost.is_infinite()) {
            scene.world.add_waypoint(point.into(), 0).unwrap();
        }
        let listed = scene.world.waypoints_within(from, 1e4, Some(scene.profile), &mut Vec::new());
        assert!(listed.is_ok(), "seed {seed}: {listed:?}");
    }
}

#[test]
fn random_places_are_within_the_cost_and_spread_evenly() {
    for motion in MOTIONS {
        let mut scene = Scene::new(&profile(motion));
        scene.block([-2.3, 0.0, 0.0], [0.5, 30.0, 30.0]);
        let draw = |seed| scene.ask(Question::Random { from: [0.0; 3].into(), cost: 8.0, seed }).unwrap();
        let places = Vec::from_iter((0..1000).map(|seed| Vec3::from(draw(seed).point)));
        assert!(
            places.iter().all(|&place| place.x > -1.51 && scene.cost([0.0; 3], place).unwrap() <= 8.0),
            "{motion:?}"
        );
        // The share within 4 m, of a stretch, a disc or a ball that the wall has cut.
        let expected = match motion {
            Motion::Side => 5.5 / 9.5,
            Motion::Fly => 0.150,
            _ => 0.296,
        };
        assert_near(Some(places.iter().filter(|place| place.length() < 4.0).count() as f32 / 1000.0), expected, 0.05);
        assert_eq!(draw(7), draw(7));
    }
}

#[test]
fn a_flight_leads_away_from_the_threat_and_a_hiding_place_is_the_nearest_out_of_sight() {
    for motion in [Motion::Xz, Motion::Walk, Motion::Fly] {
        let (mut scene, from, threats) = (Scene::new(&profile(motion)), [0.0; 3].into(), &[[-6.0, 0.0, 0.0]]);
        let away = scene.ask(Question::Flee { from, threats, cost: 10.0 }).unwrap();
        assert!(away.point[0] > 8.0 && away.distance <= 10.0, "{motion:?}: {away:?}");
        assert_eq!(scene.ask(Question::Hide { from, threats, cost: 10.0 }), None, "{motion:?}");

        scene.block([2.0, 0.0, 4.0], [0.3, 20.0, 1.0]);
        scene.block([2.0, 0.0, -9.0], [0.3, 20.0, 2.0]);
        let cover = scene.ask(Question::Hide { from, threats, cost: 20.0 }).unwrap();
        let sight = Cast::new([-6.0, 1.0, 0.0], (Vec3::from(cover.point) + Vec3::Y).into());
        assert!(scene.world.is_blocked(&sight).unwrap() && cover.distance < 6.0, "{motion:?}: {cover:?}");
        assert_eq!(scene.ask(Question::Hide { from, threats, cost: 2.0 }), None, "{motion:?}");
    }
}

#[test]
fn among_areas_a_place_to_flee_or_hide_costs_what_its_route_does_whatever_has_been_built() {
    let mut count = 0;
    for (seed, rng) in seeds(6) {
        let mut field = Field::random(ON_LEVEL[seed as usize % 2], rng);
        let ([fresh, mut prepared], start) = ([(); 2].map(|()| field.build().0), lift(field.stand()));
        let (from, threats) = (start.to_array().into(), &[lift(field.stand()).into()]);
        prepared.world.prepare();
        for cost in [3.0, 9.0] {
            for question in [Question::Hide { from, threats, cost }, Question::Flee { from, threats, cost }] {
                let found = fresh.ask(question);
                assert_eq!(found, prepared.ask(question), "seed {seed}");
                if let Some(found) = found.filter(|found| found.distance > 0.0) {
                    assert!(found.distance <= cost, "seed {seed}: {found:?}");
                    assert_eq!(fresh.cost(start, found.point), Some(found.distance), "seed {seed}");
                    count += 1;
                }
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn a_range_holds_the_places_whose_routes_are_cheap_enough_and_no_others() {
    let mut faults = Vec::new();
    for (seed, rng) in seeds(10) {
        let mut field = Field::random(ON_LEVEL[seed as usize % 2], rng);
        let (scene, start, most) = (field.build().0, lift(field.stand()), between(&mut field.rng, 4.0, 14.0));
        let rings = scene.world.range(start.to_array(), most, Some(scene.profile)).unwrap();
        let edges = || {
            rings.iter().flat_map(|ring| {
                ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b].map(|end| Vec3::from(end).xz()))
            })
        };
        let winding = |at: Vec2| edges().map(|[a, b]| (a - at).angle_to(b - at)).sum::<f32>() / std::f32::consts::TAU;
        let off_edge = |at: Vec2| {
            let distance = |[a, b]: [Vec2; 2]| {
                a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)).distance(at)
            };
            edges().map(distance).fold(f32::MAX, f32::min)
        };
        for at in Vec::from_iter((0..150).map(|_| field.stand())) {
            let (cost, is_in) = (scene.cost(start, lift(at)).unwrap_or(f32::MAX), winding(at) > 0.5);
            if (if is_in { cost > 1.03 * most } else { cost < 0.95 * most }) && off_edge(at) > 0.25 {
                faults.push(format!("seed {seed}: {at} costs {cost} of {most} from {start}, and is inside: {is_in}"));
            }
        }
    }
    assert_none(&faults);
}
