//! Links, teleports and priced waypoints beside automatic corners.

use fastrand::Rng;
use glam::DVec2;
use navi::{LinkOptions, Plane, Point, Pose, Profile, Query, Reason, Shape, Status, World};

use crate::common::seeds_and;
use crate::model::{Answer, End, Model, Waypoint, add_box, between, distance, move_toward, path, profile, seeds, yaw};
use crate::plane_reference::{Figure, costs, rings};
use crate::plane_scenes::{Style, assert_keeps_clear, disc, figures, flat};

/// Tags 1 and 2 have a factor, and 3 is closed.
fn tagged(radius: f32) -> Profile {
    profile(|profile| {
        *profile = disc(radius);
        (profile.tag_costs[1], profile.tag_costs[2], profile.closed_tags) = (0.5, 2.5, 8);
    })
}

fn add_links(model: &mut Model<Figure>, rng: &mut Rng, style: Style, count: usize, are_priced: bool) {
    (0..count + 2).for_each(|_| model.add_waypoint(style.point(rng), if are_priced { rng.u32(..4) } else { 0 }));
    (0..count).for_each(|_| model.add_random_link(rng));
}

/// An edit of anything. Unless they `are_priced`, waypoints keep tag 0.
fn edit(model: &mut Model<Figure>, rng: &mut Rng, style: Style, are_priced: bool) {
    match rng.u8(..3) {
        0 => model.edit_link(rng),
        1 => model.edit_waypoint(rng, |rng| style.point(rng)),
        _ => style.edit(rng, model),
    }
    for waypoint in model.waypoints.iter_mut().filter(|waypoint| !are_priced && waypoint.tag != 0) {
        waypoint.tag = 0;
        model.world.set_waypoint_tag(waypoint.id, 0).unwrap();
    }
}

/// By brute force, the cost from `ends[0]` to each end and then to each waypoint.
fn least_costs(model: &Model<Figure>, ends: &[DVec2], clearance: f64) -> Vec<f64> {
    let (profile, figures) = (&model.profiles[0].1, figures(model));
    // Each waypoint, and a place a little farther from what it was moved out of, which the reference finds clear.
    let aside = |(at, waypoint): (Point, &Waypoint)| {
        [flat(at), flat(at) + (flat(at) - flat(waypoint.at)).normalize_or_zero() * 2.0 * clearance.min(0.006)]
    };
    let places: Vec<_> = model.waypoint_places(0).into_iter().zip(&model.waypoints).map(aside).collect();
    let is_open = |tag: u32| profile.closed_tags >> tag & 1 == 0;
    let factor = |tag: u32| f64::from(profile.tag_costs[tag as usize]);
    let is_usable = |index: usize| model.waypoints[index].on && is_open(model.waypoints[index].tag);
    let mut links = Vec::new();
    for link in model.links.iter().filter(|link| link.on && is_open(link.options.tag)) {
        let [a, b] = link.ends.map(|end| model.waypoint_index(end));
        let cost = link.options.cost.map_or(places[a][0].distance(places[b][0]), f64::from) * factor(link.options.tag);
        let ways = [(a, b), (b, a)].into_iter().take(1 + usize::from(link.options.both_ways));
        links
            .extend(ways.filter(|_| is_usable(a) && is_usable(b)).map(|(a, b)| (ends.len() + a, ends.len() + b, cost)));
    }
    let waypoints = places.iter().map(|place| place[1]);
    let nodes: Vec<DVec2> = ends.iter().copied().chain(waypoints).chain(rings(&figures, clearance)).collect();
    costs(&figures, clearance, &nodes, &links, |node| {
        match node.checked_sub(ends.len()).filter(|&index| index < places.len()) {
            Some(index) if is_usable(index) => factor(model.waypoints[index].tag),
            Some(_) => f64::INFINITY,
            None => 1.0,
        }
    })
}

