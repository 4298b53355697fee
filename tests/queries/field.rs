//! Random level fields of walls and areas, and the cheapest routes over a dense grid on them.

use fastrand::Rng;
use glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use navi::{Motion, ObstacleId, Pose, Shape};
use pathfinding::prelude::dijkstra_all;
use std::collections::HashMap;

use crate::common::between;
use crate::{FACTORS, RADIUS, ROAD, Scene, profile};

/// Half the side of a field, and the step of its grid.
pub const HALF: f32 = 12.0;
const CELL: f32 = 0.25;

/// A turned box, or with `is_round` a ball.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub centre: Vec2,
    half: Vec2,
    heading: Vec2,
    is_round: bool,
    /// A wall has none.
    tag: Option<u32>,
}

impl Patch {
    fn local(&self, at: Vec2) -> Vec2 {
        Vec2::new(self.heading.dot(at - self.centre), self.heading.perp_dot(at - self.centre))
    }

    /// It is negative inside.
    fn distance(&self, at: Vec2) -> f32 {
        let beyond = self.local(at).abs() - self.half;
        match self.is_round {
            true => at.distance(self.centre) - self.half.x,
            false => beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0),
        }
    }

    /// The fractions of a segment between which it is inside.
    fn clip(&self, a: Vec2, b: Vec2) -> Option<[f32; 2]> {
        let (from, way) = (self.local(a), self.local(b) - self.local(a));
        let [enter, leave] = if self.is_round {
            let middle = -from.dot(way) / way.length_squared();
            let half = ((self.half.x.powi(2) - (from + way * middle).length_squared()) / way.length_squared()).sqrt();
            [middle - half, middle + half]
        } else {
            let [low, high] = [-self.half, self.half].map(|side| (side - from) / way);
            [low.min(high).max_element(), low.max(high).min_element()]
        };
        (enter < leave && enter < 1.0 && leave > 0.0).then(|| [enter.max(0.0), leave.min(1.0)])
    }

    pub fn pose(&self) -> Pose {
        Pose::new(lift(self.centre).into(), Quat::from_rotation_y(-self.heading.to_angle()).to_array())
    }
}

pub fn lift(at: Vec2) -> Vec3 {
    Vec3::new(at.x, 0.0, at.y)
}

pub struct Field {
    pub motion: Motion,
    pub patches: Vec<Patch>,
    pub rng: Rng,
}

impl Field {
    pub fn random(motion: Motion, rng: Rng) -> Self {
        let mut field = Self { motion, patches: Vec::new(), rng };
        let (walls, areas) = (field.rng.usize(..6), field.rng.usize(1..9));
        for index in 0..walls + areas {
            let (centre, rng) = (field.place(), &mut field.rng);
            let tag = (index >= walls).then(|| rng.u32(..5));
            let most = if tag == Some(ROAD) { [1.5, 10.0] } else { [if tag.is_some() { 5.0 } else { 1.0 }, 5.0] };
            let half = Vec2::from(most.map(|most| between(rng, 0.3, most)));
            let heading = if rng.u8(..4) == 0 { Vec2::X } else { Vec2::from_angle(between(rng, 0.0, 6.3)) };
            field.patches.push(Patch { centre, half, heading, is_round: tag.is_some() && rng.u8(..4) == 0, tag });
        }
        field
    }

    pub fn place(&mut self) -> Vec2 {
        Vec2::new(between(&mut self.rng, -HALF, HALF), between(&mut self.rng, -HALF, HALF))
    }

    /// A free point of the grid.
    pub fn stand(&mut self) -> Vec2 {
        loop {
            let at = (self.place() / CELL).round() * CELL;
            if self.is_roomy(at) {
                return at;
            }
        }
    }

    pub fn build(&self) -> (Scene, Vec<ObstacleId>) {
        let mut scene = Scene::new(&profile(self.motion));
        let add = |patch: &Patch| {
            let shape = if patch.is_round {
                Shape::sphere(patch.half.x)
            } else {
                Shape::cuboid([patch.half.x, 3.0, patch.half.y])
            };
            match patch.tag {
                Some(tag) => scene.world.add_area(&shape.unwrap(), patch.pose(), tag).unwrap(),
                None => scene.world.add_obstacle(&shape.unwrap(), patch.pose(), 0).unwrap(),
            }
        };
        let ids = self.patches.iter().map(add).collect();
        (scene, ids)
    }

    fn factor(&self, at: Vec2) -> f32 {
        let top = self.patches.iter().rev().find_map(|patch| patch.tag.filter(|_| patch.distance(at) < 0.0));
        FACTORS[top.unwrap_or(0) as usize]
    }

    pub fn clearance(&self, at: Vec2) -> f32 {
        self.patches.iter().filter(|patch| patch.tag.is_none()).map(|wall| wall.distance(at)).fold(f32::MAX, f32::min)
    }

