//! Recognises squares that are empty, or open ground from side to side, which need no grid whatever their size.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::config::WalkConfig;
use super::faces::{Facet, any_face, height_on};
use super::height_detail::{HeightDetail, HeightPlane, OPEN_SLOPE_ERROR, grid_place};
use super::{QuadKey, edges};
use crate::base::geometry::distance::Triangle;
use crate::collision::Obstacle;
use crate::collision::shape::{HeightField, ShapeKind};

/// A square that holds more is split, so that a short walk looks at little.
const MAX_FACES: usize = 32;
const MAX_FIELD_CELLS: f64 = 8192.0;

type Faces = SmallVec<[Triangle; MAX_FACES]>;

/// The height detail of the square's ground, if it has any. `None` unless it is uniform. `obstacles` are those near it.
pub fn detail<'a>(
    square: QuadKey,
    mut obstacles: impl Iterator<Item = &'a Obstacle>,
    config: &WalkConfig,
) -> Option<Option<HeightDetail>> {
    let (low, high) = square.surroundings(config.border());
    let reach = config.column_bounds(low, high);
    let area = corners(low * config.cell_size, high * config.cell_size);
    let (mut only, mut faces) = (None, Faces::new());
    let is_busy = obstacles.any(|obstacle| {
        if !obstacle.placement.bounds.overlaps(&reach) {
            return false;
        }
        let known = faces.len();
        let has_faces = matches!(obstacle.shape, ShapeKind::Box { .. } | ShapeKind::Mesh(_));
        let has_too_many = has_faces
            && any_face(obstacle, &reach, |face| {
                let overlaps = overlaps(face, &area);
                let is_full = overlaps && faces.len() == MAX_FACES;
                faces.extend((overlaps && !is_full).then_some(*face));
                is_full
            });
        has_too_many || (!has_faces || faces.len() > known) && only.replace(obstacle).is_some()
    });
    match only {
        _ if is_busy => None,
        None => Some(None),
        Some(obstacle @ Obstacle { shape: ShapeKind::Field(field), .. }) => {
            open_field(obstacle, field, &area, config).map(Some)
        }
        Some(obstacle) => open_plane(square, &faces, obstacle.is_convex(), &area, config).map(Some),
    }
}

fn corners(low: DVec2, high: DVec2) -> [DVec2; 4] {
    [low, high.with_y(low.y), high, low.with_y(high.y)]
}

/// Seen from above, by separating axes. The face may be a line or a point there.
fn overlaps(face: &Triangle, area: &[DVec2; 4]) -> bool {
    let (centre, half) = ((area[0] + area[2]) * 0.5, (area[2] - area[0]) * 0.5);
    let [a, b, c] = face.map(|corner| corner.xz() - centre);
    [DVec2::X, DVec2::Y, (b - a).perp(), (c - b).perp(), (a - c).perp()].into_iter().all(|axis| {
        let (along, reach) = (DVec3::new(a.dot(axis), b.dot(axis), c.dot(axis)), half.dot(axis.abs()));
        along.min_element() <= reach && along.max_element() >= -reach
    })
}

/// The faces must form one gentle plane with no edge in the area. A convex solid may have others under it.
fn open_plane(
    square: QuadKey,
    faces: &Faces,
    is_solid: bool,
    area: &[DVec2; 4],
    config: &WalkConfig,
) -> Option<HeightDetail> {
    let centre = (area[0] + area[2]) * 0.5;
    let facets = faces.iter().filter(|face| height_on(face, centre, 1e-6).is_some()).filter_map(Facet::new);
    let top = facets.max_by(|a, b| a.height(centre).total_cmp(&b.height(centre)))?;
    let is_level = |face: &&Triangle| face.iter().all(|corner| (corner.y - top.plane_height(corner.xz())).abs() < 1e-4);
    let level: SmallVec<[Facet; MAX_FACES]> = faces.iter().filter(is_level).filter_map(Facet::new).collect();
    let is_joined = |(from, to): (DVec2, DVec2)| {
        !overlaps(&[from, to, to].map(|end| DVec3::new(end.x, 0.0, end.y)), area)
            || level.iter().any(|other| edges(&other.corners).any(|(&start, &end)| (start, end) == (to, from)))
    };
    let is_open = top.gradient.length() <= config.gradient
        && (is_solid && !level.is_empty() || level.len() == faces.len())
        && level.iter().flat_map(Facet::edges).all(is_joined);
    let (origin, size) = (square.low() * config.cell_size, square.size() * config.cell_size);
    let plane =
        HeightPlane { height: top.plane_height(origin), gradient: top.gradient, error: OPEN_SLOPE_ERROR, quarters: 0 };
    is_open.then(|| match top.gradient {
        DVec2::ZERO => HeightDetail::Level { height: f64::from(plane.height as f32), is_exact: true },
        _ => HeightDetail::planes(origin, size, vec![plane]),
    })
}

fn open_field(
    obstacle: &Obstacle,
    field: &Arc<HeightField>,
    area: &[DVec2; 4],
    config: &WalkConfig,
) -> Option<HeightDetail> {
    let placement = &obstacle.placement;
    let [a, b, c, d] = area.map(|corner| grid_place(field, placement, corner));
    let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    let is_open = placement.axes.y_axis.abs_diff_eq(DVec3::Y, 1e-9)
        && (high - low + 2.0).element_product() <= MAX_FIELD_CELLS
        && field.is_gentle(low, high, config.gradient);
    is_open.then(|| HeightDetail::Field { field: field.clone(), placement: Box::new(*placement) })
}
