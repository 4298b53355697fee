//! A* over the stands of a side view, by steps, leaps and authored links.
//!
//! A waypoint's factor is on the whole way to it from the last one. So a stand is a node once for each factor, and a way
//! ends only at a stop with its own.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::SideSurface;
use crate::base::geometry::Bounds;
use crate::build::side::{Chunk, Stand};
use crate::collision::ENDLESS;
use crate::links::{Direction, LinkGraph, Terminal};
use crate::search::cost::{metres, units, units_below};
use crate::search::{Label, NoRoute, SearchResult, SearchTree, Visited};

/// A search stops when it has reached this many nodes, which at the least is 5 km of ground and as a rule 80.
pub const MAX_NODES: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Via {
    #[default]
    Step,
    Leap,
    Link(u32),
}

#[derive(Clone, Copy)]
pub enum Place {
    Stand(Stand),
    /// The index of a [`Stop`].
    Stop(u32),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub place: Place,
    /// On the way here.
    pub factor: f32,
}

/// An end of a search, or a waypoint. It need not be at a stand, nor be free.
#[derive(Clone, Copy)]
struct Stop {
    terminal: Terminal,
    anchors: [Option<Stand>; 2],
}

/// One thread's working memory. Nodes are made as the search comes near them.
#[derive(Default)]
pub struct Scratch {
    pub tree: SearchTree<Via>,
    pub nodes: Vec<Node>,
    stops: Vec<Stop>,
    /// The nodes of stands by the bits of their factors, of waypoints, and of the stops that a stand is an anchor of.
    of_stands: FxHashMap<(Stand, u32), u32>,
    of_waypoints: Visited<u32>,
    beside: FxHashMap<Stand, SmallVec<[u32; 2]>>,
    /// The chunks whose waypoints are stops.
    met: FxHashSet<i32>,
    factors: Vec<f32>,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Route(Terminal),
    /// The cost of every stand, or of every waypoint too.
    Stands,
    Waypoints,
    /// Any way to every stand.
    Anywhere,
}

pub struct Search<'s, 'a> {
    pub surface: &'s mut SideSurface<'a>,
    pub scratch: &'s mut Scratch,
    pub goal: Option<u32>,
    links: LinkGraph<'a>,
    is_priced: bool,
    /// Whether a waypoint with no link is a stop.
    takes_all: bool,
    /// Where it is bound, and the least that a metre toward there costs.
    aim: (DVec3, f64),
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        (surface, scratch): (&'s mut SideSurface<'a>, &'s mut Scratch),
        links: LinkGraph<'a>,
        start: Terminal,
        job: Job,
    ) -> Self {
        let Scratch { tree, nodes, stops, of_stands, of_waypoints, beside, met, factors } = scratch;
        tree.begin(0);
        nodes.clear();
        stops.clear();
        of_stands.clear();
        of_waypoints.clear();
        beside.clear();
        met.clear();
        let is_priced = job != Job::Anywhere && links.waypoints.any_priced();
        factors.clear();
        factors.push(1.0);
        factors.extend(is_priced.then(|| links.waypoints.usable()).into_iter().flatten().map(|usable| usable.1.factor));
        factors.sort_unstable_by(f32::total_cmp);
        factors.dedup();
        let takes_all = is_priced || job == Job::Waypoints;
        let mut search = Self { surface, scratch, goal: None, links, is_priced, takes_all, aim: (start.0, 0.0) };
        let root = search.stop_node(start);
        search.scratch.tree.open(root, Label::default(), 0);
        if let Job::Route(goal) = job {
            let rate = search.surface.scene.least_factor();
            search.aim = (goal.0, if links.has_shortcuts() { links.least_rate(rate) } else { rate });
            search.goal = Some(search.stop_node(goal));
        }
        search
    }

    /// Closes one more node, the least cost plus estimate first, and returns it with its cost.
    pub fn next(&mut self) -> SearchResult<Option<(u32, f64)>> {
        while let Some((node, _)) = self.scratch.tree.pop() {
            if self.scratch.nodes.len() > MAX_NODES {
                return Err(NoRoute::LimitReached);
            } else if self.scratch.tree.close(node) {
                match self.scratch.nodes[node as usize] {
                    _ if Some(node) == self.goal => {}
                    Node { place: Place::Stand(stand), factor } => self.leave_stand(node, stand, factor),
                    Node { place: Place::Stop(stop), .. } => self.leave_stop(node, self.scratch.stops[stop as usize]),
                }
                return Ok(Some((node, metres(self.scratch.tree.label(node).cost))));
            }
        }
        Ok(None)
    }

    /// Where a node is, and the waypoint that it is.
    pub fn terminal(&self, node: u32) -> Terminal {
        match self.scratch.nodes[node as usize].place {
            Place::Stand(stand) => (self.surface.side.point(stand), None),
            Place::Stop(stop) => self.scratch.stops[stop as usize].terminal,
        }
    }

    /// Whether neither a step nor a link leads to a stop.
    pub fn is_cut_off(&self, node: u32) -> bool {
        let has_link = |slot| self.links.has_link(slot, Direction::Backward);
        self.anchors(node) == [None; 2] && !self.terminal(node).1.is_some_and(has_link)
    }

    fn anchors(&self, node: u32) -> [Option<Stand>; 2] {
        match self.scratch.nodes[node as usize].place {
            Place::Stand(stand) => [Some(stand); 2],
            Place::Stop(stop) => self.scratch.stops[stop as usize].anchors,
        }
    }

