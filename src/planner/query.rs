//! The questions that a profile answers, whatever its motion.

use glam::DVec3;

use super::slide::slide;
use super::{Depenetration, End, PathBuilder, Planner, Scene, Sides, Target, Within};
use crate::api::answer::{Outcome, Problem, Reached, Reason, Route, Status};
use crate::api::profile::Motion;
use crate::base::geometry::{position_epsilon, to_f64};
use crate::base::id::WaypointId;
use crate::links::{Direction, LinkGraph};
use crate::search::{NoRoute, SearchResult};

/// How much of a route the caller will read.
#[derive(Clone, Copy, PartialEq)]
pub enum PathExtent {
    /// Up to the first point that is not where the agent stands. The rest may be left out.
    Next,
    Whole,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Request {
    pub from: Target,
    pub to: Target,
    pub partial: bool,
    pub extent: PathExtent,
}

type Ends = [Result<End, Reason>; 2];

pub struct ProfileQuery<'a> {
    pub links: LinkGraph<'a>,
    pub(super) scene: &'a Scene<'a>,
    pub(super) planner: &'a mut dyn Planner,
    /// Working memory.
    pub(super) waypoints: &'a mut Vec<u32>,
    /// Some search so far has stopped at a limit of work.
    pub has_hit_limit: bool,
}

