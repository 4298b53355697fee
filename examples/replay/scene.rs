//! A world, with the script's names for the things in it.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use navi::{
    AgentId, AgentSnapshot, Goal, LinkId, ObstacleId, Place, Point, Pose, Profile, ProfileId, WaypointId, World,
};

use crate::fault::{Fault, Result};
use crate::obstacle::Obstacle;
use crate::script::{Edit, End};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Handle {
    Waypoint(WaypointId),
    Link(LinkId),
    Obstacle(ObstacleId),
    Agent(AgentId),
}

pub struct Thing {
    pub handle: Handle,
    pub id: Option<String>,
    /// Its place in the order of registration.
    pub order: usize,
    pub on: bool,
    pub kind: Kind,
}

pub enum Kind {
    /// `links` may hold some that have since been removed.
    Waypoint {
        at: Point,
        links: Vec<LinkId>,
    },
    Link {
        ends: [WaypointId; 2],
        both: bool,
    },
    Obstacle(Box<Obstacle>),
    Agent {
        radius: f32,
    },
}

/// Adds up the time spent in the engine.
#[derive(Default)]
pub struct Stopwatch(pub Duration);

impl Stopwatch {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0 += start.elapsed();
        result
    }
}

#[derive(Default)]
pub struct Scene {
    pub world: World,
    /// By their order of registration.
    things: BTreeMap<usize, Thing>,
    registered: usize,
    order: HashMap<Handle, usize>,
    handles: HashMap<String, Handle>,
    profile_ids: HashMap<String, ProfileId>,
    /// Every definition, oldest first.
    pub profiles: Vec<(ProfileId, Profile)>,
    /// How many edits have changed an obstacle, a waypoint or a link.
    pub revision: usize,
    /// The living agents, as they were added.
    agents: Vec<AgentId>,
    /// What has been removed while `is_filmed`.
    pub removed: Vec<Thing>,
    pub is_filmed: bool,
}

impl Scene {
    pub fn apply(&mut self, edit: Edit, watch: &mut Stopwatch) -> Result<()> {
        self.revision +=
            usize::from(!matches!(edit, Edit::Prepare | Edit::Profile { .. } | Edit::Agent { .. } | Edit::Send { .. }));
        match edit {
            Edit::Waypoint { id, at, tag } => {
                self.check_unused(id.as_deref())?;
                let waypoint = watch.time(|| self.world.add_waypoint(at, tag))?;
                self.register(Handle::Waypoint(waypoint), id, Kind::Waypoint { at, links: Vec::new() });
            }
            Edit::Link { id, from, to, options } => {
                self.check_unused(id.as_deref())?;
                let ends = [self.waypoint("from", &from)?, self.waypoint("to", &to)?];
                let link = watch.time(|| self.world.add_link(ends[0], ends[1], &options))?;
                self.register(Handle::Link(link), id, Kind::Link { ends, both: options.both_ways });
                for end in ends {
                    if let Kind::Waypoint { links, .. } = &mut self.thing_mut(Handle::Waypoint(end)).kind {
                        links.push(link);
                    }
                }
            }
            Edit::Obstacle { id, obstacle } => {
                self.check_unused(id.as_deref())?;
                let shape = watch.time(|| obstacle.shape())?;
                let added = watch.time(|| match obstacle.area {
                    Some(tag) => self.world.add_area(&shape, obstacle.pose, tag),
                    None => self.world.add_obstacle(&shape, obstacle.pose, obstacle.layer),
                })?;
                if obstacle.is_one_way {
                    watch.time(|| self.world.set_obstacle_one_way(added, true))?;
                }
                self.register(Handle::Obstacle(added), id, Kind::Obstacle(Box::new(obstacle)));
            }
            Edit::Profile { id, mut profile, ignore } => {
                profile.ignored = ignore.iter().map(|id| self.obstacle("ignore", id)).collect::<Result<_>>()?;
                self.define_profile(id, *profile, watch)?;
            }
            Edit::Agent { id, at, profile, to, mut options } => {
                self.check_unused(id.as_deref())?;
                options.profile = self.profile(profile.as_deref())?;
                let goal = to.map(|to| self.goal(&to)).transpose()?;
                let agent = watch.time(|| self.world.add_agent(at, &options))?;
                let profile = self.profiles.iter().rev().find(|(id, _)| Some(*id) == options.profile);
                self.register(
                    Handle::Agent(agent),
                    id,
                    Kind::Agent { radius: profile.map_or(0.0, |(_, profile)| profile.radius) },
                );
                self.agents.push(agent);
                watch.time(|| self.world.send_agents([(agent, goal)]))?;
            }
            Edit::Send { id, to } => {
                let Some(&Handle::Agent(agent)) = self.handles.get(&id) else {
                    return Err(Fault::new("id", format!("is {id:?}, but no living agent has that id")));
                };
                let goal = to.map(|to| self.goal(&to)).transpose()?;
                watch.time(|| self.world.send_agents([(agent, goal)]))?;
            }
            Edit::Move { id, at, rot } => self.move_thing(&id, at, rot, watch)?,
            Edit::Enable { id, on } => {
                let handle = self.handle("id", &id)?;
                watch.time(|| match handle {
                    Handle::Waypoint(waypoint) => Ok(self.world.enable_waypoint(waypoint, on)?),
                    Handle::Link(link) => Ok(self.world.enable_link(link, on)?),
                    Handle::Obstacle(obstacle) => Ok(self.world.enable_obstacle(obstacle, on)?),
                    Handle::Agent(_) => Err(Fault::new("id", format!("is {id:?}, an agent, which cannot be switched"))),
                })?;
                self.thing_mut(handle).on = on;
            }
            Edit::Remove { id } => {
                let handle = self.handle("id", &id)?;
                watch.time(|| match handle {
                    Handle::Waypoint(waypoint) => self.world.remove_waypoint(waypoint),
                    Handle::Link(link) => self.world.remove_link(link),
                    Handle::Obstacle(obstacle) => self.world.remove_obstacle(obstacle),
                    Handle::Agent(agent) => self.world.remove_agent(agent),
                })?;
                self.forget(handle);
            }
            Edit::Prepare => watch.time(|| self.world.prepare()),
        }
        Ok(())
    }

