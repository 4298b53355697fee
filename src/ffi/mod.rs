//! The C ABI. It checks pointers, turns handles into worlds and errors into codes, and decides nothing else.
//!
//! `build.rs` turns this module into `navi.h` and the C# declarations, so the doc comments on public items are the C
//! reference. The conventions, in `cbindgen.toml`, are the safety contract of every export: each pointer is null or
//! valid for its stated count, and no other thread writes to it during the call.

#![allow(unsafe_code)]

// What the exports share.
mod pointers;
mod registry;
mod scratch;

// The header keeps this order. The blank lines stop rustfmt from sorting it.
mod status;

mod last_error;

mod fair_lock;
mod geometry;

mod worlds;

mod shapes;

mod obstacles;

mod waypoints;

mod links;

mod profiles;

mod requests;

mod answers;

mod casts;

mod routes;

mod batches;

mod lookups;

mod questions;

mod agents;
