//! What a query leaves in the picture.

use glam::DVec2;
use navi::{Point, ProfileId, Query, Status};

use super::canvas::Canvas;
use super::view::View;
use crate::ask::{Reply, Request};
use crate::scene::Scene;

const ROUTE_COLOURS: [&str; 6] = ["#2563eb", "#e8590c", "#0d9488", "#c026d3", "#65a30d", "#e11d48"];
/// More routes than this are drawn thin.
const FEW_ROUTES: usize = 24;

const CLEAR_CAST: &str = r##"fill="none" stroke="#16a34a" stroke-dasharray="2 3""##;
const BLOCKED_CAST: &str = r##"fill="none" stroke="#dc2626" stroke-dasharray="2 3""##;
const NOT_REACHED: &str = r##"fill="none" stroke="#dc2626" stroke-width="1.5" stroke-dasharray="1 6""##;
const LEAP: &str = r##"fill="none" stroke="#fff" stroke-width="3" stroke-dasharray="1 6" stroke-linecap="butt""##;
const EARLIER: &str = r##"fill="none" stroke="#2563eb" stroke-width="2.5" opacity=".25""##;

pub struct Trace {
    kind: TraceKind,
    /// At least the start.
    points: Vec<Point>,
    /// The goal, if the route does not get there.
    missed: Option<Point>,
    /// The scene's when the query was asked.
    revision: usize,
}

enum TraceKind {
    Cast {
        blocked: bool,
    },
    /// With the index of each point that a leap leads to.
    Route(Option<ProfileId>, Vec<usize>),
    Next(Option<ProfileId>),
    Finding(Option<ProfileId>),
    Range(Option<ProfileId>, Vec<Vec<Point>>),
}

impl Trace {
    pub fn new(scene: &Scene, request: &Request, reply: &Reply) -> Option<Self> {
        let missed = |query: &Query, status| (status != Status::Found).then(|| scene.position(query.to));
        let (kind, points, missed) = match (request, reply) {
            (Request::AnyHit(cast), &Reply::AnyHit(blocked)) => {
                (TraceKind::Cast { blocked }, vec![cast.from, cast.to], None)
            }
            (Request::FirstHit(cast), Reply::FirstHit(hit)) => {
                (TraceKind::Cast { blocked: hit.is_some() }, vec![cast.from, cast.to], None)
            }
            (Request::Path(query), Reply::Path(route)) => {
                let mut points: Vec<Point> = route.points.iter().map(|point| point.position).collect();
                if points.is_empty() {
                    points.push(scene.position(query.from));
                }
                let leaps = (0..route.points.len()).filter(|&index| route.points[index].leap.is_some()).collect();
                (TraceKind::Route(query.profile, leaps), points, missed(query, route.outcome.status))
            }
            (Request::Next(query), Reply::Next(next)) => {
                let points = vec![scene.position(query.from), next.point];
                (TraceKind::Next(query.profile), points, missed(query, next.outcome.status))
            }
            (Request::AnyOf(request, _), Reply::AnyOf(reply, _)) => return Self::new(scene, request, reply),
            (Request::Inquiry(inquiry, profile), Reply::Finding(verdict)) => {
                let points =
                    [scene.position(inquiry.start())].into_iter().chain(verdict.finding.map(|found| found.point));
                (TraceKind::Finding(*profile), points.collect(), None)
            }
            (Request::Inquiry(inquiry, profile), Reply::Range(rings)) => {
                let points = [scene.position(inquiry.start())].into_iter().chain(rings.concat());
                (TraceKind::Range(*profile, rings.clone()), points.collect(), None)
            }
            _ => return None,
        };
        Some(Self { kind, points, missed, revision: scene.revision })
    }

    pub fn places(&self) -> impl Iterator<Item = Point> {
        self.points.iter().copied().chain(self.missed)
    }