    /// Clear of the widest margin that the manual allows a mesh, and of every closed area.
    fn is_roomy(&self, at: Vec2) -> bool {
        let is_open = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|way| self.factor(at + way * 0.02).is_finite());
        is_open && self.clearance(at) > RADIUS + if self.motion == Motion::Walk { 0.2 } else { 0.05 }
    }

    /// Of a straight leg, with no regard to walls.
    pub fn cost(&self, a: Vec2, b: Vec2) -> f32 {
        let areas = self.patches.iter().filter(|patch| patch.tag.is_some());
        let mut cuts: Vec<f32> = areas.filter_map(|area| area.clip(a, b)).flatten().collect();
        if cuts.is_empty() {
            return a.distance(b);
        }
        cuts.extend([0.0, 1.0]);
        cuts.sort_by(f32::total_cmp);
        let parts = cuts.windows(2).filter(|part| (part[1] - part[0]) * a.distance(b) > 1e-4);
        a.distance(b)
            * parts.map(|part| (part[1] - part[0]) * self.factor(a.lerp(b, part[0].midpoint(part[1])))).sum::<f32>()
    }

    /// The least and the most that a leg costs if it may be shifted to either side.
    pub fn costs_beside(&self, a: Vec2, b: Vec2, shift: f32) -> [f32; 2] {
        let aside = (b - a).perp().normalize_or_zero() * shift;
        // Where two borders cross, the least may be at any shift.
        let costs = (-10..=10_i8).map(|tenths| aside * f32::from(tenths) / 10.0).map(|by| self.cost(a + by, b + by));
        [f32::min, f32::max].map(|pick| costs.clone().fold(self.cost(a, b), pick))
    }

    /// What is wrong with a route that is said to cost this much, if anything.
    pub fn fault(&self, points: &[Vec3], stated: f32) -> Option<String> {
        let legs = || points.windows(2).map(|leg| (leg[0].xz(), leg[1].xz()));
        // Within a millimetre of a border, either side's price will do.
        let [least, most] = [0, 1].map(|end| legs().map(|(a, b)| self.costs_beside(a, b, 1e-3)[end]).sum::<f32>());
        let places = legs().flat_map(|(a, b)| (0..=400_u16).map(move |part| a.lerp(b, f32::from(part) / 400.0)));
        let clearance = places.map(|at| self.clearance(at)).fold(f32::MAX, f32::min);
        (!(least - 0.01..=most + 0.01).contains(&stated) || clearance < RADIUS - 0.01).then(|| {
            format!("it costs {least} to {most}, not {stated}, and keeps {clearance} m from walls: {points:?}")
        })
    }

    /// Dijkstra's search in 48 directions. Each of its routes can be walked, so the cheapest costs no more.
    pub fn flood(&self, start: Vec2) -> Flood {
        let cells = |most: i32| (-most..=most).flat_map(move |x| (-most..=most).map(move |y| IVec2::new(x, y)));
        let is_prime = |step: &IVec2| (2..5).all(|factor| step % factor != IVec2::ZERO);
        let (steps, most) = (Vec::from_iter(cells(4).filter(is_prime)), (1.25 * HALF / CELL) as i32);
        let clearances: Vec<f32> = cells(most).map(|cell| self.clearance(cell.as_vec2() * CELL)).collect();
        let onward = |&cell: &IVec2| {
            let (from, clearance) =
                (cell.as_vec2() * CELL, clearances[((cell.x + most) * (2 * most + 1) + cell.y + most) as usize]);
            let step = move |&step: &IVec2| {
                let to = (cell + step).as_vec2() * CELL;
                let is_clear =
                    clearance > 2.2 || (1..=10_u8).all(|part| self.is_roomy(from.lerp(to, f32::from(part) / 10.0)));
                let cost = if is_clear && (cell + step).abs().max_element() <= most {
                    self.cost(from, to)
                } else {
                    f32::INFINITY
                };
                cost.is_finite().then(|| (cell + step, (cost * 1e5) as u64))
            };
            steps.iter().filter_map(step)
        };
        Flood(dijkstra_all(&(start / CELL).round().as_ivec2(), onward))
    }
}

pub struct Flood(HashMap<IVec2, (IVec2, u64)>);

impl Flood {
    pub fn cost(&self, to: Vec2) -> Option<f32> {
        self.0.get(&(to / CELL).round().as_ivec2()).map(|entry| entry.1 as f32 / 1e5)
    }

    /// From a place back to the start, for the message of a failure.
    pub fn turns(&self, to: Vec2) -> Vec<Vec2> {
        let cells = std::iter::successors(Some((to / CELL).round().as_ivec2()), |cell| Some(self.0.get(cell)?.0));
        cells.map(|cell| cell.as_vec2() * CELL).step_by(2).collect()
    }
}
