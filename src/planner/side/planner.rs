//! Plans in a side view with corners. Each answer is one search.

use std::collections::BTreeSet;

use glam::DVec3;

use super::SideSurface;
use super::search::{Job, MAX_NODES, Node, Place, Scratch, Search, Via};
use crate::base::NONE;
use crate::base::geometry::section;
use crate::links::LinkGraph;
use crate::planner::priced::Priced;
use crate::planner::{End, PathBuilder, PathExtent, Planner, Scene, Surface, VisitCost, Within};
use crate::search::{NearestReachable, NoRoute, SearchResult};

/// The searches of one question may reach this many nodes together.
const MAX_NODES_OF_QUESTION: usize = 12 * MAX_NODES;

pub struct SidePlanner<'a> {
    ground: Priced<'a, SideSurface<'a>>,
    links: LinkGraph<'a>,
    scratch: &'a mut Scratch,
    /// By the searches before the last.
    reached: usize,
}

impl<'a> SidePlanner<'a> {
    pub fn new(surface: SideSurface<'a>, links: LinkGraph<'a>, scene: &'a Scene<'a>, scratch: &'a mut Scratch) -> Self {
        scratch.nodes.clear();
        Self { ground: Priced::new(surface, scene), links, scratch, reached: 0 }
    }

    fn search(&mut self, start: &End, job: Job) -> Search<'_, 'a> {
        self.reached += self.scratch.nodes.len();
        Search::new((&mut self.ground.inner, self.scratch), self.links, start.terminal(), job)
    }
}

impl Planner for SidePlanner<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        self.ground.surface()
    }

    fn route(&mut self, start: &End, goal: &End, _: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        let (links, mut search) = (self.links, self.search(start, Job::Route(goal.terminal())));
        let goal = search.goal.filter(|&goal| goal == 0 || !search.is_cut_off(goal)).ok_or(NoRoute::Unreachable)?;
        while search.next()?.ok_or(NoRoute::Unreachable)?.0 != goal {}
        let (tree, tolerance) = (&search.scratch.tree, 0.5 * search.surface.config().cell_size);
        let nodes: Vec<u32> =
            std::iter::successors(Some(goal), |&node| Some(tree.label(node).parent).filter(|&node| node != NONE))
                .collect();
        let mut walk = vec![start.free];
        for &node in nodes.iter().rev().skip(1) {
            let ((at, waypoint), via) = (search.terminal(node), tree.label(node).edge);
            let Node { place, factor } = search.scratch.nodes[node as usize];
            walk.extend((via == Via::Step).then_some(at));
            if via == Via::Step && matches!(place, Place::Stand(_)) {
                continue;
            }
            walk.dedup();
            section::simplify(&mut walk, tolerance);
            let (length, last) = (section::length(&walk), walk[walk.len() - 1]);
            path.add(length, f64::from(factor) * length);
            // A stop adds its own point.
            walk[..walk.len() - usize::from(via == Via::Step)].iter().skip(1).for_each(|&bend| path.push_bend(bend));
            let link = match via {
                Via::Step => None,
                Via::Leap => {
                    path.add(last.distance(at), f64::from(factor) * links.profile.leap_cost([last, at]));
                    path.push_landing(at);
                    None
                }
                Via::Link(link) => {
                    path.add(last.distance(at), links.link_cost(link));
                    Some(link)
                }
            };
            waypoint.into_iter().for_each(|slot| path.push_waypoint(slot, link));
            walk = vec![at];
        }
        Ok(())
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let (mut search, mut point) = (self.search(start, Job::Anywhere), None::<DVec3>);
        loop {
            let next = search.next();
            let Ok(Some((node, _))) = next else { return NearestReachable { point, is_limit_reached: next.is_err() } };
            let (here, waypoint) = search.terminal(node);
            waypoints.extend(waypoint);
            if matches!(search.scratch.nodes[node as usize].place, Place::Stand(_)) {
                point = point.filter(|best| best.distance(goal) <= here.distance(goal)).or(Some(here));
            }
        }
    }

    fn costs_within(
        &mut self,
        Within { start, max_cost, is_wanted }: Within,
        visit: &mut VisitCost,
    ) -> SearchResult<()> {
        let mut left = self.links.waypoints.usable().filter(|&(slot, _)| is_wanted(slot)).count();
        let mut search = self.search(start, Job::Waypoints);
        while left > 0
            && let Some((node, cost)) = search.next()?.filter(|next| next.1 <= max_cost)
        {
            if let Some(slot) = search.terminal(node).1.filter(|&slot| is_wanted(slot)) {
                visit(slot, cost);
                left -= 1;
            }
        }
        Ok(())
    }

    /// Each stretch of ground within the cost, from left to right and back.
    fn range(&mut self, start: &End, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        let (mut search, mut reached, mut rings) = (self.search(start, Job::Stands), BTreeSet::new(), Vec::new());
        while let Some((node, _)) = search.next()?.filter(|next| next.1 <= max_cost) {
            if let Node { place: Place::Stand(stand), factor: 1.0 } = search.scratch.nodes[node as usize] {
                reached.insert(stand);
            }
        }
        let surface = search.surface;
        while let Some(mut stand) = reached.pop_first() {
            let mut ring = vec![surface.side.point(stand)];
            while let Some(next) = surface.steps(stand)[1].filter(|next| reached.remove(next)) {
                ring.push(surface.side.point(next));
                stand = next;
            }
            section::simplify(&mut ring, 0.5 * surface.config().cell_size);
            rings.push(ring.iter().chain(ring.iter().skip(1).rev().skip(1)).copied().collect());
        }
        Ok(rings)
    }

    fn is_spent(&self) -> bool {
        self.reached + self.scratch.nodes.len() > MAX_NODES_OF_QUESTION
    }
}