impl ProfileQuery<'_> {
    #[inline]
    pub fn route(&mut self, request: &Request, route: &mut Route) {
        self.find_route(request, route);
        self.has_hit_limit |= route.outcome.reason == Some(Reason::SearchLimit);
    }

    fn find_route(&mut self, request: &Request, route: &mut Route) {
        let ends = self.ends(request, true);
        let result = match ends {
            [Ok(start), Ok(goal)] => self.connect_best_sides([start, goal], request, route),
            _ => Err(NoRoute::Unreachable),
        };
        let Err(mut why) = result else { return };
        // A buried waypoint's own links led nowhere, so move it out like any other point.
        if self.links.profile.sight && ends.iter().flatten().any(|end| end.anchor.is_some()) {
            let moved = self.ends(request, false);
            if moved != ends {
                let Err(second) = self.connect_ends(&moved, request.extent, route) else { return };
                why = if second == NoRoute::LimitReached { second } else { why };
            }
        }
        let [start_moved, goal_moved] = ends.map(|end| end.is_ok_and(|end| end.moved));
        route.outcome =
            Outcome { reason: Some(self.reason(&ends, why)), start_moved, goal_moved, ..Outcome::default() };
        route.points.clear();
        let goal = match (ends[1], request.to) {
            (Ok(goal), _) => Some(goal.given),
            (Err(_), Target::Point(point)) => Some(self.project(point)),
            (Err(_), Target::Waypoint(slot)) => {
                self.links.waypoints[slot].is_usable().then(|| self.links.position(slot))
            }
        };
        if let (true, Ok(start), Some(goal)) = (request.partial, ends[0], goal) {
            route.outcome.status = Status::Partial;
            self.approach(&start, goal, request.extent, route);
        }
    }

    /// Where a frame's move ends.
    pub fn slide(&mut self, from: DVec3, displacement: DVec3) -> DVec3 {
        slide(self.planner.surface(), from, displacement)
    }

    /// For a walker whose move has left it with no route. If its start was in something, and has a route from where it is
    /// moved out to, it goes there at once. Part of the way may lie on top of that thing. Returns that place.
    pub fn finish_way_out(&mut self, start: DVec3, request: &Request, route: &mut Route) -> Option<DVec3> {
        let (surface, profile) = (self.planner.surface(), self.links.profile);
        let on = (profile.is_walker() && profile.sight).then(|| surface.project(start))??;
        (!surface.is_free(on) || !surface.other_sides(start, Sides::Near).is_empty()).then_some(())?;
        self.route(&Request { from: Target::Point(start), partial: false, ..*request }, route);
        let free = route.points.get(1).filter(|_| route.outcome.start_moved).map(|free| to_f64(free.position));
        self.route(&Request { from: free.map_or(request.from, Target::Point), ..*request }, route);
        free
    }

    pub fn nearest_waypoint(&mut self, point: DVec3) -> Option<u32> {
        self.links.waypoints.nearest(self.project(point), &self.links.network.waypoints)
    }

    pub fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        let [from, to] = [from, to].map(|end| self.project(end));
        self.planner.surface().first_obstacle(from, to)
    }

    /// Cheapest first, and at equal cost as they were registered.
    pub fn waypoints_within(&mut self, from: Target, max_cost: f32, reached: &mut Vec<Reached>) -> SearchResult<()> {
        reached.clear();
        let Ok(start) = End::resolve(&self.links, self.planner.surface(), from, Direction::Forward, true) else {
            return Ok(());
        };
        let (way_out, waypoints) = (start.given.distance(start.free), &self.links.network.waypoints);
        // A cost that rounds to `max_cost` counts.
        let within =
            Within { start: &start, max_cost: f64::from(max_cost) * (1.0 + 1e-7) - way_out, is_wanted: &|_| true };
        let result = self.planner.costs_within(within, &mut |slot, cost| {
            let cost = ((cost + way_out) as f32).min(max_cost);
            reached.push(Reached { waypoint: WaypointId::from_bits(waypoints.id(slot)), cost });
        });
        if result.is_err() && self.is_limit_of_work() {
            reached.clear();
            return result;
        }
        reached
            .sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.waypoint.to_bits().cmp(&b.waypoint.to_bits())));
        Ok(())
    }

    /// For a search that has given up. Among closed areas a flyer also does so at once, in ordinary scenes, where it finds
    /// no way and cannot prove that there is none.
    pub fn is_limit_of_work(&self) -> bool {
        let may_lack_proof =
            self.links.profile.motion == Motion::Fly && self.scene.tariff.is_some_and(|tariff| tariff.closes());
        !may_lack_proof || self.planner.is_spent()
    }

    /// What is wrong with a usable waypoint, and the slot of the obstacle that buries it.
    pub fn problem(&mut self, slot: u32) -> Option<(Problem, Option<u32>)> {
        let (end, surface) = (End::at_waypoint(&self.links, slot), self.planner.surface());
        if surface.project(end.free).is_none() || surface.depenetrate(end.free) != Depenetration::Free {
            return Some((Problem::Buried, surface.first_obstacle(end.free, end.free)));
        }
        let mut ways = [Direction::Forward, Direction::Backward].into_iter();
        ways.all(|direction| self.planner.is_isolated(&end, direction)).then_some((Problem::Isolated, None))
    }

    pub(super) fn project(&mut self, point: DVec3) -> DVec3 {
        self.planner.surface().project(point).unwrap_or(point)
    }

    #[inline]
    pub(super) fn ends(&mut self, request: &Request, by_links: bool) -> Ends {
        let (links, surface) = (&self.links, self.planner.surface());
        let start = End::resolve(links, surface, request.from, Direction::Forward, by_links);
        let goal = End::resolve(links, surface, request.to, Direction::Backward, by_links);
        // A last leg is tried only at samples. An agent that is not free between two of them must not be turned back.
        if let (Ok(End { moved: true, .. }) | Err(Reason::StartIsolated), Ok(End { free, .. })) = (start, goal)
            && let (Target::Point(asked), true) = (request.from, links.profile.is_walker())
            && let Some(given) = surface.project(asked).filter(|&given| surface.is_on_last_leg(given, free))
        {
            return [Ok(End { given, moved: true, ..End::at_point(free) }), goal];
        }
        [start, goal]
    }

    #[inline]
    pub(super) fn connect_ends(&mut self, ends: &Ends, extent: PathExtent, route: &mut Route) -> SearchResult<()> {
        let [Ok(start), Ok(goal)] = ends else { return Err(NoRoute::Unreachable) };
        route.outcome =
            Outcome { status: Status::Found, start_moved: start.moved, goal_moved: goal.moved, ..Outcome::default() };
        self.connect(start, goal, extent, route)
    }

    /// Writes the points, the length and the cost.
    fn connect(&mut self, start: &End, goal: &End, extent: PathExtent, route: &mut Route) -> SearchResult<()> {
        let mut path = PathBuilder::begin(&self.links, start, route);
        self.planner.route(start, goal, extent, &mut path)?;
        path.push_goal(goal);
        self.scene.tariff.into_iter().for_each(|tariff| path.reprice(tariff));
        path.finish();
        Ok(())
    }

    fn reason(&mut self, ends: &Ends, why: NoRoute) -> Reason {
        match *ends {
            [Err(reason), _] | [_, Err(reason @ Reason::GoalOffGround)] => reason,
            _ if why == NoRoute::LimitReached => Reason::SearchLimit,
            [Ok(start), _] if self.planner.is_isolated(&start, Direction::Forward) => Reason::StartIsolated,
            [_, Err(reason)] => reason,
            [_, Ok(goal)] if self.planner.is_isolated(&goal, Direction::Backward) => Reason::GoalIsolated,
            _ => Reason::Disconnected,
        }
    }

    /// Writes the route that ends nearest the goal.
    fn approach(&mut self, start: &End, goal: DVec3, extent: PathExtent, route: &mut Route) {
        self.waypoints.clear();
        let anywhere = self.planner.nearest_reachable(start, goal, self.waypoints);
        let (links, from_start) = (self.links, start.free.distance(goal));
        let key = |slot: u32| (links.position(slot).distance(goal), links.network.waypoints.id(slot));
        // One that can stop anywhere does not stop in a tunnel, where a wall is.
        let surface = self.planner.surface();
        let mut is_buried = |slot: u32| links.profile.turns_anywhere() && !surface.is_free(links.position(slot));
        let nearest = self.waypoints.iter().copied().filter(|&slot| key(slot).0 < from_start && !is_buried(slot));
        let nearest = nearest.reduce(|a, b| if key(a) < key(b) { a } else { b });
        let least = nearest.map_or(from_start, |slot| key(slot).0);
        let point = anywhere.point.filter(|point| point.distance(goal) < least - position_epsilon(*point));
        if anywhere.is_limit_reached && route.outcome.reason == Some(Reason::Disconnected) {
            route.outcome.reason = Some(Reason::SearchLimit);
        }
        let mut ends = point.map(End::at_point).into_iter().chain(nearest.map(|slot| End::at_waypoint(&links, slot)));
        if !ends.any(|end| self.connect(start, &end, extent, route).is_ok()) {
            PathBuilder::begin(&links, start, route).finish();
        }
    }
}
