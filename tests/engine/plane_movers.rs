//! Planes whose obstacles and goals move, stop, switch and go for thousands of frames.

use fastrand::Rng;
use glam::DVec2;
use navi::{Point, Pose, Profile, RouteCounts, Shape, Status, World};

use crate::common::seeds_and;
use crate::model::{End, Model, between, distance, link, move_toward, profile, seeds, yaw};
use crate::plane_reference::{Figure, costs, rings};
use crate::plane_scenes::{Style, assert_keeps_clear, disc, figures, flat};

/// A level in play, with some obstacles under way.
struct Game {
    model: Model<Figure>,
    style: Style,
    /// By obstacle, how far it goes in a frame, and for how many more.
    motions: Vec<(usize, Point, u32)>,
    goal: Point,
    goal_stride: f32,
}

fn cuboid(x: f32, z: f32) -> (Shape, Figure) {
    let points = [[-x, -z], [x, -z], [x, z], [-x, z]].map(|[x, z]| flat([x, 0.0, z])).into();
    (Shape::cuboid([x, 1.0, z]).unwrap(), Figure { points, is_solid: true, rounding: 0.0 })
}

impl Game {
    fn new(rng: &mut Rng, style: Style, profile: Profile) -> Self {
        let mut model = style.model(rng, [profile]);
        (0..4).for_each(|_| model.add_obstacle(cuboid(2.0, 0.25), style.pose(rng), 0));
        Self { model, style, motions: Vec::new(), goal: style.point(rng), goal_stride: 0.0 }
    }

    /// On a grid, things go an eighth of a metre at a time along an axis, so they often just touch.
    fn advance(&mut self, rng: &mut Rng) {
        let (model, style) = (&mut self.model, self.style);
        if self.motions.len() < 4 && rng.u8(..12) == 0 {
            let count = model.obstacles.len();
            let index = if rng.u8(..4) == 0 { rng.usize(..count) } else { count - 1 - rng.usize(..4.min(count)) };
            let [x, z] = [(); 2].map(|()| style.number(rng, -1.4, 1.4) / 8.0);
            self.motions.push((index, [x, 0.0, z], rng.u32(5..60)));
        }
        self.motions.retain_mut(|(index, stride, frames)| {
            let Some(obstacle) = model.obstacles.get_mut(*index) else { return false };
            obstacle.pose.position = [0, 1, 2].map(|axis| obstacle.pose.position[axis] + stride[axis]);
            model.world.move_obstacle(obstacle.id, obstacle.pose).unwrap();
            // It turns back half way, so that the level does not drift apart.
            *stride = stride.map(|along| if *frames % 16 == 0 { -along } else { along });
            *frames -= 1;
            *frames > 0
        });
        match rng.u8(..120) {
            0 | 1 => style.edit(rng, model),
            2 => self.goal = style.point(rng),
            3..6 => self.goal_stride = [0.0, 0.0, 0.125, -0.125][rng.usize(..4)],
            _ => {}
        }
        self.goal[0] += self.goal_stride;
    }

    /// A world with no history, all carved, in which every answer is a plain search.
    fn plain(&self) -> Model<Figure> {
        let mut plain = self.model.fresh();
        plain.world.set_cache_budget(0);
        plain.world.prepare();
        plain
    }
}

fn assert_enough(counts: RouteCounts, least: [u64; 5]) {
    let RouteCounts { by_kept_landmarks, by_kept_field, by_kept_search, inherited_fields, with_overlay, .. } = counts;
    let found = [by_kept_landmarks, by_kept_field, by_kept_search, inherited_fields, with_overlay];
    assert!(found.iter().zip(least).all(|(&found, least)| found >= least), "too few from caches: {counts:?}");
}

