//! The ops that ask the questions of game AI.

use navi::{Place, Point, ProfileId, Question};

use crate::fault::Result;
use crate::keys::Keys;
use crate::scene::Scene;
use crate::script::End;

pub const OPS: [(&str, &str); 9] = [
    ("sample", "at within profile"),
    ("edge", "at within profile"),
    ("ray", "from to profile"),
    ("reach", "from to profile"),
    ("random", "from cost seed profile"),
    ("flee", "from threats cost profile"),
    ("hide", "from threats cost profile"),
    ("costs", "from goals profile"),
    ("range", "from cost profile"),
];

/// `P` is a start or a goal: as the script names it, or as the world does.
#[derive(Clone)]
pub enum Inquiry<P> {
    /// A sample, an edge or a ray.
    Local(Question<'static>),
    Reach {
        from: P,
        to: P,
    },
    Random {
        from: P,
        cost: f32,
        seed: u32,
    },
    Escape {
        from: P,
        threats: Vec<Point>,
        cost: f32,
        hides: bool,
    },
    Costs {
        from: P,
        goals: Vec<P>,
    },
    Range {
        from: P,
        cost: f32,
    },
}

impl Inquiry<End> {
    pub fn read(op: &str, keys: &Keys) -> Result<Self> {
        Ok(match op {
            "sample" => Self::Local(Question::Sample { at: keys.or("at", [0.0; 3])?, within: keys.need("within")? }),
            "edge" => Self::Local(Question::Edge { at: keys.or("at", [0.0; 3])?, within: keys.need("within")? }),
            "ray" => Self::Local(Question::Ray { from: keys.need("from")?, to: keys.need("to")? }),
            "reach" => Self::Reach { from: keys.need("from")?, to: keys.need("to")? },
            "random" => Self::Random { from: keys.need("from")?, cost: keys.need("cost")?, seed: keys.or("seed", 0)? },
            "costs" => Self::Costs { from: keys.need("from")?, goals: keys.need("goals")? },
            "range" => Self::Range { from: keys.need("from")?, cost: keys.need("cost")? },
            _ => Self::Escape {
                from: keys.need("from")?,
                threats: keys.need("threats")?,
                cost: keys.need("cost")?,
                hides: op == "hide",
            },
        })
    }

    pub fn look_up(self, scene: &Scene) -> Result<Inquiry<Place>> {
        let start = |from: End| scene.place("from", &from);
        Ok(match self {
            Self::Local(question) => Inquiry::Local(question),
            Self::Reach { from, to } => Inquiry::Reach { from: start(from)?, to: scene.place("to", &to)? },
            Self::Random { from, cost, seed } => Inquiry::Random { from: start(from)?, cost, seed },
            Self::Escape { from, threats, cost, hides } => Inquiry::Escape { from: start(from)?, threats, cost, hides },
            Self::Costs { from, goals } => Inquiry::Costs { from: start(from)?, goals: scene.places("goals", &goals)? },
            Self::Range { from, cost } => Inquiry::Range { from: start(from)?, cost },
        })
    }
}

impl Inquiry<Place> {
    /// `None` for those whose answer is a list.
    pub fn question(&self, profile: Option<ProfileId>) -> Option<(Question<'_>, Option<ProfileId>)> {
        let question = match *self {
            Self::Local(question) => question,
            Self::Reach { from, to } => Question::Reach { from, to },
            Self::Random { from, cost, seed } => Question::Random { from, cost, seed: seed.into() },
            Self::Escape { from, ref threats, cost, hides: true } => Question::Hide { from, threats, cost },
            Self::Escape { from, ref threats, cost, hides: false } => Question::Flee { from, threats, cost },
            Self::Costs { .. } | Self::Range { .. } => return None,
        };
        Some((question, profile))
    }

    pub fn start(&self) -> Place {
        match *self {
            Self::Local(Question::Sample { at, .. } | Question::Edge { at, .. } | Question::Ray { from: at, .. }) => {
                at.into()
            }
            Self::Local(_) => unreachable!("no other question is local"),
            Self::Reach { from, .. }
            | Self::Random { from, .. }
            | Self::Escape { from, .. }
            | Self::Costs { from, .. }
            | Self::Range { from, .. } => from,
        }
    }
}