/// The route takes only links that it may, and its length and cost are those of its legs.
fn assert_adds_up(model: &Model<Figure>, answer: &Answer, context: &str) {
    let (profile, mut length, mut cost) = (&model.profiles[0].1, 0.0, 0.0);
    let factor = |tag: u32| f64::from(profile.tag_costs[tag as usize]);
    for pair in answer.points.windows(2) {
        let ((from, left, _), (to, entered, link)) = (pair[0], pair[1]);
        length += distance(from, to);
        cost += match link.map(|link| &model.links[link]) {
            Some(link) => {
                let ends = [left, entered].map(|end| model.waypoints[end.unwrap()].id);
                assert!(
                    ends == link.ends || link.options.both_ways && ends == [link.ends[1], link.ends[0]],
                    "{context}"
                );
                assert!(link.on && profile.closed_tags >> link.options.tag & 1 == 0, "{context}");
                link.options.cost.map_or(distance(from, to), f64::from) * factor(link.options.tag)
            }
            None => distance(from, to) * entered.map_or(1.0, |index| factor(model.waypoints[index].tag)),
        };
    }
    assert!((length - f64::from(answer.outcome.length)).abs() < 0.01, "{context}: {answer:?} is {length} long");
    assert!((cost - f64::from(answer.outcome.cost)).abs() < 0.01, "{context}: {answer:?} costs {cost}");
}

fn has_link(answer: &Answer) -> bool {
    answer.points.iter().any(|point| point.2.is_some())
}

#[test]
fn routes_with_links_are_as_cheap_as_brute_force_under_edits() {
    let (mut by_link, mut out_of_reach) = (0, 0);
    for (seed, mut rng) in seeds(24) {
        let (style, radius) = (Style::new(seed, 14.0), [0.0, 0.0, 0.3][seed as usize % 3]);
        let mut model = style.model(&mut rng, [tagged(radius)]);
        add_links(&mut model, &mut rng, style, 7, false);
        for round in 0..6 {
            edit(&mut model, &mut rng, style, false);
            if round % 3 == 2 {
                model.world.prepare();
            }
            // The reference keeps a little more clearance, so whatever it can do, the engine can.
            let (figures, ends) = (figures(&model), [(); 9].map(|()| style.point(&mut rng)));
            let is_round = radius > 0.0 || figures.iter().any(|figure| figure.rounding > 0.0);
            let wary = f64::from(radius) + if is_round { 0.005 } else { 0.001 } + f64::from(style.offset) * 1e-6;
            for (&goal, least) in ends.iter().zip(least_costs(&model, &ends.map(flat), wary)).skip(1) {
                let answer = model.ask(0, End::Point(ends[0]), End::Point(goal), true);
                let context = format!("seed {seed}, round {round}, to {goal:?}");
                assert_keeps_clear(&figures, &answer, radius, &context);
                assert_adds_up(&model, &answer, &context);
                if least.is_finite() {
                    let most = least * if is_round { 1.005 } else { 1.0001 } + 0.03;
                    assert_eq!(answer.outcome.status, Status::Found, "{context}");
                    assert!(f64::from(answer.outcome.cost) <= most, "{context}: {answer:?} costs more than {least}");
                    by_link += usize::from(has_link(&answer));
                }
                out_of_reach += usize::from(answer.outcome.status == Status::Partial);
            }
        }
    }
    assert!(by_link > 80 && out_of_reach > 5, "{by_link}, {out_of_reach}");
}

