//! The cheapest of many goals, by branch and bound: only those that could win get a route.

use smallvec::SmallVec;

use super::found;
use crate::api::answer::Route;
use crate::api::question::Finding;
use crate::collision::depenetration_reach;
use crate::links::Direction;
use crate::planner::{End, ProfileQuery, Target};

impl ProfileQuery<'_> {
    pub fn cheapest(
        &mut self,
        from: Target,
        goals: impl Fn(usize) -> Option<Target>,
        route: &mut Route,
    ) -> Option<Finding> {
        let (start, mut ranked) = (self.start(from)?, SmallVec::<[(f32, u32); 256]>::new());
        let resolve = |query: &mut Self, goal| {
            End::resolve(&query.links, query.planner.surface(), goal, Direction::Backward, true).ok()
        };
        for (index, goal) in (0..).map_while(|index| Some((index, goals(index as usize)?))) {
            if let Some(end) = resolve(self, goal) {
                ranked.push((self.least_cost(&start, &end) as f32, index));
            }
        }
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut best = None::<(f64, u32)>;
        for (least, index) in ranked {
            if best.is_some_and(|best| f64::from(least) > best.0) || self.planner.surface().is_void() {
                break;
            } else if let Some(cost) = self.cost(from, goals(index as usize)?, route) {
                best = best.filter(|best| *best < (cost, index)).or(Some((cost, index)));
            }
        }
        let (cost, goal) = best.map(|(cost, index)| (cost, index as usize))?;
        Some(Finding { goal, ..found(resolve(self, goals(goal)?)?.given, cost) })
    }

    /// No route between them costs less, whichever sides they are moved to.
    pub(super) fn least_cost(&mut self, start: &End, goal: &End) -> f64 {
        let (radius, height) = (f64::from(self.links.profile.radius), f64::from(self.links.profile.height));
        let is_walker = self.links.profile.is_walker();
        let slack = |end: &End| match end.moved {
            true => 2.0 * depenetration_reach(end.given.distance(end.free), radius),
            // It may be set on something that it is in, and go beside that.
            false => f64::from(u8::from(is_walker)) * height,
        };
        let straight =
            if self.links.has_shortcuts() { 0.0 } else { self.scene.least_factor() * start.free.distance(goal.free) };
        (1.0 - 1e-6) * self.planner.lower_bound(start, goal.free).unwrap_or(straight) - slack(start) - slack(goal)
    }
}