    /// Moves the agents and reads them back, as a game does on each frame.
    pub fn tick(&mut self, dt: f32, snapshots: &mut Vec<AgentSnapshot>, watch: &mut Stopwatch) -> Result<()> {
        snapshots.resize(self.agents.len(), AgentSnapshot::default());
        Ok(watch.time(|| self.world.tick(dt).and_then(|()| self.world.agent_batch(&self.agents, snapshots)))?)
    }

    fn define_profile(&mut self, id: Option<String>, profile: Profile, watch: &mut Stopwatch) -> Result<()> {
        let profile_id = match id.as_ref().and_then(|id| self.profile_ids.get(id)) {
            Some(&known) => watch.time(|| self.world.update_profile(known, &profile)).map(|()| known)?,
            None => watch.time(|| self.world.add_profile(&profile))?,
        };
        self.profile_ids.extend(id.map(|id| (id, profile_id)));
        self.profiles.push((profile_id, profile));
        Ok(())
    }

    fn move_thing(&mut self, id: &str, to: Option<Point>, rot: Option<[f32; 4]>, watch: &mut Stopwatch) -> Result<()> {
        let handle = self.handle("id", id)?;
        let thing = self.things.get_mut(&self.order[&handle]).expect("a named thing is living");
        match (handle, &mut thing.kind) {
            (Handle::Waypoint(waypoint), Kind::Waypoint { at, .. }) => {
                *at = to.unwrap_or(*at);
                watch.time(|| self.world.move_waypoint(waypoint, *at))?;
            }
            (Handle::Obstacle(moved), Kind::Obstacle(obstacle)) => {
                obstacle.pose = Pose::new(to.unwrap_or(obstacle.pose.position), rot.unwrap_or(obstacle.pose.rotation));
                watch.time(|| self.world.move_obstacle(moved, obstacle.pose))?;
            }
            (Handle::Agent(agent), _) => to.map_or(Ok(()), |to| watch.time(|| self.world.warp_agent(agent, to)))?,
            _ => return Err(Fault::new("id", format!("is {id:?}, a link, which moves only with its waypoints"))),
        }
        Ok(())
    }

