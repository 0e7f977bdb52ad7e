//! How the limit on open files is shared out. Every socket is a file, and moves must never run out of them.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The usual soft limit is 1,024, which a process may raise up to its hard limit.
pub(crate) fn raise_limit() {
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
}

fn limit() -> usize {
    getrlimit(Resource::Nofile).current.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
}

/// Webhooks that may be under way at once.
pub(crate) fn for_webhooks() -> usize {
    (limit() / 16).clamp(1, 1024)
}
