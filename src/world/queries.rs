//! Single queries.

use super::World;
use super::query_context::{Checked, QueryContext};
use crate::api::answer::{Hit, NextPoint, Reached, Route, StepResult, WaypointProblem};
use crate::api::query::{Cast, Place, Query, Step};
use crate::base::Point;
use crate::base::error::{Error, Result};
use crate::base::geometry::to_f64;
use crate::base::id::{ObstacleId, ProfileId, WaypointId};
use crate::base::limits::{MAX_RADIUS, check_coordinates, check_size};
use crate::collision::Blockers;
use crate::planner::{ProfileQuery, Target};

impl World {
    /// Whether any obstacle is in the way. It is faster than [`cast`](Self::cast), and the same from either end.
    pub fn is_blocked(&self, cast: &Cast) -> Result<bool> {
        check_cast(cast)?;
        Ok(self.blocks(cast))
    }

    #[inline]
    pub(super) fn blocks(&self, checked: &Cast) -> bool {
        self.blockers(checked).block(to_f64(checked.from), to_f64(checked.to), checked.radius.into())
    }

    /// The first obstacle in the way.
    pub fn cast(&self, cast: &Cast) -> Result<Option<Hit>> {
        check_cast(cast)?;
        let (from, to) = (to_f64(cast.from), to_f64(cast.to));
        let hit = self.blockers(cast).first_hit(from, to, cast.radius.into());
        Ok(hit.map(|(slot, t)| Hit { obstacle: self.obstacle_id(slot), distance: (t * from.distance(to)) as f32 }))
    }

    /// Fills `route` with the whole route. Finding none is no error: its outcome says why.
    pub fn path(&self, query: &Query, route: &mut Route) -> Result<()> {
        QueryContext::new(self).path(&self.checked(query)?, route);
        Ok(())
    }

    /// Where to head now. An agent may ask every frame or only on arrival, but should finish an authored link first.
    pub fn next(&self, query: &Query) -> Result<NextPoint> {
        Ok(QueryContext::new(self).next(&self.checked(query)?))
    }

    /// Moves an agent as far as obstacles allow, sliding along them, and then answers [`next`](Self::next) from there.
    pub fn step(&self, step: &Step) -> Result<StepResult> {
        Ok(QueryContext::new(self).step(&self.checked_step(step)?, step.displacement))
    }

    /// The nearest waypoint that is switched on and not closed, in sight or not. A tie goes to the one added first.
    pub fn nearest_waypoint(&self, at: Point, profile: Option<ProfileId>) -> Result<Option<WaypointId>> {
        check_coordinates("position", &at)?;
        let slot = self.with_profile(profile, |profile| profile.nearest_waypoint(to_f64(at)))?;
        Ok(slot.map(|slot| self.waypoint_id(slot)))
    }

    /// Fills `reached` with every waypoint whose cheapest route from `from` costs at most `max_cost`, cheapest first.
    pub fn waypoints_within(
        &self,
        from: impl Into<Place>,
        max_cost: f32,
        profile: Option<ProfileId>,
        reached: &mut Vec<Reached>,
    ) -> Result<()> {
        check_size("max_cost", max_cost, f32::MAX)?;
        let from = self.target("from", from.into())?;
        let result = self.with_profile(profile, |profile| profile.waypoints_within(from, max_cost, reached))?;
        result.map_err(|_| Error::past_work_limit("max_cost"))
    }

    /// The usable waypoints that are buried or isolated for a profile, in the order in which they were added.
    pub fn waypoint_problems(&self, profile: Option<ProfileId>) -> Result<Vec<WaypointProblem>> {
        let mut problems: Vec<_> = self.with_profile(profile, |profile| {
            let waypoints = profile.links.waypoints;
            let problem = |(slot, _)| {
                let (problem, obstacle) = profile.problem(slot)?;
                Some(WaypointProblem {
                    waypoint: self.waypoint_id(slot),
                    problem,
                    obstacle: obstacle.map(|slot| self.obstacle_id(slot)),
                })
            };
            waypoints.usable().filter_map(problem).collect()
        })?;
        problems.sort_unstable_by_key(|problem: &WaypointProblem| problem.waypoint.to_bits());
        Ok(problems)
    }

    /// The first obstacle in the straight way of an agent with this profile. It helps to explain why there is no route.
    pub fn obstacle_between(&self, from: Point, to: Point, profile: Option<ProfileId>) -> Result<Option<ObstacleId>> {
        check_cast(&Cast::new(from, to))?;
        let slot = self.with_profile(profile, |profile| profile.first_obstacle(to_f64(from), to_f64(to)))?;
        Ok(slot.map(|slot| self.obstacle_id(slot)))
    }

    #[inline]
    pub(super) fn checked(&self, query: &Query) -> Result<Checked<'_>> {
        let (from, to) = (self.target("from", query.from)?, self.target("to", query.to)?);
        Ok(Checked { state: self.profile_state(query.profile)?, from, to, partial: query.partial })
    }

    pub(super) fn checked_step(&self, step: &Step) -> Result<Checked<'_>> {
        check_coordinates("displacement", &step.displacement)?;
        self.checked(&step.query)
    }

    fn with_profile<T>(&self, profile: Option<ProfileId>, mut job: impl FnMut(&mut ProfileQuery) -> T) -> Result<T> {
        Ok(QueryContext::new(self).ask(self.profile_state(profile)?, |profile, _| job(profile)))
    }

    #[inline]
    pub(super) fn target(&self, argument: &'static str, place: Place) -> Result<Target> {
        match place {
            Place::Point(point) => check_coordinates(argument, &point).map(|()| Target::Point(to_f64(point))),
            Place::Waypoint(id) => self.waypoint_slot(argument, id).map(Target::Waypoint),
        }
    }

    #[inline]
    fn blockers(&self, cast: &Cast) -> Blockers<'_> {
        Blockers { space: &self.space, layers: cast.layers, ignored: &[], areas: 0 }
    }

    fn obstacle_id(&self, slot: u32) -> ObstacleId {
        ObstacleId::from_bits(self.space.obstacles().id(slot))
    }

    fn waypoint_id(&self, slot: u32) -> WaypointId {
        WaypointId::from_bits(self.network.waypoints.id(slot))
    }
}

#[inline]
pub(super) fn check_cast(cast: &Cast) -> Result<()> {
    check_coordinates("from", &cast.from)?;
    check_coordinates("to", &cast.to)?;
    check_size("radius", cast.radius, MAX_RADIUS)
}
