//! A thread runs its ready tasks in order, so a move would wait behind a crowd that is all ready at once. A turnstile
//! lets the crowd through a few at a time, and whatever else is ready runs in between.

use tokio::sync::Semaphore;
use tokio::task::yield_now;

const AT_A_TIME: usize = 16;

pub(super) struct Turnstile(Semaphore);

impl Turnstile {
    pub fn new() -> Self {
        Self(Semaphore::new(AT_A_TIME))
    }

    pub async fn pass(&self) {
        let _turn = self.0.acquire().await;
        yield_now().await;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn other_work_overtakes_a_crowd_and_the_whole_crowd_gets_through() {
        let (turnstile, passed) = (Arc::new(Turnstile::new()), Arc::new(AtomicUsize::new(0)));
        let join_crowd = |_| {
            let (turnstile, passed) = (Arc::clone(&turnstile), Arc::clone(&passed));
            tokio::spawn(async move {
                turnstile.pass().await;
                passed.fetch_add(1, Ordering::Relaxed);
            })
        };
        let crowd: Vec<_> = (0..5000).map(join_crowd).collect();
        tokio::spawn(yield_now()).await.unwrap();
        assert!(passed.load(Ordering::Relaxed) < 100);
        join_all(crowd).await;
        assert_eq!(passed.load(Ordering::Relaxed), 5000);
    }
}
