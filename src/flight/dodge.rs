//! The quick way: fly at the goal, and swerve round whatever is in the way. It needs no atlas.
//!
//! No route beats the straight line, so one that is barely longer is known to be good enough without a search.

use glam::DVec3;
use smallvec::SmallVec;

use super::piece::{Core, Piece};
use super::sky::Sky;
use super::{length, rounded};

/// A route may be this many times the straight line before it is tightened.
const MOST_DETOUR: f64 = 1.12;
const MOST_SWERVES: usize = 64;

/// Appends a clear route between two free points, with both of them, if it finds one.
pub fn dodge(sky: &Sky, start: DVec3, goal: DVec3, route: &mut Vec<DVec3>) -> bool {
    let mut spare = (MOST_DETOUR - 1.0) * start.distance(goal);
    let mut ahead = SmallVec::<[DVec3; MOST_SWERVES]>::from_elem(goal, 1);
    let (mut here, mut swerves) = (start, 0);
    route.push(start);
    while let Some(&target) = ahead.last() {
        let Some(piece) = worst_blocker(sky, here, target) else {
            here = target;
            route.extend(ahead.pop());
            continue;
        };
        swerves += 1;
        let Some(swerve) = swerve(sky, &piece, here, target, spare).filter(|_| swerves <= MOST_SWERVES) else {
            return false;
        };
        spare -= swerve.detour;
        ahead.extend(swerve.points.into_iter().rev());
    }
    true
}

/// The envelope of the obstacle in the way whose middle comes first.
fn worst_blocker(sky: &Sky, from: DVec3, to: DVec3) -> Option<Piece> {
    let (middle, arm) = crate::space::symmetric_form(from, to);
    let mut first: Option<(f64, Piece)> = None;
    sky.blockers.any_along(from, to, sky.radius, |_, obstacle| {
        if obstacle.touches(middle, arm, sky.radius) {
            let piece = sky.envelope(obstacle);
            let distance = piece.nearest(from).distance_squared(from);
            if first
                .is_none_or(|first| distance < first.0 || distance == first.0 && piece.identity() < first.1.identity())
            {
                first = Some((distance, piece));
            }
        }
        false
    });
    first.map(|first| first.1)
}

struct Swerve {
    points: SmallVec<[DVec3; 2]>,
    detour: f64,
}

/// The shortest of a few ways round a piece that turns in free air and adds less than `spare`.
fn swerve(sky: &Sky, piece: &Piece, from: DVec3, to: DVec3, spare: f64) -> Option<Swerve> {
    let Core::Block { centre, axes, .. } = piece.core else { return None };
    let (along, span) = (to - from).normalize_and_length();
    let away = (from - centre).reject_from_normalized(along);
    let sides = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| axis.cross(along));
    let sides = sides.into_iter().flat_map(|side| [side, -side]).chain([away]).filter_map(DVec3::try_normalize);
    let mut swerves: SmallVec<[Swerve; 7]> = sides
        .filter_map(|side| {
            let (out, back) = (clearing_slope(piece, from, along, side)?, clearing_slope(piece, to, -along, side)?);
            let run = span * back / (out + back);
            let apex = rounded(from + (along + side * out) * run);
            let detour = length(&[from, apex, to]) - span;
            (detour < spare).then(|| Swerve { points: SmallVec::from_elem(apex, 1), detour })
        })
        .collect();
    swerves.sort_by(|a, b| a.detour.total_cmp(&b.detour));
    swerves.into_iter().find(|swerve| swerve.points.iter().all(|&point| sky.is_clear(point, point)))
}

/// How much a line from `end` must climb toward `side` for each metre `along`, to clear the piece.
fn clearing_slope(piece: &Piece, end: DVec3, along: DVec3, side: DVec3) -> Option<f64> {
    let Core::Block { centre, axes, half } = piece.core else { return None };
    let berth = piece.berth();
    let mut normal = side;
    let mut slope = None;
    // Each step takes the tangent to the corner that stands out most from the last one.
    for _ in 0..3 {
        let corner = centre + axes * half.copysign(axes.mul_transpose_vec3(normal)) - end;
        let (x, y) = (corner.dot(along), corner.dot(side));
        let run = (x * x + y * y - berth * berth).max(0.0).sqrt();
        let (forward, up) = (x * run - y * berth, y * run + x * berth);
        if forward <= 0.0 || up <= 0.0 {
            return None;
        }
        (normal, slope) = (side * forward - along * up, Some(up / forward));
    }
    slope
}