#[test]
fn thousands_of_frames_give_the_same_bits_as_fresh_worlds() {
    let mut counts = RouteCounts::default();
    for (seed, mut rng) in seeds_and(12, &[192]) {
        let (style, radius) = (Style::new(seed, 28.0), [0.0, 0.0, 0.3][seed as usize % 3]);
        let mut game = Game::new(&mut rng, style, disc(radius));
        if seed % 4 >= 2 {
            (0..8).for_each(|_| game.model.add_waypoint(style.point(&mut rng), 0));
            (0..4).for_each(|_| game.model.add_random_link(&mut rng));
        }
        let mut walker = [(); 2].map(|()| style.point(&mut rng));
        let mut chasers = [(); 8].map(|()| style.point(&mut rng));
        for frame in 0..300 {
            game.advance(&mut rng);
            let (plain, context) = (game.plain(), format!("seed {seed}, frame {frame}"));
            let ask = |from: Point, to: Point, partial: bool| {
                let [answer, expected] =
                    [&game.model, &plain].map(|model| model.ask(0, End::Point(from), End::Point(to), partial));
                assert_eq!(answer, expected, "{context}, from {from:?} to {to:?}");
                move_toward(from, answer.next.0, 0.1)
            };
            for at in &mut chasers {
                *at = if distance(*at, game.goal) < 2.0 {
                    style.point(&mut rng)
                } else {
                    ask(*at, game.goal, seed % 4 == 1)
                };
            }
            walker[0] = ask(walker[0], walker[1], false);
            if frame % 20 == 0 {
                walker[1] = style.point(&mut rng);
            }
            (0..3).for_each(|_| _ = ask(style.point(&mut rng), style.point(&mut rng), rng.u8(..16) == 0));
        }
        counts += game.model.world.route_counts();
    }
    assert_enough(counts, [3000, 1000, 100, 500, 10_000]);
}

#[test]
fn routes_among_movers_are_as_short_as_brute_force() {
    let (mut counts, mut compared) = (RouteCounts::default(), 0);
    for (seed, mut rng) in seeds(8) {
        let (style, radius) = (Style::new(seed, 13.0), [0.0, 0.0, 0.3][seed as usize % 3]);
        let mut game = Game::new(&mut rng, style, disc(radius));
        for frame in 0..300 {
            game.advance(&mut rng);
            let starts = [(); 8].map(|()| style.point(&mut rng));
            let answers = starts.map(|start| game.model.ask(0, End::Point(start), End::Point(game.goal), false));
            let (figures, context) = (figures(&game.model), format!("seed {seed}, frame {frame}"));
            game.model.ask(0, End::Point(starts[0]), End::Point(starts[1]), false);
            answers.iter().for_each(|answer| assert_keeps_clear(&figures, answer, radius, &context));
            if frame % 30 == 29 {
                // The reference keeps a little more clearance, so whatever it can do, the engine can.
                let is_round = radius > 0.0 || figures.iter().any(|figure| figure.rounding > 0.0);
                let wary = f64::from(radius) + if is_round { 0.005 } else { 0.001 } + f64::from(style.offset) * 1e-6;
                let nodes: Vec<DVec2> =
                    [game.goal].into_iter().chain(starts).map(flat).chain(rings(&figures, wary)).collect();
                let best = costs(&figures, wary, &nodes, &[], |_| 1.0);
                for (answer, &least) in answers.iter().zip(&best[1..]).filter(|(_, least)| least.is_finite()) {
                    assert_eq!(answer.outcome.status, Status::Found, "{context}");
                    let most = least * if is_round { 1.005 } else { 1.0001 } + 1e-3;
                    assert!(f64::from(answer.outcome.cost) <= most, "{context}: {answer:?} costs more than {least}");
                    compared += 1;
                }
            }
        }
        counts += game.model.world.route_counts();
    }
    assert!(compared > 100, "only {compared} routes were compared");
    assert_enough(counts, [100, 100, 0, 100, 3000]);
}

