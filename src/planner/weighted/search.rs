//! A* over the corners of a mesh and one query's sites. A sweep finds what each sees, and each leg is priced as it lies.

use glam::{DVec2, DVec3};

use super::medium::{Meter, Spot, Terrain, Turn};
use super::polish::Bend;
use super::region::Region;
use super::sites::{Role, Sites};
use crate::base::NONE;
use crate::base::geometry::flat::is_in_cone;
use crate::links::Direction;
use crate::navmesh::{Corner, MeshLocation, SweepVisitor, Sweeper, angle};
use crate::route::{Endpoint, RouteGraph};
use crate::search::cost::{metres, units};
use crate::search::{Label, SearchTree, Visited};

/// Two sites of the lattice are joined up to this many spacings apart, which gives sixteen directions.
const LATTICE_REACH: f64 = 2.3;
/// Every site of a border within this many spacings is tried.
const NEAR_REACH: f64 = 1.5;
/// The root is expanded only once, so it can afford to try all of this many.
const ROOT_SITES: usize = 2048;
/// A closed node is opened again for a way that costs less than this part of its own.
const REOPENING: f64 = 0.999;
/// A search stops when it has priced this many legs. One that it only looks at counts half, and a long one more.
pub const MAX_LEGS: usize = 1 << 23;

/// Corners come first, then the sites.
pub type Node = u32;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Via {
    #[default]
    Sight,
    Leap,
    Link(u32),
}

/// A wall that a sweep has met, and the directions between which it saw it.
#[derive(Clone, Copy)]
pub struct SeenWall {
    pub ends: [DVec2; 2],
    pub cone: [DVec2; 2],
}

#[derive(Default)]
pub struct Scratch {
    pub sites: Sites,
    tree: SearchTree<Via>,
    sweeper: Sweeper,
    seen: Vec<Node>,
    pub walls: Vec<SeenWall>,
    corners: Visited<Option<Spot>>,
    pub closed: Vec<Node>,
}

pub struct Search<'s, 'a, T> {
    pub terrain: &'s mut T,
    pub meter: Meter<'s>,
    pub region: &'s Region,
    pub scratch: &'s mut Scratch,
    pub graph: RouteGraph<'a>,
    direction: Direction,
    goal: Node,
    /// Only what costs less is of use.
    bound: f64,
    /// Something was left out for its cost.
    pub is_cut_short: bool,
}

