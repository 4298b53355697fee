//! The walls of a plane as the agent meets them: the nearest, and the first on a straight way.

use glam::{DVec2, DVec3};

use super::PlanarSurface;
use crate::base::geometry::{flat, position_epsilon};
use crate::base::limits::MAX_COORDINATE;
use crate::navmesh::Wall;
use crate::planner::Boundary;

impl PlanarSurface<'_> {
    pub(super) fn nearest_wall(&mut self, at: DVec2, within: f64) -> Option<Boundary> {
        let (mut limit, mut best) = (within.min((4.0 * MAX_COORDINATE).into()).powi(2), None::<(f64, [f64; 2], Wall)>);
        self.probe.each_wall_near(at, limit, |wall| {
            let foot = flat::nearest_on_edge(wall.from, wall.to, at);
            let key = (foot.distance_squared(at), foot.to_array());
            // The mesh ends at a wall too, past the end of the world.
            if key.0 <= limit
                && foot.abs().max_element() <= MAX_COORDINATE.into()
                && best.is_none_or(|best| key < (best.0, best.1))
            {
                (limit, best) = (key.0, Some((key.0, key.1, *wall)));
            }
            limit
        });
        self.probe.require(at - limit.sqrt(), at + limit.sqrt(), self.demand);
        let (foot, wall) = best.map(|(_, foot, wall)| (DVec2::from(foot), wall))?;
        let normal =
            if foot.distance(at) > 1e-6 { at - foot } else { (wall.to - wall.from).perp() }.normalize_or(DVec2::X);
        Some(self.boundary(foot + normal * position_epsilon(foot.extend(0.0)), normal, None))
    }

    /// It stops where the true margin begins, or a little sooner where the mesh's outline is wider than that.
    pub(super) fn head_for(&mut self, from: DVec3, to: DVec2) -> Result<DVec3, Boundary> {
        let (start, radius) = (self.navmesh.flatten(from), self.navmesh.radius());
        self.probe.require(start, to, self.demand);
        if self.locate(from).is_some_and(|from| self.probe.line_of_sight(&from, to)) {
            return Ok(self.navmesh.lift(to));
        }
        let mut first = None::<(f64, (u64, u32), [f64; 2], u32)>;
        self.probe.any_core_along(start, to, |core| {
            if let Some((t, normal)) = core.first_contact(start, to, radius + 0.5 * core.skin) {
                let hit = (t, self.probe.blockers.space.rank(core.obstacle), normal.to_array(), core.obstacle);
                first = first.filter(|first| *first < hit).or(Some(hit));
            }
            false
        });
        let Some((t, _, normal, slot)) = first else { return Ok(self.navmesh.lift(to)) };
        let at = start.lerp(to, t).move_towards(start, 4.0 * position_epsilon(from));
        Err(self.boundary(at, normal.into(), Some(slot)))
    }

    fn boundary(&self, at: DVec2, normal: DVec2, solid: Option<u32>) -> Boundary {
        Boundary { point: self.navmesh.lift(at), normal: self.navmesh.slab().plane.lift(normal, 0.0), solid }
    }
}
