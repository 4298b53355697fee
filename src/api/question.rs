//! What game AI asks beside routes.

use super::query::Place;
use crate::base::Point;
use crate::base::id::ObstacleId;

/// A question for [`World::ask`](crate::World::ask). One with no answer gives no [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Question<'a> {
    /// The nearest place where the agent can be.
    Sample {
        /// Any position.
        at: Point,
        /// How far from there it may be.
        within: f32,
    },
    /// The nearest place where a wall, a drop or a closed area stops the agent.
    Edge {
        /// Where the agent is.
        at: Point,
        /// How far from there it may be.
        within: f32,
    },
    /// How far the agent gets by heading straight for a point. It has no answer for a walker that is far from any ground.
    Ray {
        /// Where the agent is.
        from: Point,
        /// What it heads for.
        to: Point,
    },
    /// Has an answer if a route leads there. As a rule that takes no search.
    Reach {
        /// The start.
        from: Place,
        /// The goal.
        to: Place,
    },
    /// A place that a route reaches for no more than a cost. Over many seeds they are spread evenly.
    Random {
        /// The start.
        from: Place,
        /// The most that the route may cost.
        cost: f32,
        /// The same seed in the same world gives the same place.
        seed: u64,
    },
    /// The goal with the cheapest route. Of equal ones it is the first.
    Cheapest {
        /// The start.
        from: Place,
        /// At least one.
        goals: &'a [Place],
    },
    /// A place far from the nearest threat, whose route does not lead past one.
    Flee {
        /// The start.
        from: Place,
        /// At least one.
        threats: &'a [Point],
        /// The most that the route may cost.
        cost: f32,
    },
    /// The place with the cheapest route where no threat sees the agent.
    Hide {
        /// The start.
        from: Place,
        /// At least one. Each is given as the agent is, and sees from the height of its head.
        threats: &'a [Point],
        /// The most that the route may cost.
        cost: f32,
    },
}

/// What comes of a [`Question`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The answer, if there is one.
    pub finding: Option<Finding>,
    /// Some search stopped at its limit of work, so an answer or a better one may have been missed.
    pub is_limit_reached: bool,
}

/// The answer to a [`Question`]. What does not apply to it is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The place. A route to it is the one that was judged.
    pub point: Point,
    /// For `Sample`, `Edge` and `Ray`: how far that is in a straight line. Otherwise the cost of its route, but for `Reach`.
    pub distance: f32,
    /// For `Ray`: something stopped it. An `Edge` always is.
    pub is_blocked: bool,
    /// What stopped it, of unit length and toward the free side.
    pub normal: Point,
    /// The obstacle or the closed area that did. A drop has none.
    pub obstacle: Option<ObstacleId>,
    /// For `Cheapest`: the goal's index.
    pub goal: usize,
    /// The tag of the area that the place is in, which is 0 outside them all.
    pub tag: u32,
}
