//! Flattens obstacles into the patches that the picture paints.

use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3};
use navi::limits::MAX_COORDINATE;
use navi::{Plane, Point};
use parry3d::shape::{Capsule, Cuboid};

use super::view::View;
use crate::obstacle::{Form, Heightfield, Obstacle};
use crate::scene::{Handle, Kind, Thing};

/// A height field is thinned to this many cells a side, each a few pixels wide.
const MOST_CELLS: usize = 256;
/// The cosine of the tilt past which a face is drawn as a wall.
const STEEP: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Switched off, or not in the planar profile's way.
    Passable,
    /// A triangle of a surface.
    Face,
    /// A steep triangle of a surface.
    Wall,
    /// A whole solid.
    Block,
    /// What an obstacle has inside the slab.
    Solid,
    /// A polygon or a chain, filled by the even-odd rule.
    Prism,
    /// An area, with its tag.
    Area(u32),
}

pub struct Patch {
    pub role: Role,
    pub rings: Vec<Vec<DVec2>>,
    /// The lowest and the highest.
    pub heights: [f64; 2],
    pub rounding: f64,
    /// It runs off the page, so the page is not fitted to it.
    endless: bool,
}

impl Patch {
    /// The convex hull of the points.
    fn around(points: &[DVec3], role: Role) -> Self {
        let heights = points.iter().fold([f64::MAX, f64::MIN], |[low, high], p| [low.min(p.z), high.max(p.z)]);
        let rings = vec![hull(points.iter().map(|point| point.truncate()).collect())];
        Self { role, rings, heights, rounding: 0.0, endless: false }
    }

    pub fn extent(&self) -> impl Iterator<Item = DVec2> {
        self.rings.iter().flatten().filter(|_| !self.endless).flat_map(|&p| [p - self.rounding, p + self.rounding])
    }
}

/// `is_on` stands for the thing's own switch.
pub fn patches(thing: &Thing, is_on: bool, view: &View) -> Vec<Patch> {
    let (Kind::Obstacle(obstacle), Handle::Obstacle(id)) = (&thing.kind, thing.handle) else { return Vec::new() };
    let blocks = is_on
        && view.slab.as_ref().is_none_or(|slab| slab.layers >> obstacle.layer & 1 == 1 && !slab.ignored.contains(&id));
    let placement = DAffine3::from_scale_rotation_translation(
        widen(obstacle.scale.unwrap_or([1.0; 3])),
        DQuat::from_array(obstacle.pose.rotation.map(f64::from)).normalize(),
        widen(obstacle.pose.position),
    );
    let place = |point: Point| view.turn(placement.transform_point3(widen(point)));

    let area = obstacle.area.filter(|_| is_on).map(Role::Area);
    if let Some(mut patch) = prism(obstacle, place) {
        patch.role = area.unwrap_or(if blocks { Role::Prism } else { Role::Passable });
        return vec![patch];
    }
    let triangles: Vec<[DVec3; 3]> = triangles(&obstacle.form).into_iter().map(|corners| corners.map(place)).collect();
    let is_surface = matches!(obstacle.form, Form::Mesh { .. } | Form::Heightfield(_));
    let whole = |role| vec![Patch::around(triangles.as_flattened(), role)];
    match area {
        Some(role) if is_surface => return triangles.iter().map(|corners| Patch::around(corners, role)).collect(),
        Some(role) => return whole(role),
        None => {}
    }
    match &view.slab {
        _ if !blocks => whole(Role::Passable),
        None if is_surface => triangles.iter().map(face).collect(),
        None => whole(Role::Block),
        Some(slab) => {
            let parts: Vec<Vec<DVec3>> =
                triangles.iter().map(|corners| clip(corners, slab.heights)).filter(|part| !part.is_empty()).collect();
            if parts.is_empty() {
                whole(Role::Passable)
            } else if is_surface {
                parts.iter().map(|part| Patch::around(part, Role::Solid)).collect()
            } else {
                vec![Patch::around(&parts.concat(), Role::Solid)]
            }
        }
    }
}

fn widen(point: Point) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn face(corners: &[DVec3; 3]) -> Patch {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let mut patch =
        Patch::around(corners, if normal.z.abs() < STEEP * normal.length() { Role::Wall } else { Role::Face });
    patch.heights[1] = corners.iter().map(|corner| corner.z).sum::<f64>() / 3.0;
    patch
}

