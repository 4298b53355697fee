//! Walks that may graze walls and end on them, and floods of the ground near a place. They are for moving over a mesh,
//! where [`NavMesh::raycast`] is for proving that a line is clear.

use glam::DVec2;

use super::corner::direction;
use super::{Edge, HALF_TURN, MeshLocation, NavMesh};
use crate::base::geometry::flat::{nearest_on_edge, orient2d};

/// Where a straight walk ended.
#[derive(Clone, Copy)]
pub struct Traced {
    pub face: usize,
    /// The side of that face that stopped it.
    pub wall: Option<Edge>,
}

/// One thread's working memory for floods.
#[derive(Default)]
pub struct Flood {
    faces: Vec<u32>,
    /// By face, where in `faces` it would be.
    places: Vec<u32>,
}

impl NavMesh {
    /// The point's place in a face, if it is in it or on its edge.
    #[inline]
    pub fn locate_in(&self, face: usize, at: DVec2) -> Option<MeshLocation> {
        let [a, b, c] = self.faces[face].points;
        let sides = [orient2d(a, b, at), orient2d(b, c, at), orient2d(c, a, at)];
        (sides[0].min(sides[1]).min(sides[2]) >= 0.0).then(|| self.locate_from(face, at).0)
    }

    /// From a point in a face. `enter` hears of each face on the way, by the side through which it is entered.
    #[inline]
    pub fn trace(&self, face: usize, [from, to]: [DVec2; 2], mut enter: impl FnMut(Edge)) -> Traced {
        // A vertex on the line counts as right of it.
        let is_left = |edge: Edge| orient2d(from, to, self.point(edge)) > 0.0;
        let mut sides = (0..3).map(|index| Edge::new(face, index));
        let exit = sides.find(|&edge| !is_left(edge) && is_left(edge.next()));
        if let Some(exit) = exit {
            return self.trace_through(exit, [from, to], enter);
        }
        // Then the line runs along a side, with the face on its right.
        let is_along = |edge: &Edge| from != to && self.ends(*edge).iter().all(|&end| orient2d(from, to, end) == 0.0);
        match (0..3).map(|index| Edge::new(face, index)).find(is_along).map(|edge| self.twin(edge)) {
            Some(entry) if !entry.is_wall() => {
                enter(entry);
                self.trace_through(entry.next(), [from, to], enter)
            }
            _ => Traced { face, wall: None },
        }
    }

    /// The same from a corner of the walls, toward a point that it sees. Also tells `enter` of the first face.
    #[inline]
    pub fn trace_from_corner(&self, index: u32, to: DVec2, mut enter: impl FnMut(Edge)) -> Traced {
        let corner = self.corner(index);
        let holds = |spoke: &Edge| {
            orient2d(corner.at, self.point(spoke.next()), to) >= 0.0
                && orient2d(corner.at, self.point(spoke.previous()), to) <= 0.0
        };
        let spoke = self.spokes(corner.edge).find(holds).unwrap_or(corner.edge);
        enter(spoke);
        self.trace_through(spoke.next(), [corner.at, to], enter)
    }

    /// A free location a hair's breadth off a corner of the walls.
    pub fn beside_corner(&self, index: u32) -> MeshLocation {
        let corner = self.corner(index);
        let at = corner.at + 2e-6 * direction(corner.angle_at(0, (corner.width + HALF_TURN) / 2));
        let face = self.trace_from_corner(index, at, |_| {}).face;
        self.locate_in(face, at).filter(|found| self.is_free(found)).unwrap_or(MeshLocation::within(face, at))
    }

    /// The location that a line from a free one comes to at a point, if it meets nothing.
    #[inline]
    pub fn location_in_sight(&self, from: &MeshLocation, at: DVec2) -> Option<MeshLocation> {
        self.locate_in(self.raycast(from, at)?, at).filter(|found| self.is_free(found))
    }

    #[inline(always)]
    fn trace_through(&self, mut exit: Edge, [from, to]: [DVec2; 2], mut enter: impl FnMut(Edge)) -> Traced {
        loop {
            let ([right, left], entry) = (self.ends(exit), self.twin(exit));
            if orient2d(right, left, to) >= 0.0 {
                return Traced { face: exit.face(), wall: None };
            } else if entry.is_wall() {
                return Traced { face: exit.face(), wall: Some(exit) };
            }
            enter(entry);
            let apex = entry.previous();
            exit = if orient2d(from, to, self.point(apex)) > 0.0 { entry.next() } else { apex };
        }
    }

    /// The faces that can be reached from one without leaving a circle.
    pub fn flood<'a>(
        &self,
        first: usize,
        centre: DVec2,
        radius: f64,
        Flood { faces, places }: &'a mut Flood,
    ) -> &'a [u32] {
        places.resize(places.len().max(self.faces.len()), 0);
        faces.clear();
        faces.push(first as u32);
        places[first] = 0;
        let mut done = 0;
        while let Some(&face) = faces.get(done) {
            for edge in (0..3).map(|index| Edge::new(face as usize, index)) {
                let (beyond, [from, to]) = (self.twin(edge), self.ends(edge));
                if !beyond.is_wall()
                    && faces.get(places[beyond.face()] as usize) != Some(&(beyond.face() as u32))
                    && nearest_on_edge(from, to, centre).distance_squared(centre) <= radius * radius
                {
                    places[beyond.face()] = faces.len() as u32;
                    faces.push(beyond.face() as u32);
                }
            }
            done += 1;
        }
        faces
    }

    /// The sides of a face that are walls.
    #[inline]
    pub fn walls_of(&self, face: usize) -> impl Iterator<Item = Edge> {
        (0..3).map(move |index| Edge::new(face, index)).filter(|&edge| self.twin(edge).is_wall())
    }
}