impl<'s, 'a, T: Terrain<'a>> Search<'s, 'a, T> {
    pub fn new(terrain: &'s mut T, meter: Meter<'s>, region: &'s Region, scratch: &'s mut Scratch) -> Self {
        let (graph, direction, bound) = (terrain.graph(), Direction::Forward, region.max_cost);
        scratch.corners.clear();
        Self { terrain, meter, region, scratch, graph, direction, goal: NONE, bound, is_cut_short: false }
    }

    pub fn add_end(&mut self, (end, point): (Endpoint, DVec3)) -> Node {
        match end {
            Endpoint::Waypoint(corner) => corner,
            Endpoint::Free(location) => self.site_node(0) + self.scratch.sites.add(Spot { point, location }, Role::End),
        }
    }

    /// With no goal, it is Dijkstra's search.
    pub fn begin(&mut self, root: Node, goal: Node, direction: Direction, bound: f64) {
        self.scratch.tree.begin(self.site_node(self.scratch.sites.all.len() as u32) as usize);
        self.scratch.closed.clear();
        (self.goal, self.direction, self.bound, self.is_cut_short) = (goal, direction, bound, false);
        self.scratch.tree.open(root, Label::default(), 0);
    }

    /// Closes one more node, and expands it. If that took a sweep and they are wanted, it lists the walls that it met.
    pub fn next(&mut self, lists_walls: bool) -> Option<Node> {
        let tree = &mut self.scratch.tree;
        let node =
            std::iter::from_fn(|| tree.pop().map(|entry| (entry.0, tree.close(entry.0)))).find(|entry| entry.1)?.0;
        self.scratch.walls.clear();
        self.scratch.closed.push(node);
        if node != self.goal {
            self.expand(node, lists_walls);
        }
        (self.meter.legs < MAX_LEGS).then_some(node)
    }

    pub fn cost(&self, node: Node) -> f64 {
        metres(self.scratch.tree.label(node).cost)
    }

    /// `None` for a buried waypoint.
    pub fn spot(&mut self, node: Node) -> Option<Spot> {
        if let Some(site) = node.checked_sub(self.site_node(0)) {
            return Some(self.scratch.sites.all[site as usize].spot);
        } else if let Some(&known) = self.scratch.corners.get(node) {
            return known;
        }
        let (mesh, point) = (self.graph.mesh, self.point(node));
        let location =
            if self.waypoint(node).is_some() { mesh.waypoint_location(node) } else { Some(mesh.beside_corner(node)) };
        let spot = location.map(|location| Spot { point, location });
        self.scratch.corners.insert(node, spot);
        spot
    }

    /// From the root to a closed node, both included.
    pub fn trace(&mut self, mut node: Node, bends: &mut Vec<Bend>) {
        bends.clear();
        while node != NONE {
            let (label, point) = (self.scratch.tree.label(node), self.point(node));
            let (turn, is_pinned) = match (self.waypoint(node), self.role(node), label.edge) {
                (Some(slot), _, Via::Link(link)) => (Turn::Waypoint(slot, Some(link)), true),
                (Some(slot), ..) => (Turn::Waypoint(slot, None), true),
                (_, None, _) => (Turn::Corner(node), false),
                (_, _, Via::Leap) => (Turn::Landing(point), true),
                (_, role, _) => (Turn::Bend(point), matches!(role, Some(Role::Leap(..)))),
            };
            let spot = self.spot(node).unwrap_or(Spot { point, location: MeshLocation::nowhere(DVec2::ZERO) });
            bends.push(Bend::new(spot, turn, is_pinned, label.edge == Via::Sight && self.factor(node) == 1.0));
            node = label.parent;
        }
        bends.reverse();
    }

    /// Whether a leg leads to a spot from any closed node, within the bound.
    pub fn reaches(&mut self, spot: &Spot) -> bool {
        self.sweep(NONE, spot, None, false);
        (0..self.scratch.seen.len()).any(|index| {
            let node = self.scratch.seen[index];
            let left = self.bound - self.cost(node);
            self.scratch.tree.is_closed(node)
                && self.spot(node).is_some_and(|from| {
                    self.region.least_cost(from.point.distance(spot.point)) < left
                        && self.meter.cost(self.terrain, &from, spot) < left
                })
        })
    }

    pub fn has_closed(&self, node: Node) -> bool {
        self.scratch.tree.is_closed(node)
    }

    pub fn wall_corner(&self, node: Node) -> Option<&'a Corner> {
        (node < self.site_node(0)).then(|| self.graph.mesh.corner(node)).filter(|corner| corner.waypoint().is_none())
    }

    /// Lists every wall that a closed node sees, unless a route would not go on from there on foot.
    pub fn look_round(&mut self, node: Node) -> Option<Spot> {
        let spot = self.spot(node).filter(|_| self.goes_on_foot(node))?;
        self.scratch.walls.clear();
        self.sweep(node, &spot, None, true);
        Some(spot)
    }

    #[inline]
    fn site_node(&self, site: u32) -> Node {
        self.graph.mesh.corner_slots() as u32 + site
    }

    #[inline]
    fn role(&self, node: Node) -> Option<Role> {
        node.checked_sub(self.site_node(0)).map(|site| self.scratch.sites.all[site as usize].role)
    }

    #[inline]
    fn waypoint(&self, node: Node) -> Option<u32> {
        (node < self.site_node(0)).then(|| self.graph.mesh.corner(node).waypoint()).flatten()
    }

    #[inline]
    fn factor(&self, node: Node) -> f64 {
        if node < self.site_node(0) { self.graph.factor(node) } else { 1.0 }
    }

    #[inline]
    fn point(&self, node: Node) -> DVec3 {
        match node.checked_sub(self.site_node(0)) {
            Some(site) => self.scratch.sites.all[site as usize].spot.point,
            None => self
                .waypoint(node)
                .map_or_else(|| self.terrain.corner_point(node), |slot| self.graph.links.position(slot)),
        }
    }

    /// To walk to the end of a link or a leap, and walk on from there, is a detour.
    fn goes_on_foot(&self, node: Node) -> bool {
        let label = self.scratch.tree.label(node);
        let is_way_in = matches!(self.role(node), Some(Role::Leap(..))) || self.waypoint(node).is_some();
        !is_way_in || label.edge != Via::Sight || label.parent == NONE || self.factor(node) != 1.0
    }

    fn expand(&mut self, node: Node, lists_walls: bool) {
        let (graph, label, role) = (self.graph, self.scratch.tree.label(node), self.role(node));
        if let Some(Role::Leap(site, ways)) = role.filter(|_| label.edge != Via::Leap) {
            let ends = [node, self.site_node(site)].map(|end| self.point(end));
            if ways[usize::from(self.direction == Direction::Backward)] {
                self.offer(node, self.site_node(site), graph.links.profile.leap_cost(ends), Via::Leap);
            }
        } else if role.is_none() {
            for (other, link, cost) in graph.open_links(node, self.direction) {
                self.offer(node, other, cost, Via::Link(link));
            }
        }
        let Some(from) = self.spot(node).filter(|_| self.goes_on_foot(node)) else { return };
        // A route is taut round a corner, whatever the ground there costs.
        let is_taut = self.wall_corner(node).is_some() && !graph.links.waypoints.any_priced();
        let wedge = is_taut.then(|| {
            let (corner, before) = (graph.mesh.corner(node), self.place(label.parent));
            corner.onward(angle(corner.at - before))
        });
        self.sweep(node, &from, wedge, lists_walls);
        let (first_site, Scratch { seen, sites, .. }) = (self.site_node(0), &mut *self.scratch);
        self.meter.legs += seen.len() / 32;
        if label.parent != NONE || seen.len() > ROOT_SITES {
            sites.thin_out(seen, first_site, from.location.at, NEAR_REACH * self.region.spacing(0.0));
        }
        self.meter.legs += seen.len() / 2;
        let (so_far, reach) = (metres(label.cost), LATTICE_REACH * self.region.spacing(0.0));
        for index in 0..self.scratch.seen.len() {
            let other = self.scratch.seen[index];
            if self.is_final(other) {
                continue;
            }
            let (to, factor) = (self.point(other), self.factor(other));
            let least = so_far + factor * self.region.least_cost(from.point.distance(to));
            let is_far = || {
                [role, self.role(other)] == [Some(Role::Lattice); 2]
                    && from.location.at.distance(self.place(other)) > reach
            };
            if (!self.scratch.tree.is_reached(other) || least < self.cost(other))
                && !is_far()
                && self.is_within_bound(least, to)
                && let Some(to) = self.spot(other)
            {
                let cost = self.meter.cost(self.terrain, &from, &to);
                self.offer(node, other, if cost < f64::INFINITY { factor * cost } else { cost }, Via::Sight);
            }
        }
    }

    #[inline]
    fn place(&self, node: Node) -> DVec2 {
        match node.checked_sub(self.site_node(0)) {
            Some(site) => self.scratch.sites.all[site as usize].spot.location.at,
            None => self.graph.mesh.corner(node).at,
        }
    }

    #[inline]
    fn estimate(&self, point: DVec3) -> f64 {
        if self.goal == NONE { 0.0 } else { self.region.estimate(point) }
    }

    #[inline]
    fn is_within_bound(&mut self, cost: f64, point: DVec3) -> bool {
        let is_within = cost + self.estimate(point) <= self.bound;
        self.is_cut_short |= !is_within;
        is_within
    }

    /// Near cheap areas the estimate is not consistent, so a cheaper way to a closed node may turn up.
    #[inline]
    fn is_final(&self, node: Node) -> bool {
        self.scratch.tree.is_closed(node) && (self.goal == NONE || self.region.is_consistent())
    }

    fn offer(&mut self, from: Node, to: Node, cost: f64, via: Via) {
        let (label, point) = (self.scratch.tree.label(from).extended(from, units(cost), via), self.point(to));
        let is_better = match self.scratch.tree.is_closed(to) {
            true => !self.is_final(to) && metres(label.cost) < REOPENING * self.cost(to),
            false => self.scratch.tree.compare(to, &label).is_lt(),
        };
        if cost < f64::INFINITY && is_better && self.is_within_bound(metres(label.cost), point) {
            if !self.region.holds(self.place(to)) {
                return self.is_cut_short = true;
            }
            // The numbers of corners depend on earlier edits, so places break ties.
            let tie = point
                .as_vec3()
                .to_array()
                .iter()
                .fold(0_u32, |tie, part| (tie ^ part.to_bits()).wrapping_mul(0x9e37_79b9).rotate_left(15));
            let estimate = label.cost + units(self.estimate(point));
            self.scratch.tree.relabel(to, label);
            self.scratch.tree.queue(estimate, tie, to);
            self.bound = if to == self.goal { metres(label.cost) } else { self.bound };
        }
    }

    /// Lists the nodes that a route may go on to. `node` may be `NONE`.
    fn sweep(&mut self, node: Node, from: &Spot, wedge: Option<(usize, u32)>, lists_walls: bool) {
        let (mesh, first_site, is_corner) = (self.graph.mesh, self.site_node(0), self.wall_corner(node).is_some());
        // With the lattice all round it, a site need not look past its neighbours.
        let is_local = !lists_walls
            && node != NONE
            && self.goal != NONE
            && !self.scratch.sites.has_plains
            && self.role(node) == Some(Role::Lattice);
        let reach = LATTICE_REACH * self.region.spacing(0.0);
        let limits =
            if is_local { [from.location.at - reach, from.location.at + reach] } else { self.region.detour.corners() };
        let (Scratch { sites, sweeper, seen, walls, .. }, is_any) =
            (&mut *self.scratch, node == NONE || self.graph.links.waypoints.any_priced());
        let origin = if is_corner { mesh.corner(node).at } else { from.location.at };
        seen.clear();
        let walls = lists_walls.then_some(walls);
        let finder = &mut Finder { origin, sites, first_site, seen, walls, limits };
        match is_corner {
            true => sweeper.sweep_from_corner(mesh, node, wedge.map(|(side, widest)| (side, [0, widest])), finder),
            false => sweeper.sweep_from_location(mesh, &from.location, None, finder),
        }
        sweeper.each_corner(mesh, |corner, at| {
            let is_near = !is_local || (at - origin).abs().max_element() <= reach;
            seen.extend((is_near && (is_any || mesh.corner(corner).is_tangent(angle(at - origin)))).then_some(corner));
        });
    }
}

