//! What a script's ticks leave in the picture: everything that moves, as a looping SMIL animation.

use std::collections::BTreeMap;

use glam::{DQuat, DVec2, DVec3};
use navi::{AgentState, Point, Pose};

use super::canvas::{Canvas, Keyframes};
use super::view::View;
use crate::scene::{Handle, Kind, Scene, Thing};

/// The seconds between frames at first. Whenever there are too many, the later ones come half as often.
const INTERVAL: f64 = 0.125;
const MOST_FRAMES: usize = 400;
/// The last frame stays for this many seconds.
const PAUSE: f64 = 1.0;

const AGENT_COLOURS: [&str; 4] = ["#2563eb", "#e8590c", "#0d9488", "#c026d3"];
const IDLE: &str = "#94a3b8";
const STUCK: &str = "#dc2626";

#[derive(Clone, Copy, PartialEq)]
struct Look {
    pose: Pose,
    is_shown: bool,
    state: AgentState,
}

/// One thing's looks, each with its time. Where it keeps one look, only the first and the last are listed.
pub struct Track(Vec<(f64, Look)>);

#[derive(Default)]
pub struct Film {
    clock: f64,
    frames: usize,
    /// The time of the last frame.
    shot_at: f64,
    /// By order of registration.
    tracks: BTreeMap<usize, Track>,
}

impl Film {
    /// Before a tick.
    pub fn begin(&mut self, scene: &Scene) {
        if self.frames == 0 {
            self.shoot(scene);
        }
    }

    /// After it.
    pub fn advance(&mut self, seconds: f32, scene: &Scene) {
        self.clock += f64::from(seconds);
        if self.clock - self.shot_at >= INTERVAL * 2_f64.powi((self.frames / MOST_FRAMES) as i32) - 1e-6 {
            self.shoot(scene);
        }
    }

    /// Ends it with the scene as the script leaves it.
    pub fn finish(&mut self, scene: &Scene) {
        if self.frames > 0 {
            self.shoot(scene);
        }
    }

    /// `None` for a thing that never changes.
    pub fn track(&self, thing: &Thing) -> Option<&Track> {
        self.tracks.get(&thing.order).filter(|track| track.0.iter().any(|key| key.1 != track.0[0].1))
    }

    pub fn places(&self) -> impl Iterator<Item = Point> {
        self.tracks.values().flat_map(|track| &track.0).map(|key| key.1.pose.position)
    }

    /// Opens a group, in which a thing is to be drawn as it ends, that moves as the thing did.
    pub fn open_group(&self, canvas: &mut Canvas, track: &Track, view: &View) {
        let last = track.0[track.0.len() - 1].1.pose;
        let (pivot, mut turned) = (view.flatten(last.position), 0.0);
        let shifts = self.keyframes(track, |look| view.flatten(look.pose.position) - pivot);
        let turns = self.keyframes(track, |look| {
            let [now, last] = [look.pose, last].map(|pose| DQuat::from_array(pose.rotation.map(f64::from)).normalize());
            let angle = view.turn(now * last.inverse() * DVec3::X).truncate().to_angle().to_degrees();
            // The nearest to the last, so that it does not spin back at half a turn.
            turned = angle + 360.0 * ((turned - angle) / 360.0_f64).round();
            turned
        });
        canvas.open_moving_group(pivot, &shifts, &turns, &self.keyframes(track, |look| look.is_shown));
    }

    /// Each has a colour for the way in which it first went, which pales when it arrives.
    pub fn draw_agents(&self, canvas: &mut Canvas, scene: &Scene, view: &View) {
        for thing in scene.things().chain(&scene.removed) {
            let Kind::Agent { radius } = thing.kind else { continue };
            let still = look_of(thing, scene).map(|look| Track(vec![(0.0, look)]));
            let Some(track) = self.tracks.get(&thing.order).or(still.as_ref()) else { continue };
            let [first, last] = [0, track.0.len() - 1].map(|key| view.flatten(track.0[key].1.pose.position));
            let way: DVec2 = last - first;
            let side = if way.x.abs() >= way.y.abs() { usize::from(way.x < 0.0) } else { 2 + usize::from(way.y < 0.0) };
            let fills = self.keyframes(track, |look| match look.state {
                AgentState::Idle => IDLE.into(),
                AgentState::NoRoute => STUCK.into(),
                AgentState::Arrived => format!("{}80", AGENT_COLOURS[side]),
                _ => AGENT_COLOURS[side].into(),
            });
            self.open_group(canvas, track, view);
            canvas.disc(last, radius.into(), &fills);
            canvas.close_group();
            canvas.legend.add_dot("agent, pale once it has arrived", &format!(r#"fill="{}""#, AGENT_COLOURS[0]));
            for (name, state, colour) in [("idle", AgentState::Idle, IDLE), ("no route", AgentState::NoRoute, STUCK)] {
                if track.0.iter().any(|key| key.1.state == state) {
                    canvas.legend.add_dot(name, &format!(r#"fill="{colour}""#));
                }
            }
        }
    }

    fn keyframes<T>(&self, track: &Track, mut value: impl FnMut(&Look) -> T) -> Keyframes<T> {
        let (seconds, last) = (self.clock + PAUSE, track.0[track.0.len() - 1].1);
        let keys = track.0.iter().copied().chain([(seconds, last)]);
        Keyframes { seconds, keys: keys.map(|(time, look)| (time / seconds, value(&look))).collect() }
    }

    fn shoot(&mut self, scene: &Scene) {
        for thing in scene.things() {
            let Some(look) = look_of(thing, scene) else { continue };
            let unborn = [0.0, self.shot_at].map(|time| (time, Look { is_shown: false, ..look }));
            let track =
                self.tracks.entry(thing.order).or_insert_with(|| Track(unborn[..2 * self.frames.min(1)].into()));
            track.push(self.clock, look);
        }
        for thing in &scene.removed {
            if let Some(track) = self.tracks.get_mut(&thing.order) {
                track.push(self.clock, Look { is_shown: false, ..track.0[track.0.len() - 1].1 });
            }
        }
        (self.frames, self.shot_at) = (self.frames + 1, self.clock);
    }
}

impl Track {
    fn push(&mut self, time: f64, look: Look) {
        match &mut self.0[..] {
            [.., before, last] if before.1 == look && last.1 == look => last.0 = time,
            _ => self.0.push((time, look)),
        }
    }
}

fn look_of(thing: &Thing, scene: &Scene) -> Option<Look> {
    let (pose, state) = match (thing.handle, &thing.kind) {
        (Handle::Agent(id), _) => scene.world.agent(id).ok().map(|agent| (Pose::at(agent.position), agent.state))?,
        (_, Kind::Waypoint { at, .. }) => (Pose::at(*at), AgentState::Idle),
        (_, Kind::Obstacle(obstacle)) => (obstacle.pose, AgentState::Idle),
        _ => return None,
    };
    Some(Look { pose, is_shown: thing.on, state })
}
