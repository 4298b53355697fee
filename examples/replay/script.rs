//! The ops of a script, and how each is read from its line.

use std::path::Path;

use navi::{AgentOptions, Cast, LinkOptions, Motion, Plane, Point, Profile, Strategy};
use serde_json::Value;

use crate::fault::{Fault, Result};
use crate::inquiry::{self, Inquiry};
use crate::keys::{FromJson, Keys, Reading, must_be, one_of, whole_number};
use crate::obstacle::Obstacle;

pub enum Op {
    /// Drop everything.
    World,
    Edit(Edit),
    Question(Question),
    Tick {
        dt: f32,
        quiet: bool,
    },
}

pub enum Edit {
    Waypoint { id: Option<String>, at: Point, tag: u32 },
    Link { id: Option<String>, from: String, to: String, options: LinkOptions },
    Obstacle { id: Option<String>, obstacle: Obstacle },
    Profile { id: Option<String>, profile: Box<Profile>, ignore: Vec<String> },
    Agent { id: Option<String>, at: Point, profile: Option<String>, to: Option<End>, options: AgentOptions },
    Send { id: String, to: Option<End> },
    Move { id: String, at: Option<Point>, rot: Option<[f32; 4]> },
    Enable { id: String, on: bool },
    Remove { id: String },
    Prepare,
}

pub enum Question {
    Cast { cast: Cast, any: bool },
    Path(Trip),
    Next(Trip),
    Nearest { at: Point, profile: Option<String> },
    Within { from: End, cost: f32, profile: Option<String> },
    Problems { profile: Option<String> },
    Inquiry { inquiry: Inquiry<End>, profile: Option<String> },
}

pub struct Trip {
    pub from: End,
    pub to: Goals,
    pub profile: Option<String>,
    pub partial: bool,
}

pub enum Goals {
    One(End),
    AnyOf(Vec<End>),
}

/// A start or a goal.
pub enum End {
    Point(Point),
    Id(String),
}

const PLACEMENT_KEYS: &str = "id at rot layer area one_way";
const OBSTACLE_OPS: [(&str, &str); 8] = [
    ("box", "half scale"),
    ("sphere", "radius"),
    ("capsule", "radius half_height"),
    ("convex", "points scale"),
    ("mesh", "vertices triangles obj scale"),
    ("heightfield", "size heights holes"),
    ("polygon", "plane rings rounding"),
    ("chain", "plane points closed rounding"),
];
const OTHER_OPS: [(&str, &str); 17] = [
    ("world", ""),
    ("waypoint", "id at tag"),
    ("link", "id from to both cost tag"),
    ("move", "id at rot"),
    ("enable", "id on"),
    ("remove", "id"),
    ("prepare", ""),
    (
        "profile",
        "id motion radius level height step slope jump drop climb jump_cost drop_cost layers ignore sight max_link corners closed_tags tag_costs strategy",
    ),
    ("cast", "from to radius layers any"),
    ("path", "from to any_of profile partial"),
    ("next", "from to any_of profile partial"),
    ("nearest", "at profile"),
    ("within", "from cost profile"),
    ("problems", "profile"),
    ("agent", "id at profile to speed acceleration stop priority group ignored_groups"),
    ("send", "id to"),
    ("tick", "dt quiet"),
];

