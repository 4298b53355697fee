//! Exact tests on a strictly convex polygon, whose points run anticlockwise.

use glam::DVec2;

use super::flat::orient2d;

#[inline]
fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().scan(polygon[polygon.len() - 1], |from, &to| Some((std::mem::replace(from, to), to)))
}

/// The indices before and after one.
#[inline]
pub fn neighbours(polygon: &[DVec2], index: usize) -> [usize; 2] {
    [index.checked_sub(1).unwrap_or(polygon.len() - 1), if index + 1 < polygon.len() { index + 1 } else { 0 }]
}

/// Whether the segment and the polygon share a point, by the separating axis theorem.
#[inline]
pub fn meets(polygon: &[DVec2], a: DVec2, b: DVec2) -> bool {
    let first = if a == b { 0.0 } else { orient2d(a, b, polygon[0]).signum() };
    let is_aside = first != 0.0 && polygon.iter().all(|&point| orient2d(a, b, point) * first > 0.0);
    !is_aside && !edges(polygon).any(|(from, to)| orient2d(from, to, a) < 0.0 && orient2d(from, to, b) < 0.0)
}

/// Like [`meets`], but a line of sight may end at a vertex, or be one whole edge.
#[inline]
pub fn blocks_sight(polygon: &[DVec2], a: DVec2, b: DVec2) -> bool {
    let Some(index) = polygon.iter().position(|&point| point == a || point == b) else { return meets(polygon, a, b) };
    let (vertex, [before, after]) = (polygon[index], neighbours(polygon, index).map(|index| polygon[index]));
    let other = if vertex == a { b } else { a };
    other != before && other != after && orient2d(before, vertex, other) >= 0.0 && orient2d(vertex, after, other) >= 0.0
}

/// Visits the indices of the two vertices that lines from a point graze. From a vertex, they are its neighbours.
#[inline]
pub fn each_tangent(polygon: &[DVec2], point: DVec2, mut visit: impl FnMut(usize)) {
    let last = polygon.len() - 1;
    let mut was_facing = orient2d(polygon[last], polygon[0], point) < 0.0;
    for (index, &vertex) in polygon.iter().enumerate() {
        if vertex == point {
            return neighbours(polygon, index).into_iter().for_each(visit);
        }
        let is_facing = orient2d(vertex, polygon[if index < last { index + 1 } else { 0 }], point) < 0.0;
        if std::mem::replace(&mut was_facing, is_facing) != is_facing {
            visit(index);
        }
    }
}
