//! The part of Navi's Rust API that the benchmarks use, served by the library that `NAVI_LIBRARY` names.
//!
//! The `engine` crate gives only plain types. All work goes through the C ABI, whose cost is then in every time.

#[allow(warnings, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
mod c {
    include!(concat!(env!("OUT_DIR"), "/navi.rs"));
}
mod convert;

use std::cell::RefCell;
use std::ffi::CStr;
use std::sync::LazyLock;

use c::*;
use convert::{struct_size, vector};
pub use engine::{
    Cast, LinkId, LinkOptions, Motion, NextPoint, ObstacleId, Outcome, Place, Plane, Point, Pose, Profile, ProfileId,
    Query, Route, Status, Step, StepResult, Strategy, WaypointId,
};

type Result<T> = std::result::Result<T, String>;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let path = std::env::var_os("NAVI_LIBRARY").expect("NAVI_LIBRARY names the library");
    // SAFETY: loading Navi runs no code of its own.
    unsafe { Library::new(path) }.expect("NAVI_LIBRARY is a Navi library")
});

/// Calls a function. With `-> Type`, it is given one more argument, for its result.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: every pointer is to a live value, or to an array with its own count.
        check(unsafe { LIBRARY.$function($($argument),*) })
    };
    ($function:ident($($argument:expr),*) -> $result:ty) => {{
        let mut result = <$result>::default();
        call!($function($($argument,)* &mut result)).map(|()| result)
    }};
}

fn check(status: NaviStatus) -> Result<()> {
    if status == NAVI_OK as NaviStatus {
        return Ok(());
    }
    // SAFETY: the message is never null, and lasts until this thread's next failure.
    Err(unsafe { CStr::from_ptr(LIBRARY.navi_error_get_message()) }.to_string_lossy().into())
}

fn count<T>(items: &[T]) -> u32 {
    items.len() as u32
}

pub struct Shape(NaviShape);

impl Shape {
    pub fn cuboid(half: Point) -> Result<Self> {
        call!(navi_shape_create_box(&vector(half)) -> u64).map(Self)
    }

    pub fn sphere(radius: f32) -> Result<Self> {
        call!(navi_shape_create_sphere(radius) -> u64).map(Self)
    }

    pub fn capsule(radius: f32, half_height: f32) -> Result<Self> {
        call!(navi_shape_create_capsule(radius, half_height) -> u64).map(Self)
    }

    pub fn mesh(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self> {
        let (points, indices) = (vertices.as_ptr().cast(), triangles.as_flattened());
        call!(navi_shape_create_mesh(points, count(vertices), indices.as_ptr(), count(indices)) -> u64).map(Self)
    }

    pub fn heightfield([x, y]: [f32; 2], columns: usize, heights: &[f32], holes: &[bool]) -> Result<Self> {
        let (size, columns, bytes) = (&NaviVec2 { x, y }, columns as u32, holes.as_ptr().cast());
        call!(navi_shape_create_heightfield(size, columns, heights.as_ptr(), count(heights), bytes, count(holes)) -> u64)
            .map(Self)
    }

    pub fn polygon(plane: Plane, rings: &[impl AsRef<[[f32; 2]]>]) -> Result<Self> {
        let plane = if plane == Plane::Xz { NAVI_PLANE_XZ } else { NAVI_PLANE_XY };
        let all: Vec<[f32; 2]> = rings.iter().flat_map(AsRef::as_ref).copied().collect();
        let sizes: Vec<u32> = rings.iter().map(|ring| count(ring.as_ref())).collect();
        call!(navi_shape_create_polygon(plane, all.as_ptr().cast(), count(&all), sizes.as_ptr(), count(&sizes)) -> u64)
            .map(Self)
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        call!(navi_shape_destroy(self.0)).expect("the shape is alive");
    }
}

pub struct World(NaviWorld);

thread_local! {
    /// Enough for the longest route or batch of any benchmark, so that none is asked for twice.
    static POINTS: RefCell<Vec<NaviRoutePoint>> = RefCell::new(vec![NaviRoutePoint::default(); 1 << 21]);
}

impl World {
    #[expect(clippy::new_without_default, reason = "no benchmark needs it")]
    pub fn new() -> Self {
        // Now, so that no timed query pays for it.
        POINTS.with_borrow(|_| {});
        Self(call!(navi_world_create() -> u64).expect("there is room for a world"))
    }

    pub fn add_obstacle(&mut self, shape: &Shape, pose: Pose, layer: u32) -> Result<ObstacleId> {
        call!(navi_obstacle_add(self.0, shape.0, &convert::pose(pose), layer) -> u64).map(ObstacleId::from_bits)
    }

    pub fn move_obstacle(&mut self, id: ObstacleId, pose: Pose) -> Result<()> {
        call!(navi_obstacle_move(self.0, id.to_bits(), &convert::pose(pose)))
    }

