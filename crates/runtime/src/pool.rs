//! Which worker has which job, whether any has gone silent, and how much memory they hold.
//!
//! WebAssembly never gives memory back, so the only way to free a worker's is to end it. The first
//! worker takes every job that may be large, one at a time. The others are helpers, and there are
//! only as many as the rest of the budget allows.

use std::collections::BTreeMap;

use crate::{Job, ToWorker};

/// How often the caller calls `tick` while the pool is waiting.
pub const TICK_MS: u32 = 100;
const MAX_WORKERS: usize = 8;
/// A second span is waiting when the first is done.
const SPANS_A_WORKER: usize = 2;
/// Patience is counted in ticks, so that a sleeping device or a hidden tab is not taken for a fault.
const SECONDS_WITH_NO_DOWNLOAD: u32 = 30;
const SECONDS_TO_ANSWER: u32 = 8;
/// Of the page's 768 MB, the first worker may need the rest for one solve at the solver's limit.
const HELPERS_MB: u32 = 280;
/// What a helper is taken to need until one has shown that it needs more.
const HELPER_MB: u32 = 40;
/// A worker that holds more than this is ended once there has been no work for a second.
const IDLE_MB: u32 = 24;
const IDLE_TICKS: u32 = 1000 / TICK_MS;

pub type WorkerId = u32;

#[derive(Debug, PartialEq)]
pub enum Command {
    /// Starts a worker for the ruleset with this id.
    Spawn(WorkerId, String),
    Send(WorkerId, ToWorker),
    Terminate(WorkerId),
}

struct Ticket<P> {
    id: u32,
    worker: WorkerId,
    purpose: P,
    /// The job, until its worker has loaded.
    unsent: Option<Job>,
}

#[derive(Default)]
struct Worker {
    is_ready: bool,
    has_finished_a_job: bool,
    silent_ticks: u32,
    megabytes: u32,
}

/// `P` is what the caller wants a job for.
pub struct Pool<P> {
    /// The most workers that it may have.
    size: usize,
    /// Each ruleset is a program of its own, and all the workers run the same one.
    ruleset: String,
    workers: BTreeMap<WorkerId, Worker>,
    /// A cancelled job has no ticket, so a late answer to it is never seen.
    tickets: Vec<Ticket<P>>,
    last_id: u32,
    /// The most that a helper has held since the pool was last idle.
    helper_mb: u32,
    /// The first worker holds a game's best play. So it rolls the whole batch, and is not ended for its memory.
    pub holds_best_play: bool,
    idle_ticks: u32,
    commands: Vec<Command>,
}

impl<P> Default for Pool<P> {
    fn default() -> Self {
        let (ruleset, workers, tickets, last_id, idle_ticks, commands) = Default::default();
        Self {
            size: 1,
            ruleset,
            workers,
            tickets,
            last_id,
            helper_mb: HELPER_MB,
            holds_best_play: false,
            idle_ticks,
            commands,
        }
    }
}

