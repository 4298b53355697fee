//! The places in a tile's columns where a walker's centre can be, and the steps between them.

use glam::I16Vec2;
use smallvec::SmallVec;

use super::bevels::{self, Climb};
use super::config::{TILE, WalkConfig, height_slack, lift};
use super::faces::Prism;
use super::spans::{Span, SpanGrid, Window};
use crate::collision::Obstacle;

/// For a step that cannot be taken.
pub const NO_FLOOR: u32 = u32::MAX;
const FEW_SPANS: usize = 12;

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    ceiling: f32,
    /// The most that a neighbour may differ in height, and the highest thing that is stepped over.
    climb: f32,
    /// Over one grid cell.
    pub rise: f32,
    /// By direction.
    pub steps: [u32; 4],
    /// From the first column.
    pub at: I16Vec2,
    pub is_steep: bool,
    pub is_passable: bool,
}

impl Floor {
    /// Whether something between two heights is in the way of a body that stands here.
    #[inline]
    pub fn is_hit_by(&self, bottom: f32, top: f32, height: f32) -> bool {
        hits((bottom, top), self.height, self.climb, height)
    }
}

#[derive(Default)]
pub struct WalkableSpans {
    /// Column by column, each from the top down.
    pub all: Vec<Floor>,
    /// By column, its first floor. One more ends the last.
    firsts: Vec<u32>,
    spans: Vec<Span>,
    /// Those that are steep, or beside a high step. Only they may prove impassable.
    doubtful: Vec<u32>,
    /// Those where the ground ends, drops or turns steep, until they are pruned.
    pub rims: Vec<u32>,
}

impl WalkableSpans {
    pub fn find(&mut self, columns: &SpanGrid, obstacles: &[&Obstacle], config: &WalkConfig) {
        self.collect(columns, obstacles, config);
        self.join(columns.window.width as usize, config);
        let Self { all, doubtful, rims, .. } = self;
        rims.clear();
        let inner = 1..columns.window.width as i16 - 1;
        let is_rim = |floor: &Floor| {
            floor.steps.contains(&NO_FLOOR) && inner.contains(&floor.at.x) && inner.contains(&floor.at.y)
        };
        rims.extend((0..).zip(&*all).filter(|(_, floor)| is_rim(floor)).map(|(index, _)| index));
        rims.extend(doubtful.iter().filter(|&&index| !all[index as usize].is_steep));
        for steep in doubtful.iter().map(|&index| &all[index as usize]).filter(|floor| floor.is_steep) {
            rims.extend(steep.steps.iter().filter(|&&next| all.get(next as usize).is_some_and(|next| !next.is_steep)));
        }
    }

    /// Cuts off those that cannot be walked on. Returns false if the border was too narrow to judge the tile's own.
    pub fn prune(&mut self, window: Window, config: &WalkConfig) -> bool {
        let (Self { all, doubtful, .. }, mut is_sure) = (self, true);
        let own = window.border() as i16 - 1..=(window.border() + TILE) as i16 + 1;
        // The rest of a wide border is there only for climbs to be followed into.
        let spare = (window.border() - config.border()) as i16;
        let judged = spare..window.width as i16 - spare;
        doubtful.retain(|&index| {
            let floor = &all[index as usize];
            if !floor.is_steep {
                return is_foothold(all, floor);
            } else if !judged.contains(&floor.at.x) || !judged.contains(&floor.at.y) {
                return true;
            }
            let climb = bevels::climb(all, floor, window.width, config);
            is_sure &= !(climb == Climb::Unknown && own.contains(&floor.at.x) && own.contains(&floor.at.y));
            climb != Climb::OneStep
        });
        for index in doubtful.drain(..) {
            all[index as usize].is_passable = false;
            for (direction, other) in
                std::mem::replace(&mut all[index as usize].steps, [NO_FLOOR; 4]).into_iter().enumerate()
            {
                if let Some(other) = all.get_mut(other as usize) {
                    other.steps[direction ^ 2] = NO_FLOOR;
                }
            }
        }
        is_sure
    }

