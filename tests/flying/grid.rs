//! The reference: Dijkstra over a fine grid of points in the hall, where a way runs straight as far as a cast allows.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{IVec3, Vec3};
use navi::World;

use crate::levels::is_clear;

/// The length of a clear way from the origin to each point of the grid round it that can be reached.
pub fn flood(world: &World, origin: Vec3, radius: f32, spacing: f32) -> Vec<(Vec3, f32)> {
    let place = |cell: IVec3| origin + cell.as_vec3() * spacing;
    // By cell: the length, the last turn with its own length, and whether it is final.
    let mut ways = HashMap::from([(IVec3::ZERO, (0.0_f32, (origin, 0.0), false))]);
    let mut queue = BinaryHeap::from([Reverse((0, [0; 3]))]);
    let mut reached = Vec::new();
    while let Some(Reverse((_, cell))) = queue.pop() {
        let cell = IVec3::from(cell);
        let (length, turn, is_final) = ways[&cell];
        if is_final {
            continue;
        }
        ways.insert(cell, (length, turn, true));
        reached.push((place(cell), length));
        for next in IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]) {
            let (known, at) = (ways.get(&next).map_or(f32::MAX, |way| if way.2 { 0.0 } else { way.0 }), place(next));
            let by = |turn: (Vec3, f32)| turn.1 + turn.0.distance(at);
            let mut turns = [turn, (place(cell), length)].into_iter();
            if let Some(turn) = turns.find(|&turn| by(turn) < known && is_clear(world, turn.0, at, radius)) {
                ways.insert(next, (by(turn), turn, false));
                queue.push(Reverse((by(turn).to_bits(), next.to_array())));
            }
        }
    }
    reached
}
