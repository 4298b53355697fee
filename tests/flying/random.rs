//! Random levels, against a grid and against fresh worlds.

use fastrand::Rng;
use glam::{Quat, Vec3};
use navi::{LinkOptions, Pose, Profile, Query, Route, Status, World};

use crate::Flyer;
use crate::grid::Grid;
use crate::levels::{Level, any_body, any_pose, in_hall};

/// How much more room than the flyer the grid is given.
const SPARE: f32 = 0.05;

/// Each kind of level, with each of these radii in turn.
fn trials(count: u64) -> impl Iterator<Item = (u64, Level, f32, Rng)> {
    crate::common::seeds(count)
        .map(|(seed, rng)| (seed, Level::random(seed), [0.0, 0.4, 0.2, 0.7][seed as usize % 4], rng))
}

#[test]
fn finds_what_a_grid_finds_and_is_nearly_as_short_as_its_taut_route() {
    let (mut ratios, mut detours) = (Vec::new(), 0);
    for (seed, level, radius, mut rng) in trials(20) {
        let flyer = Flyer::new(&level, radius);
        let start = flyer.free_point(SPARE, &mut rng);
        let grid = Grid::flood(&flyer.geometry, start, radius + SPARE);
        // The same level again, askew and far out, where no face lines up with an axis or with another face.
        let (turn, shift) =
            (Quat::from_array(any_pose(&mut rng).rotation).normalize(), Vec3::new(5000.0, -300.0, 4000.0));
        let far_flyer = Flyer::new(&level.placed(turn, shift), radius);
        let hidden =
            (0..grid.points.len()).filter(|&point| !flyer.geometry.is_clear(start, grid.points[point], radius));
        for point in rng.choose_multiple(hidden, 10) {
            let (goal, known) =
                (grid.points[point], grid.taut_length(&flyer.geometry, point, radius + SPARE, &mut rng));
            for length in [flyer.length(start, goal), far_flyer.length(turn * goal + shift, turn * start + shift)] {
                // The bound that the manual states.
                assert!(length.is_some_and(|length| length <= 1.1 * known), "{length:?} for {known}, seed {seed}");
                ratios.extend(length.map(|length| length / known));
                detours += usize::from(known > 1.2 * start.distance(goal));
            }
        }
    }
    let (mean, long) = (ratios.iter().sum::<f32>() / ratios.len() as f32, ratios.iter().filter(|&&ratio| ratio > 1.03));
    assert!(mean < 1.0 && long.count() * 50 < ratios.len(), "{mean} on average, of {ratios:?}");
    assert!(detours * 5 > ratios.len(), "only {detours} of {} routes were hard", ratios.len());
}

#[test]
fn a_partial_route_ends_as_near_as_a_grid_gets() {
    let mut counts = [0; 2];
    for (seed, mut level, radius, mut rng) in trials(10) {
        let goal = in_hall(&mut rng);
        level.room(goal - 1.0, goal + 1.0);
        let flyer = Flyer::new(&level, radius);
        let mut starts = std::iter::repeat_with(|| flyer.free_point(SPARE, &mut rng));
        let start = starts.find(|start| start.distance(goal) > 3.0).unwrap();
        let grid = Grid::flood(&flyer.geometry, start, radius + SPARE);
        let route = flyer.ask(&flyer.query(start, goal).or_partial());
        // A goal that is moved out of a solid must not go through the next one, even if that is the nearest way.
        let may_end_at = |point| route.outcome.status == Status::Partial || !flyer.geometry.hops(goal, point);
        let known = grid.points.iter().fold(f32::MAX, |known, &point| {
            if point.distance(goal) < known && may_end_at(point) { point.distance(goal) } else { known }
        });
        let end = Vec3::from(route.points.last().unwrap().position);
        assert!(end.distance(goal) <= known + 0.01 + 0.45 * radius, "it ends at {end}, seed {seed}");
        assert!(route.outcome.status == Status::Partial || route.outcome.goal_moved, "seed {seed}");
        assert!(flyer.follow(start, goal, 1.0).0.distance(goal) <= end.distance(goal) + 0.01, "seed {seed}");
        counts[usize::from(route.outcome.status == Status::Partial && route.points.len() > 1)] += 1;
    }
    assert!(counts[1] > 2 * counts[0], "too few routes were partial: {counts:?}");
}

