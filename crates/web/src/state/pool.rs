//! Which worker has which job, and whether any has gone silent.

use sandtable_model::{Job, Span, ToWorker};

use super::{Effect, File, TICK_MS};

const MAX_WORKERS: usize = 8;
/// A second span is waiting when the first is done.
const SPANS_A_WORKER: usize = 2;
/// Patience is counted in ticks, so that a sleeping device or a hidden tab is not taken for a fault.
const SECONDS_TO_LOAD: u32 = 30;
const SECONDS_TO_ANSWER: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Describe,
    Solve,
    Roll(Span),
    Replay,
    CheckPublished,
    ListTrials,
    Transcribe,
    /// A study's scenarios, from this one on.
    Probe(usize),
    /// The playtest source with this id.
    Read(u32),
}

impl Purpose {
    pub(super) fn is_roll(self) -> bool {
        matches!(self, Self::Roll(_))
    }

    pub(super) fn is_probe(self) -> bool {
        matches!(self, Self::Probe(_))
    }
}

struct Ticket {
    id: u32,
    worker: usize,
    purpose: Purpose,
}

#[derive(Default)]
struct Worker {
    is_ready: bool,
    silent_ticks: u32,
}

pub(super) struct Pool {
    size: usize,
    workers: Vec<Worker>,
    /// A cancelled job has no ticket, so a late answer to it is never seen.
    tickets: Vec<Ticket>,
    last_id: u32,
    pub(super) effects: Vec<Effect>,
}

impl Pool {
    pub(super) fn new(cores: usize) -> Self {
        let size = cores.clamp(1, MAX_WORKERS);
        Self { size, workers: vec![], tickets: vec![], last_id: 0, effects: vec![] }
    }

    /// Starts workers until there are this many, or one per core.
    pub(super) fn grow_to(&mut self, count: usize) {
        while self.workers.len() < count.min(self.size) {
            self.workers.push(Worker::default());
            self.effects.push(Effect::Spawn);
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.workers.iter().any(|worker| worker.is_ready)
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.tickets.is_empty() || self.workers.iter().any(|worker| !worker.is_ready)
    }

    pub(super) fn has(&self, is_wanted: impl Fn(Purpose) -> bool) -> bool {
        self.tickets.iter().any(|ticket| is_wanted(ticket.purpose))
    }

    /// Whether another span of a batch, or of a study, should be handed out.
    pub(super) fn has_room_for(&self, is_such: fn(Purpose) -> bool) -> bool {
        let ready = self.workers.iter().filter(|worker| worker.is_ready).count();
        self.tickets.iter().filter(|ticket| is_such(ticket.purpose)).count()
            < ready * SPANS_A_WORKER
    }

    pub(super) fn start(&mut self, purpose: Purpose, job: Job) {
        self.start_with(purpose, job, None);
    }

    /// A span goes to the least busy worker. The rest go to the first, so that a description
    /// arrives before its solve.
    pub(super) fn start_with(&mut self, purpose: Purpose, job: Job, file: Option<File>) {
        let ready = (0..self.workers.len()).filter(|worker| self.workers[*worker].is_ready);
        let is_span = purpose.is_roll() || purpose.is_probe();
        let Some(worker) = ready.min_by_key(|worker| if is_span { self.load(*worker) } else { 0 })
        else {
            return;
        };
        self.last_id += 1;
        self.tickets.push(Ticket { id: self.last_id, worker, purpose });
        self.effects.push(Effect::Send(
            worker,
            ToWorker::Start { id: self.last_id, job: job.into() },
            file,
        ));
    }

    pub(super) fn cancel(&mut self, is_unwanted: impl Fn(Purpose) -> bool) {
        for Ticket { id, worker, .. } in self.tickets.extract_if(.., |t| is_unwanted(t.purpose)) {
            self.effects.push(Effect::Send(worker, ToWorker::Cancel { id }, None));
        }
    }

    pub(super) fn heard_from(&mut self, worker: usize) {
        if let Some(worker) = self.workers.get_mut(worker) {
            *worker = Worker { is_ready: true, silent_ticks: 0 };
        }
    }

    /// What a finished job was for, if it is still wanted.
    pub(super) fn redeem(&mut self, id: u32) -> Option<Purpose> {
        let at = self.tickets.iter().position(|ticket| ticket.id == id)?;
        Some(self.tickets.remove(at).purpose)
    }

    /// Fails, with the reason, when a worker has been silent for too long.
    pub(super) fn tick(&mut self) -> Result<(), String> {
        for index in 0..self.workers.len() {
            let is_busy = self.load(index) > 0;
            let worker = &mut self.workers[index];
            let (verb, seconds) = match (worker.is_ready, is_busy) {
                (false, _) => ("load", SECONDS_TO_LOAD),
                (true, true) => ("answer", SECONDS_TO_ANSWER),
                (true, false) => continue,
            };
            worker.silent_ticks += 1;
            if worker.silent_ticks * TICK_MS >= seconds * 1000 {
                return Err(format!("it did not {verb} for {seconds} seconds"));
            }
        }
        Ok(())
    }

    /// If only some workers loaded, a retry makes do with as many.
    pub(super) fn terminate(&mut self) {
        let ready = self.workers.iter().filter(|worker| worker.is_ready).count();
        if (1..self.workers.len()).contains(&ready) {
            self.size = ready;
        }
        self.workers.clear();
        self.tickets.clear();
        self.effects.push(Effect::TerminateAll);
    }

    fn load(&self, worker: usize) -> usize {
        self.tickets.iter().filter(|ticket| ticket.worker == worker).count()
    }
}
