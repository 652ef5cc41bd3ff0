//! A coroutine: work that runs a slice at a time, so that a worker can stream it and stop it.
//!
//! There is no executor and nothing to wait for. A task is pending only because its slice is used up.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use sandtable_report::Failure;

thread_local! {
    /// The size of the slice that is being run.
    static STEPS: Cell<u32> = const { Cell::new(0) };
    /// What a long task was doing when it last paused, and how far it had come.
    static PROGRESS: Cell<Option<(&'static str, usize)>> = const { Cell::new(None) };
}

pub struct Task<T>(Pin<Box<dyn Future<Output = Result<T, Failure>>>>);

impl<T: 'static> Task<T> {
    pub fn new(work: impl Future<Output = Result<T, Failure>> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// `advance` does about as many steps as it is given, and is not called again once it is ready.
    pub fn in_slices(mut advance: impl FnMut(u32) -> Result<Poll<T>, Failure> + 'static) -> Self {
        Self::new(poll_fn(move |_| match advance(STEPS.get()) {
            Ok(progress) => progress.map(Ok),
            Err(failure) => Poll::Ready(Err(failure)),
        }))
    }

    /// Does about this many steps. After an answer or a failure it must not be called again.
    pub fn advance(&mut self, steps: u32) -> Result<Poll<T>, Failure> {
        let outer = STEPS.replace(steps.max(1));
        let progress = self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        STEPS.set(outer);
        Ok(progress?)
    }

    pub fn map<U: 'static>(self, convert: impl FnOnce(T) -> U + 'static) -> Task<U> {
        Task::new(async { self.await.map(convert) })
    }

    pub fn finish(mut self) -> Result<T, Failure> {
        loop {
            if let Poll::Ready(answer) = self.advance(1 << 20)? {
                return Ok(answer);
            }
        }
    }
}

impl<T> IntoFuture for Task<T> {
    type Output = Result<T, Failure>;
    type IntoFuture = Pin<Box<dyn Future<Output = Self::Output>>>;

    fn into_future(self) -> Self::IntoFuture {
        self.0
    }
}

pub(crate) fn slice() -> u32 {
    STEPS.get()
}

/// `doing` has `#` where the count goes.
pub(crate) fn note_progress(doing: &'static str, count: usize) {
    PROGRESS.set(Some((doing, count)));
}

/// What a task on this thread has said of its work since this was last called.
pub fn progress() -> Option<String> {
    PROGRESS
        .take()
        .map(|(doing, count)| doing.replace('#', &sandtable_words::grouped(count as i64)))
}

/// Ends the slice here.
pub async fn pause() {
    let mut is_over = false;
    poll_fn(|_| if std::mem::replace(&mut is_over, true) { Poll::Ready(()) } else { Poll::Pending })
        .await
}