#[test]
fn an_agent_that_follows_the_next_point_arrives_unless_a_grid_finds_no_way() {
    let (mut flights, mut detours) = (0, 0);
    for (seed, level, radius, mut rng) in trials(20) {
        let flyer = Flyer::new(&level, radius);
        for stride in [0.2, 0.7, f32::MAX, f32::MAX] {
            let [start, goal] = [(); 2].map(|()| flyer.free_point(0.002, &mut rng));
            flights += 1;
            let Some(length) = flyer.length(start, goal) else {
                let grid = Grid::flood(&flyer.geometry, start, radius + SPARE);
                let sees_goal = |&point: &Vec3| flyer.geometry.is_clear(point, goal, radius + SPARE);
                assert!(!grid.points.iter().any(sees_goal), "no route from {start} to {goal}, seed {seed}");
                continue;
            };
            let (end, flown, reversals) = flyer.follow(start, goal, stride);
            assert!(
                end.distance(goal) < 1e-3 && flown <= 1.05 * length && reversals <= 1,
                "{flown} for {length} with {reversals} reversals, from {start} to {goal} by {stride}, seed {seed}"
            );
            detours += usize::from(!flyer.geometry.is_clear(start, goal, radius));
        }
    }
    assert!(detours * 2 > flights, "only {detours} of {flights} flights went round anything");
}

#[test]
fn a_flyer_among_tight_gaps_never_loses_its_route() {
    let mut squeezes = 0;
    for (seed, mut level, _, mut rng) in trials(10) {
        level.clutter(25, &mut rng);
        let flyer = Flyer::new(&level, [0.5, 0.8][seed as usize % 2]);
        for _ in 0..4 {
            let [mut at, goal] = [(); 2].map(|()| flyer.free_point(0.002, &mut rng));
            let Some(length) = flyer.length(at, goal) else { continue };
            for _ in 0..(10.0 * length) as usize + 20 {
                let next = flyer.world.next(&flyer.query(at, goal)).unwrap();
                assert_eq!(next.outcome.status, Status::Found, "from {at} to {goal}, seed {seed}");
                at = at.move_towards(next.point.into(), 0.3);
                squeezes += usize::from(flyer.geometry.count_near(at, 1.2 * flyer.radius) > 1);
                if at == goal {
                    break;
                }
            }
            assert_eq!(at, goal, "seed {seed}");
        }
    }
    assert!(squeezes > 20, "only {squeezes} places were tight");
}

#[test]
fn a_route_with_links_is_nearly_the_cheapest_chain_of_flights() {
    let (mut asked, mut linked) = (0, 0);
    for (seed, level, radius, mut rng) in trials(10) {
        let (plain, mut flyer) = (Flyer::new(&level, radius), Flyer::new(&level, radius));
        // The last four are starts and goals.
        let link_count = [2, 8][seed as usize % 2];
        let mut places: Vec<Vec3> =
            (0..2 * link_count + 4).map(|_| plain.free_point(0.5 * radius + SPARE, &mut rng)).collect();
        // Each link leads to the farthest of the ends that are left, since a short one is seldom of use.
        for first in (0..link_count).map(|link| 2 * link) {
            let from = places[first];
            places[first + 1..2 * link_count].sort_by(|a, b| b.distance(from).total_cmp(&a.distance(from)));
        }
        let flights = |&from: &Vec3| places.iter().map(|&to| plain.length(from, to).unwrap_or(f32::INFINITY)).collect();
        let mut costs: Vec<Vec<f32>> = places.iter().map(flights).collect();
        let (mut profile, mut waypoints) = (Profile::flying(radius), Vec::new());
        profile.tag_costs[..3].copy_from_slice(&[1.0, 0.6, 3.0]);
        flyer.profile = flyer.world.add_profile(&profile).unwrap();
        for (index, place) in places[..2 * link_count].iter().enumerate() {
            let tag = if seed % 5 < 3 { 0 } else { rng.u32(..3) };
            waypoints.push(flyer.world.add_waypoint((*place).into(), tag).unwrap());
            costs.iter_mut().for_each(|costs| costs[index] *= profile.tag_costs[tag as usize]);
        }
        for (a, b) in (0..link_count).map(|link| (2 * link, 2 * link + 1)) {
            let cost = places[a].distance(places[b]) * if seed % 3 == 0 { 1.0 } else { rng.f32().powi(3) };
            let mut options = LinkOptions::one_way().with_cost(cost);
            options.both_ways = rng.bool();
            flyer.world.add_link(waypoints[a], waypoints[b], &options).unwrap();
            costs[a][b] = costs[a][b].min(cost);
            costs[b][a] = costs[b][a].min(if options.both_ways { cost } else { f32::INFINITY });
        }
        // Floyd and Warshall's method.
        let pairs = |first| (first..places.len()).flat_map(move |a| (first..2 * link_count + 4).map(move |b| (a, b)));
        for via in 0..2 * link_count {
            pairs(0).for_each(|(a, b)| costs[a][b] = costs[a][b].min(costs[a][via] + costs[via][b]));
        }
        for (a, b) in pairs(2 * link_count).filter(|(a, b)| a != b) {
            let route = flyer.ask(&flyer.query(places[a], places[b]));
            let cost = if route.outcome.status == Status::Found { route.outcome.cost } else { f32::INFINITY };
            // The bound that the manual states.
            assert!(
                (0.999 * costs[a][b]..=1.1 * costs[a][b]).contains(&cost),
                "{cost} for {}, seed {seed}",
                costs[a][b]
            );
            (asked, linked) = (asked + 1, linked + usize::from(route.points.iter().any(|point| point.link.is_some())));
        }
        let (start, mut within) = (2 * link_count, Vec::new());
        flyer.world.waypoints_within(places[start].to_array(), 15.0, Some(flyer.profile), &mut within).unwrap();
        for (id, &least) in waypoints.iter().zip(&costs[start]) {
            let cost = within.iter().find(|reached| reached.waypoint == *id).map(|reached| reached.cost);
            let is_right = cost.map_or(1.1 * least > 15.0, |cost| (0.999 * least..=1.1 * least).contains(&cost));
            assert!(is_right, "{cost:?} for {least}, seed {seed}");
        }
    }
    assert!(linked * 20 > asked, "only {linked} of {asked} routes took a link");
}

