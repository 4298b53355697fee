//! What stands in each column of a tile's grid, its border included.
//!
//! A vertical ray finds broad things exactly. Walls, poles and the edges of faces can slip between two lines, so those
//! are marked by points at most a step apart, each kept in the nearest column with its true place.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3Swizzles};

use super::QuadKey;
use super::config::{CRACK, TILE, WalkConfig};
use super::faces::{Facet, Round, each_face};
use crate::base::geometry::distance::{Triangle, nearest_on_segment};
use crate::collision::Obstacle;
use crate::collision::shape::ShapeKind;

const END: u32 = u32::MAX;
/// Between marks, in grid cells.
const STRIDE: f64 = 0.9;
/// A face with a greater gradient is marked all over.
pub const UPRIGHT: f64 = 4.0;

/// Where a vertical ray is inside a solid, or crosses a surface.
#[derive(Clone, Copy)]
pub struct Span {
    pub bottom: f32,
    pub top: f32,
    /// Of the top, over one grid cell.
    pub rise: f32,
}

impl Span {
    pub const EMPTY: Self = Self { bottom: f32::INFINITY, top: f32::NEG_INFINITY, rise: 0.0 };

    /// The higher top wins, and of equal ones the gentler.
    #[inline]
    pub fn is_over(&self, other: &Self) -> bool {
        self.top > other.top || self.top == other.top && self.rise < other.rise
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        let higher = if other.is_over(&self) { other } else { self };
        Self { bottom: self.bottom.min(other.bottom), ..higher }
    }
}

#[derive(Clone, Copy)]
pub struct EdgeSample {
    pub bottom: f32,
    pub top: f32,
    /// From the first column.
    pub at: Vec2,
}

/// A list for each column. Their order depends on earlier edits.
pub struct Lists<T> {
    heads: Vec<u32>,
    items: Vec<(T, u32)>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { heads: Vec::new(), items: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn reset(&mut self, columns: usize) {
        self.heads.clear();
        self.heads.resize(columns, END);
        self.items.clear();
    }

    /// Of all columns together.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn push(&mut self, column: usize, item: T) {
        let next = std::mem::replace(&mut self.heads[column], self.items.len() as u32);
        self.items.push((item, next));
    }

    #[inline]
    pub fn of(&self, column: usize) -> impl Iterator<Item = &T> {
        let mut next = self.heads[column];
        std::iter::from_fn(move || {
            let (item, following) = self.items.get(next as usize)?;
            next = *following;
            Some(item)
        })
    }
}

/// The columns of a tile and its border, row by row.
#[derive(Clone, Copy, Default)]
pub struct Window {
    /// The first column's place.
    pub origin: DVec2,
    pub width: i32,
}

impl Window {
    /// How many columns it has past each side of the tile.
    pub fn border(&self) -> i32 {
        (self.width - TILE - 1) / 2
    }

    pub fn count(&self) -> usize {
        (self.width * self.width) as usize
    }

    #[inline]
    pub fn column(&self, at: IVec2) -> Option<usize> {
        (at.as_uvec2().max_element() < self.width as u32).then(|| (at.y * self.width + at.x) as usize)
    }

    /// The grid places in a rectangle, as the first and the last.
    fn places_in(&self, low: DVec2, high: DVec2) -> (IVec2, IVec2) {
        let (first, last) = ((low - self.origin).ceil().as_ivec2(), (high - self.origin).floor().as_ivec2());
        (first.max(IVec2::ZERO), last.min(IVec2::splat(self.width - 1)))
    }

    /// Visits the columns within `margin` of a facet, with its height there.
    #[inline]
    fn scan(&self, facet: &Facet, margin: f64, mut visit: impl FnMut(usize, f32)) {
        let (low, high) = facet.extent(margin);
        let (first, last) = self.places_in(low, high);
        if first.cmpgt(last).any() {
            return;
        }
        // Each edge bounds a row on one side, at `x = start + lean * z`. The extent stands for a level one.
        let bounds = facet.edges().map(|(from, to)| {
            let (from, along) = (from - self.origin, to - from);
            let lean = along.x / along.y;
            (along.y, from.x - lean * from.y + margin * along.length() / along.y, lean)
        });
        for z in first.y..=last.y {
            let (mut left, mut right) = (f64::from(first.x), f64::from(last.x));
            for (side, start, lean) in bounds {
                if side > 1e-9 {
                    right = right.min(start + lean * f64::from(z));
                } else if side < -1e-9 {
                    left = left.max(start + lean * f64::from(z));
                }
            }
            if left > right {
                continue;
            }
            let first = left as i32 + i32::from(f64::from(left as i32) < left);
            let mut at = self.origin + IVec2::new(first, z).as_dvec2();
            for column in (z * self.width + first) as usize..(z * self.width + right as i32 + 1) as usize {
                visit(column, facet.height(at) as f32);
                at.x += 1.0;
            }
        }
    }
}

