//! Polygons and chains: edges in a plane, endless along its normal.

use glam::{DVec2, DVec3, Vec2};

use super::Contact;
use crate::base::Plane;
use crate::base::bvh::{Bvh, Ray};
use crate::base::error::{Error, Result};
use crate::base::geometry::distance::{nearest_on_segment, segments_touch};
use crate::base::geometry::{Bounds, flat};
use crate::base::limits::{MAX_OUTLINE_POINTS, check_coordinates, check_count};

pub struct Outline {
    pub plane: Plane,
    pub solid: bool,
    pub closed: bool,
    /// A polygon's rings, or the one line of a chain.
    pub lines: Vec<Vec<DVec2>>,
    /// With the plane as XY, as in the tree.
    edges: Vec<[Vec2; 2]>,
    tree: Bvh,
}

impl Outline {
    pub fn polygon(plane: Plane, rings: &[impl AsRef<[[f32; 2]]>]) -> Result<Self> {
        check_count(
            "rings",
            rings.iter().map(|ring| ring.as_ref().len()).fold(0, usize::saturating_add),
            MAX_OUTLINE_POINTS,
        )?;
        if rings.is_empty() {
            return Err(Error::invalid("rings", "must hold at least one ring"));
        }
        for (index, ring) in rings.iter().map(AsRef::as_ref).enumerate() {
            if ring.len() < 3 {
                let cause = format!("need at least 3 points each, but ring {index} has {}", ring.len());
                return Err(Error::invalid("rings", cause));
            }
            check_coordinates("rings", ring.as_flattened())?;
        }
        Ok(Self::new(plane, rings.iter().map(AsRef::as_ref), true, true))
    }

    pub fn chain(plane: Plane, points: &[[f32; 2]], closed: bool) -> Result<Self> {
        check_count("points", points.len(), MAX_OUTLINE_POINTS)?;
        check_coordinates("points", points.as_flattened())?;
        if points.is_empty() {
            return Err(Error::invalid("points", "must hold at least one point"));
        }
        Ok(Self::new(plane, [points].into_iter(), closed, false))
    }

    fn new<'a>(plane: Plane, lines: impl Iterator<Item = &'a [[f32; 2]]>, closed: bool, solid: bool) -> Self {
        let lines: Vec<Vec<DVec2>> =
            lines.map(|line| line.iter().map(|&point| Vec2::from(point).as_dvec2()).collect()).collect();
        let mut edges = Vec::new();
        for line in &lines {
            let count = if closed { line.len() } else { (line.len() - 1).max(1) };
            edges.extend((0..count).map(|index| [line[index].as_vec2(), line[(index + 1) % line.len()].as_vec2()]));
        }
        let tree = Bvh::new((0..).zip(edges.iter().map(|edge| Bounds::of_points(edge.map(|end| end.extend(0.0))))));
        Self { plane, solid, closed, lines, edges, tree }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn bounds(&self, convex_radius: f64) -> Bounds {
        let flat = self.tree.bounds();
        let corner = |point: glam::Vec3, by: f64| self.plane.lift(point.as_dvec3().truncate() + by, 0.0);
        Bounds::new(corner(flat.low, -convex_radius), corner(flat.high, convex_radius))
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.edges.iter().map(|edge| edge.map(|end| end.as_dvec2()))
    }

    #[inline]
    fn edge(&self, index: u32) -> [DVec3; 2] {
        self.edges[index as usize].map(|end| end.as_dvec2().extend(0.0))
    }

    /// Whether `hit` holds for any edge whose bounds overlap `bounds`, seen along the normal.
    pub fn any_in(&self, bounds: &Bounds, mut hit: impl FnMut([DVec2; 2]) -> bool) -> bool {
        let [low, high] = [bounds.low, bounds.high].map(|corner| self.plane.flatten(corner.as_dvec3()).extend(0.0));
        self.tree.any_in(&Bounds::new(low, high), |index| hit(self.edge(index).map(DVec3::truncate)))
    }

    /// By the even-odd rule.
    pub fn contains(&self, point: DVec3) -> bool {
        if !self.solid {
            return false;
        }
        let point = self.plane.flatten(point);
        let mut inside = false;
        self.tree.each_in(&Bounds::new(point.extend(0.0), DVec3::new(1e9, point.y, 0.0)), |index| {
            let [a, b] = self.edge(index).map(DVec3::truncate);
            inside ^= (a.y > point.y) != (b.y > point.y) && (flat::orient2d(a, b, point) > 0.0) == (b.y > a.y);
        });
        inside
    }

    pub fn touches(&self, from: DVec3, to: DVec3, reach: f64) -> bool {
        let [a, b] = [from, to].map(|end| self.plane.flatten(end).extend(0.0));
        let touches = |index| {
            let [c, d] = self.edge(index);
            segments_touch(a, b, c, d, reach)
        };
        self.tree.any_along(&Ray::new(a, b, DVec3::splat(reach)), touches) || self.contains(from)
    }

    /// Inside a polygon, the nearest edge. Elsewhere, the edges that may lie within `reach`.
    pub fn contacts(&self, point: DVec3, reach: f64, mut visit: impl FnMut(Contact)) {
        let flat = self.plane.flatten(point).extend(0.0);
        let contact = |index| {
            let [a, b] = self.edge(index);
            let sideways = || (b - a).truncate().perp().normalize_or(DVec2::Y).extend(0.0);
            let contact = Contact::between(flat, nearest_on_segment(flat, a, b), sideways);
            Contact { normal: self.plane.split(contact.normal), ..contact }
        };
        if !self.contains(point) {
            return self.tree.each_in(&Bounds::around(flat, reach), |index| visit(contact(index)));
        }
        let mut nearest = contact(0);
        self.tree.nearest_first(flat, f64::INFINITY, |index| {
            nearest = std::cmp::min_by(nearest, contact(index), |a, b| a.distance.total_cmp(&b.distance));
            nearest.distance * nearest.distance
        });
        visit(Contact { distance: -nearest.distance, normal: -nearest.normal });
    }
}
