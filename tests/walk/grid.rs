//! The brute-force reference: a fine grid on which a walker has room to spare.

use glam::{IVec2, Vec2, Vec3};
use pathfinding::prelude::dijkstra_all;

use crate::level::{HALF, Level};

const CELL: f32 = 0.05;
const SIDE: i32 = (2.0 * HALF / CELL) as i32;
const AROUND: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub struct Grid {
    /// In the world.
    pub points: Vec<Vec3>,
    neighbours: Vec<[Option<usize>; 8]>,
    pub is_free: Vec<bool>,
}

impl Grid {
    pub fn new(level: &Level) -> Self {
        let (profile, mut points, mut columns) = (&level.profile, Vec::new(), Vec::new());
        let (step, steepest) = (profile.step - 0.08, profile.slope.to_radians().tan());
        let place = |index: i32| IVec2::new(index % SIDE, index / SIDE);
        for at in (0..SIDE * SIDE).map(|index| (place(index).as_vec2() + Vec2::splat(0.5)) * CELL - HALF) {
            let first = points.len();
            let floors = level.floors(at, 1e-5, profile.height + profile.step).filter(|floor| floor.1 < steepest);
            points.extend(floors.map(|(height, _)| level.origin + Vec3::new(at.x, height, at.y)));
            columns.push(first..points.len());
        }
        let mut neighbours = Vec::new();
        for (index, column) in (0..).zip(&columns) {
            neighbours.extend(column.clone().map(|node| {
                AROUND.map(|offset| {
                    let at = Some(place(index) + IVec2::from(offset))
                        .filter(|at| at.min_element() >= 0 && at.max_element() < SIDE)?;
                    columns[(at.y * SIDE + at.x) as usize]
                        .clone()
                        .find(|&other| (points[other].y - points[node].y).abs() <= step)
                })
            }));
        }
        // Two steps count as one unless the tread between them is deep enough.
        let is_even = |node: usize| {
            (0..8).all(|way| {
                let last = (0..5).try_fold(node, |node, _| neighbours[node][way]).unwrap_or(node);
                neighbours[node][way].is_some()
                    && (points[last].y - points[node].y).abs() <= profile.step.max(0.25) - 0.03
            })
        };
        let mut is_free: Vec<bool> = (0..points.len()).map(is_even).collect();
        for _ in 0..((profile.radius + 2.0 * level.spacing()) / CELL).ceil() as u32 {
            is_free = neighbours
                .iter()
                .zip(&is_free)
                .map(|(around, &own)| own && around.iter().flatten().all(|&other| is_free[other]))
                .collect();
        }
        Self { points, neighbours, is_free }
    }

    /// Every node that can be reached, with its distance in plan.
    pub fn distances(&self, start: usize) -> Vec<(usize, f32)> {
        let successors = |&node: &usize| {
            let around = self.neighbours[node].into_iter().zip([1000_u32, 1000, 1000, 1000, 1415, 1415, 1415, 1415]);
            around.filter_map(|(other, cost)| Some((other.filter(|&other| self.is_free[other])?, cost)))
        };
        let mut reached: Vec<_> = dijkstra_all(&start, successors)
            .into_iter()
            .map(|(node, (_, cost))| (node, cost as f32 * 1e-3 * CELL))
            .collect();
        reached.sort_by_key(|&(node, _)| node);
        reached
    }
}
