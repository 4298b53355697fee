//! Pulls a clear route taut against the obstacles themselves: shortcutting, coordinate descent on its bends, and
//! corner cutting, until they gain no more.

use glam::DVec3;

use super::bend::{Bend, pull_taut};
use super::obstacles::InflatedObstacles;
use super::{length, rounded};

const MAX_ROUNDS: usize = 12;
/// A round, or the cutting of a corner, must gain this fraction of the length.
const MIN_GAIN: f64 = 1e-3;

#[derive(Default)]
pub struct PathSmoother {
    bends: Vec<Bend>,
    /// By bend, a row of the tridiagonal system of a slide: the factor on the next bend's move, and its own move.
    rows: Vec<(f64, f64)>,
    trial: Vec<DVec3>,
}

impl PathSmoother {
    /// `route` holds both ends, which stay.
    pub fn smooth(&mut self, obstacles: &InflatedObstacles, route: &mut Vec<DVec3>) {
        let mut last = length(route);
        for _ in 0..MAX_ROUNDS {
            self.pull(obstacles, route);
            self.slide(obstacles, route);
            let now = length(route);
            // Corners are cut once the bends have nearly settled.
            if last - now < 4.0 * MIN_GAIN * now && !self.split(obstacles, route) && last - now < MIN_GAIN * now {
                break;
            }
            last = now;
        }
    }

    /// Drops each bend that is not needed, and moves the others one at a time.
    fn pull(&mut self, obstacles: &InflatedObstacles, route: &mut Vec<DVec3>) {
        let fixed = |at| Bend { at, slide_axis: DVec3::ZERO };
        self.bends.clear();
        self.bends.push(fixed(route[0]));
        for pair in route[1..].windows(2) {
            let before = self.bends[self.bends.len() - 1].at;
            if !obstacles.is_clear(before, pair[1]) {
                self.bends.push(pull_taut(obstacles, before, pair[0], pair[1]));
            }
        }
        self.bends.push(fixed(route[route.len() - 1]));
        route.clear();
        route.extend(self.bends.iter().map(|bend| bend.at));
    }

    /// Moves all bends along their edges at once, by a Newton step that the Thomas algorithm solves. One at a
    /// time, two bends close together would hold each other back.
    fn slide(&mut self, obstacles: &InflatedObstacles, route: &mut [DVec3]) {
        let Self { bends, rows, trial } = self;
        if bends.windows(2).all(|pair| pair[0].slide_axis == DVec3::ZERO || pair[1].slide_axis == DVec3::ZERO) {
            return;
        }
        rows.clear();
        rows.push((0.0, 0.0));
        for &[before, bend, after] in bends.windows(3).filter_map(|three| <&[Bend; 3]>::try_from(three).ok()) {
            let [(slope_in, own_in, pull_in), (slope_out, own_out, pull_out)] = [before, after].map(|other| {
                let (along, span) = (bend.at - other.at).normalize_and_length();
                let stiffness = |slide_axis: DVec3| {
                    (bend.slide_axis.dot(slide_axis) - bend.slide_axis.dot(along) * slide_axis.dot(along))
                        / span.max(1e-6)
                };
                (bend.slide_axis.dot(along), stiffness(bend.slide_axis), stiffness(other.slide_axis))
            });
            let (factor, shift) = rows[rows.len() - 1];
            let pivot = own_in + own_out - pull_in * factor + 1e-6;
            rows.push((pull_out / pivot, (pull_in * shift - slope_in - slope_out) / pivot));
        }
        rows.push((0.0, 0.0));
        for index in (1..rows.len() - 1).rev() {
            rows[index].1 += rows[index].0 * rows[index + 1].1;
        }
        let most = length(route) * (1.0 - 0.1 * MIN_GAIN);
        for fraction in [1.0, 0.5, 0.25, 0.125] {
            let moved = |(bend, row): (&Bend, &(f64, f64))| {
                if bend.slide_axis == DVec3::ZERO {
                    bend.at
                } else {
                    rounded(bend.at + bend.slide_axis * (row.1 * fraction))
                }
            };
            trial.clear();
            trial.extend(bends.iter().zip(&*rows).map(moved));
            if length(trial) < most && trial.windows(2).all(|leg| obstacles.is_clear(leg[0], leg[1])) {
                return route.copy_from_slice(trial);
            }
        }
    }

    /// Cuts the corner of each sharp bend, as one that goes round two edges or a curve is. False if there is none.
    fn split(&mut self, obstacles: &InflatedObstacles, route: &mut Vec<DVec3>) -> bool {
        let (trial, least) = (&mut self.trial, MIN_GAIN * length(route));
        trial.clear();
        trial.push(route[0]);
        for pair in route[1..].windows(2) {
            let (before, at, after) = (trial[trial.len() - 1], pair[0], pair[1]);
            let reach = at.distance(before).min(at.distance(after));
            let cuts = std::iter::successors(Some(0.7 * reach), |cut| Some(0.6 * cut))
                .map(|cut| [before, after].map(|end| rounded(at.move_towards(end, cut))));
            let mut cuts = cuts.take(16).take_while(|&[a, b]| at.distance(a) + at.distance(b) - a.distance(b) > least);
            match cuts.find(|&[a, b]| {
                obstacles.is_clear(a, b) && obstacles.is_clear(before, a) && obstacles.is_clear(b, after)
            }) {
                Some(cut) => trial.extend(cut),
                None => trial.push(at),
            }
        }
        trial.push(route[route.len() - 1]);
        std::mem::swap(route, trial);
        route.len() > trial.len()
    }
}
