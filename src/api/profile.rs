//! How one kind of agent moves.

use glam::DVec3;

use super::answer::Leap;
use crate::base::Plane;
use crate::base::error::{Error, Result};
use crate::base::id::ObstacleId;
use crate::base::limits::{
    MAX_COST, MAX_COST_FACTOR, MAX_JUMP, MAX_OBSTACLES, MAX_RADIUS, check_coordinates, check_count, check_size,
};

/// Where an agent can go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// Along straight lines in 3D.
    #[default]
    Fly,
    /// In the level plane `y = level`.
    Xz,
    /// In the upright plane `z = level`, as in a 2D game.
    Xy,
    /// On the ground. Points are the agent's feet.
    Walk,
    /// On the ground in the upright plane `z = level`, as in a platformer. Points are the agent's feet.
    Side,
}

/// How a route is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The cheapest route.
    #[default]
    Shortest,
    /// Go to the unvisited neighbour nearest the goal, and back out of dead ends. Finish such a route before asking
    /// again: one from a later point may lead back.
    Greedy,
}

/// How one kind of agent moves. The default is a point that flies between waypoints along lines of sight.
///
/// Start from that or from a constructor, then set the fields that differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Where the agent can go.
    pub motion: Motion,
    /// The clearance kept from obstacles.
    pub radius: f32,
    /// In a plane: its place along its normal. Points are projected onto it.
    pub level: f32,
    /// In a plane: what lies from `level` to `level + height` blocks. Walking: the agent's height, above 0.
    pub height: f32,
    /// Walking: the highest step up or down. The default is 0.4.
    pub step: f32,
    /// Walking: the steepest ground in degrees, under 90. The default is 45.
    pub slope: f32,
    /// Walking with corners: the widest gap between two edges that it leaps.
    pub jump: f32,
    /// Walking with corners: how far down it goes at a ledge or in a leap. At 0 it only steps.
    pub drop: f32,
    /// Walking with corners: how far up it goes at a ledge or in a leap. At 0 it only steps.
    pub climb: f32,
    /// What a [`Leap::Jump`](crate::Leap) costs beyond its length.
    pub jump_cost: f32,
    /// What a [`Leap::Drop`](crate::Leap) costs beyond its length.
    pub drop_cost: f32,
    /// A bit for each layer that blocks, and that is ground for a walker. The default is all.
    pub layers: u32,
    /// Obstacles that do not block this profile, whatever their layer. An id that is no longer living is harmless.
    pub ignored: Vec<ObstacleId>,
    /// Link points that can reach each other in a straight line. When false, only authored links count, and a point
    /// stands for the nearest usable waypoint. The default is true.
    pub sight: bool,
    /// The longest link made by sight, those from the start and to the goal included. With corners, longer legs are
    /// divided.
    pub max_link: Option<f32>,
    /// Place turning points around obstacles automatically, beside any waypoints.
    pub corners: bool,
    /// A bit for each tag whose waypoints, links and areas are not used.
    pub closed_tags: u32,
    /// By tag, the factor on the cost of each metre in an area with it, of an authored link with it, and of a sight link
    /// that enters a waypoint with it. The default is 1.
    pub tag_costs: [f32; 32],
    /// How a route is chosen among waypoints. With corners it is always the cheapest.
    pub strategy: Strategy,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            motion: Motion::Fly,
            radius: 0.0,
            level: 0.0,
            height: 0.0,
            step: 0.4,
            slope: 45.0,
            jump: 0.0,
            drop: 0.0,
            climb: 0.0,
            jump_cost: 0.0,
            drop_cost: 0.0,
            layers: u32::MAX,
            ignored: Vec::new(),
            sight: true,
            max_link: None,
            corners: false,
            closed_tags: 0,
            tag_costs: [1.0; 32],
            strategy: Strategy::Shortest,
        }
    }
}

impl Profile {
    /// An agent that walks on the ground and turns where it needs to.
    pub fn walking(radius: f32, height: f32) -> Self {
        Self { motion: Motion::Walk, height, ..Self::flying(radius) }
    }

