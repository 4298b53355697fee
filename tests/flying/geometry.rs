//! The reference for clearance: every obstacle as rounded triangles, and exact distances to them. It uses no cast of
//! Navi's.

use glam::{DQuat, DVec3, Quat, Vec3};
use navi::{Plane, Point, Pose, Shape};

type Triangle = [DVec3; 3];

/// How far an endless wall reaches here: past anywhere that a test flies.
const ENDLESS: f32 = 1e4;

/// A shape, and the same as triangles.
#[derive(Clone)]
pub struct Body {
    pub shape: Shape,
    triangles: Vec<[Point; 3]>,
    rounding: f32,
    /// Its triangles bound a convex solid.
    is_solid: bool,
}

impl Body {
    pub fn cuboid(half: Point) -> Self {
        let corner = |bits: usize| [0, 1, 2].map(|axis| [-half[axis], half[axis]][bits >> axis & 1]);
        let sides = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let triangles = sides.into_iter().flat_map(|side| halves(side.map(corner))).collect();
        Self { shape: Shape::cuboid(half).unwrap(), triangles, rounding: 0.0, is_solid: true }
    }

    pub fn capsule(radius: f32, half_height: f32) -> Self {
        let triangles = vec![[-half_height, half_height, half_height].map(|y| [0.0, y, 0.0])];
        Self { shape: Shape::capsule(radius, half_height).unwrap(), triangles, rounding: radius, is_solid: false }
    }

    /// A face is any three points that have all the others on one side.
    pub fn convex(points: &[Point]) -> Self {
        let count = points.len();
        let triples = (0..count).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        let faces = triples.filter(|triple| {
            let others = (0..count).filter(|index| !triple.contains(index));
            let triangle = triple.map(|index| wide(points[index]));
            others.filter(|&index| height(&triangle, wide(points[index])) > 0.0).count() % (count - 3) == 0
        });
        let triangles = faces.map(|face| face.map(|index| points[index])).collect();
        Self { shape: Shape::convex(points).unwrap(), triangles, rounding: 0.0, is_solid: true }
    }

    pub fn mesh(triangles: Vec<[Point; 3]>) -> Self {
        let indices: Vec<_> = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|at| 3 * index + at)).collect();
        let shape = Shape::mesh(triangles.as_flattened(), &indices).unwrap();
        Self { shape, triangles, rounding: 0.0, is_solid: false }
    }

    /// It has as many rows as columns.
    pub fn heightfield(size: [f32; 2], heights: &[f32], holes: &[bool]) -> Self {
        let cells = heights.len().isqrt() - 1;
        let sample = |x: usize, z: usize| {
            [size[0] * x as f32 / cells as f32, heights[z * (cells + 1) + x], size[1] * z as f32 / cells as f32]
        };
        let kept = (0..cells * cells).filter(|&cell| holes.get(cell) != Some(&true));
        let quads = kept.map(|cell| (cell % cells, cell / cells));
        let quads = quads.map(|(x, z)| [sample(x, z), sample(x + 1, z), sample(x + 1, z + 1), sample(x, z + 1)]);
        let shape = Shape::heightfield(size, cells + 1, heights, holes).unwrap();
        Self { shape, triangles: quads.flat_map(halves).collect(), rounding: 0.0, is_solid: false }
    }

    /// A polygon of three corners in the XZ plane.
    pub fn prism(corners @ [a, b, c]: [[f32; 2]; 3]) -> Self {
        let shape = Shape::polygon(Plane::Xz, &[corners]).unwrap();
        Self { shape, is_solid: true, ..Self::chain(Plane::Xz, &[a, b, c, a], 0.0) }
    }

    pub fn chain(plane: Plane, points: &[[f32; 2]], rounding: f32) -> Self {
        let lift = |[u, v]: [f32; 2], w| if plane == Plane::Xz { [u, w, v] } else { [u, v, w] };
        let edges = points.iter().zip(&points[1.min(points.len() - 1)..]);
        let walls = edges.map(|(&a, &b)| [lift(a, -ENDLESS), lift(b, -ENDLESS), lift(b, ENDLESS), lift(a, ENDLESS)]);
        let shape = Shape::chain(plane, points, false).and_then(|chain| chain.rounded(rounding)).unwrap();
        Self { shape, triangles: walls.flat_map(halves).collect(), rounding, is_solid: false }
    }
}

pub fn halves([a, b, c, d]: [Point; 4]) -> [[Point; 3]; 2] {
    [[a, b, c], [a, d, c]]
}

