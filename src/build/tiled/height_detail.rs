//! The height of a layer of ground, near enough to tell floors apart and to see where a leg needs a point.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::collision::Placement;
use crate::collision::shape::HeightField;

/// A plane that fits this well needs no probe.
pub const EXACT: f64 = 1e-4;
/// Of a plane that is read off a face. Its last bits depend on its square, so no point of a route is taken from it.
pub const OPEN_SLOPE_ERROR: f32 = 2e-4;

pub enum HeightDetail {
    /// One height all over. It `is_exact` where no sampling has gone into it.
    Level { height: f64, is_exact: bool },
    /// A quadtree of planes over a square. The first patch is its root.
    Planes { origin: DVec2, size: f64, planes: Box<[HeightPlane]> },
    /// An upright height field, read in place.
    Field { field: Arc<HeightField>, placement: Box<Placement> },
}

#[derive(Clone, Copy, Default)]
pub struct HeightPlane {
    /// At the detail's origin.
    pub height: f64,
    pub gradient: DVec2,
    /// How far the ground may lie from the plane.
    pub error: f32,
    /// The first of its four quarters, along X first, or 0.
    pub quarters: u32,
}

impl HeightPlane {
    #[inline]
    pub fn height_at(&self, offset: DVec2) -> f64 {
        self.height + self.gradient.dot(offset)
    }

    #[inline]
    fn level(&self, from: DVec2, along: DVec2, t: f64) -> HeightSample {
        HeightSample { t, height: self.height_at(from + along * t), error: self.error.into() }
    }
}

/// The ground at a fraction of the way along a line.
#[derive(Clone, Copy)]
pub struct HeightSample {
    pub t: f64,
    pub height: f64,
    pub error: f64,
}

impl HeightDetail {
    pub fn planes(origin: DVec2, size: f64, planes: Vec<HeightPlane>) -> Self {
        match planes[..] {
            [HeightPlane { height, gradient: DVec2::ZERO, error: 0.0, .. }] => Self::Level { height, is_exact: false },
            _ => Self::Planes { origin, size, planes: planes.into() },
        }
    }

