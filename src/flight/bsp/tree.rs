//! A solid-leaf binary space partitioning tree (Thibault and Naylor 1987), built lazily, only where searches go.
//!
//! Near the root it is a k-d tree: an axis-aligned box is halved while it holds many small parts. Below that it is
//! split along the parts' own planes, into free cells and solid leaves. Each node is a function of its place and of
//! the obstacles near it, so an edit resets only the boxes that it touches.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::DVec3;
use slab::Slab;

use super::polytope::{AabbNode, Polytope, PolytopeClipper};
use super::split::{Classification, MAX_PARTS_TO_CUT, classify, is_outside};
use crate::base::NONE;
use crate::base::geometry::Bounds;
use crate::base::limits::MAX_COORDINATE;
use crate::flight::obstacles::{InflatedObstacles, influence};
use crate::flight::part::{ConvexPart, Core};
use crate::flight::polygon::HalfSpace;

pub const ROOT: u32 = 0;
/// A box with too many small parts is halved. A part is small up to this many times a box's longest side.
/// Halving would not get rid of larger ones.
const SMALL: f64 = 4.0;
/// A box is not halved once its longest side is under this many tolerances.
const MIN_SIDE: f64 = 32.0;

pub enum Node {
    /// A box that nothing is known of.
    Unbuilt,
    /// A halved box that an edit has touched. Its halves are kept in case it is halved again.
    Dirty([u32; 2]),
    Unclassified(Box<Unclassified>),
    /// The children lie outside the half-space and inside it.
    Split(HalfSpace, [u32; 2]),
    Free(Polytope),
    Solid,
}

pub struct Unclassified {
    shape: Polytope,
    /// All of its box's.
    parts: Arc<[ConvexPart]>,
    near: Vec<u32>,
}

impl Node {
    /// Beyond its own size.
    fn bytes(&self) -> usize {
        match self {
            Self::Unclassified(region) => size_of::<Unclassified>() + region.shape.bytes() + 4 * region.near.capacity(),
            Self::Free(shape) => shape.bytes(),
            _ => 0,
        }
    }
}

struct Entry {
    node: Node,
    aabb: Option<Box<AabbEntry>>,
    /// The smallest box that it is part of, which may be itself.
    home: u32,
}

struct AabbEntry {
    aabb: AabbNode,
    /// Of the parts that its regions share.
    part_bytes: usize,
    /// How many of those are triangles.
    triangles: usize,
    /// The time at which it was built, or a search last entered it.
    used: AtomicU32,
}

pub struct BspTree {
    entries: Slab<Entry>,
    bytes: usize,
    clipper: PolytopeClipper,
    /// Counts searches.
    clock: AtomicU32,
}

impl Default for BspTree {
    fn default() -> Self {
        let (mut tree, high) = (
            Self { entries: Slab::new(), bytes: 0, clipper: PolytopeClipper::default(), clock: AtomicU32::new(0) },
            DVec3::splat(MAX_COORDINATE.into()),
        );
        let root = tree.add(NONE);
        tree.set_aabb(root, AabbNode { low: -high, high, across: [[NONE; 2]; 3] });
        tree
    }
}

impl BspTree {
    #[inline]
    pub fn node(&self, node: u32) -> &Node {
        &self.entries[node as usize].node
    }

    /// Whether it is split, free or solid.
    #[inline]
    pub fn is_built(&self, node: u32) -> bool {
        matches!(self.node(node), Node::Split(..) | Node::Free(_) | Node::Solid)
    }

    fn is_aabb(&self, node: u32) -> bool {
        self.entries[node as usize].aabb.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.entries.capacity() * size_of::<Entry>()
    }

    #[inline]
    pub fn build(&mut self, node: u32, obstacles: &InflatedObstacles) {
        while !self.is_built(node) {
            let built = match self.set(node, Node::Solid) {
                Node::Unclassified(region) => self.build_region(*region, self.entries[node as usize].home),
                Node::Dirty(halves) => self.build_aabb(node, Some(halves), obstacles),
                _ => self.build_aabb(node, None, obstacles),
            };
            self.set(node, built);
        }
    }

