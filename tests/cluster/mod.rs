//! `sync` and `diff --live`, against an API server that the tests start.

mod apps;
mod connection;
mod diff;
mod immutable;
mod interleaving;
mod kubectl;
mod login;
mod others;
mod prune;
mod relay;
mod scripted;
pub(crate) mod server;
mod site;
mod sops;
mod stand_in;
mod sync;
mod transport;
mod validation;
mod watch;