    fn leave_stand(&mut self, node: u32, stand: Stand, factor: f32) {
        let (side, scene, config) = (self.surface.side, self.surface.scene, self.surface.config());
        for next in self.surface.steps(stand).into_iter().flatten() {
            let next = self.stand_node(next, factor);
            self.offer_step([node, next]);
        }
        for stop in self.stops_beside(stand) {
            if self.scratch.nodes[stop as usize].factor == factor {
                self.offer_step([node, stop]);
            }
        }
        let Some(reach) = config.leaps.then(|| (config.leap_reach()[0] / config.cell_size) as i32) else { return };
        for index in Chunk::index(stand.column - reach)..=Chunk::index(stand.column + reach) {
            for landing in self.surface.chunk(index).landings(stand).collect::<SmallVec<[Stand; 4]>>() {
                let (ends, next) = ([stand, landing].map(|end| side.point(end)), self.stand_node(landing, factor));
                if scene.tariff.is_none_or(|tariff| tariff.is_open(ends[1])) {
                    self.offer([node, next], f64::from(factor) * scene.profile.leap_cost(ends), Via::Leap);
                }
            }
        }
    }

    fn leave_stop(&mut self, node: u32, Stop { terminal, anchors }: Stop) {
        for stand in anchors.into_iter().flatten() {
            for index in 0..self.scratch.factors.len() {
                let next = self.stand_node(stand, self.scratch.factors[index]);
                self.offer_step([node, next]);
            }
            // With no stand between two stops, the way is straight.
            for other in self.stops_beside(stand) {
                if self.anchors(other) == anchors {
                    self.offer_step([node, other]);
                }
            }
        }
        let (links, Some(slot)) = (self.links, terminal.1) else { return };
        let mut ways: SmallVec<[_; 4]> = links.open_links(slot, Direction::Forward).collect();
        ways.sort_unstable_by_key(|(way, _)| links.link_order(Some(way.link)));
        for (way, cost) in ways {
            let other = self.stop_node((links.position(way.other), Some(way.other)));
            self.offer([node, other], cost, Via::Link(way.link));
        }
    }

    fn offer_step(&mut self, nodes @ [_, to]: [u32; 2]) {
        if !self.scratch.tree.is_closed(to) {
            let ends = nodes.map(|node| self.terminal(node).0);
            let cost = self.surface.scene.tariff.map_or_else(|| ends[0].distance(ends[1]), |tariff| tariff.cost(ends));
            self.offer(nodes, f64::from(self.scratch.nodes[to as usize].factor) * cost, Via::Step);
        }
    }

    fn offer(&mut self, [from, to]: [u32; 2], cost: f64, via: Via) {
        let (estimate, tree) = (self.aim.1 * self.terminal(to).0.distance(self.aim.0), &mut self.scratch.tree);
        let label = tree.label(from).extended(from, units(cost), via);
        if cost < f64::INFINITY && !tree.is_closed(to) && tree.compare(to, &label).is_lt() {
            tree.open(to, label, units_below(estimate));
        }
    }

    fn stops_beside(&mut self, stand: Stand) -> SmallVec<[u32; 2]> {
        if (self.takes_all || self.links.has_open_links()) && self.scratch.met.insert(Chunk::index(stand.column)) {
            self.add_waypoints_near(Chunk::index(stand.column));
        }
        self.scratch.beside.get(&stand).cloned().unwrap_or_default()
    }

    /// Those that may have an anchor in a chunk, as they were registered.
    fn add_waypoints_near(&mut self, chunk: i32) {
        let (links, config, mut slots) = (self.links, self.surface.config(), Vec::new());
        let [low, high] = [(chunk, -1), (chunk + 1, 1)].map(|(chunk, sign)| {
            let x = f64::from(Chunk::first_column(chunk) + sign * (config.bevel_run() + 1)) * config.cell_size;
            DVec3::splat(f64::from(sign) * ENDLESS).with_x(x)
        });
        links.waypoints.bvh().each_in(&Bounds::new(low, high), |slot| {
            let is_near = (low.x..=high.x).contains(&links.position(slot).x);
            let is_stop = self.takes_all || links.has_link(slot, Direction::Forward);
            slots.extend((is_near && is_stop).then_some(slot));
        });
        slots.sort_unstable_by_key(|&slot| links.network.waypoints.id(slot));
        slots.into_iter().for_each(|slot| _ = self.stop_node((links.position(slot), Some(slot))));
    }

    fn stop_node(&mut self, terminal @ (at, waypoint): Terminal) -> u32 {
        if let Some(&node) = waypoint.and_then(|slot| self.scratch.of_waypoints.get(slot)) {
            return node;
        }
        let anchors = if self.surface.has_room(at) { self.surface.anchors(at) } else { [None; 2] };
        let factor = waypoint.filter(|_| self.is_priced).map_or(1.0, |slot| self.links.waypoints[slot].factor);
        let Scratch { nodes, stops, of_waypoints, beside, .. } = self.scratch;
        let node = nodes.len() as u32;
        nodes.push(Node { place: Place::Stop(stops.len() as u32), factor });
        stops.push(Stop { terminal, anchors });
        anchors.into_iter().flatten().for_each(|stand| beside.entry(stand).or_default().push(node));
        waypoint.into_iter().for_each(|slot| of_waypoints.insert(slot, node));
        node
    }

    fn stand_node(&mut self, stand: Stand, factor: f32) -> u32 {
        let Scratch { nodes, of_stands, .. } = self.scratch;
        *of_stands.entry((stand, factor.to_bits())).or_insert_with(|| {
            nodes.push(Node { place: Place::Stand(stand), factor });
            nodes.len() as u32 - 1
        })
    }
}
