//! Editing profiles.

use super::obstacles::NaviObstacle;
use super::pointers::{Growable, Out, read_options, slice};
use super::registry::edit;
use super::status::{Failure, NaviStatus, Result, check_flags, guard, if_set};
use super::worlds::NaviWorld;
use crate::limits::MAX_OBSTACLES;
use crate::{Motion, ObstacleId, Profile, ProfileId, Strategy};

/// How one kind of agent moves, in one world. In a query, 0 is the profile with every default.
pub type NaviProfile = u64;

/// The number of tags.
pub const NAVI_TAG_COUNT: u32 = 32;

/// The agent moves along straight lines in 3D.
pub const NAVI_MOTION_FLY: u32 = 0;
/// The agent moves in the level plane y = `level`.
pub const NAVI_MOTION_XZ: u32 = 1;
/// The agent moves in the upright plane z = `level`, as in a 2D game.
pub const NAVI_MOTION_XY: u32 = 2;
/// The agent moves on the ground. Points are its feet.
pub const NAVI_MOTION_WALK: u32 = 3;
/// The agent moves on the ground in the upright plane z = `level`, as in a platformer. Points are its feet.
pub const NAVI_MOTION_SIDE: u32 = 4;

/// The cheapest route.
pub const NAVI_STRATEGY_SHORTEST: u32 = 0;
/// Go to the unvisited neighbour nearest the goal, and back out of dead ends. Finish the route before asking again.
pub const NAVI_STRATEGY_GREEDY: u32 = 1;

/// In `NaviProfileOptions.flags`: place turning points around obstacles automatically, beside any waypoints.
pub const NAVI_PROFILE_CORNERS: u32 = 1;
/// In `NaviProfileOptions.flags`: only authored links count, and a position stands for the nearest usable waypoint.
pub const NAVI_PROFILE_NO_SIGHT: u32 = 2;
/// In `NaviProfileOptions.flags`: `step` counts even if it is 0.
pub const NAVI_PROFILE_HAS_STEP: u32 = 4;
/// In `NaviProfileOptions.flags`: `slope` counts even if it is 0.
pub const NAVI_PROFILE_HAS_SLOPE: u32 = 8;
/// In `NaviProfileOptions.flags`: `max_link` counts even if it is 0.
pub const NAVI_PROFILE_HAS_MAX_LINK: u32 = 16;

const KNOWN_FLAGS: u32 = NAVI_PROFILE_CORNERS
    | NAVI_PROFILE_NO_SIGHT
    | NAVI_PROFILE_HAS_STEP
    | NAVI_PROFILE_HAS_SLOPE
    | NAVI_PROFILE_HAS_MAX_LINK;

/// The settings of a profile. The defaults are a point that flies between waypoints along lines of sight.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviProfileOptions {
    pub struct_size: u32,
    /// `NAVI_PROFILE_*` bits.
    pub flags: u32,
    /// One of `NAVI_MOTION_*`.
    pub motion: u32,
    /// One of `NAVI_STRATEGY_*`.
    pub strategy: u32,
    /// The clearance kept from obstacles.
    pub radius: f32,
    /// In a plane: its place along its normal. Points are projected onto it.
    pub level: f32,
    /// In a plane: what lies from `level` to `level + height` blocks. Walking: the agent's height, above 0.
    pub height: f32,
    /// Walking: the highest step up or down. 0 means 0.4, unless `NAVI_PROFILE_HAS_STEP` is set.
    pub step: f32,
    /// Walking: the steepest ground in degrees, under 90. 0 means 45, unless `NAVI_PROFILE_HAS_SLOPE` is set.
    pub slope: f32,
    /// The longest link made by sight, those from the start and to the goal included.
    /// 0 means no limit, unless `NAVI_PROFILE_HAS_MAX_LINK` is set.
    pub max_link: f32,
    /// A bit for each layer that neither blocks nor is ground.
    pub ignored_layers: u32,
    /// A bit for each tag whose waypoints, links and areas are not used.
    pub closed_tags: u32,
    /// By tag, the factor on the cost of each metre in an area with it, of an authored link with it, and of a sight link
    /// that enters a waypoint with it. 0 means 1, unless the tag's bit is set in `has_tag_costs`.
    pub tag_costs: [f32; 32],
    /// A bit for each tag whose factor counts even if it is 0.
    pub has_tag_costs: u32,
    pub ignored_obstacle_count: u32,
    /// Obstacles that do not block this profile, whatever their layer. One that was removed is harmless.
    pub ignored_obstacles: *const NaviObstacle,
    /// Walking with corners: the widest gap between two edges that it leaps.
    pub jump: f32,
    /// Walking with corners: how far down it goes at a ledge or in a leap. At 0 it only steps.
    pub drop: f32,
    /// Walking with corners: how far up it goes at a ledge or in a leap. At 0 it only steps.
    pub climb: f32,
    /// What a `NAVI_LEAP_JUMP` costs beyond its length.
    pub jump_cost: f32,
    /// What a `NAVI_LEAP_DROP` costs beyond its length.
    pub drop_cost: f32,
    /// Must be 0.
    pub reserved: u32,
}