    /// Forgets what an obstacle with these bounds had, or will have, a part in.
    pub fn invalidate(&mut self, bounds: &Bounds, radius: f64) {
        let mut pending = smallvec::SmallVec::<[u32; 64]>::from_elem(ROOT, 1);
        while let Some(node) = pending.pop() {
            let Some(entry) = &self.entries[node as usize].aabb else { continue };
            if influence(Bounds::new(entry.aabb.low, entry.aabb.high), radius).overlaps(bounds) {
                pending.extend(self.reset(node).into_iter().flatten());
            }
        }
    }

    pub fn begin_search(&self) {
        self.clock.fetch_add(1, Relaxed);
    }

    /// Notes that a cell is in use, and returns what the triangles of its box add to the cost of building it. Past a
    /// few, planes between them keep most out of the way.
    #[inline]
    pub fn enter(&self, cell: u32) -> usize {
        self.entries[self.entries[cell as usize].home as usize].aabb.as_ref().map_or(0, |home| {
            home.used.store(self.clock.load(Relaxed), Relaxed);
            home.triangles.min(MAX_PARTS_TO_CUT) + home.triangles / 16
        })
    }

    /// Forgets the cells of the boxes that were used longest ago, until it takes no more than this.
    pub fn shed(&mut self, bytes: usize) {
        let now = self.clock.load(Relaxed);
        let age = |(node, entry): (usize, &Entry)| {
            let home = entry.aabb.as_ref().filter(|home| home.part_bytes > 0)?;
            Some((now.wrapping_sub(home.used.load(Relaxed)), node as u32))
        };
        let mut boxes: Vec<_> = self.entries.iter().filter_map(age).collect();
        boxes.sort_unstable();
        while let Some((_, node)) = boxes.pop().filter(|_| self.bytes() > bytes) {
            self.reset(node);
        }
    }

    /// Forgets how a box was divided. Returns its halves, which are kept.
    fn reset(&mut self, node: u32) -> Option<[u32; 2]> {
        self.bytes -= std::mem::take(&mut self.aabb_entry(node).part_bytes);
        match self.set(node, Node::Unbuilt) {
            Node::Split(_, halves) | Node::Dirty(halves) if self.is_aabb(halves[0]) => {
                self.set(node, Node::Dirty(halves));
                return Some(halves);
            }
            Node::Split(_, children) => self.remove(children),
            _ => {}
        }
        None
    }

    fn build_aabb(&mut self, node: u32, halves: Option<[u32; 2]>, obstacles: &InflatedObstacles) -> Node {
        let aabb = self.aabb_entry(node).aabb;
        let (bounds, side) = (Bounds::new(aabb.low, aabb.high), (aabb.high - aabb.low).max_element());
        let shape_of = |part: &ConvexPart| {
            let (low, high) = part.span();
            let overlaps =
                (low - part.clearance()).cmplt(aabb.high).all() && (high + part.clearance()).cmpgt(aabb.low).all();
            overlaps.then_some((high - low).max_element())
        };
        let mut small = 0;
        let is_crowded = side >= MIN_SIDE * obstacles.tolerance()
            && obstacles.any_in(&bounds, |part| {
                small += usize::from(shape_of(part).is_some_and(|size| size <= SMALL * side));
                small > MAX_PARTS_TO_CUT
            });
        if is_crowded {
            return self.halved(&aabb, halves);
        }
        halves.into_iter().for_each(|halves| self.remove(halves));
        let mut parts = Vec::new();
        obstacles.any_in(&bounds, |part| {
            parts.extend(shape_of(part).map(|_| (part.face_area(), *part)));
            false
        });
        let by_key = |a: &ConvexPart, b: &ConvexPart| a.sort_key().partial_cmp(&b.sort_key());
        parts.sort_unstable_by(|a, b| {
            a.0.total_cmp(&b.0).then_with(|| by_key(&a.1, &b.1).unwrap_or(std::cmp::Ordering::Equal))
        });
        let parts: Arc<[ConvexPart]> = parts.iter().map(|part| part.1).collect();
        let (now, entry) = (self.clock.load(Relaxed), self.aabb_entry(node));
        (entry.part_bytes, entry.used) = (size_of_val(&*parts), now.into());
        entry.triangles = parts.iter().filter(|part| matches!(part.core, Core::Triangle(_))).count();
        self.bytes += size_of_val(&*parts);
        let near = (0..parts.len() as u32).collect();
        Node::Unclassified(Box::new(Unclassified { shape: Polytope::from(&aabb), parts, near }))
    }

