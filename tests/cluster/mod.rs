//! `sync` and `diff --live`, against an API server that the tests start.

mod connection;
mod diff;
mod interleaving;
mod kubectl;
mod login;
mod others;
mod prune;
mod relay;
mod scripted;
pub(crate) mod server;
mod site;
mod stand_in;
mod sync;
mod transport;
mod validation;
mod watch;
