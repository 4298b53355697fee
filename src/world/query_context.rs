//! Runs checked queries on one thread, with working memory borrowed from the world.

use parking_lot::Mutex;

use super::World;
use crate::api::answer::{NextPoint, Route, Status, StepResult};
use crate::base::Point;
use crate::base::geometry::{to_f32, to_f64};
use crate::base::id::ProfileId;
use crate::base::limits::MAX_COORDINATE;
use crate::crowd::Asker;
use crate::planner::{PathExtent, PlannerScratch, ProfileQuery, ProfileState, Purpose, Request, Target, next_point};
use crate::route::RouteCounts;

/// A batch or a tick may pass the budget by this much until it ends, or each query could shed what the next one needs.
const CALL_OVERDRAFT: usize = 16 << 20;

#[derive(Default)]
struct Scratch {
    planner: PlannerScratch,
    route: Route,
}

/// It belongs to the world, not to a thread, so that destroying the world frees it. The boxes make borrowing move a
/// pointer, not the whole workspace.
#[derive(Default)]
pub struct ScratchPool(Mutex<Vec<Box<Scratch>>>);

impl ScratchPool {
    pub fn route_counts(&self) -> RouteCounts {
        let mut counts = RouteCounts::default();
        self.0.lock().iter().for_each(|scratch| counts += scratch.planner.route_counts());
        counts
    }

    /// The working memory that the next query will take.
    pub fn planner(&mut self) -> &mut PlannerScratch {
        let pool = self.0.get_mut();
        pool.resize_with(pool.len().max(1), Box::default);
        let last = pool.len() - 1;
        &mut pool[last].planner
    }
}

/// A query whose arguments have been checked.
#[derive(Clone, Copy)]
pub struct Checked<'w> {
    pub state: &'w ProfileState,
    pub from: Target,
    pub to: Target,
    pub partial: bool,
}

impl Checked<'_> {
    fn request(&self, extent: PathExtent) -> Request {
        Request { from: self.from, to: self.to, partial: self.partial, extent }
    }
}

pub struct QueryContext<'w> {
    world: &'w World,
    scratch: Option<Box<Scratch>>,
    /// What a crowd last asked. The answer is still in the scratch.
    last_route: Option<(Option<ProfileId>, Request)>,
    overdraft: usize,
}

impl<'w> QueryContext<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, scratch: None, last_route: None, overdraft: 0 }
    }

    /// For one of many queries in a call, which must end with [`repay_overdraft`](Self::repay_overdraft).
    pub fn with_overdraft(world: &'w World) -> Self {
        Self { world, scratch: None, last_route: None, overdraft: CALL_OVERDRAFT }
    }

    pub fn repay_overdraft(world: &'w World) {
        if world.budget.is_overdrawn() {
            Self::new(world).shed();
        }
    }

    /// `job` also gets a route to work in. It may run more than once.
    #[inline]
    pub fn ask<T>(&mut self, state: &ProfileState, job: impl FnMut(&mut ProfileQuery, &mut Route) -> T) -> T {
        self.ask_for(Purpose::Search, state, job)
    }

    #[inline]
    pub fn ask_for<T>(
        &mut self,
        purpose: Purpose,
        state: &ProfileState,
        mut job: impl FnMut(&mut ProfileQuery, &mut Route) -> T,
    ) -> T {
        let (world, Scratch { planner, route }) = (self.world, self.scratch());
        let answer = state.query(world.parts(), (planner, purpose), |profile| job(profile, route));
        if world.budget.is_overdrawn_by(self.overdraft) {
            self.shed();
        }
        answer
    }

    #[cold]
    fn shed(&mut self) {
        let world = self.world;
        ProfileState::shed(world.profiles.iter().map(|(_, state)| state), world.parts(), &mut self.scratch().planner);
    }

    #[inline]
    fn scratch(&mut self) -> &mut Scratch {
        self.scratch.get_or_insert_with(|| self.world.scratch.0.lock().pop().unwrap_or_default())
    }

    pub fn path(&mut self, query: &Checked, route: &mut Route) {
        self.ask(query.state, |profile, _| profile.route(&query.request(PathExtent::Whole), route));
    }

    pub fn next(&mut self, query: &Checked) -> NextPoint {
        let start = self.start(query);
        self.ask(query.state, |profile, route| {
            profile.route(&query.request(PathExtent::Next), route);
            next_point(route, start)
        })
    }

    pub fn step(&mut self, query: &Checked, displacement: Point) -> StepResult {
        let (start, mut request) = (self.start(query), query.request(PathExtent::Next));
        self.ask(query.state, |profile, route| {
            let end = to_f32(profile.slide(to_f64(start), to_f64(displacement)));
            let mut position = end.map(|coordinate| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE));
            let stays_on_waypoint = displacement == [0.0; 3] && matches!(query.from, Target::Waypoint(_));
            if !stays_on_waypoint {
                request.from = Target::Point(to_f64(position));
            }
            profile.route(&request, route);
            if route.outcome.status != Status::Found && position != start && !stays_on_waypoint {
                position = profile.finish_way_out(to_f64(start), &request, route).map_or(position, to_f32);
            }
            StepResult { position, next: next_point(route, if stays_on_waypoint { start } else { position }) }
        })
    }

    fn start(&self, query: &Checked) -> Point {
        match query.from {
            Target::Point(point) => to_f32(point),
            Target::Waypoint(slot) => self.world.network.waypoints[slot].at,
        }
    }
}

impl Asker for QueryContext<'_> {
    #[inline]
    fn ask<T>(&mut self, profile: Option<ProfileId>, mut job: impl FnMut(&mut ProfileQuery) -> T) -> T {
        self.ask_for(Purpose::Look, self.world.agent_profile(profile), |query, _| job(query))
    }

    fn route(&mut self, profile: Option<ProfileId>, request: &Request) -> &Route {
        if self.last_route.replace((profile, *request)) != Some((profile, *request)) {
            QueryContext::ask(self, self.world.agent_profile(profile), |query, route| query.route(request, route));
        }
        &self.scratch().route
    }
}

impl Drop for QueryContext<'_> {
    fn drop(&mut self) {
        // A panic may have left the working memory half written.
        if let Some(scratch) = self.scratch.take().filter(|_| !std::thread::panicking()) {
            self.world.scratch.0.lock().push(scratch);
        }
    }
}