impl<P: Copy> Pool<P> {
    pub fn new(cores: usize) -> Self {
        Self { size: cores.clamp(1, MAX_WORKERS), ..Self::default() }
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Ends the workers of any other ruleset, and drops their jobs.
    pub fn use_ruleset(&mut self, id: &str) {
        if self.ruleset != id {
            self.end_all();
            (self.ruleset, self.helper_mb) = (id.to_owned(), HELPER_MB);
        }
    }

    /// Starts workers until there are this many, or as many as the cores and the memory allow.
    pub fn grow_to(&mut self, count: usize) {
        // One helper shows what the work needs before the others start.
        let is_measured = self.workers.values().skip(1).any(|helper| helper.has_finished_a_job);
        let helpers = (HELPERS_MB / self.helper_mb).min(if is_measured { u32::MAX } else { 1 });
        while self.workers.len() < count.min(self.size).min(1 + helpers as usize) {
            self.last_id += 1;
            self.workers.insert(self.last_id, Worker::default());
            self.commands.push(Command::Spawn(self.last_id, self.ruleset.clone()));
        }
    }

    fn ready(&self) -> impl Iterator<Item = WorkerId> {
        self.workers.iter().filter(|(_, worker)| worker.is_ready).map(|(id, _)| *id)
    }

    pub fn is_ready(&self) -> bool {
        self.ready().next().is_some()
    }

    /// Whether it needs its ticks.
    pub fn is_waiting(&self) -> bool {
        !self.tickets.is_empty()
            || self.workers.values().any(|worker| !worker.is_ready)
            || self.large().next().is_some()
    }

    /// The workers that should give their memory back.
    fn large(&self) -> impl Iterator<Item = WorkerId> {
        let others = self.workers.iter().skip(self.holds_best_play.into());
        others.filter(|(_, worker)| worker.megabytes > IDLE_MB).map(|(id, _)| *id)
    }

    pub fn has(&self, is_wanted: impl Fn(P) -> bool) -> bool {
        self.tickets.iter().any(|ticket| is_wanted(ticket.purpose))
    }

    /// Whether another span of a batch, or of a study, should be handed out.
    pub fn has_room_for(&self, is_such: fn(P) -> bool) -> bool {
        self.tickets.iter().filter(|ticket| is_such(ticket.purpose)).count()
            < self.ready().count() * SPANS_A_WORKER
    }

    /// A small job goes to the least busy worker. The rest go to the first, in order.
    pub fn start(&mut self, purpose: P, job: Job) {
        self.grow_to(1);
        let least_busy = self.ready().min_by_key(|worker| self.load(*worker)).filter(|_| {
            job.is_for_any_worker() && !(self.holds_best_play && matches!(job, Job::Roll(..)))
        });
        let Some(worker) = least_busy.or(self.workers.keys().next().copied()) else { return };
        self.last_id += 1;
        self.idle_ticks = 0;
        self.tickets.push(Ticket { id: self.last_id, worker, purpose, unsent: Some(job) });
        self.send();
    }

    fn send(&mut self) {
        for ticket in &mut self.tickets {
            if let Some(job) = ticket.unsent.take_if(|_| self.workers[&ticket.worker].is_ready) {
                self.commands.push(Command::Send(
                    ticket.worker,
                    ToWorker::Start { id: ticket.id, job: job.into() },
                ));
            }
        }
    }

    pub fn cancel(&mut self, is_unwanted: impl Fn(P) -> bool) {
        let sent = self
            .tickets
            .extract_if(.., |ticket| is_unwanted(ticket.purpose))
            .filter(|ticket| ticket.unsent.is_none());
        self.commands.extend(
            sent.map(|Ticket { id, worker, .. }| Command::Send(worker, ToWorker::Cancel { id })),
        );
    }

    /// `is_ready` is false for a worker that is still downloading.
    pub fn heard_from(&mut self, worker: WorkerId, is_ready: bool) {
        if let Some(worker) = self.workers.get_mut(&worker) {
            (worker.is_ready, worker.silent_ticks) = (worker.is_ready || is_ready, 0);
        }
        self.send();
    }

    /// Notes a worker's memory, and ends helpers if they hold too much. True if any job was lost with them.
    pub fn holds(&mut self, worker: WorkerId, megabytes: u32) -> bool {
        let (first, tickets) = (self.workers.keys().next().copied(), self.tickets.len());
        let Some(holder) = self.workers.get_mut(&worker) else { return false };
        holder.megabytes = megabytes;
        if first != Some(worker) {
            self.helper_mb = self.helper_mb.max(megabytes);
        }
        let extra = Vec::from_iter(
            self.workers.keys().copied().skip(1 + (HELPERS_MB / self.helper_mb) as usize),
        );
        extra.into_iter().for_each(|worker| self.end(worker));
        self.tickets.len() < tickets
    }

    /// What a finished job was for, if it is still wanted.
    pub fn redeem(&mut self, id: u32) -> Option<P> {
        let Ticket { worker, purpose, .. } =
            self.tickets.remove(self.tickets.iter().position(|ticket| ticket.id == id)?);
        self.workers.entry(worker).and_modify(|worker| worker.has_finished_a_job = true);
        Some(purpose)
    }

    /// Fails, with the reason, when a worker has been silent for too long.
    pub fn tick(&mut self) -> Result<(), String> {
        for (id, worker) in &mut self.workers {
            let (what, seconds) =
                match (worker.is_ready, self.tickets.iter().any(|ticket| ticket.worker == *id)) {
                    (false, _) => ("its download stood still", SECONDS_WITH_NO_DOWNLOAD),
                    (true, true) => ("it did not answer", SECONDS_TO_ANSWER),
                    (true, false) => continue,
                };
            worker.silent_ticks += 1;
            if worker.silent_ticks * TICK_MS >= seconds * 1000 {
                return Err(format!("{what} for {seconds} seconds"));
            }
        }
        self.idle_ticks += u32::from(self.tickets.is_empty());
        if self.idle_ticks >= IDLE_TICKS {
            self.give_memory_back();
        }
        Ok(())
    }

    fn give_memory_back(&mut self) {
        let large = Vec::from_iter(self.large());
        if !large.is_empty() {
            large.into_iter().for_each(|worker| self.end(worker));
            self.workers.values_mut().for_each(|worker| worker.has_finished_a_job = false);
            self.helper_mb = HELPER_MB;
            self.grow_to(1);
        }
    }

    /// If only some workers loaded, a retry makes do with as many.
    pub fn terminate(&mut self) {
        let ready = self.ready().count();
        if (1..self.workers.len()).contains(&ready) {
            self.size = ready;
        }
        self.end_all();
    }

    fn end_all(&mut self) {
        self.commands.extend(std::mem::take(&mut self.workers).into_keys().map(Command::Terminate));
        self.tickets.clear();
    }

    fn end(&mut self, worker: WorkerId) {
        self.workers.remove(&worker);
        self.tickets.retain(|ticket| ticket.worker != worker);
        self.commands.push(Command::Terminate(worker));
    }

    fn load(&self, worker: WorkerId) -> usize {
        self.tickets.iter().filter(|ticket| ticket.worker == worker).count()
    }
}

#[cfg(test)]
mod tests {
    use sandtable_scenario::{Scenario, Span};

