//! Random scenes in a plane, under random edits.

use fastrand::Rng;
use glam::{DQuat, DVec2, DVec3, Vec2, Vec3Swizzles};
use navi::{Motion, Plane, Point, Pose, Profile, Shape, Status, Step, Strategy, World};

use crate::model::{Answer, End, Model, between, distance, move_toward, profile, seeds, yaw};
use crate::plane_reference::{Figure, costs, is_clear, rings};

/// How a scene is drawn. On a grid, obstacles abut, line up and repeat each other.
#[derive(Clone, Copy)]
struct Style {
    side: f32,
    on_grid: bool,
    offset: f32,
}

impl Style {
    fn new(seed: u64, side: f32) -> Self {
        Self { side, on_grid: seed.is_multiple_of(2), offset: if seed % 5 == 4 { 5000.0 } else { 0.0 } }
    }

    fn number(self, rng: &mut Rng, low: f32, high: f32) -> f32 {
        Some(between(rng, low, high)).map(|number| if self.on_grid { number.round() } else { number }).unwrap()
    }

    fn point(self, rng: &mut Rng) -> Point {
        let [x, z] = [(); 2].map(|()| self.number(rng, 0.0, 2.0 * self.side) / 2.0 + self.offset);
        [x, 0.0, z]
    }

    fn pose(self, rng: &mut Rng) -> Pose {
        Pose::new(
            self.point(rng).map(|value| if self.on_grid { value.round() } else { value }),
            yaw(self.number(rng, 0.0, 4.0) * std::f32::consts::FRAC_PI_2),
        )
    }

    fn shape(self, rng: &mut Rng) -> (Shape, Figure) {
        let figure = |points: &[[f32; 2]], is_solid, rounding: f32| Figure {
            points: points.iter().map(|&point| Vec2::from(point).as_dvec2()).collect(),
            is_solid,
            rounding: rounding.into(),
        };
        let points: Vec<[f32; 2]> =
            (0..rng.usize(3..6)).map(|_| [(); 2].map(|()| self.number(rng, -3.0, 3.0))).collect();
        let [x, z] = [self.number(rng, 0.0, 3.0), self.number(rng, 0.0, 1.4)];
        let (shape, figure) = match rng.u8(..8) {
            0 => (Shape::sphere(z), figure(&[[0.0; 2]], false, z)),
            1 => (Shape::chain(Plane::Xz, &points, false), figure(&points, false, 0.0)),
            2 => {
                let vertices: Vec<Point> = points.iter().flat_map(|&[x, z]| [[x, -1.0, z], [x, 1.0, z]]).collect();
                let strip: Vec<_> = (0..vertices.len() as u32 - 2).map(|first| [first, first + 1, first + 2]).collect();
                (Shape::mesh(&vertices, &strip), figure(&points, false, 0.0))
            }
            3 | 4 => (Shape::polygon(Plane::Xz, &[&points]), figure(&points, true, 0.0)),
            _ => (Shape::cuboid([x, 1.0, z]), figure(&[[-x, -z], [x, -z], [x, z], [-x, z]], true, 0.0)),
        };
        (shape.unwrap(), figure)
    }

    fn model(self, rng: &mut Rng, profiles: impl IntoIterator<Item = Profile>) -> Model<Figure> {
        let mut model = Model::new(profiles);
        (0..(self.side * self.side / 18.0) as usize)
            .for_each(|_| model.add_obstacle(self.shape(rng), self.pose(rng), rng.u32(..2)));
        model
    }

    fn edit(self, rng: &mut Rng, model: &mut Model<Figure>) {
        model.edit_obstacle(rng, |rng| self.shape(rng), |rng| self.pose(rng));
    }
}

fn disc(radius: f32) -> Profile {
    profile(|profile| (profile.motion, profile.corners, profile.radius) = (Motion::Xz, true, radius))
}

fn flat(point: Point) -> DVec2 {
    Vec2::new(point[0], point[2]).as_dvec2()
}

