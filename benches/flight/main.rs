//! Flight among 1,000 and 10,000 obstacles, beside A* on a voxel grid, and with links and in tunnels.
//! docs/benchmarks.md has the method.

mod links;
mod scene;
#[allow(dead_code, reason = "each benchmark uses a part of it")]
#[path = "../support/mod.rs"]
mod support;
mod tunnels;
mod voxels;

use fastrand::Rng;
use glam::{Vec3, vec3};
use navi::{Cast, ObstacleId, Profile, ProfileId, Query, Route, Status, World};

use crate::scene::{Scene, Solid};
use crate::support::cpu_seconds;
use crate::support::report::Amount::{Bytes, Seconds};
use crate::support::report::{Report, Row, Target};
use crate::voxels::{Voxels, cell};

const RADIUS: f32 = 0.5;
const FLIGHTS: usize = 200;
/// The grid is timed on the first of them only.
const GRID_FLIGHTS: usize = 12;
const GRID: &str = "voxel A*";

struct Flyer {
    world: World,
    profile: ProfileId,
    obstacles: Vec<ObstacleId>,
    route: Route,
}

impl Flyer {
    fn new(mut world: World) -> Self {
        let profile = world.add_profile(&Profile::flying(RADIUS)).unwrap();
        Self { world, profile, obstacles: Vec::new(), route: Route::default() }
    }

    fn load(scene: &Scene) -> Self {
        let mut world = World::new();
        let added = scene.solids.iter().map(|solid| world.add_obstacle(&solid.shape(), solid.pose(), 0).unwrap());
        Self { obstacles: added.collect(), ..Self::new(world) }
    }

    fn fly(&mut self, [from, to]: [Vec3; 2]) -> f32 {
        self.world
            .path(&Query::new(from.to_array(), to.to_array()).with_profile(self.profile), &mut self.route)
            .unwrap();
        assert_eq!(self.route.outcome.status, Status::Found, "from {from} to {to}");
        self.route.outcome.length
    }

    /// Free ends that do not see each other, nor lie where the moving box will be put.
    fn flights(&self, scene: &Scene, rng: &mut Rng) -> Vec<[Vec3; 2]> {
        let is_blocked = |from: Vec3, to: Vec3, radius| {
            self.world.is_blocked(&Cast::new(from.into(), to.into()).with_radius(radius)).unwrap()
        };
        let pairs = std::iter::repeat_with(|| {
            let from = vec3(rng.f32(), rng.f32(), rng.f32()) * scene.size;
            let (low, high) = ((from - scene.range).max(Vec3::ZERO), (from + scene.range).min(scene.size));
            [from, low + vec3(rng.f32(), rng.f32(), rng.f32()) * (high - low)]
        });
        let is_fit = |&[from, to]: &[Vec3; 2]| {
            from.distance(to) > 8.0
                && is_blocked(from, to, RADIUS)
                && [from, to].iter().all(|&end| !is_blocked(end, end, 1.5 * RADIUS))
        };
        pairs.filter(is_fit).take(FLIGHTS).collect()
    }
}

fn mean_seconds(flights: &[[Vec3; 2]], mut work: impl FnMut([Vec3; 2])) -> f64 {
    cpu_seconds(|| flights.iter().for_each(|&flight| work(flight))) / flights.len() as f64
}

fn measure(mut scene: Scene, rng: &mut Rng, report: &mut Report) {
    let flights = Flyer::load(&scene).flights(&scene, rng);
    let name = scene.name.clone();
    let mut add =
        |work, navi, grid| report.add(Row::versus(work, GRID, Target::None), &name, Seconds(navi), Some(grid));

    let mut baked = None;
    let bake = cpu_seconds(|| baked = Some(Voxels::bake(&scene)));
    let mut voxels = baked.unwrap();
    assert!(flights.as_flattened().iter().all(|&end| voxels.is_free(cell(end))));
    let mut grid_length = 0.0;
    let grid = mean_seconds(&flights[..GRID_FLIGHTS], |[from, to]| grid_length += voxels.route(from, to).unwrap());
    add(
        "Load and first flight",
        mean_seconds(&flights[..GRID_FLIGHTS], |flight| _ = Flyer::load(&scene).fly(flight)),
        bake + grid,
    );

    let mut flyer = Flyer::load(&scene);
    let length: f32 = flights[..GRID_FLIGHTS].iter().map(|&flight| flyer.fly(flight)).sum();
    println!("{name}: Navi's routes add up to {length:.0} m, and the grid's to {grid_length:.0} m");
    let length: f32 = flights.iter().map(|&flight| flyer.fly(flight)).sum();
    println!("{name}: all {FLIGHTS} of Navi's add up to {length:.1} m");
    let new_flights = flyer.flights(&scene, rng);
    add("A new flight in a warm world", mean_seconds(&new_flights, |flight| _ = flyer.fly(flight)), grid);
    let again = flights.iter().map(|&flight| {
        flyer.fly(flight);
        cpu_seconds(|| _ = flyer.fly([flight[0].move_towards(flight[1], 0.1), flight[1]]))
    });
    add("The same goal, a frame later", again.sum::<f64>() / FLIGHTS as f64, grid);

    let last = scene.solids.len() - 1;
    let in_the_way = |[from, to]: [Vec3; 2], solid: Solid| Solid { at: from.midpoint(to), ..solid };
    let moved = mean_seconds(&flyer.flights(&scene, rng), |flight| {
        flyer.world.move_obstacle(flyer.obstacles[last], in_the_way(flight, scene.solids[last]).pose()).unwrap();
        flyer.fly(flight);
    });
    let grid_moved = mean_seconds(&flights[..GRID_FLIGHTS], |flight| {
        let before = scene.solids[last];
        scene.solids[last] = in_the_way(flight, before);
        voxels.shift(&scene, &before, &scene.solids[last]);
        voxels.route(flight[0], flight[1]).unwrap();
    });
    add("Move a box into the way, then a new flight", moved, grid_moved);
    report.add(Row::alone("Caches at the end", Target::None), &name, Bytes(flyer.world.cache_bytes() as f64), None);
}

fn main() {
    let (rng, mut report) = (&mut Rng::with_seed(7), Report::default());
    for scene in [Scene::scattered, Scene::rooms] {
        for count in [1_000, 10_000] {
            measure(scene(count, rng), rng, &mut report);
        }
    }
    for scene in [Scene::scattered(10_000, rng), Scene::rooms(1_000, rng)] {
        links::measure(&scene, rng, &mut report);
    }
    tunnels::measure(&mut report);
    report.print();
}