/// The boxes stand apart, so that the reference turns at the same places as the engine.
#[test]
fn priced_waypoints_cost_what_brute_force_says() {
    let mut priced = 0;
    for (seed, mut rng) in seeds(30) {
        let (style, mut model) = (Style::new(1, 20.0), Model::new([tagged(0.0)]));
        for cell in 0..16_u8 {
            let (x, z) = (between(&mut rng, 0.2, 2.0), between(&mut rng, 0.2, 1.0));
            let points = [[-x, -z], [x, -z], [x, z], [-x, z]].map(|point| glam::Vec2::from(point).as_dvec2()).into();
            let shape = (Shape::cuboid([x, 1.0, z]).unwrap(), Figure { points, is_solid: true, rounding: 0.0 });
            let at = [f32::from(cell % 4) * 5.0 + 2.5, 0.0, f32::from(cell / 4) * 5.0 + 2.5];
            model.add_obstacle(shape, Pose::new(at, yaw(rng.f32() * 3.0)), 0);
        }
        add_links(&mut model, &mut rng, style, 5, true);
        for round in 0..4 {
            model.edit_link(&mut rng);
            model.edit_waypoint(&mut rng, |rng| style.point(rng));
            if round % 2 == 1 {
                model.world.prepare();
            }
            // Beside a price, a route could gain by turning at a second goal, so the reference has only one.
            let ends = [(); 2].map(|()| style.point(&mut rng));
            let (mut least, mut within) = (least_costs(&model, &[flat(ends[0])], 0.0003), Vec::new());
            least.insert(1, least_costs(&model, &ends.map(flat), 0.0003)[1]);
            model.world.waypoints_within(ends[0], 12.0, Some(model.profiles[0].0), &mut within).unwrap();
            let goals = ends.map(End::Point).into_iter().chain((0..model.waypoints.len()).map(End::Waypoint));
            for (goal, least) in goals.zip(least).skip(1).filter(|(_, least)| least.is_finite()) {
                let answer = model.ask(0, End::Point(ends[0]), goal, false);
                let (cost, context) = (answer.outcome.cost, format!("seed {seed}, round {round}, to {goal:?}"));
                assert_adds_up(&model, &answer, &context);
                assert!((f64::from(cost) - least).abs() < 0.02, "{context}: {answer:?} should cost {least}");
                if let End::Waypoint(index) = goal {
                    let listed = within.iter().find(|reached| reached.waypoint == model.waypoints[index].id);
                    assert_eq!(listed.map(|reached| reached.cost), (cost <= 12.0).then_some(cost), "{context}");
                }
                let mut waypoints = answer.points.iter().filter_map(|point| point.1);
                priced += usize::from(waypoints.any(|index| model.waypoints[index].tag != 0));
            }
        }
    }
    assert!(priced > 200, "{priced}");
}

#[test]
fn caches_with_links_give_what_a_plain_search_in_a_fresh_world_gives() {
    let mut by_link = 0;
    for (seed, mut rng) in seeds_and(18, &[864]) {
        let (style, are_priced) = (Style::new(seed, 26.0), seed % 3 == 2);
        let mut model = style.model(&mut rng, [tagged(if seed % 4 == 3 { 0.3 } else { 0.0 })]);
        // The largest count makes more useful shortcuts than the heuristic tells apart.
        add_links(&mut model, &mut rng, style, [4, 12, 12, 60, 250][seed as usize % 5], are_priced);
        for round in 0..10 {
            (0..rng.usize(1..4)).for_each(|_| edit(&mut model, &mut rng, style, are_priced));
            if rng.u8(..3) == 0 {
                model.world.prepare();
            }
            let mut plain = model.fresh();
            plain.world.set_cache_budget(0);
            let [mut from, shared_goal, own_goal] =
                [(); 3].map(|()| model.random_end(&mut rng, |rng| style.point(rng)));
            // First one agent on its way, and then a crowd.
            for query in 0..if round % 3 == 2 { 240 } else { 40 } {
                let to = if query < 30 { own_goal } else { shared_goal };
                let answer = model.ask(0, from, to, true);
                if !(40..220).contains(&query) {
                    assert_eq!(answer, plain.ask(0, from, to, true), "seed {seed}, round {round}, query {query}");
                    by_link += usize::from(has_link(&answer));
                }
                from = match answer.points.first().filter(|_| query < 30) {
                    Some(first) => {
                        let (at, stray) = (move_toward(first.0, answer.next.0, 0.25), [0.0, 0.01, 0.1][rng.usize(..3)]);
                        End::Point(at.map(|value| value + between(&mut rng, -stray, stray)))
                    }
                    None => model.random_end(&mut rng, |rng| style.point(rng)),
                };
            }
        }
    }
    assert!(by_link > 2000, "{by_link}");
}

