//! A point where a route can turn, and the directions in which it can leave.

use glam::DVec2;

use super::{Edge, MeshLocation};

const QUARTER_TURN: f64 = (1_u32 << 30) as f64;
pub const HALF_TURN: u32 = 1 << 31;
/// Angles are off by a unit or two. Tests on them allow this much, so they keep every link that exact ones would.
const ANGLE_SLACK: u32 = 4;

/// A pseudo-angle: a direction as a number that grows anticlockwise and wraps round, from one division. The
/// opposite direction is exactly [`HALF_TURN`] away.
#[inline]
pub fn angle(direction: DVec2) -> u32 {
    let is_lower = direction.y < 0.0 || direction.y == 0.0 && direction.x < 0.0;
    let upper_x = if is_lower { -direction.x } else { direction.x };
    let within_half = (1.0 - upper_x / (direction.x.abs() + direction.y.abs())) * QUARTER_TURN;
    (within_half as i64 as u32).wrapping_add(u32::from(is_lower) << 31)
}

/// The inverse of [`angle`], with a length of about 1.
pub fn direction(angle: u32) -> DVec2 {
    let x = 1.0 - f64::from(angle % HALF_TURN) / QUARTER_TURN;
    DVec2::new(x, 1.0 - x.abs()) * if angle < HALF_TURN { 1.0 } else { -1.0 }
}

/// A shortest route only ever grazes a corner, so it leaves within one of two wedges: side 0 along the wall ahead, and
/// side 1 along the wall behind. A direction's *offset* is its angle from that side's wall.
///
/// A waypoint is a corner with no walls. Its side 0 goes all the way round.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Corner {
    pub at: DVec2,
    /// The angles of the two walls, widened by the slack. Free space runs anticlockwise from the first to the second.
    /// For a waypoint, 0 and its slot.
    walls: [u32; 2],
    /// The largest offset in a wedge.
    pub width: u32,
    /// The edge of the wall ahead, or else one of the face under it, which is marked as a wall if it is overlaid.
    pub(super) edge: Edge,
}

impl Corner {
    pub fn new(at: DVec2, ahead: DVec2, behind: DVec2) -> Self {
        let walls = [angle(ahead - at).wrapping_sub(ANGLE_SLACK), angle(behind - at).wrapping_add(ANGLE_SLACK)];
        let width = walls[1].wrapping_sub(walls[0]).wrapping_sub(HALF_TURN).min(HALF_TURN - 4096);
        Self { at, walls, width, edge: Edge::new(0, 0) }
    }

    pub(super) fn of_waypoint(at: DVec2, slot: u32) -> Self {
        Self { at, walls: [0, slot], width: u32::MAX, edge: Edge::new(0, 0) }
    }

    pub(super) fn overlaid(location: &MeshLocation, ahead: DVec2, behind: DVec2) -> Self {
        Self { edge: location.edge.across_wall(), ..Self::new(location.at, ahead, behind) }
    }

    /// Whether it is a point of one of the overlay's polygons.
    #[inline]
    pub fn is_overlaid(&self) -> bool {
        self.edge.is_wall()
    }

    /// The slot of the waypoint that it is.
    #[inline]
    pub fn waypoint(&self) -> Option<u32> {
        (self.width == u32::MAX).then_some(self.walls[1])
    }

    pub fn sides(&self) -> std::ops::Range<usize> {
        0..if self.waypoint().is_some() { 1 } else { 2 }
    }

    pub fn wedges(&self) -> [u32; 2] {
        self.walls
    }

    /// The face beside its wall ahead, or else under it.
    pub fn face(&self) -> usize {
        self.edge.face()
    }

    /// Whether the wall ahead runs toward the point.
    pub(super) fn is_ahead(&self, point: DVec2) -> bool {
        self.offset(0, angle(point - self.at)) == ANGLE_SLACK
    }

    pub(super) fn is_behind(&self, point: DVec2) -> bool {
        self.offset(1, angle(point - self.at)) == ANGLE_SLACK
    }

    #[inline]
    pub fn offset(&self, side: usize, angle: u32) -> u32 {
        if side == 0 { angle.wrapping_sub(self.walls[0]) } else { self.walls[1].wrapping_sub(angle) }
    }

    /// The inverse of [`offset`](Self::offset).
    pub fn angle_at(&self, side: usize, offset: u32) -> u32 {
        if side == 0 { self.walls[0].wrapping_add(offset) } else { self.walls[1].wrapping_sub(offset) }
    }

    /// Whether a direction lies in the corner's own free sector. Obstacles that just touch leave another at the vertex.
    pub fn faces(&self, angle: u32) -> bool {
        self.offset(0, angle) <= self.width.saturating_add(HALF_TURN)
    }

    /// Whether a line at this angle, either way along it, grazes the corner.
    #[inline]
    pub fn is_tangent(&self, angle: u32) -> bool {
        self.offset(0, angle) % HALF_TURN <= self.width
    }

    /// For a route that arrives on a tangent heading at `angle`: the side by which it leaves, and the largest offset
    /// that keeps it taut round the corner.
    #[inline]
    pub fn onward(&self, angle: u32) -> (usize, u32) {
        let side = usize::from(self.offset(0, angle) >= HALF_TURN);
        (side, (self.offset(side, angle).saturating_add(ANGLE_SLACK)).min(self.width))
    }
}