    fn collect(&mut self, columns: &SpanGrid, obstacles: &[&Obstacle], config: &WalkConfig) {
        let window = columns.window;
        let (height, step, steepest) =
            (config.height as f32, config.step as f32, (config.gradient * config.cell_size) as f32);
        let prisms: SmallVec<[Prism; 4]> = obstacles.iter().filter_map(|obstacle| Prism::of(obstacle)).collect();
        let (Self { all, firsts, spans, doubtful, .. }, prisms, width) = (self, &prisms[..], window.width as i16);
        let is_buried = |at: I16Vec2, top: f32| {
            let middle = lift((window.origin + at.as_dvec2()) * config.cell_size, f64::from(top + 0.5 * height));
            prisms.iter().any(|prism| prism.holds(middle))
        };
        all.clear();
        doubtful.clear();
        firsts.clear();
        firsts.resize((window.width * window.width) as usize + 1, 0);
        let mut at = I16Vec2::ZERO;
        for (column, end) in firsts[1..].iter_mut().enumerate() {
            let mut above = f32::INFINITY;
            for span in from_the_top(columns, column, spans) {
                let (top, ceiling, slack) = (span.top, above, height_slack(span.top));
                above = lesser(above, span.bottom);
                if ceiling - top < height - lesser(slack, 0.5 * height) {
                    continue;
                }
                let is_steep = span.rise > steepest;
                let climb = greater(step, if is_steep { 0.0 } else { 1.25 * span.rise }) + slack;
                if columns.marks.of(column).any(|mark| hits((mark.bottom, mark.top), top, climb, height - slack))
                    || !prisms.is_empty() && is_buried(at, top)
                {
                    continue;
                }
                if is_steep {
                    doubtful.push(all.len() as u32);
                }
                all.push(Floor {
                    height: top,
                    ceiling,
                    climb,
                    rise: span.rise,
                    steps: [NO_FLOOR; 4],
                    at,
                    is_steep,
                    is_passable: true,
                });
            }
            *end = all.len() as u32;
            at = if at.x + 1 < width { at + I16Vec2::X } else { I16Vec2::new(0, at.y + 1) };
        }
    }

    fn join(&mut self, width: usize, config: &WalkConfig) {
        let (all, firsts) = (&mut self.all[..], &self.firsts[..]);
        let (body, half_step) = (config.height as f32, 0.5 * config.step as f32);
        for index in 0..all.len() {
            let Floor { height, ceiling, climb, at, .. } = all[index];
            let (column, needed) =
                (at.y as usize * width + at.x as usize, body - lesser(height_slack(height), 0.5 * body));
            let storey = index as u32 - firsts[column];
            for (direction, place, stride) in [(0, at.x, 1), (1, at.y, width)] {
                if place as usize + 1 == width {
                    continue;
                }
                // Only a walker that steps higher than it is tall has a choice. Each step needs its reverse even then.
                let fits = |&other: &u32| {
                    let next = &all[other as usize];
                    ((height - next.height).abs() <= greater(climb, next.climb))
                        & (lesser(ceiling, next.ceiling) - greater(height, next.height) >= needed)
                        & (next.steps[direction + 2] == NO_FLOOR)
                };
                let mut others = firsts[column + stride]..firsts[column + stride + 1];
                let likely = Some(others.start + storey).filter(|likely| *likely < others.end && fits(likely));
                let Some(other) = likely.or_else(|| others.find(fits)) else { continue };
                all[other as usize].steps[direction + 2] = index as u32;
                all[index].steps[direction] = other;
                if (height - all[other as usize].height).abs() > half_step {
                    self.doubtful.extend([index as u32, other]);
                }
            }
        }
    }
}

/// Most columns have one span, which needs no copy.
#[inline(always)]
fn from_the_top<'a>(columns: &'a SpanGrid, column: usize, sorted: &'a mut Vec<Span>) -> &'a [Span] {
    let mut spans = columns.spans.of(column);
    let Some(first) = spans.next() else { return &[] };
    let Some(second) = spans.next() else { return std::slice::from_ref(first) };
    sorted.clear();
    sorted.extend_from_slice(&if first.is_over(second) { [*first, *second] } else { [*second, *first] });
    for span in spans {
        // A few are put in place one by one. In a tower, that would take the square of its storeys.
        let mut place = sorted.len();
        sorted.push(*span);
        while (1..FEW_SPANS).contains(&place) && span.is_over(&sorted[place - 1]) {
            sorted.swap(place, place - 1);
            place -= 1;
        }
    }
    if sorted.len() > FEW_SPANS {
        sorted.sort_unstable_by(|a, b| b.is_over(a).cmp(&a.is_over(b)));
    }
    sorted
}

#[inline]
fn hits((bottom, top): (f32, f32), floor: f32, climb: f32, height: f32) -> bool {
    top > floor + climb && bottom < floor + greater(height, climb)
}

/// One instruction, where `f32::min` spends several on NaN.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Whether it is a ledge too narrow to make two steps of one that is too high.
#[inline]
fn is_foothold(all: &[Floor], floor: &Floor) -> bool {
    [[0, 2], [1, 3]].iter().any(|axis| match axis.map(|direction| all.get(floor.steps[direction] as usize)) {
        [Some(a), Some(b)] => {
            let rise = [a, b].iter().filter(|next| !next.is_steep).fold(floor.rise, |rise, next| rise.max(next.rise));
            (a.height - b.height).abs() > floor.climb.max(a.climb).max(b.climb) + rise
        }
        _ => false,
    })
}