    pub fn move_obstacles(&mut self, moves: impl IntoIterator<Item = (ObstacleId, Pose)>) -> Result<()> {
        let struct_size = struct_size::<NaviObstacleMove>();
        let item = |(id, pose): (ObstacleId, _)| NaviObstacleMove {
            struct_size,
            pose: convert::pose(pose),
            obstacle: id.to_bits(),
        };
        let moves: Vec<_> = moves.into_iter().map(item).collect();
        call!(navi_obstacle_move_batch(self.0, moves.as_ptr(), count(&moves)))
    }

    pub fn add_waypoint(&mut self, at: Point, tag: u32) -> Result<WaypointId> {
        call!(navi_waypoint_add(self.0, &vector(at), tag) -> u64).map(WaypointId::from_bits)
    }

    pub fn add_link(&mut self, from: WaypointId, to: WaypointId, options: &LinkOptions) -> Result<LinkId> {
        let options = NaviLinkOptions {
            struct_size: struct_size::<NaviLinkOptions>(),
            flags: (u32::from(options.both_ways) * NAVI_LINK_BOTH_WAYS)
                | (u32::from(options.cost.is_some()) * NAVI_LINK_HAS_COST),
            cost: options.cost.unwrap_or_default(),
            tag: options.tag,
        };
        call!(navi_link_add(self.0, from.to_bits(), to.to_bits(), &options) -> u64).map(LinkId::from_bits)
    }

    pub fn enable_link(&mut self, id: LinkId, on: bool) -> Result<()> {
        call!(navi_link_enable(self.0, id.to_bits(), on.into()))
    }

    pub fn add_profile(&mut self, profile: &Profile) -> Result<ProfileId> {
        call!(navi_profile_add(self.0, &convert::profile(profile)) -> u64).map(ProfileId::from_bits)
    }

    pub fn prepare(&mut self) {
        call!(navi_world_prepare(self.0)).expect("the world is alive");
    }

    pub fn set_threads(&mut self, count: usize) -> Result<()> {
        call!(navi_world_set_threads(self.0, count as u32))
    }

    pub fn cache_bytes(&self) -> usize {
        call!(navi_world_get_cache_bytes(self.0) -> u64).expect("the world is alive") as usize
    }

    pub fn is_blocked(&self, cast: &Cast) -> Result<bool> {
        call!(navi_cast_any(self.0, &convert::cast(cast)) -> u8).map(|blocked| blocked != 0)
    }

    pub fn next(&self, query: &Query) -> Result<NextPoint> {
        call!(navi_route_next(self.0, &convert::query(query)) -> NaviNextPoint).map(|next| convert::next_point(&next))
    }

    pub fn step(&self, step: &Step) -> Result<StepResult> {
        let (query, displacement) = (convert::query(&step.query), vector(step.displacement));
        let (from, mut to) =
            (call!(navi_route_step(self.0, &query, &displacement) -> NaviStepResult)?, StepResult::default());
        (to.position, to.next) = (convert::point(from.position), convert::next_point(&from.next));
        Ok(to)
    }

    pub fn path(&self, query: &Query, route: &mut Route) -> Result<()> {
        POINTS.with_borrow_mut(|points| {
            let mut found = NaviRoute::default();
            call!(navi_route_find(self.0, &convert::query(query), &mut found, points.as_mut_ptr(), count(points)))?;
            fill(route, &found, points);
            Ok(())
        })
    }

    pub fn next_batch(&self, queries: &[Query], answers: &mut [NextPoint]) -> Result<()> {
        let queries: Vec<_> = queries.iter().map(convert::query).collect();
        let mut found = vec![NaviNextPoint::default(); queries.len()];
        call!(navi_route_next_batch(self.0, queries.as_ptr(), count(&queries), found.as_mut_ptr()))?;
        answers.iter_mut().zip(&found).for_each(|(answer, found)| *answer = convert::next_point(found));
        Ok(())
    }

    pub fn path_batch(&self, queries: &[Query], routes: &mut [Route]) -> Result<()> {
        let queries: Vec<_> = queries.iter().map(convert::query).collect();
        let mut found = vec![NaviRoute::default(); queries.len()];
        POINTS.with_borrow_mut(|points| {
            let (asked, room, buffer) = (count(&queries), count(points), points.as_mut_ptr());
            call!(navi_route_find_batch(self.0, queries.as_ptr(), asked, found.as_mut_ptr(), buffer, room) -> u32)?;
            routes.iter_mut().zip(&found).for_each(|(route, found)| fill(route, found, points));
            Ok(())
        })
    }
}

impl Drop for World {
    fn drop(&mut self) {
        call!(navi_world_destroy(self.0)).expect("the world is alive");
    }
}

fn fill(route: &mut Route, found: &NaviRoute, points: &[NaviRoutePoint]) {
    route.outcome = convert::outcome(found.outcome);
    route.points.clear();
    let own = &points[found.first_point as usize..][..found.point_count as usize];
    route.points.extend(own.iter().map(convert::route_point));
}