fn figures(model: &Model<Figure>) -> Vec<Figure> {
    let placed = model.obstacles.iter().filter(|obstacle| obstacle.on).map(|obstacle| {
        let rotation = DQuat::from_array(obstacle.pose.rotation.map(f64::from)).normalize();
        let place = |point: &DVec2| (rotation * DVec3::new(point.x, 0.0, point.y)).xz() + flat(obstacle.pose.position);
        Figure { points: obstacle.extra.points.iter().map(place).collect(), ..obstacle.extra.clone() }
    });
    placed.collect()
}

fn assert_keeps_clear(figures: &[Figure], answer: &Answer, radius: f32, context: &str) {
    for leg in answer.points.windows(2).skip(answer.outcome.start_moved.into()).filter(|leg| leg[1].2.is_none()) {
        assert!(
            is_clear(figures, flat(leg[0].0), flat(leg[1].0), f64::from(radius) * 0.999),
            "{context}: {leg:?} cuts a margin"
        );
    }
}

#[test]
fn routes_keep_clear_and_are_as_short_as_brute_force() {
    let mut counts = [0; 2];
    for (seed, mut rng) in seeds(30) {
        let (style, radius) = (Style::new(seed, 14.0), [0.0, 0.0, 0.3][seed as usize % 3]);
        let mut model = style.model(&mut rng, [disc(radius)]);
        if seed % 4 == 1 {
            (0..4).for_each(|_| model.add_waypoint(style.point(&mut rng), 0));
            (0..3).for_each(|_| model.add_random_link(&mut rng));
        }
        for round in 0..4 {
            style.edit(&mut rng, &mut model);
            // The reference keeps a little more clearance, so whatever it can do, the engine can.
            let is_round = radius > 0.0 || figures(&model).iter().any(|figure| figure.rounding > 0.0);
            let wary = f64::from(radius) + if is_round { 0.005 } else { 0.001 } + f64::from(style.offset) * 1e-6;
            let (figures, ends) = (figures(&model), [(); 9].map(|()| style.point(&mut rng)));
            let places = ends.into_iter().chain(model.waypoints.iter().map(|waypoint| waypoint.at));
            let nodes: Vec<DVec2> = places.map(flat).chain(rings(&figures, wary)).collect();
            let links = model.links.iter().flat_map(|link| {
                let [a, b] = link.ends.map(|end| ends.len() + model.waypoint_index(end));
                let cost = link.options.cost.map_or(nodes[a].distance(nodes[b]), f64::from);
                [(a, b, cost), (b, a, cost)].into_iter().take(1 + usize::from(link.options.both_ways))
            });
            let best = costs(&figures, wary, &nodes, &links.collect::<Vec<_>>());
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
    for (seed, mut rng) in seeds(10) {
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
    for (seed, mut rng) in seeds(60) {
        let (style, radius) = (Style::new(seed, 30.0), [0.0, 0.4, 0.05][seed as usize % 3]);
        let model = style.model(&mut rng, [disc(radius)]);
        let (start, goal) = (style.point(&mut rng), End::Point(style.point(&mut rng)));
        let first = model.ask(0, End::Point(start), goal, true);
        let Some(&(end, ..)) = first.points.last() else { continue };
        let most_frames = first.points.len() + (f64::from(first.outcome.length) * 1.02 / 0.08) as usize + 3;
        for steps in [false, true] {
            let (mut at, mut walked, mut frames) = (start, 0.0, 0);
            while distance(at, end) > 0.005 {
                let query = model.query(0, End::Point(at), goal, true);
                let mut next = move_toward(at, model.world.next(&query).unwrap().point, 0.08);
                if steps {
                    next = model
                        .world
                        .step(&Step::new(query, [0, 1, 2].map(|axis| next[axis] - at[axis])))
                        .unwrap()
                        .position;
                }
                (walked, frames, at) = (walked + distance(at, next), frames + 1, next);
                assert!(
                    walked <= f64::from(first.outcome.length) * 1.01 + 0.005 && frames <= most_frames,
                    "seed {seed}, steps {steps}: at {at:?}"
                );
            }
        }
    }
}