    fn check_unused(&self, id: Option<&str>) -> Result<()> {
        match id.filter(|id| self.handles.contains_key(*id)) {
            Some(id) => Err(Fault::new("id", format!("is {id:?}, which is already in use"))),
            None => Ok(()),
        }
    }

    fn register(&mut self, handle: Handle, id: Option<String>, kind: Kind) {
        self.handles.extend(id.clone().map(|id| (id, handle)));
        self.order.insert(handle, self.registered);
        self.things.insert(self.registered, Thing { handle, id, order: self.registered, on: true, kind });
        self.registered += 1;
    }

    fn forget(&mut self, handle: Handle) {
        let Some(thing) = self.order.remove(&handle).and_then(|order| self.things.remove(&order)) else { return };
        if let Some(id) = &thing.id {
            self.handles.remove(id);
        }
        match (handle, &thing.kind) {
            (_, Kind::Waypoint { links, .. }) => links.iter().for_each(|&link| self.forget(Handle::Link(link))),
            (Handle::Agent(removed), _) => self.agents.retain(|&agent| agent != removed),
            _ => {}
        }
        self.removed.extend(self.is_filmed.then_some(thing));
    }

    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.things.values()
    }

    fn thing_mut(&mut self, handle: Handle) -> &mut Thing {
        self.things.get_mut(&self.order[&handle]).expect("a handle in use is living")
    }

    pub fn id(&self, handle: Handle) -> Option<&str> {
        self.things[&self.order[&handle]].id.as_deref()
    }

    pub fn profile_id(&self, profile: ProfileId) -> Option<&str> {
        self.profile_ids.iter().find(|&(_, &known)| known == profile).map(|(id, _)| id.as_str())
    }

    pub fn position(&self, place: Place) -> Point {
        match place {
            Place::Point(point) => point,
            Place::Waypoint(waypoint) => self.world.waypoint_position(waypoint).expect("a waypoint in use is living"),
            _ => unreachable!("a script has no other places"),
        }
    }

    fn handle(&self, key: &str, id: &str) -> Result<Handle> {
        let handle = self.handles.get(id).copied();
        handle.ok_or_else(|| {
            Fault::new(key, format!("is {id:?}, but no living waypoint, link, obstacle or agent has that id"))
        })
    }

    fn waypoint(&self, key: &str, id: &str) -> Result<WaypointId> {
        match self.handles.get(id) {
            Some(&Handle::Waypoint(waypoint)) => Ok(waypoint),
            _ => Err(Fault::new(key, format!("is {id:?}, but no living waypoint has that id"))),
        }
    }

    fn obstacle(&self, key: &str, id: &str) -> Result<ObstacleId> {
        match self.handles.get(id) {
            Some(&Handle::Obstacle(obstacle)) => Ok(obstacle),
            _ => Err(Fault::new(key, format!("has {id:?}, but no living obstacle has that id"))),
        }
    }

    pub fn place(&self, key: &str, end: &End) -> Result<Place> {
        match end {
            End::Point(point) => Ok(Place::Point(*point)),
            End::Id(id) => self.waypoint(key, id).map(Place::Waypoint),
        }
    }

    pub fn places(&self, key: &str, ends: &[End]) -> Result<Vec<Place>> {
        ends.iter().map(|end| self.place(key, end)).collect()
    }

    fn goal(&self, end: &End) -> Result<Goal> {
        match end {
            End::Point(point) => Ok(Goal::Point(*point)),
            End::Id(id) => match self.handles.get(id) {
                Some(&Handle::Waypoint(waypoint)) => Ok(waypoint.into()),
                Some(&Handle::Agent(agent)) => Ok(agent.into()),
                _ => Err(Fault::new("to", format!("is {id:?}, but no living waypoint or agent has that id"))),
            },
        }
    }

    pub fn profile(&self, id: Option<&str>) -> Result<Option<ProfileId>> {
        let unknown = |id| Fault::new("profile", format!("is {id:?}, but no profile has that id"));
        id.map(|id| self.profile_ids.get(id).copied().ok_or_else(|| unknown(id))).transpose()
    }
}
