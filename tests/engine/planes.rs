//! Routes in a plane, under random edits.

use glam::DVec2;
use navi::{Profile, Status, Step, Strategy, World};

use crate::common::seeds_and;
use crate::model::{End, between, distance, move_toward, profile, seeds};
use crate::plane_reference::{costs, is_clear, rings};
use crate::plane_scenes::{Style, assert_keeps_clear, disc, figures, flat};

#[test]
fn routes_keep_clear_and_are_as_short_as_brute_force() {
    let mut counts = [0; 2];
    for (seed, mut rng) in seeds(30) {
        let (style, radius) = (Style::new(seed, 14.0), [0.0, 0.0, 0.3][seed as usize % 3]);
        let mut model = style.model(&mut rng, [disc(radius)]);
        for round in 0..4 {
            style.edit(&mut rng, &mut model);
            // The reference keeps a little more clearance, so whatever it can do, the engine can.
            let is_round = radius > 0.0 || figures(&model).iter().any(|figure| figure.rounding > 0.0);
            let wary = f64::from(radius) + if is_round { 0.005 } else { 0.001 } + f64::from(style.offset) * 1e-6;
            let (figures, ends) = (figures(&model), [(); 9].map(|()| style.point(&mut rng)));
            let nodes: Vec<DVec2> = ends.into_iter().map(flat).chain(rings(&figures, wary)).collect();
            let best = costs(&figures, wary, &nodes, &[], |_| 1.0);
            for (&goal, &least) in ends.iter().zip(&best).skip(1) {
                let (answer, context) = (
                    model.ask(0, End::Point(ends[0]), End::Point(goal), true),
                    format!("seed {seed}, round {round}, to {goal:?}"),
                );
                assert_keeps_clear(&figures, &answer, radius, &context);
                let is_inside = |point| !is_clear(&figures, flat(point), flat(point), f64::from(radius) + 2e-6);
                assert!(!answer.outcome.start_moved || is_inside(ends[0]), "{context}");
                assert!(!answer.outcome.goal_moved || is_inside(goal), "{context}");
                if least.is_finite() {
                    assert_eq!(answer.outcome.status, Status::Found, "{context}");
                    let most = least * if is_round { 1.005 } else { 1.0001 } + 1e-3;
                    assert!(f64::from(answer.outcome.cost) <= most, "{context}: {answer:?} costs more than {least}");
                    counts[0] += 1;
                } else if answer.outcome.status == Status::Partial {
                    let reached = nodes.iter().zip(&best).filter(|(_, cost)| cost.is_finite());
                    let nearest = reached.map(|(node, _)| node.distance(flat(goal))).fold(f64::INFINITY, f64::min);
                    assert!(
                        answer.outcome.start_moved
                            || distance(answer.points.last().unwrap().0, goal) <= nearest + 0.005,
                        "{context}"
                    );
                    counts[1] += 1;
                }
            }
        }
    }
    assert!(counts[0] > 200 && counts[1] > 10, "{counts:?}");
}

#[test]
fn a_long_edited_warm_world_gives_the_same_bits_as_a_fresh_one() {
    for (seed, mut rng) in seeds(10) {
        let style = Style::new(seed, 36.0);
        let mut model = style
            .model(&mut rng, [disc(0.0), disc(0.35), profile(|profile| (*profile, profile.layers) = (disc(0.0), 1))]);
        let budget = [World::DEFAULT_CACHE_BUDGET, World::DEFAULT_CACHE_BUDGET, 20_000][seed as usize % 3];
        model.world.set_cache_budget(budget);
        for round in 0..16 {
            (0..[1, 1, 2, 6][rng.usize(..4)]).for_each(|_| style.edit(&mut rng, &mut model));
            if rng.u8(..4) == 0 {
                model.world.prepare();
            }
            let (mut fresh, figures) = (model.fresh(), figures(&model));
            // With no room for caches, every answer is a plain search.
            fresh.world.set_cache_budget(0);
            let (index, shared_goal) = (rng.usize(..3), End::Point(style.point(&mut rng)));
            for query in 0..if round % 4 == 3 { 300 } else { 10 } {
                let (from, to) = (
                    End::Point(style.point(&mut rng)),
                    if query % 4 == 0 { End::Point(style.point(&mut rng)) } else { shared_goal },
                );
                let (answer, context) =
                    (model.ask(index, from, to, true), format!("seed {seed}, round {round}, query {query}"));
                if !(10..260).contains(&query) {
                    assert_eq!(answer, fresh.ask(index, from, to, true), "{context}");
                }
                if index < 2 {
                    assert_keeps_clear(&figures, &answer, model.profiles[index].1.radius, &context);
                }
            }
            assert!(model.world.cache_bytes() <= budget);
        }
    }
}