    fn halved(&mut self, aabb: &AabbNode, halves: Option<[u32; 2]>) -> Node {
        let axis = (aabb.high - aabb.low).max_position();
        let middle = (aabb.low[axis] + aabb.high[axis]) * 0.5;
        let halves = halves.unwrap_or_else(|| {
            let (halves, mut lower, mut upper) = ([self.add(NONE), self.add(NONE)], *aabb, *aabb);
            (lower.high[axis], lower.across[axis][1]) = (middle, halves[1]);
            (upper.low[axis], upper.across[axis][0]) = (middle, halves[0]);
            self.set_aabb(halves[0], lower);
            self.set_aabb(halves[1], upper);
            halves
        });
        Node::Split(HalfSpace { normal: DVec3::AXES[axis], offset: middle }, halves)
    }

    fn build_region(&mut self, Unclassified { shape, parts, mut near }: Unclassified, home: u32) -> Node {
        let cut = match classify(shape.corners(), &parts, &mut near) {
            Classification::Free => return Node::Free(shape),
            Classification::Solid => return Node::Solid,
            Classification::Cut(cut) => cut,
        };
        let children = [self.add(home), self.add(home)];
        for (side, child, sibling) in [(cut.flipped(), children[0], children[1]), (cut, children[1], children[0])] {
            let near = near.iter().copied().filter(|&part| !is_outside(&parts[part as usize], &side)).collect();
            let region = Unclassified { shape: self.clipper.clip(&shape, side, sibling), parts: parts.clone(), near };
            self.set(child, Node::Unclassified(Box::new(region)));
        }
        Node::Split(cut, children)
    }

    fn add(&mut self, home: u32) -> u32 {
        // Doubling would spend much of the budget on nothing.
        if self.entries.len() == self.entries.capacity() {
            self.entries.reserve_exact(64 + self.entries.len() / 4);
        }
        self.entries.insert(Entry { node: Node::Unbuilt, aabb: None, home }) as u32
    }

    /// Returns what it replaces.
    fn set(&mut self, node: u32, new: Node) -> Node {
        self.bytes += new.bytes();
        let old = std::mem::replace(&mut self.entries[node as usize].node, new);
        self.bytes -= old.bytes();
        old
    }

    fn set_aabb(&mut self, node: u32, aabb: AabbNode) {
        let entry = &mut self.entries[node as usize];
        entry.aabb = Some(Box::new(AabbEntry { aabb, part_bytes: 0, triangles: 0, used: AtomicU32::new(0) }));
        entry.home = node;
        self.bytes += size_of::<AabbEntry>();
    }

    fn aabb_entry(&mut self, node: u32) -> &mut AabbEntry {
        self.entries[node as usize].aabb.as_mut().expect("only boxes are unbuilt or dirty")
    }

    fn remove(&mut self, nodes: [u32; 2]) {
        let mut pending = smallvec::SmallVec::<[u32; 64]>::from_slice(&nodes);
        while let Some(node) = pending.pop() {
            let Entry { node, aabb, .. } = self.entries.remove(node as usize);
            self.bytes -= node.bytes() + aabb.map_or(0, |entry| size_of::<AabbEntry>() + entry.part_bytes);
            if let Node::Split(_, children) | Node::Dirty(children) = node {
                pending.extend(children);
            }
        }
    }
}