/// `None` unless the obstacle is a polygon or a chain.
fn prism(obstacle: &Obstacle, place: impl Fn(Point) -> DVec3) -> Option<Patch> {
    let (plane, rings) = match &obstacle.form {
        Form::Polygon { plane, rings } => (*plane, rings.clone()),
        Form::Chain { plane, points, closed } => {
            // There and back again, which encloses nothing.
            let there = points.iter().chain(points.first().filter(|_| *closed));
            (*plane, vec![there.clone().chain(there.rev()).copied().collect()])
        }
        _ => return None,
    };
    let lift =
        |[u, v]: [f32; 2], along: f32| place(if plane == Plane::Xy { [u, v, along] } else { [u, along, v] }).truncate();
    let endless = lift([0.0; 2], 0.0).distance(lift([0.0; 2], 1.0)) > 1e-3;
    let rings = if endless {
        vec![hull(rings.iter().flatten().flat_map(|&p| [lift(p, -MAX_COORDINATE), lift(p, MAX_COORDINATE)]).collect())]
    } else {
        rings.iter().map(|ring| ring.iter().map(|&point| lift(point, 0.0)).collect()).collect()
    };
    let rounding = obstacle.rounding.unwrap_or(0.0).into();
    Some(Patch { role: Role::Prism, rings, heights: [f64::NAN; 2], rounding, endless })
}

fn triangles(form: &Form) -> Vec<[Point; 3]> {
    fn unindex<P: Copy + Into<Point>>(vertices: &[P], triangles: &[[u32; 3]]) -> Vec<[Point; 3]> {
        triangles.iter().map(|corners| corners.map(|corner| vertices[corner as usize].into())).collect()
    }
    let (vertices, triangles) = match form {
        Form::Box { half } => Cuboid::new(Vec3::from(*half)).to_trimesh(),
        Form::Sphere { radius } => Capsule::new_y(0.0, *radius).to_trimesh(32, 16),
        Form::Capsule { radius, half_height } => Capsule::new_y(*half_height, *radius).to_trimesh(32, 16),
        Form::Convex { points } => {
            let points: Vec<Vec3> = points.iter().map(|&point| point.into()).collect();
            // Too few or collinear points have no hull, and are drawn as they are.
            let fan = (0..points.len() as u32).map(|index| [0, index, index]).collect();
            parry3d::transformation::try_convex_hull(&points).unwrap_or((points, fan))
        }
        Form::Mesh { mesh, .. } => return unindex(&mesh.vertices, &mesh.triangles),
        Form::Heightfield(field) => return terrain(field),
        Form::Polygon { .. } | Form::Chain { .. } => return Vec::new(),
    };
    unindex(&vertices, &triangles)
}

fn terrain(field: &Heightfield) -> Vec<[Point; 3]> {
    let (across, down) = (field.columns - 1, field.heights.len() / field.columns - 1);
    let stride = across.max(down).div_ceil(MOST_CELLS);
    let sample = |column: usize, row: usize| {
        let (column, row) = (column.min(across), row.min(down));
        let (x, z) = (column as f32 / across as f32, row as f32 / down as f32);
        [x * field.size[0], field.heights[row * field.columns + column], z * field.size[1]]
    };
    let cells = (0..down).step_by(stride).flat_map(|row| (0..across).step_by(stride).map(move |column| (column, row)));
    cells
        .filter(|(column, row)| field.holes.get(row * across + column) != Some(&true))
        .flat_map(|(column, row)| {
            let (near, far) = (sample(column, row), sample(column + stride, row + stride));
            [[near, sample(column + stride, row), far], [near, far, sample(column, row + stride)]]
        })
        .collect()
}

/// The corners, in no order, of the part of a triangle between two heights.
fn clip(corners: &[DVec3; 3], heights: [f64; 2]) -> Vec<DVec3> {
    let mut part = Vec::new();
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % 3];
        if (heights[0]..=heights[1]).contains(&from.z) {
            part.push(from);
        }
        let crossed = heights.into_iter().filter(|&height| (from.z < height) != (to.z < height));
        part.extend(crossed.map(|height| from.lerp(to, (height - from.z) / (to.z - from.z))));
    }
    part
}

/// Anticlockwise, by Andrew's monotone chain. parry3d has no public hull in 2D.
fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut ring = Vec::new();
    for _ in 0..2 {
        let first = ring.len();
        for &point in &points {
            while matches!(ring[first..], [.., a, b] if DVec2::perp_dot(b - a, point - a) <= 0.0) {
                ring.pop();
            }
            ring.push(point);
        }
        ring.pop();
        points.reverse();
    }
    ring
}
