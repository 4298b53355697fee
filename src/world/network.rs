//! Edits of waypoints and authored links.

use super::World;
use crate::api::link_options::LinkOptions;
use crate::base::Point;
use crate::base::error::{Error, Result};
use crate::base::id::{LinkId, WaypointId};
use crate::base::limits::{MAX_COST, MAX_LINKS, MAX_WAYPOINTS, check_bit, check_coordinates, check_count, check_size};
use crate::links::Waypoint;
use crate::planner::ProfileState;

impl World {
    /// Adds a point that routes may turn at, with a tag from 0 to 31. Of two equal routes, the one through the waypoint
    /// that was added first is taken.
    pub fn add_waypoint(&mut self, at: Point, tag: u32) -> Result<WaypointId> {
        check_count("waypoints", self.network.waypoints.len() + 1, MAX_WAYPOINTS)?;
        check_coordinates("position", &at)?;
        let slot = self.network.waypoints.insert(Waypoint { at, tag: check_bit("tag", tag)?, on: true });
        self.note_waypoint(slot);
        Ok(WaypointId::from_bits(self.network.waypoints.id(slot)))
    }

    /// Moves a waypoint. Its links follow it.
    pub fn move_waypoint(&mut self, id: WaypointId, at: Point) -> Result<()> {
        let slot = self.checked_waypoint_move(id, at)?;
        if std::mem::replace(&mut self.network.waypoints[slot].at, at) != at {
            self.note_waypoint(slot);
        }
        Ok(())
    }

    /// Makes all the moves, or on an error none of them.
    pub fn move_waypoints(
        &mut self,
        moves: impl IntoIterator<Item = (WaypointId, Point), IntoIter: Clone>,
    ) -> Result<()> {
        let mut moves = moves.into_iter();
        for (item, (id, at)) in moves.clone().enumerate() {
            self.checked_waypoint_move(id, at).map_err(|error| error.in_item(item))?;
        }
        moves.try_for_each(|(id, at)| self.move_waypoint(id, at))
    }

    /// Gives a waypoint a tag from 0 to 31.
    pub fn set_waypoint_tag(&mut self, id: WaypointId, tag: u32) -> Result<()> {
        let slot = self.waypoint_slot("waypoint", id)?;
        self.network.waypoints[slot].tag = check_bit("tag", tag)?;
        self.note_waypoint(slot);
        Ok(())
    }

    /// Switches a waypoint on or off. It keeps its links and its place in the order of registration.
    pub fn enable_waypoint(&mut self, id: WaypointId, on: bool) -> Result<()> {
        let slot = self.waypoint_slot("waypoint", id)?;
        self.network.waypoints[slot].on = on;
        self.note_waypoint(slot);
        Ok(())
    }

    /// Removes a waypoint and its links. Their ids are refused from then on.
    pub fn remove_waypoint(&mut self, id: WaypointId) -> Result<()> {
        let slot = self.waypoint_slot("waypoint", id)?;
        while let Some(link) = self.network.links.any_at(slot) {
            self.unlink(link);
        }
        self.network.waypoints.remove(slot);
        self.note_waypoint(slot);
        Ok(())
    }

    /// The position that a waypoint was last given.
    pub fn waypoint_position(&self, id: WaypointId) -> Result<Point> {
        Ok(self.network.waypoints[self.waypoint_slot("waypoint", id)?].at)
    }

    /// Adds a link that no obstacle blocks: a road, a door, a ladder or a teleport. Self-links and doubles are fine.
    pub fn add_link(&mut self, from: WaypointId, to: WaypointId, options: &LinkOptions) -> Result<LinkId> {
        check_count("links", self.network.links.len() + 1, MAX_LINKS)?;
        let ends = [self.waypoint_slot("from", from)?, self.waypoint_slot("to", to)?];
        check_size("cost", options.cost.unwrap_or(0.0), MAX_COST)?;
        check_bit("tag", options.tag)?;
        let slot = self.network.links.add(ends, options, self.network.waypoints.slot_count());
        ends.into_iter().for_each(|end| self.note_waypoint(end));
        Ok(LinkId::from_bits(self.network.links.id(slot)))
    }

    /// Switches a link on or off, in constant time.
    pub fn enable_link(&mut self, id: LinkId, on: bool) -> Result<()> {
        if self.network.links.enable(self.link_slot(id)?, on) {
            self.profiles_mut().for_each(ProfileState::note_link_switched);
            self.crowd.note_link();
        }
        Ok(())
    }

    /// Removes a link. Its id is refused from then on.
    pub fn remove_link(&mut self, id: LinkId) -> Result<()> {
        self.unlink(self.link_slot(id)?);
        Ok(())
    }

    #[inline]
    pub(super) fn waypoint_slot(&self, argument: &'static str, id: WaypointId) -> Result<u32> {
        self.network.waypoints.slot(id.to_bits()).ok_or_else(|| Error::stale(argument, "waypoint"))
    }

    fn link_slot(&self, id: LinkId) -> Result<u32> {
        self.network.links.slot(id.to_bits()).ok_or_else(|| Error::stale("link", "link"))
    }

    fn checked_waypoint_move(&self, id: WaypointId, at: Point) -> Result<u32> {
        check_coordinates("position", &at)?;
        self.waypoint_slot("waypoint", id)
    }

    fn unlink(&mut self, link: u32) {
        let (ends, slot_count) = (self.network.links.ends(link), self.network.waypoints.slot_count());
        self.network.links.remove(link);
        self.crowd.note_link();
        self.profiles_mut().for_each(|state| state.note_link_removed(ends, slot_count));
    }

    fn note_waypoint(&mut self, slot: u32) {
        let slot_count = self.network.waypoints.slot_count();
        self.profiles_mut().for_each(|state| state.note_waypoint(slot, slot_count));
        self.crowd.note_waypoint();
        if self.network.links.any_at(slot).is_some() {
            self.crowd.note_link();
        }
    }
}