    /// An agent of a side-view game, which walks left and right in the plane `z = 0`.
    pub fn side_view(radius: f32, height: f32) -> Self {
        Self { motion: Motion::Side, ..Self::walking(radius, height) }
    }

    /// An agent that flies and turns where it needs to.
    pub fn flying(radius: f32) -> Self {
        Self { radius, corners: true, ..Self::default() }
    }

    /// An agent that moves in a plane through the origin and turns where it needs to. Only what meets the plane blocks
    /// it, until it is given a `height`.
    pub fn in_plane(plane: Plane, radius: f32) -> Self {
        let motion = match plane {
            Plane::Xz => Motion::Xz,
            Plane::Xy => Motion::Xy,
        };
        Self { motion, ..Self::flying(radius) }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_size("radius", self.radius, MAX_RADIUS)?;
        check_coordinates("level", &[self.level])?;
        check_size("height", self.height, MAX_RADIUS)?;
        check_size("step", self.step, MAX_RADIUS)?;
        check_size("jump", self.jump, MAX_JUMP)?;
        check_size("drop", self.drop, MAX_RADIUS)?;
        check_size("climb", self.climb, MAX_RADIUS)?;
        check_size("jump_cost", self.jump_cost, MAX_COST)?;
        check_size("drop_cost", self.drop_cost, MAX_COST)?;
        if !(0.0..90.0).contains(&self.slope) {
            return Err(Error::invalid("slope", format!("must be from 0 to under 90 degrees, but is {}", self.slope)));
        }
        if self.is_walker() && self.height == 0.0 {
            return Err(Error::invalid("height", "must be above 0 for a walker"));
        }
        if let Some(max_link) = self.max_link {
            check_size("max_link", max_link, f32::MAX)?;
        }
        check_count("ignored", self.ignored.len(), MAX_OBSTACLES)?;
        self.tag_costs.iter().try_for_each(|&factor| check_size("tag_costs", factor, MAX_COST_FACTOR))
    }

    #[inline]
    pub(crate) fn is_walker(&self) -> bool {
        matches!(self.motion, Motion::Walk | Motion::Side)
    }

    #[inline]
    pub(crate) fn leaps(&self) -> bool {
        self.is_walker() && self.turns_anywhere() && (self.jump > 0.0 || self.drop.max(self.climb) > self.step)
    }

    /// The kind of a leap that rises by this much.
    pub(crate) fn leap(&self, rise: f64) -> Leap {
        if -rise > self.step.into() { Leap::Drop } else { Leap::Jump }
    }

    pub(crate) fn leap_cost(&self, [from, to]: [DVec3; 2]) -> f64 {
        from.distance(to)
            + f64::from(if self.leap(to.y - from.y) == Leap::Drop { self.drop_cost } else { self.jump_cost })
    }

    /// A bit for each tag that is closed, or has a factor.
    pub(crate) fn priced_tags(&self) -> u32 {
        (0..).zip(self.tag_costs).fold(self.closed_tags, |tags, (tag, factor)| tags | u32::from(factor != 1.0) << tag)
    }

    /// Without sight, `corners` means nothing.
    #[inline]
    pub(crate) fn turns_anywhere(&self) -> bool {
        self.corners && self.sight
    }

    /// How far apart two nodes of the graph may be for a sight link. With corners an agent can turn
    /// anywhere, so `max_link` only divides legs.
    #[inline]
    pub(crate) fn link_limit(&self) -> f64 {
        self.max_link.filter(|_| !self.corners).map_or(f64::INFINITY, f64::from)
    }

    #[inline]
    pub(crate) fn is_open(&self, tag: u8) -> bool {
        self.closed_tags >> tag & 1 == 0
    }

    #[inline]
    pub(crate) fn factor(&self, tag: u8) -> f64 {
        f64::from(self.tag_costs[usize::from(tag & 31)])
    }
}
