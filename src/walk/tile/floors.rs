//! The places in a tile's columns where a walker's centre can be, and the steps between them.

use glam::{DVec3, I16Vec2, IVec2};
use smallvec::SmallVec;

use super::columns::{Columns, Span};
use crate::shape::Form;
use crate::space::Obstacle;
use crate::walk::gait::{Gait, height_slack};
use crate::walk::probe::Probe;

/// For a step that cannot be taken.
pub const NO_FLOOR: u32 = u32::MAX;
/// Steep ground is stepped over if gentle ground lies within this many lattice steps on both sides.
const BEVEL: usize = 4;

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    ceiling: f32,
    /// The most that a neighbour may differ in height, and the highest thing that is stepped over.
    climb: f32,
    /// Over one lattice step.
    rise: f32,
    /// By direction.
    pub steps: [u32; 4],
    /// From the first column.
    pub at: I16Vec2,
    is_steep: bool,
    pub is_passable: bool,
}

impl Floor {
    /// Whether something between two heights is in the way of a body that stands here.
    #[inline]
    pub fn is_hit_by(&self, bottom: f32, top: f32, height: f32) -> bool {
        top > self.height + self.climb && bottom < self.height + height.max(self.climb)
    }
}

#[derive(Default)]
pub struct Floors {
    /// Column by column, each from the top down.
    pub all: Vec<Floor>,
    /// By column, its first floor. One more ends the last.
    firsts: Vec<u32>,
    spans: Vec<Span>,
    impassable: Vec<u32>,
}

impl Floors {
    pub fn find(&mut self, columns: &Columns, probe: Probe) {
        self.collect(columns, probe);
        self.join(columns.window.width as usize, probe.gait);
        let Self { all, impassable, .. } = self;
        let step = probe.gait.step as f32;
        let is_passable =
            |floor: &Floor| if floor.is_steep { is_bevel(all, floor, step) } else { !is_foothold(all, floor) };
        impassable.extend((0..).zip(all.iter()).filter(|(_, floor)| !is_passable(floor)).map(|(index, _)| index));
        for index in impassable.drain(..) {
            all[index as usize].is_passable = false;
            for (direction, other) in
                std::mem::replace(&mut all[index as usize].steps, [NO_FLOOR; 4]).into_iter().enumerate()
            {
                if let Some(other) = all.get_mut(other as usize) {
                    other.steps[direction ^ 2] = NO_FLOOR;
                }
            }
        }
    }

    fn collect(&mut self, columns: &Columns, probe: Probe) {
        let (gait, window) = (probe.gait, columns.window);
        let (height, step, steepest) = (gait.height as f32, gait.step as f32, (gait.gradient * gait.spacing) as f32);
        // A solid outline has no bottom or top for a plumb line to find.
        let mut prisms = SmallVec::<[&Obstacle; 4]>::new();
        probe.blockers.each_in(&gait.shaft(window.origin, window.origin + f64::from(window.width)), |_, obstacle| {
            if matches!(obstacle.form, Form::Outline { .. }) && obstacle.form.is_solid() {
                prisms.push(obstacle);
            }
        });
        let Self { all, firsts, spans, .. } = self;
        all.clear();
        firsts.clear();
        for z in 0..window.width {
            for x in 0..window.width {
                let (column, at) = (firsts.len(), IVec2::new(x, z));
                firsts.push(all.len() as u32);
                spans.clear();
                columns.spans.of(column).for_each(|span| spans.push(*span));
                if spans.len() > 1 {
                    spans.sort_unstable_by(|a, b| b.top.total_cmp(&a.top).then(a.rise.total_cmp(&b.rise)));
                }
                let mut above = f32::INFINITY;
                for span in spans.iter() {
                    let (ceiling, slack, is_steep) = (above, height_slack(span.top), span.rise > steepest);
                    above = above.min(span.bottom);
                    if ceiling - span.top < height - slack.min(0.5 * height) {
                        continue;
                    }
                    let rise = if is_steep { 0.0 } else { span.rise };
                    let (climb, steps) = (step.max(1.25 * rise) + slack, [NO_FLOOR; 4]);
                    let floor = Floor {
                        height: span.top,
                        ceiling,
                        climb,
                        rise,
                        steps,
                        at: at.as_i16vec2(),
                        is_steep,
                        is_passable: true,
                    };
                    let is_inside = |prism: &&Obstacle| {
                        let middle = gait.place(window.origin + at.as_dvec2(), f64::from(span.top + 0.5 * height));
                        prism.touches(middle, DVec3::ZERO, 0.0)
                    };
                    if !columns.marks.of(column).any(|mark| floor.is_hit_by(mark.bottom, mark.top, height - slack))
                        && !prisms.iter().any(is_inside)
                    {
                        all.push(floor);
                    }
                }
            }
        }
        firsts.push(all.len() as u32);
    }

    fn join(&mut self, width: usize, gait: &Gait) {
        let height = gait.height as f32;
        for index in 0..self.all.len() {
            let floor = self.all[index];
            let (x, z) = (floor.at.x as usize, floor.at.y as usize);
            for (direction, place, column) in [(0, x, z * width + x + 1), (1, z, (z + 1) * width + x)] {
                if place + 1 == width {
                    continue;
                }
                // Two floors of one column cannot both leave headroom for the step, so the first is the only one.
                for other in self.firsts[column]..self.firsts[column + 1] {
                    let next = &mut self.all[other as usize];
                    let headroom = floor.ceiling.min(next.ceiling) - floor.height.max(next.height);
                    if (floor.height - next.height).abs() <= floor.climb.max(next.climb)
                        && headroom >= height - height_slack(floor.height).min(0.5 * height)
                    {
                        next.steps[direction + 2] = index as u32;
                        self.all[index].steps[direction] = other;
                        break;
                    }
                }
            }
        }
    }
}

/// Whether a steep floor is part of something that one step clears, such as a rounded kerb or a stone.
fn is_bevel(all: &[Floor], floor: &Floor, step: f32) -> bool {
    [[0, 2], [1, 3]].iter().any(|axis| {
        let (mut lowest, mut highest) = (floor.height, floor.height);
        axis.iter().all(|&direction| {
            let mut here = floor;
            for _ in 0..BEVEL {
                let Some(next) = all.get(here.steps[direction] as usize) else { return false };
                (here, lowest, highest) = (next, lowest.min(next.height), highest.max(next.height));
                if highest - lowest > step + height_slack(highest) {
                    return false;
                } else if !here.is_steep {
                    return true;
                }
            }
            false
        })
    })
}

/// Whether it is a ledge too narrow to make two steps of one that is too high.
#[inline]
fn is_foothold(all: &[Floor], floor: &Floor) -> bool {
    [[0, 2], [1, 3]].iter().any(|axis| match axis.map(|direction| all.get(floor.steps[direction] as usize)) {
        [Some(a), Some(b)] => {
            (a.height - b.height).abs() > floor.climb.max(a.climb).max(b.climb) + floor.rise.max(a.rise).max(b.rise)
        }
        _ => false,
    })
}