#[test]
fn an_agent_that_moves_and_strays_gets_what_a_plain_search_gives() {
    for (seed, mut rng) in seeds(16) {
        let style = Style::new(seed, 30.0);
        let mut model = style.model(&mut rng, [disc([0.0, 0.0, 0.3][seed as usize % 3])]);
        let mut plain = model.fresh();
        plain.world.set_cache_budget(0);
        for trip in 0..4 {
            if trip == 2 {
                model.world.prepare();
            }
            let (mut at, goal) = (style.point(&mut rng), End::Point(style.point(&mut rng)));
            for frame in 0..80 {
                let answer = model.ask(0, End::Point(at), goal, false);
                let expected = plain.world.next(&plain.query(0, End::Point(at), goal, false)).unwrap();
                assert_eq!(
                    (answer.outcome, answer.next.0),
                    (expected.outcome, expected.point),
                    "seed {seed}, trip {trip}, frame {frame}"
                );
                let stray = [0.0, 0.005, 0.03, 0.2][rng.usize(..=trip)];
                at = move_toward(at, expected.point, 0.25).map(|value| value + between(&mut rng, -stray, stray));
            }
        }
    }
}

#[test]
fn waypoints_links_and_limits_beside_corners_give_the_same_bits_as_a_fresh_world() {
    for (seed, mut rng) in seeds_and(10, &[224]) {
        let style = Style::new(seed, 20.0);
        let with = |radius, set: fn(&mut Profile)| profile(|profile| (*profile = disc(radius), set(profile)).1);
        let profiles = [
            disc(0.2),
            with(0.0, |profile| profile.max_link = Some(4.0)),
            with(0.0, |profile| (profile.tag_costs[1], profile.tag_costs[2], profile.closed_tags) = (0.5, 2.0, 8)),
            with(0.2, |profile| profile.corners = false),
            with(0.0, |profile| profile.strategy = Strategy::Greedy),
        ];
        let mut model = style.model(&mut rng, profiles);
        (0..15).for_each(|_| model.add_waypoint(style.point(&mut rng), rng.u32(..4)));
        for round in 0..20 {
            match rng.u8(..4) {
                0 => model.edit_link(&mut rng),
                1 => model.edit_waypoint(&mut rng, |rng| style.point(rng)),
                _ => style.edit(&mut rng, &mut model),
            }
            let (fresh, figures) = (model.fresh(), figures(&model));
            for (index, (_, profile)) in model.profiles.iter().enumerate() {
                let [from, to] = [(); 2].map(|()| model.random_end(&mut rng, |rng| style.point(rng)));
                let (answer, context) =
                    (model.ask(index, from, to, true), format!("seed {seed}, round {round}, profile {index}"));
                assert_eq!(answer, fresh.ask(index, from, to, true), "{context}");
                assert_keeps_clear(&figures, &answer, profile.radius, &context);
                let mut legs =
                    answer.points.windows(2).skip(answer.outcome.start_moved.into()).filter(|leg| leg[1].2.is_none());
                assert!(
                    legs.all(|leg| profile
                        .max_link
                        .is_none_or(|most| distance(leg[0].0, leg[1].0) <= f64::from(most) + 0.01)),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn an_agent_that_asks_every_frame_arrives_within_one_percent() {
    let mut trips = 0;
    for (seed, mut rng) in seeds_and(60, &[490, 1369, 1584, 1916, 2789]) {
        let (style, radius) = (Style::new(seed, 30.0), [0.0, 0.4, 0.05][seed as usize % 3]);
        let model = style.model(&mut rng, [disc(radius)]);
        let (start, aim) = (style.point(&mut rng), style.point(&mut rng));
        let goal = End::Point(aim);
        let first = model.ask(0, End::Point(start), goal, true);
        let Some(&(end, ..)) = first.points.last() else { continue };
        trips += usize::from(first.points.len() > 2);
        let most_frames = first.points.len() + (f64::from(first.outcome.length) * 1.02 / 0.08) as usize + 3;
        for steps in [false, true] {
            let (mut at, mut walked, mut frames) = (start, 0.0, 0);
            // Along a wall, places that are a little apart may be as near to a goal that is out of reach.
            let is_as_near = |at| {
                first.outcome.status == Status::Partial
                    && distance(at, aim) <= distance(end, aim) + 0.001
                    && model.ask(0, End::Point(at), goal, true).points.len() == 1
            };
            while distance(at, end) > 0.005 && !is_as_near(at) {
                let query = model.query(0, End::Point(at), goal, true);
                let mut next = move_toward(at, model.world.next(&query).unwrap().point, 0.08);
                if steps {
                    next = model
                        .world
                        .step(&Step::new(query, [0, 1, 2].map(|axis| next[axis] - at[axis])))
                        .unwrap()
                        .position;
                }
                // At 5 km, rounding draws it into the skin of a wall that it follows, and it must step back out.
                let is_step_back = at[0] > 4e3 && at != next && distance(at, next) < 2e-3;
                (walked, frames, at) = (walked + distance(at, next), frames + usize::from(!is_step_back), next);
                assert!(
                    walked <= f64::from(first.outcome.length) * 1.01 + 0.005 && frames <= most_frames,
                    "seed {seed}, steps {steps}: at {at:?}"
                );
            }
        }
    }
    assert!(trips > 30, "only {trips} trips had a turn");
}
