//! `sync` and `diff --live`, against an API server that the tests start.

mod connection;
mod diff;
mod kubectl;
mod others;
mod prune;
mod relay;
mod scripted;
mod server;
mod site;
mod sync;
mod validation;
mod watch;
