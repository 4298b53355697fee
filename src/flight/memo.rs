//! Flights that have been searched for, by their ends.

use std::ops::Range;

use glam::DVec3;

use crate::search::SearchResult;

/// When it holds this many, the older half are forgotten.
const MAX_FLIGHTS: usize = 128;

struct Entry {
    ends: [DVec3; 2],
    points: SearchResult<Range<usize>>,
    work: usize,
}

#[derive(Default)]
pub struct FlightMemo {
    entries: Vec<Entry>,
    points: Vec<DVec3>,
}

impl FlightMemo {
    /// Replaces `route` by the flight's, and returns how its search ended and the work that it took.
    pub fn recall(&self, ends: [DVec3; 2], route: &mut Vec<DVec3>) -> Option<(SearchResult<()>, usize)> {
        let entry = self.entries.iter().rev().find(|entry| entry.ends == ends)?;
        route.clear();
        Some((entry.points.clone().map(|points| route.extend_from_slice(&self.points[points])), entry.work))
    }

    pub fn insert(&mut self, ends: [DVec3; 2], route: SearchResult<&[DVec3]>, work: usize) {
        if self.entries.len() == MAX_FLIGHTS {
            let count: usize =
                self.entries.drain(..MAX_FLIGHTS / 2).flat_map(|entry| entry.points).map(|old| old.len()).sum();
            self.points.drain(..count);
            let kept = self.entries.iter_mut().flat_map(|entry| &mut entry.points);
            kept.for_each(|points| *points = points.start - count..points.end - count);
        }
        let first = self.points.len();
        self.points.extend_from_slice(route.unwrap_or_default());
        self.entries.push(Entry { ends, points: route.map(|_| first..self.points.len()), work });
    }

    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.points.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of::<Entry>() * self.entries.capacity() + size_of::<DVec3>() * self.points.capacity()
    }
}
