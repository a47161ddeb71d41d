//! Everything outside the process that a build may use: git, HTTP, helm, sops and exec functions.
//!
//! Internal to cmgen: no stability is promised. Deals in bytes and folders, and knows nothing of
//! YAML or of kustomizations. Nothing here does any work until it is asked for something.

mod cache;
mod cleanup;
mod duration;
mod fetcher;
mod function;
mod git;
mod git_runner;
mod helm;
mod http;
mod memo;
mod process_tree;
mod program;
mod proxy;
mod repo_url;
mod scratch;
pub mod sops;

pub use cleanup::{clean_up_on_panic, clean_up_on_signals};
pub use fetcher::Fetcher;
pub use function::{ExecFunction, ExecPlugin, split_arguments};
pub use git_runner::Git;
pub use helm::{ChartSource, Helm, Release};
pub use http::is_http_url;
pub use program::Output;
pub use proxy::proxy_address;
pub use repo_url::RepoUrl;
