//! The walls round an agent, kept for as long as it stays near and nothing there changes.
//!
//! Each is convex, so a line parts it from the agent. A move that passes none of those lines is free along its whole
//! length.

use glam::{DVec2, DVec3, Vec2, Vec3};
use smallvec::SmallVec;
use wide::f32x8;

use super::body::{Body, Space};
use crate::base::geometry::Bounds;
use crate::planner::{Barrier, Clearing, OpenGround, ProfileQuery};

const LANES: usize = 8;
/// How far round an agent walls are read, in its radii.
pub const REACH: f32 = 3.0;
const LEAST_REACH: f32 = 0.5;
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
            // The slack is not granted anew in each step, or one that is pressed into a wedge would creep on.
            let (depth, room) = (-slid.dot(fence.normal), (fence.gap + SLACK).max(0.0));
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
    /// The gap from the body to the nearest edit of this tick.
    pub room: Option<f32>,
    from: [[f32; LANES]; 2],
    along: [[f32; LANES]; 2],
    margin: [f32; LANES],
}

impl Walls {
    pub fn forget(&mut self) {
        self.reach = -1.0;
    }

    /// For a walker that was moved with no regard for them. It may be behind an edge now, which would not hold it.
    pub fn doubt(&mut self, body: &Body) {
        if self.reach > 0.0 && body.way_to(self.centre).length() > self.clearance {
            self.forget();
        }
    }

    /// For an edit that leaves all as it was outside these bounds. They stop short of it, also when they are read in
    /// this tick, so that a planner need not work out the shape of what merely passes by. False if the body is inside.
    pub fn keep_off(&mut self, body: &Body, bounds: &Bounds) -> bool {
        let gap =
            |point: DVec3| body.space.flat(((point - bounds.centre()).abs() - bounds.half()).as_vec3()).max_element();
        (self.reach, self.room) =
            (self.reach.min(gap(self.centre)), Some(gap(body.at).min(self.room.unwrap_or(f32::MAX))));
        if self.reach < LEAST_REACH * body.scale() {
            self.forget();
        }
        gap(body.at) > 0.0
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
    pub fn read(&self, body: &Body, query: &mut ProfileQuery) -> Self {
        let room = self.room.filter(|&room| room >= LEAST_REACH * body.scale()).unwrap_or(f32::MAX);
        let (origin, mut reach) = (body.space.plan(body.at), f64::from(room.min(REACH * body.scale())));
        let (mut nearest, mut count, wanted) = ([[0.0; 6]; LANES + 1], 0, reach);
        let Clearing { reach: known, ground } =
            query.barriers_near(body.at, wanted, &mut |Barrier { from, to, margin }| {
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
            room: self.room,
            from: [lane(1, 1e9), lane(2, 0.0)],
            along: [lane(3, 0.0), lane(4, 0.0)],
            margin: lane(5, 0.0),
        }
    }

    /// Adds fences for those that a move of this length could meet, placed to hinder the `wanted` one least.
    #[inline]
    pub fn fence(&self, body: &Body, (wanted, length): (Vec3, f32), fences: &mut Fences) {
        let here = body.space.plan(body.at - self.centre).as_vec2();
        if body.space == Space::Air || here.length() + length < self.clearance {
            return;
        }
        let [along_u, along_v] = self.along.map(f32x8::from_array);
        let [u, v] = [0, 1].map(|axis| f32x8::splat(here[axis]) - f32x8::from_array(self.from[axis]));
        let squared = along_u * along_u + along_v * along_v + f32x8::splat(1e-20);
        let part = ((u * along_u + v * along_v) / squared).fast_max(f32x8::ZERO).fast_min(f32x8::ONE);
        let (u, v) = (u - along_u * part, v - along_v * part);
        let gap = (u * u + v * v).sqrt() - f32x8::from_array(self.margin);
        let mut near = gap.simd_lt(f32x8::splat(length + EDGE_ROOM)).to_bitmask();
        if near == 0 {
            return;
        }
        let ([u, v], wanted) = ([u, v].map(f32x8::to_array), body.space.plan(wanted.as_dvec3()).as_vec2());
        let mut walls = SmallVec::<[NearWall; LANES]>::new();
        while near != 0 {
            let lane = near.trailing_zeros() as usize % LANES;
            near &= near - 1;
            let [from, along] = [self.from, self.along].map(|field| Vec2::new(field[0][lane], field[1][lane]));
            walls.push(NearWall::new([from - here, along], self.margin[lane], Vec2::new(u[lane], v[lane]), wanted));
        }
        // The next wall round a corner is behind this one's fence, and its own would stand across the way.
        walls.sort_by(|a, b| a.leeway(wanted).total_cmp(&b.leeway(wanted)));
        let mut kept = u32::MAX;
        for (index, wall) in walls.iter().enumerate() {
            let others = kept & !(1 << index);
            if walls.iter().enumerate().any(|(other, front)| others >> other & 1 != 0 && front.hides(wall)) {
                kept = others;
            } else {
                let gap = if wall.margin > 0.0 { wall.gap.max(-0.5 * length) } else { (wall.gap - EDGE_ROOM).max(0.0) };
                fences.push(Fence { normal: body.space.lift(wall.normal.x, wall.normal.y), gap });
            }
        }
    }
}

/// A wall as measured from the agent, and a line that parts the two.
struct NearWall {
    ends: [Vec2; 2],
    margin: f32,
    normal: Vec2,
    gap: f32,
}

impl NearWall {
    /// `away` leads from its nearest point. Past its ends, the line may touch it there or run along it.
    fn new([from, along]: [Vec2; 2], margin: f32, away: Vec2, wanted: Vec2) -> Self {
        let wall = |normal, distance: f32| Self { ends: [from, from + along], margin, normal, gap: distance - margin };
        let (left, (outward, distance)) = (along.perp().normalize_or_zero(), away.normalize_and_length());
        // On an edge of the ground, rounding decides which side of it the agent is.
        let rounding = if margin > 0.0 { 0.0 } else { EDGE_ROOM };
        let side = if from.dot(left) <= rounding { left } else { -left };
        let [alongside, touching] = [wall(side, -from.dot(side)), wall(outward, distance)];
        let is_alongside = alongside.gap >= touching.gap.min(0.0) - rounding
            && side != Vec2::ZERO
            && alongside.leeway(wanted) >= touching.leeway(wanted) - SLACK;
        if is_alongside || distance <= 0.5 * rounding { alongside } else { touching }
    }

    /// How far short of the line a move ends.
    fn leeway(&self, displacement: Vec2) -> f32 {
        self.gap + displacement.dot(self.normal)
    }

    fn hides(&self, other: &Self) -> bool {
        other.ends.iter().all(|end| end.dot(self.normal) + other.margin + self.gap <= SLACK)
    }
}