#[derive(Default)]
pub struct SpanGrid {
    pub window: Window,
    pub spans: Lists<Span>,
    pub marks: Lists<EdgeSample>,
    /// The marks on gentle faces that are narrower than a grid cell.
    slivers: Vec<Range<usize>>,
    /// By column, the convex solid in hand, and the columns that it has reached.
    solid: Vec<Span>,
    solid_columns: Vec<u32>,
}

impl SpanGrid {
    pub fn sliver_marks(&self) -> impl Iterator<Item = &EdgeSample> {
        self.slivers.iter().flat_map(|range| &self.marks.items[range.clone()]).map(|(mark, _)| mark)
    }

    pub fn fill(&mut self, square: QuadKey, border: i32, obstacles: &[&Obstacle], config: &WalkConfig) {
        self.window = Window { origin: square.low() - f64::from(border), width: TILE + 1 + 2 * border };
        let count = self.window.count();
        self.slivers.clear();
        self.spans.reset(count);
        self.marks.reset(count);
        self.solid.resize(count, Span::EMPTY);
        let (low, high) = square.surroundings(border);
        let (reach, scale) =
            (config.column_bounds(low, high), DVec3::new(config.cell_size, 1.0, config.cell_size).recip());
        for obstacle in obstacles.iter().filter(|obstacle| obstacle.placement.bounds.overlaps(&reach)) {
            if let Some(round) = Round::of(obstacle) {
                self.add_round(&round, config.cell_size);
                continue;
            }
            // A height field has no edge but at its sides.
            let has_edges = match &obstacle.shape {
                ShapeKind::Field(field) => {
                    let (own, near) = (field.bounds(), obstacle.placement.local_bounds(&reach));
                    near.low.xz().cmplt(own.low.xz()).any() || near.high.xz().cmpgt(own.high.xz()).any()
                }
                _ => true,
            };
            let is_solid = obstacle.is_convex();
            each_face(obstacle, &reach, |face| {
                self.add_face(&face.map(|corner| corner * scale), is_solid, has_edges, config)
            });
            for column in self.solid_columns.drain(..) {
                self.spans.push(column as usize, std::mem::replace(&mut self.solid[column as usize], Span::EMPTY));
            }
        }
    }

    fn add_face(&mut self, face: &Triangle, is_solid: bool, has_edges: bool, config: &WalkConfig) {
        let Some(facet) = Facet::new(face) else { return self.mark_face(face) };
        let rise = facet.gradient.length();
        let is_upright = rise > UPRIGHT.max(config.gradient) * config.cell_size;
        let margin = if is_upright { 1e-9 } else { CRACK / config.cell_size };
        let span = |height| Span { bottom: height, top: height, rise: rise as f32 };
        if is_solid {
            self.window.scan(&facet, margin, |column, height| {
                if self.solid[column].top == f32::NEG_INFINITY {
                    self.solid_columns.push(column as u32);
                }
                self.solid[column] = self.solid[column].union(span(height));
            });
        } else {
            self.window.scan(&facet, margin, |column, height| self.spans.push(column, span(height)));
        }
        if is_upright {
            self.mark_face(face);
        } else if has_edges {
            let first = self.marks.items.len();
            // Lowered, so that a slope is no obstacle to the columns just downhill of its edges.
            super::edges(face).for_each(|(&from, &to)| self.mark_line(from, to, 1.25 * rise));
            if rise <= config.gradient * config.cell_size && facet.is_sliver() {
                self.slivers.push(first..self.marks.items.len());
            }
        }
    }