    /// Whether no probe could tell the height better.
    #[inline]
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Level { is_exact: true, .. } | Self::Field { .. })
    }

    /// For a neighbour's. So no route shows where open ground happens to be divided.
    #[inline]
    pub fn goes_on_in(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Level { height, .. }, Self::Level { height: other, .. }) => height == other,
            (Self::Field { field, placement }, Self::Field { field: other, placement: others }) => {
                Arc::ptr_eq(field, other) && placement.origin == others.origin && placement.axes == others.axes
            }
            (Self::Planes { origin, planes, .. }, Self::Planes { origin: other, planes: others, .. }) => {
                matches!((&planes[..], &others[..]), ([a], [b]) if [a.error, b.error] == [OPEN_SLOPE_ERROR; 2]
                    && a.gradient.abs_diff_eq(b.gradient, 1e-9)
                    && (a.height_at(other - origin) - b.height).abs() < 1e-6)
            }
            _ => false,
        }
    }

    /// The height, and how far it may be off.
    #[inline]
    pub fn at(&self, at: DVec2) -> (f64, f64) {
        match self {
            Self::Level { height, .. } => (*height, 0.0),
            Self::Planes { origin, size, planes } => {
                let (patch, ..) = leaf(planes, *size, at - *origin);
                (patch.height_at(at - *origin), patch.error.into())
            }
            Self::Field { field, placement } => {
                (placement.origin.y + field.height_at(grid_place(field, placement, at)), 0.0)
            }
        }
    }

    /// Appends the ground along a line between two fractions of it. It runs straight from each level to the next.
    pub fn section(&self, from: DVec2, to: DVec2, (mut t, end): (f64, f64), samples: &mut Vec<HeightSample>) {
        match self {
            &Self::Level { height, .. } => samples.extend([t, end].map(|t| HeightSample { t, height, error: 0.0 })),
            Self::Planes { origin, planes, .. } if planes.len() == 1 => {
                let (patch, from, along) = (&planes[0], from - *origin, to - from);
                if t < end {
                    samples.extend_from_slice(&[patch.level(from, along, t), patch.level(from, along, end)]);
                }
            }
            Self::Planes { origin, size, planes } => {
                let (from, along) = (from - *origin, to - from);
                let nudge = 1.5e-5 * size / along.abs().max_element();
                while t < end {
                    let (patch, low, size) = leaf(planes, *size, from + along * (t + nudge));
                    let exit = DVec2::select(along.cmpgt(DVec2::ZERO), low + size, low);
                    let exits = DVec2::select(along.cmpeq(DVec2::ZERO), DVec2::INFINITY, (exit - from) / along);
                    let until = if exits.min_element() > t { exits.min_element().min(end) } else { end };
                    samples.extend_from_slice(&[patch.level(from, along, t), patch.level(from, along, until)]);
                    t = until;
                }
            }
            Self::Field { field, placement } => {
                let [from, to] = [from, to].map(|end| grid_place(field, placement, end));
                // The field folds along its rows, its columns and its diagonals.
                let [start, along] = [from, to - from].map(|place| place.extend(place.x - place.y));
                loop {
                    let height = placement.origin.y + field.height_at(from.lerp(to, t));
                    samples.push(HeightSample { t, height, error: 0.0 });
                    if t >= end {
                        return;
                    }
                    let heading = along.signum();
                    let next_fold = ((start + along * t) * heading + 1e-6).floor() + 1.0;
                    t = ((next_fold - start * heading) / along.abs()).min_element().min(end);
                }
            }
        }
    }

    /// No ground is lower or higher.
    pub fn range(&self) -> [f32; 2] {
        match self {
            Self::Level { height, .. } => [*height as f32; 2],
            Self::Planes { size, planes, .. } => {
                let (mut range, mut pending) =
                    ([f32::INFINITY, f32::NEG_INFINITY], vec![(0, DVec2::splat(0.5 * size), 0.5 * size)]);
                while let Some((index, centre, half)) = pending.pop() {
                    let plane: &HeightPlane = &planes[index as usize];
                    if plane.quarters == 0 {
                        let (height, play) = (
                            plane.height_at(centre) as f32,
                            (plane.gradient.abs().element_sum() * half) as f32 + plane.error,
                        );
                        range = [range[0].min(height - play), range[1].max(height + play)];
                    } else {
                        let offsets = [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0), DVec2::ONE];
                        pending.extend(
                            (plane.quarters..)
                                .zip(offsets)
                                .map(|(index, offset)| (index, centre + offset * 0.5 * half, 0.5 * half)),
                        );
                    }
                }
                range
            }
            Self::Field { placement, .. } => [placement.bounds.low.y, placement.bounds.high.y],
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Level { .. } => 0,
                Self::Planes { planes, .. } => size_of_val(&**planes),
                Self::Field { .. } => size_of::<Placement>(),
            }
    }
}

/// The patch at an offset from the origin, with its low corner and its size.
#[inline]
fn leaf(planes: &[HeightPlane], mut size: f64, offset: DVec2) -> (&HeightPlane, DVec2, f64) {
    let (mut patch, mut low) = (&planes[0], DVec2::ZERO);
    while patch.quarters != 0 {
        size *= 0.5;
        let is_high = offset.cmpge(low + size);
        low = DVec2::select(is_high, low + size, low);
        patch = &planes[(patch.quarters + is_high.bitmask()) as usize];
    }
    (patch, low, size)
}

/// From metres in the world to columns and rows.
pub fn grid_place(field: &HeightField, placement: &Placement, at: DVec2) -> DVec2 {
    placement.local_point(DVec3::new(at.x, 0.0, at.y)).xz() / field.spacing()
}
