//! A* over the stands of a side view, by steps and by leaps.

use glam::DVec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SideSurface;
use crate::base::NONE;
use crate::base::geometry::section;
use crate::build::side::{Chunk, Stand};
use crate::planner::Surface;
use crate::search::cost::{metres, units, units_below};
use crate::search::{Label, NearestReachable, NoRoute, SearchResult, SearchTree};

/// A search stops when it has reached this many, which at the least is 5 km of ground and as a rule 80.
pub const MAX_STANDS: usize = 1 << 20;

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    /// A label's edge says whether a leap leads there.
    tree: SearchTree<bool>,
    stands: Vec<Stand>,
    nodes: FxHashMap<Stand, u32>,
    pub(super) points: Vec<DVec3>,
    pub(super) landings: Vec<usize>,
}

impl SideSurface<'_> {
    fn step_cost(&self, ends @ [from, to]: [DVec3; 2]) -> f64 {
        self.scene.tariff.map_or_else(|| from.distance(to), |tariff| tariff.cost(ends))
    }

    /// Closes stands, the least cost plus estimate first, until `visit` returns true. It hears each with its cost.
    fn search(
        &mut self,
        sources: &[DVec3],
        goal: Option<DVec3>,
        mut visit: impl FnMut(&Self, u32, f64) -> bool,
    ) -> SearchResult<()> {
        let (side, config, profile) = (self.side, self.config(), self.scene.profile);
        let rate = self.scene.least_factor();
        let offer =
            |Scratch { tree, stands, nodes, .. }: &mut Scratch, (parent, cost): (u32, f64), stand: Stand, is_leap| {
                let node = *nodes.entry(stand).or_insert(stands.len() as u32);
                stands.extend((node as usize == stands.len()).then_some(stand));
                let label = if parent == NONE { Label::default() } else { tree.label(parent) }.extended(
                    parent,
                    units(cost),
                    is_leap,
                );
                if cost < f64::INFINITY && !tree.is_closed(node) && tree.compare(node, &label).is_lt() {
                    tree.open(node, label, goal.map_or(0, |goal| units_below(rate * side.point(stand).distance(goal))));
                }
            };
        self.scratch.tree.begin(0);
        self.scratch.stands.clear();
        self.scratch.nodes.clear();
        for &source in sources {
            for stand in self.is_free(source).then(|| self.anchors(source)).into_iter().flatten().flatten() {
                let cost = self.step_cost([source, side.point(stand)]);
                offer(self.scratch, (NONE, cost), stand, false);
            }
        }
        let reach = if config.leaps { (config.leap_reach()[0] / config.cell_size) as i32 } else { -1 };
        while let Some((node, _)) = self.scratch.tree.pop() {
            let stand = self.scratch.stands[node as usize];
            if !self.scratch.tree.close(node) {
                continue;
            } else if visit(self, node, metres(self.scratch.tree.label(node).cost)) {
                return Ok(());
            } else if self.scratch.stands.len() > MAX_STANDS {
                return Err(NoRoute::LimitReached);
            }
            for next in self.steps(stand).into_iter().flatten() {
                let cost = self.step_cost([stand, next].map(|end| side.point(end)));
                offer(self.scratch, (node, cost), next, false);
            }
            for index in
                (Chunk::index(stand.column - reach)..=Chunk::index(stand.column + reach)).filter(|_| reach >= 0)
            {
                for landing in self.chunk(index).landings(stand).collect::<SmallVec<[Stand; 4]>>() {
                    let ends = [stand, landing].map(|end| side.point(end));
                    if self.scene.tariff.is_none_or(|tariff| tariff.is_open(ends[1])) {
                        offer(self.scratch, (node, profile.leap_cost(ends)), landing, true);
                    }
                }
            }
        }
        Ok(())
    }

    fn point(&self, node: u32) -> DVec3 {
        self.side.point(self.scratch.stands[node as usize])
    }

    /// The cost of the cheapest route. Appends the points between its ends.
    pub(super) fn route(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        self.scratch.landings.clear();
        let last = self.is_free(to).then(|| self.anchors(to)).ok_or(NoRoute::Unreachable)?;
        // With no stand between them, the way is straight.
        if self.anchors(from) == last && self.is_free(from) && self.step_cost([from, to]) < f64::INFINITY {
            return Ok(self.step_cost([from, to]));
        }
        let (mut best, rate) = (None::<(f64, u32)>, self.scene.least_factor());
        self.search(&[from], Some(to), |surface, node, cost| {
            let ends = [surface.point(node), to];
            if last.contains(&Some(surface.scratch.stands[node as usize])) {
                let total = cost + surface.step_cost(ends);
                best = best.filter(|best| best.0 <= total).or((total < f64::INFINITY).then_some((total, node)));
            }
            best.is_some_and(|best| best.0 <= cost + rate * ends[0].distance(to) + 1e-6)
        })?;
        let (mut node, mut own) = (best.ok_or(NoRoute::Unreachable)?.1, Vec::new());
        let (bends, mut walks, mut cost) = (bends.unwrap_or(&mut own), vec![vec![to]], 0.0);
        while node != NONE {
            let (label, point) = (self.scratch.tree.label(node), self.point(node));
            walks.last_mut().into_iter().for_each(|walk| walk.push(point));
            walks.extend(label.edge.then(Vec::new));
            node = label.parent;
        }
        walks.last_mut().into_iter().for_each(|walk| walk.push(from));
        let mut takeoff = None;
        for mut walk in walks.into_iter().rev() {
            walk.reverse();
            walk.dedup();
            section::simplify(&mut walk, 0.5 * self.config().cell_size);
            cost += walk
                .windows(2)
                .map(|leg| {
                    self.scene.tariff.map_or(leg[0].distance(leg[1]), |tariff| tariff.stated_cost([leg[0], leg[1]]))
                })
                .sum::<f64>();
            if let Some(takeoff) = takeoff {
                cost += self.scene.profile.leap_cost([takeoff, walk[0]]);
                self.scratch.landings.push(bends.len());
            }
            bends.extend(&walk[usize::from(takeoff.is_none())..]);
            takeoff = walk.last().copied();
        }
        // The goal is left out, unless a leap leads right to it.
        if bends.last() == Some(&to) && self.scratch.landings.last() != Some(&(bends.len() - 1)) {
            bends.pop();
        }
        Ok(cost)
    }

    pub(super) fn nearest_reached(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        let mut point = None::<DVec3>;
        let result = self.search(sources, None, |surface, node, _| {
            point = point
                .filter(|best| best.distance(goal) <= surface.point(node).distance(goal))
                .or(Some(surface.point(node)));
            false
        });
        NearestReachable { point, is_limit_reached: result.is_err() }
    }

    /// Each stretch of ground within a cost, from left to right and back.
    pub(super) fn stretches(&mut self, start: DVec3, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        let (mut reached, mut rings) = (std::collections::BTreeSet::new(), Vec::new());
        self.search(&[start], None, |surface, node, cost| {
            reached.extend((cost <= max_cost).then(|| surface.scratch.stands[node as usize]));
            cost > max_cost
        })?;
        while let Some(mut stand) = reached.pop_first() {
            let mut ring = vec![self.side.point(stand)];
            while let Some(next) = self.steps(stand)[1].filter(|next| reached.remove(next)) {
                ring.push(self.side.point(next));
                stand = next;
            }
            section::simplify(&mut ring, 0.5 * self.config().cell_size);
            rings.push(ring.iter().chain(ring.iter().skip(1).rev().skip(1)).copied().collect());
        }
        Ok(rings)
    }
}
