//! Chooses among the places, about as near as each other, that an end in an obstacle could be moved to.

use smallvec::{SmallVec, smallvec};

use super::{End, PathExtent, ProfileQuery, Request, Target};
use crate::api::answer::Route;
use crate::search::{NoRoute, SearchResult};

/// Which other places an end could be moved to.
#[derive(Clone, Copy, PartialEq)]
pub enum Sides {
    /// Those in other directions.
    Near,
    /// Those on other pieces of ground. One of them may lie behind a pocket.
    Apart,
}

type Places = SmallVec<[End; 8]>;

impl ProfileQuery<'_> {
    /// Takes those with the cheapest route. That gets cheaper faster than any other as it is followed, so the agent
    /// never changes its mind.
    #[inline]
    pub(super) fn connect_best_sides(
        &mut self,
        ends: [End; 2],
        request: &Request,
        route: &mut Route,
    ) -> SearchResult<()> {
        let targets = [request.from, request.to];
        let mut why = if ends[0].moved || ends[1].moved {
            let sides = [0, 1].map(|end| {
                if ends[end].moved { self.sides(ends[end], targets[end], Sides::Near) } else { smallvec![ends[end]] }
            });
            let Err(why) = self.connect_cheapest(&sides, |_| true, request.extent, route) else { return Ok(()) };
            why
        } else {
            let Err(why) = self.connect_ends(&ends.map(Ok), request.extent, route) else { return Ok(()) };
            why
        };
        // An end that was set on top of what it is inside goes beside it only when the top gives no route.
        if !(ends[0].moved && ends[1].moved) {
            let sides = [0, 1].map(|end| self.sides(ends[end], targets[end], Sides::Near));
            let is_new = |pair: [End; 2]| (0..2).any(|end| pair[end].moved != ends[end].moved);
            let Err(second) = self.connect_cheapest(&sides, is_new, request.extent, route) else { return Ok(()) };
            why = if second == NoRoute::LimitReached { second } else { why };
        }
        let sides = [0, 1].map(|end| self.sides(ends[end], targets[end], Sides::Apart));
        let is_new = |pair: [End; 2]| pair != ends;
        self.connect_cheapest(&sides, is_new, request.extent, route)
            .map_err(|last| if last == NoRoute::LimitReached { last } else { why })
    }

    /// The end as it is, and then moved to each other place.
    fn sides(&mut self, end: End, target: Target, which: Sides) -> Places {
        let mut sides = smallvec![end];
        if end.anchor.is_none() {
            let asked = if let Target::Point(point) = target { point } else { end.given };
            let places = self.planner.surface().other_sides(asked, which);
            sides.extend(places.into_iter().map(|free| End { free, moved: true, ..end }));
        }
        sides
    }

    fn connect_cheapest(
        &mut self,
        [starts, goals]: &[Places; 2],
        is_wanted: impl Fn([End; 2]) -> bool,
        extent: PathExtent,
        route: &mut Route,
    ) -> SearchResult<()> {
        let pair = |index: usize| [starts[index / goals.len()], goals[index % goals.len()]];
        let beeline = |[start, goal]: [End; 2]| start.given.distance(start.free) + start.free.distance(goal.free);
        let mut order: SmallVec<[usize; 64]> =
            (0..starts.len() * goals.len()).filter(|&index| is_wanted(pair(index))).collect();
        order.sort_unstable_by(|&a, &b| beeline(pair(a)).total_cmp(&beeline(pair(b))).then(a.cmp(&b)));
        let has_shortcuts = self.has_shortcuts();
        let (mut best, mut least, mut is_written) = (Err(NoRoute::Unreachable), f32::INFINITY, false);
        for mut ends in order.into_iter().map(pair) {
            if !has_shortcuts && beeline(ends) >= f64::from(least) {
                break;
            }
            // An agent that asks again on its way out has only the routes of the ground that it has come to.
            if starts[0].moved && ends[0] != starts[0] {
                let Some(free) = self.planner.surface().first_footing(ends[0].given, ends[0].free) else { continue };
                ends[0].free = free;
            }
            let result = self.connect_ends(&ends.map(Ok), extent, route);
            is_written = result.is_ok() && (best.is_err() || route.outcome.cost < least);
            if is_written {
                (best, least) = (Ok(ends), route.outcome.cost);
            } else if best.is_err() && result == Err(NoRoute::LimitReached) {
                best = Err(NoRoute::LimitReached);
            }
        }
        if is_written { Ok(()) } else { self.connect_ends(&best?.map(Ok), extent, route) }
    }
}