    /// `None` for a cast, and `Some(None)` for the default profile.
    pub fn profile(&self) -> Option<Option<ProfileId>> {
        match self.kind {
            TraceKind::Route(profile, _)
            | TraceKind::Next(profile)
            | TraceKind::Finding(profile)
            | TraceKind::Range(profile, _) => Some(profile),
            TraceKind::Cast { .. } => None,
        }
    }
}

/// A trace from before the last edit is faint, since it may cross what has moved since.
pub fn draw(canvas: &mut Canvas, traces: &[Trace], scene: &Scene, view: &View) {
    let mut profiles = traces.iter().filter_map(Trace::profile);
    let profiles_differ = profiles.next().is_some_and(|first| profiles.any(|other| other != first));
    let few = traces.iter().filter(|trace| trace.profile().is_some()).count() <= FEW_ROUTES;
    let width = if few { 2.5 } else { 1.0 };
    for (trace, colour) in traces.iter().zip(ROUTE_COLOURS.iter().cycle()) {
        let points: Vec<DVec2> = trace.points.iter().map(|&point| view.flatten(point)).collect();
        let (start, end) = (points[0], points[points.len() - 1]);
        let stroke = format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#);
        if trace.revision != scene.revision {
            canvas.open_group(r#"opacity=".25""#);
            canvas.legend.add_line("before the last edit", EARLIER);
        }
        match trace.kind {
            TraceKind::Cast { blocked } => {
                let (name, style) = if blocked { ("blocked cast", BLOCKED_CAST) } else { ("clear cast", CLEAR_CAST) };
                canvas.line(&points, style);
                canvas.legend.add_line(name, style);
            }
            TraceKind::Finding(_) => {
                let dotted = format!(r#"{stroke} stroke-dasharray="1 5""#);
                canvas.line(&points, &dotted);
                canvas.dot(end, 1.5 * width, &stroke);
                canvas.legend.add_line("question, to its answer", &dotted);
            }
            TraceKind::Range(_, ref rings) => {
                let rings: Vec<Vec<DVec2>> =
                    rings.iter().map(|ring| ring.iter().map(|&point| view.flatten(point)).collect()).collect();
                let style = format!(r#"fill="{colour}" fill-opacity=".2" stroke="{colour}""#);
                canvas.shapes(rings.iter().map(Vec::as_slice), &style);
                canvas.legend.add_area("range", &style);
            }
            TraceKind::Route(_, ref leaps) => {
                canvas.line(&points, &stroke);
                for &landing in leaps {
                    canvas.line(&points[landing - 1..=landing], LEAP);
                    canvas.arrowhead(points[landing - 1], points[landing], &stroke);
                    canvas.legend.add_line("leap", &format!(r#"{stroke} stroke-dasharray="5 4""#));
                }
                canvas.dot(end, 2.0 * width, &format!(r##"fill="#fff" stroke="{colour}" stroke-width="{width}""##));
                canvas.legend.add_line("route, from its dot to its ring", &stroke);
            }
            TraceKind::Next(_) => {
                let dashed = format!(r#"{stroke} stroke-dasharray="6 6""#);
                canvas.line(&points, &dashed);
                canvas.arrowhead(start, end, &stroke);
                canvas.legend.add_line("next point", &dashed);
            }
        }
        if trace.profile().is_some() {
            canvas.dot(start, 2.0 * width, &format!(r#"fill="{colour}""#));
        }
        let named = trace.profile().flatten().filter(|_| few && profiles_differ);
        if let Some(id) = named.and_then(|profile| scene.profile_id(profile)) {
            canvas.label(start, id);
        }
        if let Some(goal) = trace.missed.map(|goal| view.flatten(goal)) {
            canvas.line(&[end, goal], NOT_REACHED);
            canvas.dot(goal, width, r##"fill="#dc2626""##);
            canvas.legend.add_line("not reached", NOT_REACHED);
        }
        if trace.revision != scene.revision {
            canvas.close_group();
        }
    }
}
