//! Convex solids whose faces know which part of the atlas lies across them.

use glam::DVec3;
use smallvec::SmallVec;

use super::polygon::{FLUSH, HalfSpace, Polygon};

/// Across a face at the edge of the world.
pub const NOWHERE: u32 = u32::MAX;

pub type Corners = SmallVec<[DVec3; 32]>;

#[derive(Clone, Copy)]
struct Face {
    /// Outward.
    normal: DVec3,
    across: u32,
    /// Its corners end here in `loops`.
    end: u32,
}

pub struct Polytope {
    corners: Box<[DVec3]>,
    /// Each face's corners in turn.
    loops: Box<[u16]>,
    faces: Box<[Face]>,
}

/// A box along the world's axes.
#[derive(Clone, Copy)]
pub struct Brick {
    pub low: DVec3,
    pub high: DVec3,
    /// By axis, across the low face and across the high one.
    pub across: [[u32; 2]; 3],
}

#[derive(Default)]
struct Builder {
    corners: Corners,
    loops: SmallVec<[u16; 96]>,
    faces: SmallVec<[Face; 16]>,
}

impl Builder {
    fn index(&mut self, corner: DVec3) -> u16 {
        let known = self.corners.iter().position(|&known| known == corner);
        known.unwrap_or_else(|| {
            self.corners.push(corner);
            self.corners.len() - 1
        }) as u16
    }

    /// Makes a face of the corners added to `loops` since the last.
    fn end_face(&mut self, normal: DVec3, across: u32) {
        let start = self.faces.last().map_or(0, |face| face.end as usize);
        if self.loops.len() < start + 3 {
            return self.loops.truncate(start);
        }
        self.faces.push(Face { normal, across, end: self.loops.len() as u32 });
    }

    fn finish(&self) -> Polytope {
        Polytope { corners: self.corners[..].into(), loops: self.loops[..].into(), faces: self.faces[..].into() }
    }
}

impl From<&Brick> for Polytope {
    fn from(brick: &Brick) -> Self {
        let mut builder = Builder::default();
        let corner = |bits: usize| [0, 1, 2].map(|axis| [brick.low, brick.high][bits >> axis & 1][axis]);
        builder.corners.extend((0..8).map(corner).map(DVec3::from));
        for axis in 0..3 {
            let (w, u, v) = (1 << axis, 1 << ((axis + 1) % 3), 1 << ((axis + 2) % 3));
            builder.loops.extend([0, v, u + v, u]);
            builder.end_face(-DVec3::AXES[axis], brick.across[axis][0]);
            builder.loops.extend([w, w + u, w + u + v, w + v]);
            builder.end_face(DVec3::AXES[axis], brick.across[axis][1]);
        }
        builder.finish()
    }
}

impl Polytope {
    pub fn corners(&self) -> &[DVec3] {
        &self.corners
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.corners) + size_of_val(&*self.loops) + size_of_val(&*self.faces)
    }

    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    /// A face, and what lies across it.
    pub fn face<'c>(&self, index: usize, corners: &'c mut Corners) -> (Polygon<'c>, u32) {
        let Face { normal, across, end } = self.faces[index];
        let start = index.checked_sub(1).map_or(0, |before| self.faces[before].end);
        corners.clear();
        corners.extend(self.loops[start as usize..end as usize].iter().map(|&corner| self.corners[corner as usize]));
        (Polygon { normal, corners }, across)
    }

    pub fn nearest(&self, point: DVec3) -> DVec3 {
        let (mut nearest, mut corners) = (None::<DVec3>, Corners::new());
        for index in 0..self.faces.len() {
            let (face, _) = self.face(index, &mut corners);
            if face.normal.dot(point - face.corners[0]) > 0.0 {
                let here = if face.has_area() { face.nearest(point) } else { face.corners[0] };
                nearest = nearest.filter(|best| best.distance(point) <= here.distance(point)).or(Some(here));
            }
        }
        nearest.unwrap_or(point)
    }

    /// The part inside a half-space whose plane passes through it. `across` lies beyond the new face.
    pub fn part(&self, inside: HalfSpace, across: u32) -> Self {
        let (mut builder, mut corners) = (Builder::default(), Corners::new());
        let mut rim = SmallVec::<[u16; 16]>::new();
        for index in 0..self.faces.len() {
            let (face, across) = self.face(index, &mut corners);
            inside.clip(face.corners, |corner, is_on_plane| {
                let corner = builder.index(corner);
                builder.loops.push(corner);
                if is_on_plane && !rim.contains(&corner) {
                    rim.push(corner);
                }
            });
            builder.end_face(face.normal, across);
        }
        let place = |corner: u16| builder.corners[corner as usize];
        let centre = rim.iter().map(|&corner| place(corner)).sum::<DVec3>() / rim.len() as f64;
        let (u, v) = (-inside.normal).any_orthonormal_pair();
        let mut turns: SmallVec<[(f64, u16); 16]> = rim
            .iter()
            .map(|&corner| (bearing((place(corner) - centre).dot(u), (place(corner) - centre).dot(v)), corner))
            .collect();
        turns.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        turns.dedup_by(|a, b| place(a.1).distance_squared(place(b.1)) < FLUSH * FLUSH);
        builder.loops.extend(turns.iter().map(|turn| turn.1));
        builder.end_face(-inside.normal, across);
        builder.finish()
    }
}

/// Rises with the angle of a direction, once round.
fn bearing(x: f64, y: f64) -> f64 {
    let rise = y / (x.abs() + y.abs()).max(f64::MIN_POSITIVE);
    if x < 0.0 { 2.0 - rise } else { rise }
}
