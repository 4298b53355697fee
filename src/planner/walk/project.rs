//! Which floor a point belongs to, and where it goes from there if it has no room.

use glam::{DVec3, Vec3Swizzles};

use super::depenetration::{Exits, Wanted, exits, footing_toward};
use super::locate::{locate, point_at};
use super::surface::WalkSurface;
use crate::build::tiled::config::height_slack;
use crate::build::tiled::ground_query::Footing;
use crate::build::tiled::rims::Rims;
use crate::planner::Sides;

/// A pivot is this many times as likely to be over its floor as under it.
const OVER_TO_UNDER: f64 = 3.0;
/// And this many times as likely as beside it.
const OVER_TO_BESIDE: f64 = 5.0;

impl WalkSurface<'_> {
    /// The height of the floor for a pivot.
    pub(super) fn floor(&mut self, point: DVec3) -> Option<f64> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let footing = ground.floor(point);
        let clearance = footing.map_or(f64::INFINITY, |footing| point.y - footing.height);
        if clearance > config.tolerance(point)
            && let Some(height) = self.floor_beside(point, clearance)
        {
            return Some(height);
        }
        let Footing { mut height, mut lid } = footing?;
        // A point in a chest finds the chest's top if it is over a gap in the floor, or by way of a stone on that floor.
        if -clearance > config.step
            && let Some(under) = ground.ground_between(point, [point.y - config.dip(), point.y + config.dip()])
            && height - under > config.step
        {
            (height, lid) = (under, Some(height));
        }
        let Some(lid) =
            lid.filter(|&lid| self.anchor(point.with_y(height)).is_none() && self.anchor(point.with_y(lid)).is_some())
        else {
            // A top that is too small to stand on is no floor for a point well inside.
            let top = point.with_y(height);
            let is_inside = |&under: &f64| OVER_TO_UNDER * (height - point.y) >= point.y - under;
            let under = self.floor_under(point, height).filter(is_inside);
            return under.filter(|_| self.anchor(top).is_none() && self.exit(top).is_none()).or(Some(height));
        };
        // One that stands on a floor with no headroom has had something put on it. One that does not may have sunk.
        let (stands, sunk) = (clearance <= config.dip(), lid - point.y);
        let is_lid_nearer = self.nearest_exit(point.with_y(height), stands.then_some(lid)).is_none_or(|exit| {
            !stands && sunk <= 0.5 * config.height && OVER_TO_UNDER * sunk < exit.xz().distance(point.xz())
        });
        Some(if is_lid_nearer { lid } else { height })
    }

    /// For a point that is `clearance` over what is under it: the gap that it is in, or the ledge that it is just past.
    fn floor_beside(&mut self, point: DVec3, clearance: f64) -> Option<f64> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let step = config.step + f64::from(height_slack(point.y as f32));
        let heights =
            [point.y - (clearance - config.lip()).min(config.height), point.y + step.min(0.5 * config.height)];
        let rims = Rims::around(ground, point.xz(), heights);
        let rim = rims.nearest()?;
        if let Some(gap) = rims.gap() {
            return Some(gap);
        } else if clearance <= step {
            return None;
        }
        // The mesh may bridge a little more than a gap, and an agent must not fall into that on its way.
        if let Some(location) = locate(&mut self.probe, point) {
            return Some(point_at(&self.probe, &location).y);
        }
        let (beside, over) = (rim.xz().distance(point.xz()), point.y - rim.y);
        let misfit = OVER_TO_BESIDE * beside + over.max(-OVER_TO_UNDER * over);
        let is_ledge = beside <= config.overhang() && rim.y - (point.y - clearance) > step + config.gradient * beside;
        (is_ledge && misfit < clearance && !ground.is_roofed(rim, rim.y + config.height)).then_some(rim.y)
    }

    /// A query asks about its ends several times.
    fn nearest_exit(&mut self, point: DVec3, lid: Option<f64>) -> Option<DVec3> {
        if self.recent_exit.0 != (point, lid) {
            let exit = exits(&mut self.probe, point, lid, Wanted::Nearest).first().copied();
            // Only one that had to pass nearer ground can have passed a pocket.
            let ground = self.probe.ground;
            let far = exit.filter(|exit| exit.distance(point) > ground.config.fringe() && !ground.is_in_solid(point));
            let exit = far.map_or(exit, |far| footing_toward(&mut self.probe, point, far));
            self.recent_exit = ((if self.probe.is_void { DVec3::NAN } else { point }, lid), exit);
        }
        self.recent_exit.1
    }

    /// For a settled point that has no anchor.
    pub(super) fn exit(&mut self, point: DVec3) -> Option<DVec3> {
        self.nearest_exit(point, self.probe.ground.lid(point))
    }

    /// The same, and then those on other sides that are about as near.
    pub(super) fn exits(&mut self, point: DVec3) -> Exits {
        self.exits_through(point, self.probe.ground.lid(point), Sides::Near)
    }

    fn exits_through(&mut self, point: DVec3, lid: Option<f64>, sides: Sides) -> Exits {
        let wanted = if sides == Sides::Near { Wanted::EachSide } else { Wanted::EachPiece(&mut self.space.flood) };
        exits(&mut self.probe, point, lid, wanted)
    }

    /// For a point as the user gave it: the free places that it could as well be moved to.
    pub(super) fn other_places(&mut self, point: DVec3, sides: Sides) -> Exits {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let Some(height) = self.floor(point) else { return Exits::new() };
        let (settled, mut places) = (point.with_y(height), Exits::new());
        let anchor = self.anchor(settled);
        if anchor.is_none() {
            places.extend(self.exits_through(settled, ground.lid(settled), sides).into_iter().skip(1));
            if sides == Sides::Near {
                return places;
            }
        }
        // It was set on top of something that it is inside, such as a chest with its pivot in the middle, or a stone
        // that sticks out of a chest and so is tied to the chest's top.
        let is_tied_above = anchor.is_some_and(|anchor| anchor.point.y - height > config.dip());
        let own_level = [point.y - config.lip(), (point.y + config.dip()).min(height - config.lip())];
        let under_stone = || is_tied_above.then(|| ground.surface_between(point, own_level))?;
        let Some(under) = self.floor_under(point, height).or_else(under_stone) else { return places };
        let is_near_top = OVER_TO_UNDER * (height - point.y) < point.y - under;
        let beside = self.exits_through(point.with_y(under), Some(height), sides).into_iter();
        places.extend(beside.filter(|exit| !is_near_top || exit.xz().distance(point.xz()) <= config.height));
        places
    }

    /// For a point that has sunk into a top: the ground that is more than a step under that.
    fn floor_under(&self, point: DVec3, top: f64) -> Option<f64> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let highest = (point.y + config.step).min(top - config.step) - f64::from(height_slack(point.y as f32));
        let has_sunk = top - point.y > config.tolerance(point);
        has_sunk.then(|| ground.ground_between(point, [top - config.height, highest]))?
    }
}