    /// Marks an upright face along its lines of fall. They are spaced from the world's origin, so tiles agree.
    fn mark_face(&mut self, face: &Triangle) {
        let normal = (face[1] - face[0]).cross(face[2] - face[0]);
        let Some(strike) = normal.xz().perp().try_normalize().filter(|_| normal.length_squared() > 1e-18) else {
            return super::edges(face).for_each(|(&from, &to)| self.mark_line(from, to, 0.0));
        };
        let mut corners = face.map(|corner| (corner.xz().dot(strike) / STRIDE, corner));
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [first, middle, last] = corners;
        let on_edge =
            |from: (f64, DVec3), to: (f64, DVec3), place: f64| from.1.lerp(to.1, (place - from.0) / (to.0 - from.0));
        self.mark_line(first.1, first.1, 0.0);
        self.mark_line(last.1, last.1, 0.0);
        self.mark_line(middle.1, if last.0 > first.0 { on_edge(first, last, middle.0) } else { first.1 }, 0.0);
        let half = 0.5 * f64::from(self.window.width);
        let (centre, reach) =
            ((self.window.origin + half).dot(strike) / STRIDE, (half + 1.0) * strike.abs().element_sum() / STRIDE);
        let (mut place, end) = (first.0.max(centre - reach).floor() + 1.0, last.0.min(centre + reach));
        while place < end {
            let other = if place < middle.0 { on_edge(first, middle, place) } else { on_edge(middle, last, place) };
            self.mark_line(on_edge(first, last, place), other, 0.0);
            place += 1.0;
        }
    }

    fn mark_line(&mut self, from: DVec3, to: DVec3, lowered_by: f64) {
        let (start, along) = (from.xz() - self.window.origin, (to - from).xz());
        let (bottom, top) = (from.y.min(to.y), from.y.max(to.y));
        if along.abs().max_element() < 0.01 {
            return self.mark(start, bottom, top - lowered_by);
        }
        let strides = f64::from((along.abs().max_element() / STRIDE) as i32 + 1);
        let (stride, climb) = (along / strides, (to.y - from.y) / strides);
        let [enter, leave] = [-1.0, f64::from(self.window.width) + 1e-9].map(|side| (side - start) / stride);
        let (first, last) = (enter.min(leave).max_element().max(0.0), enter.max(leave).min_element().min(strides));
        let spread = 0.5 * climb.abs();
        for index in (first as i32..(last as i32).saturating_add(1)).map(f64::from) {
            let (low, high) = (from.y + climb * index - spread, from.y + climb * index + spread);
            let (low, high) = (if low > bottom { low } else { bottom }, if high < top { high } else { top });
            self.mark(start + stride * index, low, high - lowered_by);
        }
    }

    #[inline(always)]
    fn mark(&mut self, at: DVec2, bottom: f64, top: f64) {
        let (shifted, width) = (at + 0.5, f64::from(self.window.width));
        if (shifted.x >= 0.0) & (shifted.y >= 0.0) & (shifted.x < width) & (shifted.y < width) {
            let column = shifted.y as i32 * self.window.width + shifted.x as i32;
            self.marks.push(column as usize, EdgeSample { bottom: bottom as f32, top: top as f32, at: at.as_vec2() });
        }
    }

    fn add_round(&mut self, round: &Round, cell_size: f64) {
        let [a, b] = round.ends.map(|end| DVec3::new(end.x / cell_size, end.y, end.z / cell_size));
        let (radius, origin) = (round.radius / cell_size, self.window.origin);
        let (first, last) = self.window.places_in(a.min(b).xz() - radius - 1.0, a.max(b).xz() + radius + 1.0);
        if radius < 1.0 {
            self.mark_line(a, b, 0.0);
        }
        for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            let at = origin + IVec2::new(x, z).as_dvec2();
            if let Some((bottom, top, gradient)) = round.vertical_ray(at * cell_size) {
                let span = Span { bottom: bottom as f32, top: top as f32, rise: (gradient * cell_size) as f32 };
                self.spans.push((z * self.window.width + x) as usize, span);
            }
            let on_axis = nearest_on_segment(DVec3::new(at.x, 0.0, at.y), a.with_y(0.0), b.with_y(0.0)).xz();
            if (at.distance(on_axis) - radius).abs() < STRIDE {
                let on_side = on_axis + (at - on_axis).normalize_or(DVec2::X) * (radius - 0.02).max(0.9 * radius);
                if let Some((bottom, top, _)) = round.vertical_ray(on_side * cell_size) {
                    self.mark(on_side - origin, bottom, top);
                }
            }
        }
    }
}