#[test]
fn an_agent_that_asks_every_frame_and_finishes_each_link_arrives() {
    let mut links_taken = 0;
    for (seed, mut rng) in seeds_and(60, &[174, 309, 864, 894, 1158, 2767]) {
        let style = Style::new(seed, 24.0);
        let mut model = style.model(&mut rng, [tagged([0.0, 0.4][seed as usize / 2 % 2])]);
        add_links(&mut model, &mut rng, style, 24, seed % 3 == 0);
        let (mut at, aim) = (style.point(&mut rng), style.point(&mut rng));
        let goal = End::Point(aim);
        // On its way out through solids it may find a gap between them, and take another way from there.
        let is_out = (0..1000).any(|_| {
            let next = model.world.next(&model.query(0, End::Point(at), goal, true)).unwrap();
            at = if next.outcome.start_moved { move_toward(at, next.point, 0.1) } else { at };
            !next.outcome.start_moved
        });
        assert!(is_out, "seed {seed}");
        let first = model.ask(0, End::Point(at), goal, true);
        let Some(&(end, ..)) = first.points.last() else { continue };
        for _ in 0..2 * first.points.len() + (f64::from(first.outcome.length) / 0.09) as usize {
            let next = model.world.next(&model.query(0, End::Point(at), goal, true)).unwrap();
            links_taken += usize::from(next.link.is_some());
            at = if next.link.is_some() { next.point } else { move_toward(at, next.point, 0.1) };
        }
        let left = || model.ask(0, End::Point(at), goal, true);
        // The last of a partial route may run round the goal, and bring it no nearer.
        let miss = match first.outcome.status {
            Status::Partial => (distance(at, aim) - distance(end, aim)).abs(),
            _ => distance(at, end),
        };
        assert!(miss < 0.005, "seed {seed}: it set out on {first:?}, and has {:?} left", left());
    }
    assert!(links_taken > 20, "{links_taken}");
}

#[test]
fn a_one_way_link_into_a_cell_leads_in_and_not_out() {
    let mut world = World::new();
    let agent = world.add_profile(&disc(0.0)).unwrap();
    let cell = Shape::chain(Plane::Xz, &[[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]], true).unwrap();
    world.add_obstacle(&cell, Pose::IDENTITY, 0).unwrap();
    let [outside, inside] = [3.0, 1.0].map(|x| world.add_waypoint([x, 0.0, 0.0], 0).unwrap());
    let hatch = world.add_link(outside, inside, &LinkOptions::one_way()).unwrap();
    let [way_in, way_out] =
        [[9.0, 0.0], [0.0, 9.0]].map(|[a, b]| Query::new([a, 0.0, 0.0], [b, 0.0, 0.0]).with_profile(agent));
    for on in [true, true, false, false, true] {
        world.enable_link(hatch, on).unwrap();
        assert_eq!(path(&world, &way_out).outcome.reason, Some(Reason::Disconnected));
        assert_eq!(path(&world, &way_in).outcome.length, if on { 9.0 } else { 0.0 });
    }
}

#[test]
fn with_corners_max_link_divides_legs_and_denies_no_route() {
    let mut world = World::new();
    add_box(&mut world, [0.0; 3], [0.5, 1.0, 4.0]);
    let mut route = |max_link| {
        let agent =
            world.add_profile(&profile(|profile| (*profile, profile.max_link) = (disc(0.0), max_link))).unwrap();
        path(&world, &Query::new([-20.0, 0.0, 1.0], [20.0, 0.0, 1.0]).with_profile(agent))
    };
    let (whole, divided) = (route(None), route(Some(3.0)));
    assert_eq!((divided.outcome, divided.points.len()), (whole.outcome, whole.points.len() + 12));
    assert!(divided.points.windows(2).all(|leg| distance(leg[0].position, leg[1].position) <= 3.0));
    let finest = route(Some(1e-6));
    assert_eq!(finest.outcome, whole.outcome);
    assert!((65_000..66_000).contains(&finest.points.len()), "{}", finest.points.len());
}