/// A body in its place.
struct Placed {
    triangles: Vec<(Triangle, [DVec3; 2])>,
    bounds: [DVec3; 2],
    rounding: f64,
    /// A point inside it, if it is a convex solid.
    middle: Option<DVec3>,
}

pub struct Geometry(Vec<Placed>);

impl Geometry {
    pub fn new(obstacles: &[(Body, Pose)]) -> Self {
        let placed = |(body, pose): &(Body, Pose)| {
            let turn: DQuat = Quat::from_array(pose.rotation).as_dquat().normalize();
            let corners: Vec<_> =
                body.triangles.as_flattened().iter().map(|&point| turn * wide(point) + wide(pose.position)).collect();
            Placed {
                triangles: corners.as_chunks().0.iter().map(|triangle| (*triangle, bounds(triangle))).collect(),
                bounds: bounds(&corners),
                rounding: body.rounding.into(),
                middle: body.is_solid.then(|| corners.iter().sum::<DVec3>() / corners.len() as f64),
            }
        };
        Self(obstacles.iter().map(placed).collect())
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.touched(from, to, radius).next().is_none()
    }

    pub fn count_near(&self, point: Vec3, radius: f32) -> usize {
        self.touched(point, point, radius).count()
    }

    /// Whether a straight way comes into the open, and then meets something more.
    pub fn hops(&self, from: Vec3, to: Vec3) -> bool {
        let mut points = (0..=200_u8).map(|step| from.lerp(to, f32::from(step) / 200.0));
        points.find(|&at| self.is_clear(at, at, 0.0)).is_some_and(|open| !self.is_clear(open, to, 0.0))
    }

    fn touched(&self, from: Vec3, to: Vec3, radius: f32) -> impl Iterator<Item = &Placed> {
        let (from, to) = (from.as_dvec3(), to.as_dvec3());
        let [low, high] = bounds(&[from, to]);
        self.0.iter().filter(move |body| {
            let reach = body.rounding + f64::from(radius);
            let is_near = |other: &[DVec3; 2]| (other[0] - high).max(low - other[1]).max_element() <= reach;
            let holds_start =
                |middle| body.triangles.iter().all(|(face, _)| height(face, from) * height(face, middle) > 0.0);
            is_near(&body.bounds)
                && (body.middle.is_some_and(holds_start)
                    || body.triangles.iter().any(|(face, bounds)| is_near(bounds) && touches(face, from, to, reach)))
        })
    }
}

fn wide(point: Point) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn bounds(points: &[DVec3]) -> [DVec3; 2] {
    points.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], &point| [low.min(point), high.max(point)])
}

/// Above the triangle's plane, or 0 if it has none.
fn height(&[a, b, c]: &Triangle, point: DVec3) -> f64 {
    (b - a).cross(c - a).normalize_or_zero().dot(point - a)
}

/// A segment comes nearest a triangle where it pierces it, where an end lies over it, or at one of its edges.
fn touches(triangle @ &[a, b, c]: &Triangle, from: DVec3, to: DVec3, reach: f64) -> bool {
    let (normal, edges) = ((b - a).cross(c - a).normalize_or_zero(), [(a, b), (b, c), (c, a)]);
    let [first, last] = [from, to].map(|end| normal.dot(end - triangle[0]));
    if first.min(last) > reach || first.max(last) < -reach {
        return false;
    }
    let is_over = |point: DVec3| edges.iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) > 0.0);
    first * last < 0.0 && is_over(from.lerp(to, first / (first - last)))
        || first.abs() <= reach && is_over(from)
        || last.abs() <= reach && is_over(to)
        || edges.iter().any(|&(p, q)| segment_distance(from, to, p, q) <= reach + 1e-9)
}

/// Two segments come nearest at an end of one, or where their lines do.
fn segment_distance(a: DVec3, b: DVec3, p: DVec3, q: DVec3) -> f64 {
    let to_segment = |point: DVec3, start: DVec3, end: DVec3| {
        let t = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
        point.distance(start.lerp(end, t.clamp(0.0, 1.0)))
    };
    let across = (b - a).cross(q - p);
    let t = (p - a).cross(q - p).dot(across) / across.length_squared().max(1e-30);
    let from_first = [a, b, a.lerp(b, t.clamp(0.0, 1.0))].map(|point| to_segment(point, p, q));
    from_first.into_iter().chain([p, q].map(|point| to_segment(point, a, b))).fold(f64::MAX, f64::min)
}
