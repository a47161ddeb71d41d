//! End-to-end tests of the `cmgen` binary, linked once. Those marked as ignored say what they need.

mod apps;
mod cases;
mod check;
#[cfg(unix)]
mod ci;
#[cfg(all(unix, feature = "cluster"))]
mod cluster;
mod differential;
mod docs;
mod errors;
mod example;
mod functions;
mod generated;
mod generator;
mod helm;
mod limits;
mod output;
mod overlays;
mod preserve;
mod remote;
mod review;
#[cfg(all(unix, feature = "cluster"))]
mod schema;
mod signals;
mod stand_in;
mod support;
mod templates;