#[test]
fn threads_that_meet_demands_at_once_agree_with_a_plain_search() {
    for (seed, mut rng) in seeds_and(4, &[139]) {
        let style = Style::new(seed, 28.0);
        let mut game = Game::new(&mut rng, style, disc([0.0, 0.3][seed as usize / 2 % 2]));
        game.model.world.set_threads(4).unwrap();
        for frame in 0..60 {
            game.advance(&mut rng);
            let trips =
                [(); 96].map(|()| [style.point(&mut rng), if rng.bool() { game.goal } else { style.point(&mut rng) }]);
            let [answers, expected] = [&game.model, &game.plain()].map(|model| {
                let queries = trips.map(|[from, to]| model.query(0, End::Point(from), End::Point(to), false));
                let mut answers = [Default::default(); 96];
                model.world.next_batch(&queries, &mut answers).unwrap();
                answers
            });
            assert_eq!(answers, expected, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn sight_between_waypoints_meets_movers() {
    for (seed, mut rng) in seeds(6) {
        let style = Style::new(seed, 20.0);
        let mut game = Game::new(&mut rng, style, profile(|profile| (*profile, profile.corners) = (disc(0.2), false)));
        (0..20).for_each(|_| game.model.add_waypoint(style.point(&mut rng), 0));
        for frame in 0..100 {
            game.advance(&mut rng);
            let plain = game.plain();
            for [from, to] in [(); 6].map(|()| [(); 2].map(|()| End::Point(style.point(&mut rng)))) {
                assert_eq!(
                    game.model.ask(0, from, to, true),
                    plain.ask(0, from, to, true),
                    "seed {seed}, frame {frame}"
                );
            }
        }
    }
}

/// Tiles of a size that no float holds exactly, so that some abut, some overlap and some leave a hair's gap.
#[test]
fn tiles_give_the_same_bits_however_they_were_joined() {
    for (seed, mut rng) in seeds_and(6, &[125]) {
        let (side, radius) = ([1.0, 0.64][seed as usize % 2], [0.0, 0.2, 0.45][seed as usize % 3]);
        let mut model = Model::new([disc(radius)]);
        for (x, z) in (0..24).flat_map(|x| (0..24).map(move |z| (x, z))) {
            let is_rock = (x / 3 + z / 2 * 7 + seed as i32) % 4 == 0 || rng.u8(..12) == 0;
            model.add_obstacle(cuboid(side / 2.0, side / 2.0), Pose::at([x as f32 * side, 0.0, z as f32 * side]), 0);
            let tile = model.obstacles.last_mut().unwrap();
            tile.on = is_rock;
            model.world.enable_obstacle(tile.id, is_rock).unwrap();
        }
        for round in 0..40 {
            for _ in 0..rng.usize(1..6) {
                let tile = &mut model.obstacles[rng.usize(..24 * 24)];
                tile.on ^= true;
                model.world.enable_obstacle(tile.id, tile.on).unwrap();
            }
            let (fresh, figures, context) = (model.fresh(), figures(&model), format!("seed {seed}, round {round}"));
            for _ in 0..12 {
                let [from, to] =
                    [(); 2].map(|()| [rng.u8(..96), 0, rng.u8(..96)].map(|steps| f32::from(steps) * side / 4.0));
                let answer = model.ask(0, End::Point(from), End::Point(to), true);
                assert_eq!(answer, fresh.ask(0, End::Point(from), End::Point(to), true), "{context}");
                assert_keeps_clear(&figures, &answer, radius, &context);
            }
        }
    }
}

#[test]
fn a_profile_that_reads_a_level_bit_by_bit_answers_as_one_that_has_read_it_all() {
    let mut longer = 0;
    for (seed, mut rng) in seeds(4) {
        let style = Style::new(seed, 160.0);
        // The first profile would read so small a level whole.
        let mut model = style.model(&mut rng, [disc(0.1), disc([0.0, 0.3][seed as usize / 2 % 2])]);
        // A fence that sends some short trips far outside what has been read.
        model.add_obstacle(cuboid(30.0, 0.25), Pose::new([style.offset + 80.0, 0.0, style.offset + 80.0], yaw(0.0)), 0);
        let mut whole = model.fresh();
        whole.world.prepare();
        for trial in 0..12 {
            model.world.set_cache_budget(World::DEFAULT_CACHE_BUDGET);
            let centre =
                if trial % 3 == 0 { [style.offset + 80.0, 0.0, style.offset + 80.0] } else { style.point(&mut rng) };
            for reach in [2.0, 2.0, 4.0, 4.0, 8.0, 16.0] {
                let [from, to] = [(); 2].map(|()| centre.map(|value| value + between(&mut rng, -reach, reach)));
                let [answer, expected] =
                    [&model, &whole].map(|model| model.ask(1, End::Point(from), End::Point(to), true));
                assert_eq!(answer, expected, "seed {seed}, trial {trial}");
                longer += usize::from(answer.outcome.length > 40.0);
            }
        }
    }
    assert!(longer > 10, "only {longer} routes left their window");
}

#[test]
fn an_obstacle_that_stops_is_carved_and_a_door_that_opens_is_taken_at_once() {
    let mut model = Model::new([disc(0.3)]);
    for x in [-11.0, 11.0] {
        model.add_obstacle(cuboid(10.0, 0.5), Pose::at([x, 0.0, 0.0]), 0);
    }
    model.add_obstacle(cuboid(1.2, 0.2), Pose::at([0.0; 3]), 0);
    model.world.prepare();
    let door = model.obstacles[2].id;
    let length = |model: &Model<Figure>| {
        model.ask(0, End::Point([0.0, 0.0, -5.0]), End::Point([0.0, 0.0, 5.0]), false).outcome.length
    };
    let round_the_wall = length(&model);
    for _ in 0..3 {
        model.world.enable_obstacle(door, false).unwrap();
        assert_eq!(length(&model), 10.0);
        model.world.enable_obstacle(door, true).unwrap();
        let before = model.world.route_counts().with_overlay;
        assert_eq!(length(&model), round_the_wall);
        assert!(model.world.route_counts().with_overlay > before);
    }
    (0..1000).for_each(|_| assert_eq!(length(&model), round_the_wall));
    let before = model.world.route_counts().with_overlay;
    assert_eq!(length(&model), round_the_wall);
    assert_eq!(model.world.route_counts().with_overlay, before);
}

#[test]
fn a_tunnel_under_a_mover_is_left_by_its_link() {
    let mut model = Model::new([disc(0.0)]);
    [[0.0; 3], [0.0, 0.0, 20.0], [0.0, 0.0, -20.0]].into_iter().for_each(|at| model.add_waypoint(at, 0));
    [[0, 1], [2, 0]].into_iter().for_each(|ends| model.add_link(ends, link(false, None, 0)));
    model.world.prepare();
    model.add_obstacle(cuboid(2.0, 2.0), Pose::at([0.0; 3]), 0);
    let answer = model.ask(0, End::Waypoint(0), End::Point([0.0, 0.0, 10.0]), false);
    assert_eq!((answer.outcome.start_moved, answer.outcome.length), (false, 30.0));
}

/// The agent and the teleport share a triangle, and the mover between them is far from the agent's way.
#[test]
fn an_agent_on_its_way_does_not_take_a_teleport_behind_a_mover() {
    let mut model = Model::new([disc(0.0)]);
    model.add_obstacle(cuboid(10.0, 0.5), Pose::at([0.0; 3]), 0);
    model.add_obstacle(cuboid(100.0, 0.5), Pose::at([0.0, 0.0, -20.0]), 0);
    model.add_obstacle(cuboid(0.5, 100.0), Pose::at([60.0, 0.0, 0.0]), 0);
    [[0.0, 0.0, 12.0], [0.0, 0.0, -9.0]].into_iter().for_each(|at| model.add_waypoint(at, 0));
    model.add_link([0, 1], link(false, Some(0.0), 0));
    model.world.prepare();
    model.add_obstacle(cuboid(40.0, 0.2), Pose::at([0.0, 0.0, 9.0]), 0);
    for frame in 0..20 {
        let (x, corner) = (1.0 + 0.01 * frame as f32, DVec2::new(10.0, 0.5));
        let answer = model.ask(0, End::Point([x, 0.0, 6.0]), End::Point([0.0, 0.0, -10.0]), false);
        let round_the_wall = flat([x, 0.0, 6.0]).distance(corner) + 1.0 + corner.with_y(9.5).length();
        assert!((f64::from(answer.outcome.cost) - round_the_wall).abs() < 0.01, "frame {frame}: {answer:?}");
    }
}

#[test]
fn clutter_that_is_in_no_way_costs_a_goal_none_of_its_caches() {
    let mut model = Model::new([profile(|profile| (*profile, profile.layers) = (disc(0.3), 1))]);
    model.add_obstacle(cuboid(10.0, 0.5), Pose::at([0.0; 3]), 0);
    let ask = |model: &Model<Figure>| {
        [-9.0, -3.0, 3.0, 9.0].map(|x| model.ask(0, End::Point([x, 0.0, 6.0]), End::Point([0.0, 0.0, -6.0]), false))
    };
    let expected = ask(&model);
    (0..20).for_each(|_| _ = ask(&model));
    // Far off, over the slab, and on another layer.
    let lanes = [([0.0, 0.0, 30.0], 0), ([0.0, 5.0, 3.0], 0), ([0.0, 0.0, 3.0], 1)];
    lanes.into_iter().for_each(|(at, layer)| model.add_obstacle(cuboid(0.1, 0.1), Pose::at(at), layer));
    let before = model.world.route_counts();
    for frame in 0..100 {
        for (bullet, ([_, y, z], _)) in model.obstacles[1..].iter().zip(lanes) {
            model.world.move_obstacle(bullet.id, Pose::at([0.25 * frame as f32 - 12.0, y, z])).unwrap();
        }
        assert_eq!(ask(&model), expected);
    }
    let after = model.world.route_counts();
    assert_eq!((after.by_search, after.with_overlay), (before.by_search, 0));
    assert_eq!(after.by_kept_field - before.by_kept_field, 800);
}

/// `NAVI_TEST_SCALE=50` makes it a million frames.
#[test]
fn memory_stays_flat_and_within_the_budget() {
    const BUDGET: usize = 1 << 20;
    let (rng, style, frames) = (&mut Rng::with_seed(1), Style::new(1, 24.0), 2_000 * seeds(1).count());
    let mut game = Game::new(rng, style, disc(0.3));
    game.model.world.set_cache_budget(BUDGET);
    let (level, mut bytes) = (game.model.obstacles.len(), 0);
    let mut chasers = [(); 4].map(|()| style.point(rng));
    let mut play = || {
        game.advance(rng);
        let Game { model, goal, .. } = &mut game;
        if model.obstacles.len() > level {
            model.world.remove_obstacle(model.obstacles.remove(rng.usize(..level)).id).unwrap();
        }
        for at in &mut chasers {
            let next = model.world.next(&model.query(0, End::Point(*at), End::Point(*goal), false)).unwrap();
            *at = if next.is_last || rng.u8(..) == 0 { style.point(rng) } else { move_toward(*at, next.point, 0.1) };
        }
        assert!(model.world.cache_bytes() <= BUDGET);
    };
    let held = [(); 10].map(|()| {
        bytes += allocation_counter::measure(|| (0..frames).for_each(|_| play())).bytes_current;
        bytes
    });
    println!("bytes held after each {frames} frames: {held:?}");
    // Caches come and go within the budget. A leak of 64 bytes a frame would be more.
    assert!(held[9] < held[0] + BUDGET as i64, "{held:?}");
}