#[test]
fn an_edited_world_gives_the_bits_of_a_fresh_one() {
    let (mut asked, mut bent, mut cached) = (0, 0, 0);
    for (seed, mut level, radius, mut rng) in trials(10) {
        let (mut flyer, budget) =
            (Flyer::new(&level, radius), [World::DEFAULT_CACHE_BUDGET, 200_000, 0][seed as usize % 3]);
        flyer.world.set_cache_budget(budget);
        flyer.world.set_threads(3).unwrap();
        for _ in 0..8 {
            // The first six are the hall.
            let index = rng.usize(6..level.obstacles.len());
            let (body, pose) = (any_body(&mut rng), any_pose(&mut rng));
            if rng.bool() {
                level.obstacles[index].1 = Pose::at((Vec3::from(level.obstacles[index].1.position) + 0.7).into());
                flyer.world.move_obstacle(flyer.obstacles[index], level.obstacles[index].1).unwrap();
            } else {
                flyer.world.remove_obstacle(flyer.obstacles.remove(index)).unwrap();
                flyer.obstacles.push(flyer.world.add_obstacle(&body.shape, pose, 0).unwrap());
                level.obstacles.remove(index);
                level.obstacles.push((body, pose));
            }
            cached += usize::from(flyer.world.cache_bytes() > 50_000);
            let ends = [(); 4].map(|()| (in_hall(&mut rng), in_hall(&mut rng)));
            let mut routes = vec![Route::default(); ends.len()];
            flyer.world.path_batch(&ends.map(|(from, to)| flyer.query(from, to).or_partial()), &mut routes).unwrap();
            let fresh = Flyer::new(&level, radius);
            for ((from, to), route) in ends.into_iter().zip(&routes).rev() {
                assert_eq!(&fresh.ask(&fresh.query(from, to).or_partial()), route, "seed {seed}");
                (asked, bent) = (asked + 1, bent + usize::from(route.points.len() > 3));
            }
            assert!(flyer.world.cache_bytes() <= budget);
        }
    }
    assert!(bent * 3 > asked && cached * 20 > asked, "of {asked} routes {bent} bent, and {cached} edits met a cache");
}

#[test]
fn a_warm_flight_allocates_nothing() {
    for (seed, level, radius, mut rng) in trials(5) {
        let (flyer, mut route) = (Flyer::new(&level, radius), Route::default());
        let ends = std::iter::repeat_with(|| [(); 2].map(|()| flyer.free_point(0.002, &mut rng)));
        let blocked = ends.filter(|&[from, to]| !flyer.geometry.is_clear(from, to, radius));
        let queries: Vec<Query> = blocked.take(10).map(|[from, to]| flyer.query(from, to).or_partial()).collect();
        let mut ask_all = || queries.iter().for_each(|query| flyer.world.path(query, &mut route).unwrap());
        // Lists of points change places, so each must have its turn to grow.
        (0..3).for_each(|_| ask_all());
        assert_eq!(allocation_counter::measure(ask_all).count_total, 0, "seed {seed}");
    }
}