    use super::*;

    /// Grows the pool, and has each new worker load and roll a span that takes this much memory.
    fn work(pool: &mut Pool<()>, megabytes: u32) {
        pool.grow_to(usize::MAX);
        for command in pool.take_commands() {
            if let Command::Spawn(worker, _) = command {
                pool.heard_from(worker, true);
                pool.start((), Job::Roll(Scenario::new("toy"), Span { first: 1, count: 1 }));
                pool.holds(worker, megabytes);
            }
        }
        Vec::from_iter(pool.tickets.iter().map(|ticket| ticket.id))
            .into_iter()
            .for_each(|id| _ = pool.redeem(id));
    }

    #[test]
    fn there_are_only_as_many_helpers_as_fit_and_large_ones_end_with_the_work() {
        for (megabytes, workers, left) in [(10, 8, 8), (90, 4, 1), (300, 1, 1)] {
            let mut pool = Pool::new(16);
            (0..3).for_each(|_| work(&mut pool, megabytes));
            assert_eq!(pool.workers.len(), workers);
            (0..IDLE_TICKS).for_each(|_| pool.tick().unwrap());
            assert_eq!(pool.workers.len(), left);
            assert!(pool.workers.values().all(|worker| worker.megabytes <= IDLE_MB));
        }
    }

    #[test]
    fn a_slow_download_is_waited_for_while_it_moves() {
        let mut pool = Pool::<()>::new(1);
        pool.grow_to(1);
        for _ in 0..10 {
            (0..200).for_each(|_| pool.tick().unwrap());
            pool.heard_from(1, false);
        }
        assert_eq!((1..).find(|_| pool.tick().is_err()), Some(300));
    }
}
