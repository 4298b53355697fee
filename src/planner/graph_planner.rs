//! Plans from waypoint to waypoint, over any surface.

use glam::DVec3;

use super::{End, PathBuilder, PathExtent, Planner, Surface, VisitCost, Within};
use crate::links::{Direction, Hop, LinkGraph};
use crate::search::{NearestReachable, SearchResult};
use crate::waypoints::{self, Graph, GraphCache, GraphScratch, Node};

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

    fn add_leg(&mut self, from: DVec3, to: DVec3, factor: f64, path: &mut PathBuilder) -> SearchResult<()> {
        let bends = &mut self.scratch.points;
        bends.clear();
        let cost = if self.surface.legs_bend() { self.surface.leg(from, to, Some(bends))? } else { from.distance(to) };
        let (mut length, mut last) = (0.0, from);
        for &bend in bends.iter() {
            path.push_bend(bend);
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
        let (mut graph, scratch, nodes) = self.graph([start, goal]);
        waypoints::find(&mut graph, scratch, nodes)?;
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

    fn nearest_reachable(&mut self, start: &End, _: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let (mut graph, scratch, [node]) = self.graph([start]);
        waypoints::reachable(&mut graph, scratch, node, waypoints);
        NearestReachable::default()
    }

    fn costs_within(
        &mut self,
        Within { start, max_cost, is_wanted }: Within,
        visit: &mut VisitCost,
    ) -> SearchResult<()> {
        let (mut graph, scratch, [node]) = self.graph([start]);
        waypoints::costs_within(&mut graph, scratch, node, max_cost, &mut |slot, cost| {
            if is_wanted(slot) {
                visit(slot, cost);
            }
        })
    }

    fn is_isolated(&mut self, end: &End, direction: Direction) -> bool {
        let (mut graph, scratch, [node]) = self.graph([end]);
        waypoints::is_isolated(&mut graph, scratch, node, direction)
    }
}
