//! Plans from waypoint to waypoint, over any surface.

use glam::DVec3;

use super::{End, PathBuilder, PathExtent, Planner, Surface};
use crate::links::{Direction, LinkGraph};
use crate::search::{NearestReachable, SearchResult};
use crate::waypoints::{self, Graph, GraphCache, GraphScratch, Hop, Node};

#[derive(Default)]
pub struct Scratch {
    graph: GraphScratch,
    points: Vec<DVec3>,
}

pub struct GraphPlanner<'a> {
    pub surface: &'a mut dyn Surface,
    pub links: LinkGraph<'a>,
    pub cache: &'a GraphCache,
    pub scratch: &'a mut Scratch,
}

impl GraphPlanner<'_> {
    pub fn prepare(&mut self) {
        waypoints::prepare(&mut Graph::new(self.links, self.cache, self.surface), &mut self.scratch.graph);
    }

    #[inline]
    fn graph<const N: usize>(&mut self, ends: [&End; N]) -> (Graph<'_>, &mut GraphScratch, [Node; N]) {
        let mut graph = Graph::new(self.links, self.cache, self.surface);
        let nodes = std::array::from_fn(|side| graph.end_node(side, ends[side].anchor, ends[side].free));
        (graph, &mut self.scratch.graph, nodes)
    }

    /// Where legs turn anywhere, a waypoint can improve on one only with a link or a price.
    fn needs_one_leg(&self) -> bool {
        self.links.profile.turns_anywhere() && !self.links.has_open_links() && !self.links.waypoints.any_priced()
    }

    fn add_leg(&mut self, from: DVec3, to: DVec3, factor: f64, path: &mut PathBuilder) -> SearchResult<()> {
        let bends = &mut self.scratch.points;
        bends.clear();
        let cost = if self.surface.legs_bend() { self.surface.leg(from, to, Some(bends))? } else { from.distance(to) };
        let (mut length, mut last) = (0.0, from);
        for (index, &bend) in bends.iter().enumerate() {
            if self.surface.landings().contains(&index) {
                path.push_landing(bend)
            } else {
                path.push_bend(bend)
            }
            (length, last) = (length + last.distance(bend), bend);
        }
        path.add(length + last.distance(to), cost * factor);
        Ok(())
    }
}

impl Planner for GraphPlanner<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        self.surface
    }

    fn route(&mut self, start: &End, goal: &End, _: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        if self.needs_one_leg() && start.anchor.is_none_or(|slot| Some(slot) != goal.anchor) {
            return self.add_leg(start.free, goal.free, 1.0, path);
        }
        let (mut graph, scratch, nodes) = self.graph([start, goal]);
        waypoints::find(&mut graph, scratch, nodes)?;
        if graph.is_spent() {
            path.note_limit();
        }
        let (links, mut from) = (self.links, start.free);
        for index in 0..self.scratch.graph.hops.len() {
            let Hop { node, link } = self.scratch.graph.hops[index];
            let waypoint = links.waypoints.all().get(node as usize);
            let to = waypoint.map_or(goal.free, |waypoint| waypoint.at.as_dvec3());
            match link {
                Some(link) => path.add(from.distance(to), links.link_cost(link)),
                None => self.add_leg(from, to, waypoint.map_or(1.0, |waypoint| waypoint.factor.into()), path)?,
            }
            if waypoint.is_some() {
                path.push_waypoint(node, link);
            }
            from = to;
        }
        Ok(())
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let mut has_hit_limit = false;
        if !self.needs_one_leg() {
            let (mut graph, scratch, [node]) = self.graph([start]);
            waypoints::reachable(&mut graph, scratch, node, waypoints);
            has_hit_limit = graph.has_hit_limit;
        }
        if !self.links.profile.turns_anywhere() {
            return NearestReachable::default();
        }
        let sources = &mut self.scratch.points;
        sources.clear();
        sources.extend([start.free].into_iter().chain(waypoints.iter().map(|&slot| self.links.position(slot))));
        let nearest = self.surface.nearest_reachable(sources, goal);
        NearestReachable { is_limit_reached: nearest.is_limit_reached || has_hit_limit, ..nearest }
    }

    fn costs_within(
        &mut self,
        start: &End,
        max_cost: f64,
        is_wanted: &dyn Fn(u32) -> bool,
        visit: &mut dyn FnMut(u32, f64),
    ) {
        let (mut graph, scratch, [node]) = self.graph([start]);
        waypoints::costs_within(&mut graph, scratch, node, max_cost, &mut |slot, cost| {
            if is_wanted(slot) {
                visit(slot, cost);
            }
        });
    }

    fn lower_bound(&mut self, start: &End, to: DVec3) -> f64 {
        let has_shortcuts = self.links.has_open_links() || self.links.waypoints.any_priced();
        if has_shortcuts { 0.0 } else { self.surface.least_factor() * start.free.distance(to) }
    }

    fn range(&mut self, start: &End, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        self.surface.range(start.free, max_cost)
    }

    fn is_isolated(&mut self, end: &End, direction: Direction) -> bool {
        let turns_anywhere = self.links.profile.turns_anywhere();
        let (mut graph, scratch, [node]) = self.graph([end]);
        !turns_anywhere && waypoints::is_isolated(&mut graph, scratch, node, direction)
    }
}
