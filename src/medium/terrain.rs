//! What each kind of motion keeps about the obstacles between queries. This is the one place that lists the kinds.

use std::sync::Arc;

use super::Medium;
use super::open_air::OpenAir;
use super::unobstructed::Unobstructed;
use crate::budget::Budget;
use crate::geometry::Bounds;
use crate::profile::Profile;
use crate::shape::Plane;
use crate::space::Blockers;

/// An obstacle slot that was edited since the last query, with its bounds whenever it blocked the profile.
#[derive(Clone, Copy)]
pub struct Change {
    pub slot: u32,
    pub before: Option<Bounds>,
    pub after: Option<Bounds>,
}

pub enum Terrain {
    Unobstructed(Option<(Plane, f64)>),
    OpenAir,
}

/// One thread's working memory for any medium.
#[derive(Default)]
pub struct TerrainScratch {}

impl Terrain {
    pub fn new(profile: &Profile, _blockers: Blockers, _budget: &Arc<Budget>) -> Self {
        if !profile.sight {
            return Self::Unobstructed(profile.plane().map(|plane| (plane, profile.level.into())));
        }
        Self::OpenAir
    }

    /// Catches up with edits. False means that anything may have changed, not only what lies near them.
    pub fn update(&mut self, _blockers: Blockers, _changes: &[Change]) -> bool {
        match self {
            Self::Unobstructed(_) | Self::OpenAir => true,
        }
    }

    /// Builds now what queries would otherwise build bit by bit.
    pub fn prepare(&self, _blockers: Blockers, _scratch: &mut TerrainScratch) {
        match self {
            Self::Unobstructed(_) | Self::OpenAir => {}
        }
    }

    /// Where an obstacle with these bounds can alter a sight link, or the place of a settled point.
    pub fn influence(&self, profile: &Profile, bounds: Bounds) -> Bounds {
        bounds.grown(profile.radius.into())
    }

    #[inline]
    pub fn with_medium<T>(
        &self,
        profile: &Profile,
        blockers: Blockers,
        _scratch: &mut TerrainScratch,
        job: impl FnOnce(&mut dyn Medium) -> T,
    ) -> T {
        let (mut unobstructed, mut open_air);
        job(match self {
            &Self::Unobstructed(plane) => {
                unobstructed = Unobstructed { plane };
                &mut unobstructed
            }
            Self::OpenAir => {
                open_air = OpenAir::new(blockers, profile.radius.into());
                &mut open_air
            }
        })
    }
}
