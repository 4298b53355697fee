//! Turning points that lead round one box, sphere or capsule.

use glam::DVec3;

use super::piece::{Core, Piece};
use super::polygon::best_stop_on_line;

/// A turn whose cosine is under this is taken in two or more steps.
const SHARPEST: f64 = 0.2;

/// A plane through a point that just clears a piece, seen along a direction that lies in it.
struct Tangent {
    normal: DVec3,
    /// From the point toward where it touches, and how far that is.
    heading: DVec3,
    run: f64,
}

/// Visits a point on each side of a piece that lies between `from` and `to`. The piece does not hide it from `from`.
pub fn ways_round(piece: &Piece, from: DVec3, to: DVec3, mut visit: impl FnMut(DVec3)) {
    let Core::Block { centre, axes, half } = piece.core else { return };
    let along = (to - from).normalize();
    let past_middle = (centre - from).cross(along).try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());
    let hinges = if half.x == 0.0 && half.z == 0.0 {
        [Some(past_middle), Some(past_middle.cross(along)), (half.y > 0.0).then_some(axes.y_axis)]
    } else {
        [axes.x_axis, axes.y_axis, axes.z_axis].map(Some)
    };
    let berths = [from, to].map(|end| piece.berth().min(piece.nearest(end).distance(end)));
    for hinge in hinges.into_iter().flatten().flat_map(|hinge| [hinge, -hinge]) {
        let Some(out) = tangent(piece, berths[0], from, along, hinge) else { continue };
        let back = tangent(piece, berths[1], to, -along, -hinge).filter(|back| back.normal.dot(out.normal) > SHARPEST);
        let apex = back.map(|back| back.normal.dot(to - from) / back.normal.dot(out.heading));
        let run = apex.filter(|run| run.is_finite() && *run > 0.0).unwrap_or(out.run + 0.7 * piece.berth());
        let on_line = from + out.heading * run;
        visit(on_line + hinge * best_stop_on_line(on_line, hinge, from, to) + out.normal * (piece.berth() - berths[0]));
    }
}

/// It is found by turning `along` about `hinge`. `None` when the piece, seen along `hinge`, covers the point.
fn tangent(piece: &Piece, berth: f64, point: DVec3, along: DVec3, hinge: DVec3) -> Option<Tangent> {
    let Core::Block { centre, axes, half } = piece.core else { return None };
    let mut normal = hinge.cross(along);
    // Each step takes the tangent to the corner that stands out most from the last one.
    for _ in 0..3 {
        let corner = centre + axes * half.copysign(axes.mul_transpose_vec3(normal));
        let (toward, distance) = (corner - point).reject_from_normalized(hinge).normalize_and_length();
        let sine = (berth / distance).min(1.0);
        let cosine = (1.0 - sine * sine).sqrt();
        let heading = toward * cosine + hinge.cross(toward) * sine;
        normal = hinge.cross(heading);
        if piece.support(normal) + berth <= normal.dot(point) + 1e-6 && distance > 0.0 {
            return Some(Tangent { normal, heading, run: distance * cosine });
        }
    }
    None
}