struct Finder<'f> {
    origin: DVec2,
    sites: &'f Sites,
    first_site: Node,
    seen: &'f mut Vec<Node>,
    walls: Option<&'f mut Vec<SeenWall>>,
    limits: [DVec2; 2],
}

impl SweepVisitor for Finder<'_> {
    #[inline]
    fn face(&mut self, face: usize, right: DVec2, left: DVec2) {
        for (index, site) in self.sites.in_face(face) {
            // A face may reach past the limits, and how far depends on earlier edits.
            let at = site.spot.location.at;
            let is_within = at.cmpge(self.limits[0]).all() && at.cmple(self.limits[1]).all();
            if is_within && (right == self.origin || is_in_cone([self.origin, right, left], at)) {
                self.seen.push(self.first_site + index);
            }
        }
    }

    #[inline]
    fn wall(&mut self, ends: [DVec2; 2], right: DVec2, left: DVec2) {
        self.walls.iter_mut().for_each(|walls| walls.push(SeenWall { ends, cone: [right, left] }));
    }

    #[inline]
    fn stops_at(&self, [a, b]: [DVec2; 2]) -> bool {
        a.max(b).cmplt(self.limits[0]).any() || a.min(b).cmpgt(self.limits[1]).any()
    }
}

impl SeenWall {
    /// How far it is from the sweep's origin in a direction of unit length, within its cone.
    pub fn distance(&self, origin: DVec2, heading: DVec2) -> f64 {
        let [from, to] = self.ends;
        let distance = (to - from).perp_dot(from - origin) / (to - from).perp_dot(heading);
        // Along the wall itself the division is unsound.
        let farthest = origin.distance(from).max(origin.distance(to));
        if (0.0..=farthest).contains(&distance) { distance } else { origin.distance(from).min(origin.distance(to)) }
    }
}
