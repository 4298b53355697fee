//! A bounding volume hierarchy with eight children a node, so that one SIMD step tests them all.
//!
//! It only ever narrows down candidates, and errs toward reporting too many. Exact tests decide, so no answer depends
//! on the tree's shape or on the SIMD path.

mod build;
mod dynamic;
mod edit;
mod kernel;
mod map;

pub use dynamic::DynamicBvh;
use glam::{DVec3, Vec3};
pub use kernel::{Ray, prefetch};
pub use map::BoundsMap;
use wide::f32x8;

use crate::base::geometry::Bounds;

const LANES: usize = 8;
/// Marks a child that is an item, not a node.
const ITEM: u32 = 1 << 31;
const VACANT: u32 = u32::MAX;

#[derive(Clone)]
#[repr(C, align(32))]
struct Node {
    /// Low x, y and z, then high x, y and z. A vacant lane holds an empty box, which nothing meets.
    planes: [[f32; LANES]; 6],
    children: [u32; LANES],
}

impl Node {
    const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        Self { planes: [low, low, low, high, high, high], children: [VACANT; LANES] }
    };

    #[inline]
    fn lane_bounds(&self, lane: usize) -> Bounds {
        let corner = |first: usize| Vec3::from_array([0, 1, 2].map(|axis| self.planes[first + axis][lane]));
        Bounds { low: corner(0), high: corner(3) }
    }

    fn set_lane(&mut self, lane: usize, child: u32, bounds: Bounds) {
        self.children[lane] = child;
        for axis in 0..3 {
            self.planes[axis][lane] = bounds.low[axis];
            self.planes[axis + 3][lane] = bounds.high[axis];
        }
    }

    fn lanes(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|&lane| self.children[lane] != VACANT)
    }

    fn bounds(&self) -> Bounds {
        (0..LANES).fold(Bounds::EMPTY, |bounds, lane| bounds.union(self.lane_bounds(lane)))
    }

    #[inline]
    fn lanes_overlapping(&self, bounds: &Bounds) -> u32 {
        let axis = |axis: usize| {
            f32x8::from_array(self.planes[axis]).simd_le(f32x8::splat(bounds.high[axis]))
                & f32x8::from_array(self.planes[axis + 3]).simd_ge(f32x8::splat(bounds.low[axis]))
        };
        (axis(0) & axis(1) & axis(2)).to_bitmask()
    }
}

/// Node 0 is the root. Items are numbers below 2^31.
#[derive(Clone)]
pub struct Bvh {
    nodes: Vec<Node>,
}

impl Bvh {
    pub fn bounds(&self) -> Bounds {
        self.nodes[0].bounds()
    }

    /// Whether `hit` holds for any item whose box the ray may meet.
    #[inline]
    pub fn any_along(&self, ray: &Ray, hit: impl FnMut(u32) -> bool) -> bool {
        kernel::any_along(self, ray, hit)
    }

    /// Whether `hit` holds for any item whose box overlaps `bounds`, which must be finite.
    pub fn any_in(&self, bounds: &Bounds, hit: impl FnMut(u32) -> bool) -> bool {
        self.any(|node| node.lanes_overlapping(bounds), hit)
    }

    pub fn each_in(&self, bounds: &Bounds, mut visit: impl FnMut(u32)) {
        self.any_in(bounds, |item| {
            visit(item);
            false
        });
    }

    /// Branch and bound: visits every item whose box has a `score` of at most `limit`, lower scores first, and takes
    /// what `visit` returns as the new limit. A box must score no more than anything inside it.
    pub fn best_first(&self, mut limit: f64, score: impl Fn(&Bounds) -> f64, mut visit: impl FnMut(u32) -> f64) {
        self.descend(0, &mut limit, &score, &mut visit);
    }

    /// [`best_first`](Self::best_first) by squared distance from a point.
    pub fn nearest_first(&self, point: DVec3, limit: f64, visit: impl FnMut(u32) -> f64) {
        self.best_first(limit, |bounds| bounds.distance_squared(point), visit);
    }

    fn descend(&self, node: u32, limit: &mut f64, score: &impl Fn(&Bounds) -> f64, visit: &mut impl FnMut(u32) -> f64) {
        let node = &self.nodes[node as usize];
        let mut children = smallvec::SmallVec::<[(f64, u32); LANES]>::new();
        children.extend(node.lanes().map(|lane| (score(&node.lane_bounds(lane)), node.children[lane])));
        children.retain(|child| child.0 <= *limit);
        children.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (bound, child) in children {
            if bound > *limit {
                break;
            } else if child & ITEM == 0 {
                self.descend(child, limit, score, visit);
            } else {
                *limit = visit(child & !ITEM);
            }
        }
    }

    /// Depth first. The stack has one entry a level: a node and its lanes that are still to visit.
    #[inline(always)]
    fn any(&self, lanes: impl Fn(&Node) -> u32, mut hit: impl FnMut(u32) -> bool) -> bool {
        let mut stack = [0_u32; build::MAX_DEPTH];
        let mut depth = 0;
        let (mut index, mut node) = (0, &self.nodes[0]);
        let mut pending = lanes(node);
        loop {
            while pending != 0 {
                let child = node.children[pending.trailing_zeros() as usize % LANES];
                pending &= pending - 1;
                if child & ITEM == 0 {
                    stack[depth] = index << LANES | pending;
                    depth += usize::from(pending != 0);
                    (index, node) = (child, &self.nodes[child as usize]);
                    pending = lanes(node);
                } else if hit(child & !ITEM) {
                    return true;
                }
            }
            if depth == 0 {
                return false;
            }
            depth -= 1;
            (index, pending) = (stack[depth] >> LANES, stack[depth] & 0xff);
            node = &self.nodes[index as usize];
        }
    }
}