// SAFETY: numbers and a pointer with no gaps, the size first.
unsafe impl Growable for NaviProfileOptions {
    const FIRST_SIZE: usize = 184 + size_of::<usize>();
}

/// # Safety
/// `options` is null, or it and the array in it are valid.
unsafe fn read_profile(options: *const NaviProfileOptions) -> Result<Profile> {
    // SAFETY: the same contract.
    let (options, ignored) = unsafe {
        let options = read_options(options)?;
        (options, slice("ignored_obstacles", options.ignored_obstacles, options.ignored_obstacle_count, MAX_OBSTACLES)?)
    };
    let (flags, default) = (options.flags, Profile::default());
    check_flags(flags, KNOWN_FLAGS)?;
    if options.reserved != 0 {
        return Err(Failure::invalid("reserved", "must be 0"));
    }
    Ok(Profile {
        motion: match options.motion {
            NAVI_MOTION_FLY => Motion::Fly,
            NAVI_MOTION_XZ => Motion::Xz,
            NAVI_MOTION_XY => Motion::Xy,
            NAVI_MOTION_WALK => Motion::Walk,
            NAVI_MOTION_SIDE => Motion::Side,
            other => {
                return Err(Failure::invalid("motion", format_args!("must be one of NAVI_MOTION_*, but is {other}")));
            }
        },
        strategy: match options.strategy {
            NAVI_STRATEGY_SHORTEST => Strategy::Shortest,
            NAVI_STRATEGY_GREEDY => Strategy::Greedy,
            other => {
                return Err(Failure::invalid(
                    "strategy",
                    format_args!("must be one of NAVI_STRATEGY_*, but is {other}"),
                ));
            }
        },
        radius: options.radius,
        level: options.level,
        height: options.height,
        step: if_set(options.step, flags & NAVI_PROFILE_HAS_STEP).unwrap_or(default.step),
        slope: if_set(options.slope, flags & NAVI_PROFILE_HAS_SLOPE).unwrap_or(default.slope),
        jump: options.jump,
        drop: options.drop,
        climb: options.climb,
        jump_cost: options.jump_cost,
        drop_cost: options.drop_cost,
        max_link: if_set(options.max_link, flags & NAVI_PROFILE_HAS_MAX_LINK),
        layers: !options.ignored_layers,
        ignored: ignored.iter().copied().map(ObstacleId::from_bits).collect(),
        sight: flags & NAVI_PROFILE_NO_SIGHT == 0,
        corners: flags & NAVI_PROFILE_CORNERS != 0,
        closed_tags: options.closed_tags,
        tag_costs: std::array::from_fn::<_, { NAVI_TAG_COUNT as usize }, _>(|tag| {
            if_set(options.tag_costs[tag], options.has_tag_costs & 1 << tag).unwrap_or(default.tag_costs[tag])
        }),
    })
}

/// Adds a kind of agent. Each profile has caches of its own, so share one among like agents. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_profile_add(
    world: NaviWorld,
    options: *const NaviProfileOptions,
    profile: *mut NaviProfile,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (settings, profile) = unsafe { (read_profile(options)?, Out::new("profile", profile)?) };
        profile.write(edit(world, |world| world.add_profile(&settings))?.to_bits())
    })
}

/// Replaces all of a profile's settings. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_profile_update(
    world: NaviWorld,
    profile: NaviProfile,
    options: *const NaviProfileOptions,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let settings = unsafe { read_profile(options) }?;
        edit(world, |world| world.update_profile(ProfileId::from_bits(profile), &settings))
    })
}

/// Removes a profile and frees its caches.
#[unsafe(no_mangle)]
pub extern "C" fn navi_profile_remove(world: NaviWorld, profile: NaviProfile) -> NaviStatus {
    guard(|| edit(world, |world| world.remove_profile(ProfileId::from_bits(profile))))
}
