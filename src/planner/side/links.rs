//! Routes by authored links in a side view. One search follows them all, where the waypoint graph would search for a
//! leg between each pair.

use super::SideSurface;
use super::search::Via;
use crate::base::NONE;
use crate::links::{Direction, LinkGraph, Terminal};
use crate::search::{NoRoute, SearchResult};
use crate::waypoints::Hop;

impl SideSurface<'_> {
    /// A waypoint's price is on a whole leg, which a search from stand to stand cannot know.
    pub(super) fn follows(&self, links: LinkGraph) -> bool {
        links.profile.corners && !links.waypoints.any_priced()
    }

    pub(super) fn hops_by_links(
        &mut self,
        links: LinkGraph,
        ends: [Terminal; 2],
        hops: &mut Vec<Hop>,
    ) -> SearchResult<()> {
        let [start, goal] = self.gather(links, ends);
        let rates = links.waypoints.usable().flat_map(|(slot, _)| {
            let ways = links.open_links(slot, Direction::Forward);
            ways.map(move |(way, cost)| cost / links.position(slot).distance(links.position(way.other)))
        });
        let aim = (ends[1].0, rates.fold(self.scene.least_factor(), f64::min));
        self.search(start..start + 1, (Some(links), Some(aim)), |_, node, _| node == goal)?;
        let (tree, stops) = (&self.scratch.tree, &self.scratch.stops);
        let (mut node, mut is_needed) = (tree.is_closed(goal).then_some(goal).ok_or(NoRoute::Unreachable)?, true);
        while node != start {
            let label = tree.label(node);
            let link = if let Via::Link(link) = label.edge { Some(link) } else { None };
            if is_needed || link.is_some() {
                hops.push(Hop { node: stops[node as usize].waypoint.unwrap_or(NONE), link });
            }
            (node, is_needed) = (label.parent, link.is_some());
        }
        hops.reverse();
        Ok(())
    }

    pub(super) fn flood_by_links(
        &mut self,
        links: LinkGraph,
        (start, max_cost): (Terminal, f64),
        visit: &mut dyn FnMut(u32, f64),
    ) -> SearchResult<()> {
        let [start] = self.gather(links, [start]);
        self.search(start..start + 1, (Some(links), None), |surface, node, cost| {
            let waypoint = surface.scratch.stops.get(node as usize).and_then(|stop| stop.waypoint);
            waypoint.filter(|_| cost <= max_cost).into_iter().for_each(|slot| visit(slot, cost));
            cost > max_cost
        })
    }

    /// Makes stops of the ends and of the waypoints, as those were registered. Returns the ends' nodes.
    fn gather<const N: usize>(&mut self, links: LinkGraph, ends: [Terminal; N]) -> [u32; N] {
        let mut slots: Vec<u32> = links.waypoints.usable().map(|(slot, _)| slot).collect();
        slots.sort_unstable_by_key(|&slot| links.network.waypoints.id(slot));
        let waypoints = slots.into_iter().map(|slot| (links.position(slot), Some(slot)));
        self.set_stops(ends.map(|(at, _)| (at, None)).into_iter().chain(waypoints));
        let of_waypoint = |slot| self.scratch.of_waypoints.get(slot).copied();
        std::array::from_fn(|end| ends[end].1.and_then(of_waypoint).unwrap_or(end as u32))
    }
}
