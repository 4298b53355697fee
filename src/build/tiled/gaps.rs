//! Fills the gaps in a tile's ground that are too narrow for a foot to slip into.
//!
//! This is a morphological closing, done only where a gap is likely: a column with no ground at some level gets a
//! span there, unless a disc that holds no ground can cover it. So the edge of a drop and the corner of a pit stay
//! as they are.

use glam::{IVec2, Vec2};

use super::DIRECTIONS;
use super::config::{WalkConfig, height_slack};
use super::crowded::CrowdedColumns;
use super::spans::{Lists, Span, SpanGrid};
use super::walkable::{Floor, WalkableSpans};

/// With their three quarter turns, the 16 directions in which a disc is tried.
pub const HEADINGS: [Vec2; 4] = [
    Vec2::X,
    Vec2::new(0.923_879_5, 0.382_683_43),
    Vec2::splat(std::f32::consts::FRAC_1_SQRT_2),
    Vec2::new(0.382_683_43, 0.923_879_5),
];

#[derive(Default)]
pub struct Gaps {
    /// Columns to try, each with the height of the ground beside it.
    pending: Vec<(IVec2, f32)>,
    /// The columns and heights of bars that may have been missed.
    slivers: Vec<(IVec2, f32)>,
    /// By column, the heights that need no more tries.
    settled: Lists<(f32, f32)>,
    fills: Vec<(usize, Span)>,
    crowded: CrowdedColumns,
}

impl Gaps {
    /// Returns whether it added any span.
    pub fn close(&mut self, columns: &mut SpanGrid, floors: &WalkableSpans, config: &WalkConfig) -> bool {
        self.crowded.find(columns);
        self.seed(columns, floors, config);
        if self.pending.is_empty() {
            return false;
        }
        // The order of marks depends on earlier edits.
        self.pending.sort_unstable_by(|a, b| a.0.to_array().cmp(&b.0.to_array()).then(a.1.total_cmp(&b.1)));
        self.settled.reset(columns.window.count());
        let level = Slice::new(columns, &self.crowded, config);
        while let Some((at, height)) = self.pending.pop() {
            let Some(column) = columns.window.column(at) else { continue };
            if self.settled.of(column).any(|&(low, high)| (low..=high).contains(&height)) {
                continue;
            }
            let slice = Slice { feet: height, ..level };
            let Content::Hollow { bottom } = slice.content(column) else { continue };
            let Some(span) = slice.fill(at, bottom, (config.foot() / config.cell_size) as f32) else {
                self.settled.push(column, (height - slice.lip, height + slice.lip));
                continue;
            };
            self.settled.push(column, (span.top - slice.climb, span.top + slice.climb));
            self.fills.push((column, span));
            self.pending.extend(DIRECTIONS.map(|side| (at + side, span.top.max(height))));
        }
        let has_filled = !self.fills.is_empty();
        self.fills.drain(..).for_each(|(column, span)| columns.spans.push(column, span));
        has_filled
    }

    /// Looks for ground that resumes soon after it ends, and for bars that the vertical rays have missed.
    fn seed(&mut self, columns: &SpanGrid, floors: &WalkableSpans, config: &WalkConfig) {
        let across = (std::f64::consts::SQRT_2 * config.gap() / config.cell_size) as i32 + 2;
        let level = Slice::new(columns, &self.crowded, config);
        for floor in floors.rims.iter().map(|&floor| &floors.all[floor as usize]) {
            let slice = Slice { feet: floor.height, ..level };
            for (next, outward) in floor.steps.into_iter().zip(DIRECTIONS) {
                let goes_on =
                    |next: &Floor| floor.height - next.height <= slice.dip && (floor.is_steep || !next.is_steep);
                if !floors.all.get(next as usize).is_some_and(goes_on) {
                    let line = (1..=across).map(|distance| floor.at.as_ivec2() + outward * distance);
                    self.pending.extend(slice.gap_along(line).map(|at| (at, floor.height)));
                }
            }
        }
        // A detailed mesh puts thousands of marks in a column, so only the highest in each band is tried.
        let band = |&(at, top): &(IVec2, f32)| (at.to_array(), (top / level.lip.max(1e-4)).floor() as i64);
        self.slivers.extend(columns.sliver_marks().map(|mark| ((mark.at + 0.5).as_ivec2(), mark.top)));
        self.slivers.sort_unstable_by(|a, b| band(a).cmp(&band(b)).then(b.1.total_cmp(&a.1)));
        self.slivers.dedup_by_key(|sliver| band(sliver));
        for (at, top) in self.slivers.drain(..) {
            let is_missed = |column| matches!(Slice { feet: top, ..level }.content(column), Content::Hollow { .. });
            self.pending.extend(columns.window.column(at).is_some_and(is_missed).then_some((at, top)));
        }
    }
}

enum Content {
    Floor,
    /// Its floor is lower, or minus infinity.
    Hollow {
        bottom: f32,
    },
    Wall,
}

