//! Work that can be put down and picked up, which is how it streams and stops.

use std::task::Poll;

use sandtable_report::Failure;

type Advance<T> = dyn FnMut(u32) -> Result<Poll<T>, Failure>;

pub struct Task<T>(Box<Advance<T>>);

impl<T: 'static> Task<T> {
    /// `advance` does about as many steps as it is given, and is not called again once it is ready.
    pub fn new(advance: impl FnMut(u32) -> Result<Poll<T>, Failure> + 'static) -> Self {
        Self(Box::new(advance))
    }

    /// Work that is short enough to do in one go.
    pub fn at_once(mut work: impl FnMut() -> Result<T, Failure> + 'static) -> Self {
        Self::new(move |_| work().map(Poll::Ready))
    }

    /// Work that is done already.
    pub fn ready(answer: T) -> Self {
        let mut answer = Some(answer);
        Self::new(move |_| Ok(answer.take().map_or(Poll::Pending, Poll::Ready)))
    }

    /// Does about this many steps. After an answer or a failure the task is spent.
    pub fn advance(&mut self, steps: u32) -> Result<Poll<T>, Failure> {
        (self.0)(steps.max(1))
    }

    pub fn finish(mut self) -> Result<T, Failure> {
        loop {
            if let Poll::Ready(answer) = self.advance(1 << 20)? {
                return Ok(answer);
            }
        }
    }

    pub fn map<U: 'static>(mut self, mut convert: impl FnMut(T) -> U + 'static) -> Task<U> {
        Task::new(move |steps| Ok(self.advance(steps)?.map(&mut convert)))
    }

    /// Goes on with the task that `next` makes of this one's result.
    pub fn then<U: 'static>(
        mut self,
        next: impl FnOnce(Result<T, Failure>) -> Result<Task<U>, Failure> + 'static,
    ) -> Task<U> {
        let (mut next, mut second) = (Some(next), None::<Task<U>>);
        Task::new(move |steps| {
            if let Some(task) = &mut second {
                return task.advance(steps);
            }
            let result = match self.advance(steps) {
                Ok(Poll::Pending) => return Ok(Poll::Pending),
                Ok(Poll::Ready(answer)) => Ok(answer),
                Err(failure) => Err(failure),
            };
            // Frees what the first task holds before the second begins.
            self = Task::new(|_| Ok(Poll::Pending));
            let Some(next) = next.take() else { return Ok(Poll::Pending) };
            second.insert(next(result)?).advance(steps)
        })
    }
}
