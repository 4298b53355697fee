//! What an endpoint can reach: its component of the mesh, and the closure of that over the links.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::graph::{Endpoint, RouteGraph};
use crate::links::Direction;
use crate::navmesh::Components;
use crate::search::Visited;

#[derive(Default)]
pub struct Reachability {
    pub components: Components,
    /// A goal was out of reach since the last edit, and before it.
    has_failed: AtomicBool,
    had_failed: bool,
}

/// One thread's working memory, and what it last reached.
#[derive(Default)]
pub struct Closure {
    pub components: Vec<u32>,
    /// As corners.
    pub waypoints: Vec<u32>,
    pub has_frontier: bool,
    pub is_provisional: bool,
    has_component: Visited,
    has_waypoint: Visited,
}

/// Whether a route leads to a place, in a mesh that may end at a frontier.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Yes,
    No,
    /// Not within the frontier.
    Unknown,
}

impl Reachability {
    pub fn clear(&mut self) {
        self.components.clear();
        self.had_failed = std::mem::take(self.has_failed.get_mut());
    }

    /// How many faces are worth flood-filling before a search, if looking is worth anything. Where goals have just been
    /// out of reach, they soon will be again.
    #[inline]
    pub fn effort_before_search(&self) -> Option<usize> {
        if self.had_failed { Some(usize::MAX) } else { self.has_failed.load(Relaxed).then_some(0) }
    }

    /// Whether the goal is sure to be out of reach, filling no component of more than `effort` faces. It fills from
    /// both ends by turns, so it costs only as much as the smaller side.
    pub fn is_cut_off(&self, graph: &RouteGraph, ends: [&Endpoint; 2], effort: usize, closure: &mut Closure) -> bool {
        let known = |end: &Endpoint| match end {
            Endpoint::Free(location) => self.components.label(graph.mesh, location.face(), 0),
            Endpoint::Waypoint(_) => None,
        };
        let mut max_faces = 0;
        while known(ends[0]).is_none_or(|component| Some(component) != known(ends[1])) {
            for (side, direction) in [Direction::Forward, Direction::Backward].into_iter().enumerate() {
                if self.close_over(graph, ends[side], direction, max_faces, closure).is_some() {
                    let is_reached = match ends[1 - side] {
                        Endpoint::Waypoint(corner) => closure.has_waypoint.contains(*corner),
                        other => known(other).is_some_and(|component| closure.has_component.contains(component)),
                    };
                    if !is_reached && !self.has_failed.load(Relaxed) {
                        self.has_failed.store(true, Relaxed);
                    }
                    return !is_reached;
                }
            }
            if max_faces >= effort {
                break;
            }
            max_faces = max_faces.saturating_mul(8).clamp(128, effort.max(128));
        }
        false
    }

    /// Whether all that leads from one of these ends, or to it, lies within the frontier. It fills from each by turns.
    pub fn is_any_enclosed(&self, graph: &RouteGraph, ends: &[(&Endpoint, Direction)], closure: &mut Closure) -> bool {
        let mut max_faces = 0_usize;
        loop {
            let mut are_all_open = true;
            for (end, direction) in ends {
                match self.close_over(graph, end, *direction, max_faces, closure) {
                    Some(()) if !closure.has_frontier => return true,
                    filled => are_all_open &= filled.is_some(),
                }
            }
            if are_all_open {
                return false;
            }
            max_faces = max_faces.saturating_mul(8).max(128);
        }
    }

    /// Whether a face is in a closure.
    pub fn holds(&self, graph: &RouteGraph, closure: &Closure, face: usize) -> bool {
        self.components.label(graph.mesh, face, 0).is_some_and(|component| closure.has_component.contains(component))
    }

    /// Fills `closure`. `None` if it meets a new component of more than `max_faces`.
    pub fn close_over(
        &self,
        graph: &RouteGraph,
        from: &Endpoint,
        direction: Direction,
        max_faces: usize,
        closure: &mut Closure,
    ) -> Option<()> {
        closure.clear();
        let add_component = |closure: &mut Closure, face| {
            let component = self.components.label(graph.mesh, face, max_faces)?;
            if !closure.has_component.contains(component) {
                closure.has_component.insert(component, ());
                closure.components.push(component);
                let [has_frontier, is_provisional] = self.components.doubts(graph.mesh, component);
                closure.has_frontier |= has_frontier;
                closure.is_provisional |= is_provisional;
                self.components.each_waypoint(component, |corner| _ = closure.add_waypoint(corner));
            }
            Some(())
        };
        let add_waypoint = |closure: &mut Closure, corner| {
            let location = closure.add_waypoint(corner).then(|| graph.mesh.waypoint_location(corner)).flatten();
            location.map_or(Some(()), |location| add_component(closure, location.face()))
        };
        match from {
            Endpoint::Free(location) => add_component(closure, location.face())?,
            Endpoint::Waypoint(corner) => add_waypoint(closure, *corner)?,
        }
        let mut done = 0;
        while let Some(&corner) = closure.waypoints.get(done) {
            graph.open_links(corner, direction).try_for_each(|(other, ..)| add_waypoint(closure, other))?;
            done += 1;
        }
        Some(())
    }
}

impl Closure {
    fn clear(&mut self) {
        self.components.clear();
        self.waypoints.clear();
        (self.has_frontier, self.is_provisional) = (false, false);
        self.has_component.clear();
        self.has_waypoint.clear();
    }

    /// Returns whether it is new.
    fn add_waypoint(&mut self, corner: u32) -> bool {
        let is_new = !self.has_waypoint.contains(corner);
        if is_new {
            self.has_waypoint.insert(corner, ());
            self.waypoints.push(corner);
        }
        is_new
    }
}