/// The columns as a walker at one height meets them.
#[derive(Clone, Copy)]
struct Slice<'a> {
    columns: &'a SpanGrid,
    crowded: &'a CrowdedColumns,
    feet: f32,
    height: f32,
    climb: f32,
    dip: f32,
    lip: f32,
}

impl<'a> Slice<'a> {
    fn new(columns: &'a SpanGrid, crowded: &'a CrowdedColumns, config: &WalkConfig) -> Self {
        let [height, step, dip, lip] =
            [config.height, config.step, config.dip(), config.lip()].map(|length| length as f32);
        let slack = height_slack(0.0);
        Self {
            columns,
            crowded,
            feet: 0.0,
            height: height - slack,
            climb: step + slack,
            dip: dip.min(step) + slack,
            lip,
        }
    }

    /// The first hollow column along a line, if the ground then rises again to within a step.
    fn gap_along(&self, line: impl Iterator<Item = IVec2>) -> Option<IVec2> {
        let (mut first, mut deepest) = (None, f32::INFINITY);
        for at in line {
            match self.content(self.columns.window.column(at)?) {
                Content::Wall => return None,
                Content::Floor if first.is_some() => return first,
                Content::Floor => {}
                Content::Hollow { bottom } if bottom >= self.lowest_side(deepest) => return first,
                Content::Hollow { bottom } => (first, deepest) = (first.or(Some(at)), deepest.min(bottom)),
            }
        }
        None
    }

    /// The least height of a side of a gap with this bottom.
    fn lowest_side(&self, bottom: f32) -> f32 {
        (self.feet - self.climb).max(bottom + self.lip)
    }

    /// The highest span that begins under the head.
    fn span(&self, column: usize) -> Span {
        self.crowded.highest_span(self.columns, column, self.feet + self.height)
    }

    fn highest_mark(&self, column: usize) -> f32 {
        self.crowded.highest_mark(self.columns, column, self.feet + self.height)
    }

    fn content(&self, column: usize) -> Content {
        let top = self.span(column).top;
        if top > self.feet + self.climb {
            Content::Wall
        } else if top >= self.feet - self.dip {
            Content::Floor
        } else if self.highest_mark(column) > self.feet + self.climb {
            Content::Wall
        } else {
            Content::Hollow { bottom: top }
        }
    }

    /// The span that closes a column, if every disc of this radius, round it or through it, holds some ground. It is as
    /// high as the nearest ground, and as steep, so that a gap makes no stair of a cliff or of a roof.
    fn fill(&self, at: IVec2, bottom: f32, radius: f32) -> Option<Span> {
        let (here, reach, lowest) = (at.as_vec2(), (2.0 * radius + 0.5) as i32, self.lowest_side(bottom));
        // By heading, how far inside its disc the deepest ground lies, in no particular unit.
        let mut depths = [[f32::NEG_INFINITY; 4]; 4];
        let (mut nearest, mut nearest_span) = ((f32::INFINITY, 0.0), (f32::INFINITY, 0.0));
        let mut lowest_span = None::<f32>;
        for place in (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| at + IVec2::new(x, z))) {
            let Some(column) = self.columns.window.column(place) else { continue };
            let span = self.span(column);
            let top = span.top.max(self.highest_mark(column));
            if !(lowest..=self.feet + self.climb).contains(&top) {
                continue;
            }
            let mut add_ground = |point: Vec2, top: f32| {
                let (offset, distance) = ((point - here) * (2.0 * radius), point.distance_squared(here));
                for (turns, heading) in depths.iter_mut().zip(HEADINGS) {
                    let (along, aside) = (heading.dot(offset), heading.perp_dot(offset));
                    for (depth, toward) in turns.iter_mut().zip([along, aside, -along, -aside]) {
                        *depth = depth.max(toward - distance);
                    }
                }
                nearest = if distance < nearest.0 { (distance, top) } else { nearest };
                distance
            };
            if span.top >= lowest {
                let distance = add_ground(place.as_vec2(), top);
                lowest_span = Some(lowest_span.map_or(span.top, |lowest| lowest.min(span.top)));
                nearest_span = if distance < nearest_span.0 { (distance, span.rise) } else { nearest_span };
            }
            for mark in
                self.columns.marks.of(column).filter(|mark| mark.top >= lowest && mark.bottom < self.feet + self.height)
            {
                // The top of a mark on a steep face has been lowered, and its bottom has not.
                add_ground(mark.at, top.max(mark.bottom.min(self.feet + self.climb)));
            }
        }
        let is_closed = nearest.0 < radius * radius && depths.as_flattened().iter().all(|&depth| depth > 0.0);
        // The nearest mark may be on the underside of a plank.
        let top = lowest_span.map_or(nearest.1, |lowest| lowest.max(nearest.1));
        is_closed.then_some(Span { bottom: top, top, rise: nearest_span.1 })
    }
}
