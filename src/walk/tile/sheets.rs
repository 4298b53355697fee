//! Groups a tile's free floors into sheets: connected, and with one floor a column, so that each can be drawn flat.

use glam::IVec2;

use super::DIRECTIONS;
use super::clearance::Clearance;
use super::floors::{Floors, NO_FLOOR};
use crate::walk::gait::{Gait, TILE};

const WIDTH: usize = TILE as usize + 1;

/// Lattice places from the tile's corner, both ends included.
#[derive(Clone, Copy)]
pub struct Frame {
    pub low: IVec2,
    pub high: IVec2,
}

impl Frame {
    #[inline]
    pub fn contains(&self, at: IVec2) -> bool {
        at.cmpge(self.low).all() && at.cmple(self.high).all()
    }

    /// They share a line.
    fn halves(self) -> Option<[Self; 2]> {
        let size = self.high - self.low;
        let half = if size.x >= size.y { size * IVec2::X } else { size * IVec2::Y } / 2;
        (half != IVec2::ZERO)
            .then_some([Self { high: self.high - half, ..self }, Self { low: self.low + half, ..self }])
    }
}

pub struct Sheet<'a> {
    /// The ground may go on past it, in another sheet.
    pub frame: Frame,
    /// Holds its free floors and those next to them.
    pub extent: Frame,
    pub floors: &'a Floors,
    pub clearance: &'a Clearance,
    /// The free floors that have a neighbour which is not, or lies outside the frame.
    pub fringe: &'a [IVec2],
    owners: &'a [u32],
}

impl Sheet<'_> {
    /// The floor at a place in the frame, if it is in the sheet or next to it. Otherwise [`NO_FLOOR`].
    #[inline]
    pub fn floor(&self, at: IVec2) -> u32 {
        self.owners[slot(at)]
    }

    #[inline]
    pub fn is_free(&self, at: IVec2) -> bool {
        self.frame.contains(at) && self.floor(at) != NO_FLOOR && self.clearance.is_free(self.floor(at) as usize)
    }
}

#[inline]
pub fn slot(at: IVec2) -> usize {
    at.y as usize * WIDTH + at.x as usize
}

#[derive(Default)]
pub struct Sheets {
    /// By place in the tile.
    owners: Vec<u32>,
    /// By floor, the last frame in which it was reached.
    visits: Vec<u32>,
    members: Vec<u32>,
    fringe: Vec<IVec2>,
}

impl Sheets {
    pub fn each(&mut self, floors: &Floors, clearance: &Clearance, gait: &Gait, mut visit: impl FnMut(&Sheet)) {
        self.owners.resize(WIDTH * WIDTH, NO_FLOOR);
        self.visits.clear();
        self.visits.resize(floors.all.len(), 0);
        let place = |floor: u32| floors.all[floor as usize].at.as_ivec2() - gait.border();
        let whole = Frame { low: IVec2::ZERO, high: IVec2::splat(TILE) };
        let (mut pending, mut round) = (vec![(whole, (0..floors.all.len() as u32).collect::<Vec<_>>())], 0);
        while let Some((frame, candidates)) = pending.pop() {
            round += 1;
            for first in candidates {
                if self.visits[first as usize] == round
                    || !clearance.is_free(first as usize)
                    || !frame.contains(place(first))
                {
                    continue;
                }
                let (extent, overlaps) = self.flood(first, round, frame, floors, clearance, place);
                if overlaps {
                    pending.extend(frame.halves().into_iter().flatten().map(|half| (half, self.members.clone())));
                } else {
                    visit(&Sheet { frame, extent, floors, clearance, fringe: &self.fringe, owners: &self.owners });
                }
                for z in extent.low.y..=extent.high.y {
                    self.owners[slot(extent.low.with_y(z))..=slot(extent.high.with_y(z))].fill(NO_FLOOR);
                }
            }
        }
    }

    /// Returns the extent, and whether two floors share a column, as on winding stairs.
    fn flood(
        &mut self,
        first: u32,
        round: u32,
        frame: Frame,
        floors: &Floors,
        clearance: &Clearance,
        place: impl Fn(u32) -> IVec2,
    ) -> (Frame, bool) {
        self.members.clear();
        self.fringe.clear();
        self.members.push(first);
        self.visits[first as usize] = round;
        self.owners[slot(place(first))] = first;
        let (mut done, mut overlaps, mut extent) = (0, false, Frame { low: frame.high, high: frame.low });
        while let Some(&member) = self.members.get(done) {
            done += 1;
            let (at, mut is_on_fringe) = (place(member), false);
            let (steps, is_inner) =
                (&floors.all[member as usize].steps, at.cmpgt(frame.low).all() && at.cmplt(frame.high).all());
            for (&next, &offset) in steps.iter().zip(&DIRECTIONS) {
                if !is_inner && !frame.contains(at + offset) {
                    is_on_fringe = true;
                } else if self.visits[next as usize] != round {
                    let owner = std::mem::replace(&mut self.owners[slot(at + offset)], next);
                    overlaps |= owner != NO_FLOOR && owner != next;
                    if clearance.is_free(next as usize) {
                        self.visits[next as usize] = round;
                        self.members.push(next);
                    } else {
                        is_on_fringe = true;
                    }
                }
            }
            if is_on_fringe {
                self.fringe.push(at);
                extent = Frame { low: extent.low.min(at - 1), high: extent.high.max(at + 1) };
            }
        }
        (Frame { low: extent.low.max(frame.low), high: extent.high.min(frame.high) }, overlaps)
    }
}