/// `folder` is where the files that the line names are looked for.
pub fn read_op(line: &str, folder: &Path) -> Result<Op> {
    let keys = Keys::parse(line)?;
    let op: String = keys.need("op")?;
    let keys_in = |ops: &[(&str, &'static str)]| {
        ops.iter().find(|(name, _)| *name == op).map(|(_, keys)| keys.split_whitespace())
    };

    if let Some(own) = keys_in(&OBSTACLE_OPS) {
        keys.allow(&op, &own.chain(PLACEMENT_KEYS.split_whitespace()).collect::<Vec<_>>())?;
        return Ok(Op::Edit(Edit::Obstacle { id: keys.get("id")?, obstacle: Obstacle::read(&op, &keys, folder)? }));
    }
    if let Some(own) = keys_in(&inquiry::OPS) {
        keys.allow(&op, &own.collect::<Vec<_>>())?;
        return Ok(Op::Question(Question::Inquiry {
            inquiry: Inquiry::read(&op, &keys)?,
            profile: keys.get("profile")?,
        }));
    }
    let own = keys_in(&OTHER_OPS).ok_or_else(|| {
        let ops: Vec<&str> =
            OBSTACLE_OPS.iter().chain(&OTHER_OPS).chain(&inquiry::OPS).map(|&(name, _)| name).collect();
        Fault::new("op", format!("is {op:?}, which is none of {}", ops.join(", ")))
    })?;
    keys.allow(&op, &own.collect::<Vec<_>>())?;

    Ok(match op.as_str() {
        "world" => Op::World,
        "waypoint" => Op::Edit(Edit::Waypoint {
            id: keys.get("id")?,
            at: keys.or("at", [0.0; 3])?,
            tag: keys.or("tag", Bit(0))?.0,
        }),
        "link" => Op::Edit(read_link(&keys)?),
        "move" => Op::Edit(Edit::Move { id: keys.need("id")?, at: keys.get("at")?, rot: keys.get("rot")? }),
        "enable" => Op::Edit(Edit::Enable { id: keys.need("id")?, on: keys.need("on")? }),
        "remove" => Op::Edit(Edit::Remove { id: keys.need("id")? }),
        "prepare" => Op::Edit(Edit::Prepare),
        "profile" => Op::Edit(read_profile(&keys)?),
        "cast" => Op::Question(read_cast(&keys)?),
        "path" => Op::Question(Question::Path(read_trip(&keys)?)),
        "next" => Op::Question(Question::Next(read_trip(&keys)?)),
        "nearest" => Op::Question(Question::Nearest { at: keys.or("at", [0.0; 3])?, profile: keys.get("profile")? }),
        "within" => Op::Question(Question::Within {
            from: keys.need("from")?,
            cost: keys.need("cost")?,
            profile: keys.get("profile")?,
        }),
        "problems" => Op::Question(Question::Problems { profile: keys.get("profile")? }),
        "agent" => Op::Edit(read_agent(&keys)?),
        "send" => Op::Edit(Edit::Send { id: keys.need("id")?, to: keys.get("to")? }),
        "tick" => Op::Tick { dt: keys.need("dt")?, quiet: keys.or("quiet", false)? },
        _ => unreachable!("every op of the table is read"),
    })
}

fn read_link(keys: &Keys) -> Result<Edit> {
    let mut options = LinkOptions::default();
    options.both_ways = keys.or("both", false)?;
    options.cost = keys.get("cost")?;
    options.tag = keys.or("tag", Bit(0))?.0;
    Ok(Edit::Link { id: keys.get("id")?, from: keys.need("from")?, to: keys.need("to")?, options })
}

fn read_agent(keys: &Keys) -> Result<Edit> {
    let mut options = AgentOptions::default();
    options.speed = keys.or("speed", options.speed)?;
    options.acceleration = keys.or("acceleration", options.acceleration)?;
    options.stopping_distance = keys.or("stop", options.stopping_distance)?;
    options.priority = keys.or("priority", options.priority)?;
    options.group = keys.or("group", Bit(0))?.0;
    options.ignored_groups = keys.or("ignored_groups", Mask(0))?.0;
    let (id, at) = (keys.get("id")?, keys.or("at", [0.0; 3])?);
    Ok(Edit::Agent { id, at, profile: keys.get("profile")?, to: keys.get("to")?, options })
}

fn read_profile(keys: &Keys) -> Result<Edit> {
    let mut profile = Box::<Profile>::default();
    profile.motion = keys.or("motion", profile.motion)?;
    profile.radius = keys.or("radius", profile.radius)?;
    profile.level = keys.or("level", profile.level)?;
    profile.height = keys.or("height", profile.height)?;
    profile.step = keys.or("step", profile.step)?;
    profile.slope = keys.or("slope", profile.slope)?;
    profile.jump = keys.or("jump", profile.jump)?;
    profile.drop = keys.or("drop", profile.drop)?;
    profile.climb = keys.or("climb", profile.climb)?;
    profile.jump_cost = keys.or("jump_cost", profile.jump_cost)?;
    profile.drop_cost = keys.or("drop_cost", profile.drop_cost)?;
    profile.layers = keys.or("layers", Mask(profile.layers))?.0;
    profile.sight = keys.or("sight", profile.sight)?;
    profile.max_link = keys.get("max_link")?;
    profile.corners = keys.or("corners", profile.corners)?;
    profile.closed_tags = keys.or("closed_tags", Mask(profile.closed_tags))?.0;
    profile.tag_costs = keys.or("tag_costs", TagCosts(profile.tag_costs))?.0;
    profile.strategy = keys.or("strategy", profile.strategy)?;
    Ok(Edit::Profile { id: keys.get("id")?, profile, ignore: keys.or("ignore", Vec::new())? })
}

fn read_cast(keys: &Keys) -> Result<Question> {
    let cast = Cast::new(keys.need("from")?, keys.need("to")?)
        .with_radius(keys.or("radius", 0.0)?)
        .with_layers(keys.or("layers", Mask(u32::MAX))?.0);
    Ok(Question::Cast { cast, any: keys.or("any", false)? })
}

fn read_trip(keys: &Keys) -> Result<Trip> {
    let to = match keys.get::<Vec<End>>("any_of")? {
        None => Goals::One(keys.need("to")?),
        Some(_) if keys.get::<End>("to")?.is_some() => return Err(Fault::new("any_of", "cannot be given beside `to`")),
        Some(goals) if goals.is_empty() => return Err(Fault::new("any_of", "must hold at least one goal")),
        Some(goals) => Goals::AnyOf(goals),
    };
    Ok(Trip { from: keys.need("from")?, to, profile: keys.get("profile")?, partial: keys.or("partial", false)? })
}

/// A layer, a tag or a group.
pub struct Bit(pub u32);

impl FromJson for Bit {
    fn from_json(value: &Value) -> Reading<Self> {
        whole_number(value, 31).map(Self)
    }
}

/// A list of layers, tags or groups.
struct Mask(u32);

impl FromJson for Mask {
    fn from_json(value: &Value) -> Reading<Self> {
        Ok(Self(Vec::from_json(value)?.iter().fold(0, |mask, Bit(bit)| mask | 1 << bit)))
    }
}

struct TagCosts([f32; 32]);

impl FromJson for TagCosts {
    fn from_json(value: &Value) -> Reading<Self> {
        let mut factors = [1.0; 32];
        for (tag, factor) in value.as_object().ok_or_else(|| must_be(r#"an object such as {"3": 2.5}"#, value))? {
            let slot = tag.parse().ok().and_then(|tag: usize| factors.get_mut(tag));
            *slot.ok_or_else(|| format!("must have tags from 0 to 31, but has {tag:?}"))? =
                f32::from_json(factor).map_err(|cause| format!("of tag {tag} {cause}"))?;
        }
        Ok(Self(factors))
    }
}

impl FromJson for End {
    fn from_json(value: &Value) -> Reading<Self> {
        match value {
            Value::String(id) => Ok(Self::Id(id.clone())),
            Value::Array(_) => Point::from_json(value).map(Self::Point),
            _ => Err(must_be("a point or a waypoint's id", value)),
        }
    }
}

impl FromJson for Motion {
    fn from_json(value: &Value) -> Reading<Self> {
        one_of(
            value,
            &[("fly", Self::Fly), ("xz", Self::Xz), ("xy", Self::Xy), ("walk", Self::Walk), ("side", Self::Side)],
        )
    }
}

impl FromJson for Strategy {
    fn from_json(value: &Value) -> Reading<Self> {
        one_of(value, &[("shortest", Self::Shortest), ("greedy", Self::Greedy)])
    }
}

impl FromJson for Plane {
    fn from_json(value: &Value) -> Reading<Self> {
        one_of(value, &[("xz", Self::Xz), ("xy", Self::Xy)])
    }
}
