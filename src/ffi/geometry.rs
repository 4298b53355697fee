//! Points and poses.

use crate::{Point, Pose};

/// A point or a size in a plane, in metres.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviVec2 {
    pub x: f32,
    pub y: f32,
}

/// A position or a size in metres, with Y up.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NaviVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as Unity's quaternion. It need not have unit length. All zero means no rotation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// Where an obstacle is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviPose {
    pub position: NaviVec3,
    pub rotation: NaviQuat,
}

impl From<NaviVec3> for Point {
    #[inline]
    fn from(NaviVec3 { x, y, z }: NaviVec3) -> Self {
        [x, y, z]
    }
}

impl From<Point> for NaviVec3 {
    #[inline]
    fn from([x, y, z]: Point) -> Self {
        Self { x, y, z }
    }
}

impl From<NaviPose> for Pose {
    fn from(NaviPose { position, rotation: NaviQuat { x, y, z, w } }: NaviPose) -> Self {
        let rotation = [x, y, z, w];
        if rotation == [0.0; 4] { Self::at(position.into()) } else { Self::new(position.into(), rotation) }
    }
}

impl From<Pose> for NaviPose {
    fn from(pose: Pose) -> Self {
        let [x, y, z, w] = pose.rotation;
        Self { position: pose.position.into(), rotation: NaviQuat { x, y, z, w } }
    }
}
