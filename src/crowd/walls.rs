//! The walls round an agent, kept for as long as it stays near and nothing there changes.
//!
//! Each is convex, so the half-plane that touches it nearest the agent holds none of it. A move that stays in all those
//! half-planes is free along its whole length.

use glam::{DVec2, DVec3, Vec3};
use wide::f32x8;

use super::body::{Body, Space};
use crate::planner::{Barrier, Clearing, OpenGround, ProfileQuery};

const LANES: usize = 8;
/// How far round an agent walls are read, in its radii.
pub const REACH: f32 = 3.0;
/// A move may pass a fence by this much, which is a tenth of the thinnest skin. The next one puts it back.
const SLACK: f32 = 2e-5;
/// A walker stays this far from an edge of the ground, since a move that ends on one is slow to make.
const EDGE_ROOM: f32 = 1e-3;

/// A move may go no farther than `gap` against `normal`.
#[derive(Clone, Copy, Default)]
pub struct Fence {
    pub normal: Vec3,
    pub gap: f32,
}

/// Those that one step could meet.
#[derive(Clone, Copy, Default)]
pub struct Fences {
    all: [Fence; LANES],
    count: u8,
}

impl Fences {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// With no room, the last is replaced.
    pub fn push(&mut self, fence: Fence) {
        self.count = (self.count + 1).min(LANES as u8);
        self.all[usize::from(self.count) - 1] = fence;
    }

    /// One round of projections, which is enough for one fence.
    #[inline]
    pub fn deflect(&self, mut displacement: Vec3) -> Vec3 {
        for fence in &self.all[..usize::from(self.count)] {
            displacement -= fence.normal * (displacement.dot(fence.normal) + fence.gap).min(0.0);
        }
        displacement
    }

    /// Slides a move along them, and shortens it if it would still pass one.
    #[inline]
    pub fn confine(&self, displacement: Vec3) -> Vec3 {
        let slid = self.deflect(displacement);
        if self.count < 2 || slid == displacement {
            return slid;
        }
        let slid = self.deflect(self.deflect(slid));
        let part = |fence: &Fence| {
            let (depth, room) = (-slid.dot(fence.normal), fence.gap.max(0.0) + SLACK);
            if depth > room { room / depth } else { 1.0 }
        };
        slid * self.all[..usize::from(self.count)].iter().map(part).fold(1.0, f32::min)
    }
}

/// Segments in the plane of motion, measured from `centre`.
#[derive(Clone, Copy, Default)]
pub struct Walls {
    centre: DVec3,
    /// Nothing else is within this distance of the centre. Negative when they must be read again.
    reach: f32,
    /// Nor is any of them within this.
    clearance: f32,
    pub ground: Option<OpenGround>,
    from: [[f32; LANES]; 2],
    along: [[f32; LANES]; 2],
    margin: [f32; LANES],
}

impl Walls {
    pub fn forget(&mut self) {
        self.reach = -1.0;
    }

    /// Whether they are all that a move of this length could meet.
    #[inline]
    pub fn cover(&self, body: &Body, length: f32) -> bool {
        body.way_to(self.centre).length() + length < self.reach
    }

    /// Whether reading them again may cover a move that they do not. Where it did not, that is put off for a while.
    #[inline]
    pub fn are_left_behind(&self, body: &Body, length: f32) -> bool {
        self.reach < 0.0 || body.way_to(self.centre).length() > if self.reach > length { 0.0 } else { body.scale() }
    }

    /// Keeps the nearest. Ties go by coordinates, since the order in which they are heard depends on earlier edits.
    pub fn read(body: &Body, query: &mut ProfileQuery) -> Self {
        let (origin, mut reach) = (body.space.plan(body.at), f64::from(REACH * body.scale()));
        let (mut nearest, mut count, wanted) = ([[0.0; 6]; LANES + 1], 0, reach);
        let Clearing { reach: known, ground } = query.barriers_near(body.at, wanted, &mut |Barrier { from, to, margin }| {
            let (from, (along, length)) = (from - origin, (to - from).normalize_and_length());
            let along = if length > 0.0 { along } else { DVec2::X };
            let foot = (-from.dot(along)).clamp(0.0, length);
            let gap = (from + along * foot).length() - margin;
            if gap < wanted {
                // Cut short, since f32 could not place a long one exactly.
                let [first, last] = [-1.0, 1.0].map(|side| (foot + side * (wanted + margin)).clamp(0.0, length));
                let (from, along) = (from + along * first, along * (last - first));
                let wall = [gap, from.x, from.y, along.x, along.y, margin];
                let place = nearest[..count].partition_point(|other| *other < wall);
                if place <= LANES {
                    nearest.copy_within(place..count.min(LANES), place + 1);
                    (nearest[place], count) = (wall, (count + 1).min(LANES + 1));
                }
            }
        });
        reach = if count > LANES { nearest[LANES][0].min(known) } else { known }.max(0.0);
        let lane = |field: usize, vacant: f32| {
            std::array::from_fn(|index| if index < count { nearest[index][field] as f32 } else { vacant })
        };
        Self {
            centre: body.at,
            reach: reach as f32,
            clearance: if count > 0 { nearest[0][0] as f32 } else { f32::INFINITY },
            ground,
            from: [lane(1, 1e9), lane(2, 0.0)],
            along: [lane(3, 0.0), lane(4, 0.0)],
            margin: lane(5, 0.0),
        }
    }

    /// Adds a fence for each that a move of this length could meet.
    #[inline]
    pub fn fence(&self, body: &Body, length: f32, fences: &mut Fences) {
        let here = body.space.plan(body.at - self.centre).as_vec2();
        if body.space == Space::Air || here.length() + length < self.clearance {
            return;
        }
        let [along_u, along_v] = self.along.map(f32x8::from_array);
        let [u, v] = [0, 1].map(|axis| f32x8::splat(here[axis]) - f32x8::from_array(self.from[axis]));
        let squared = along_u * along_u + along_v * along_v + f32x8::splat(1e-20);
        let part = ((u * along_u + v * along_v) / squared).fast_max(f32x8::ZERO).fast_min(f32x8::ONE);
        let (u, v) = (u - along_u * part, v - along_v * part);
        let distance = (u * u + v * v).sqrt();
        let gap = distance - f32x8::from_array(self.margin);
        let mut near = gap.simd_lt(f32x8::splat(length + EDGE_ROOM)).to_bitmask();
        let [u, v, distance, gap] = [u, v, distance, gap].map(f32x8::to_array);
        while near != 0 {
            let lane = near.trailing_zeros() as usize % LANES;
            near &= near - 1;
            let (away, left) =
                (body.space.lift(u[lane], v[lane]), body.space.lift(-self.along[1][lane], self.along[0][lane]));
            if self.margin[lane] > 0.0 {
                fences.push(Fence { normal: away / distance[lane].max(1e-12), gap: gap[lane].max(-0.5 * length) });
            } else {
                // On an edge of the ground, rounding decides which side of it the agent is.
                let normal = if distance[lane] > EDGE_ROOM { away } else { left }.normalize_or_zero();
                fences.push(Fence { normal, gap: (gap[lane] - EDGE_ROOM).max(0.0) });
            }
        }
    }
}
