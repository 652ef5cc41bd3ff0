//! The files and pasted blocks that testers sent, and getting each one read.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use sandtable_analysis::Source;
use sandtable_model::{Failure, Job, Matching, Reply, Results, Role, Setup, Value, Values};

use super::pool::{Pool, Purpose};

/// The browser's handle on some bytes. Only a worker opens it.
#[derive(Clone, Debug)]
pub(crate) struct File(pub(crate) Rc<dyn Any>);

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub(crate) enum SourceEdit {
    /// `None` leaves the value to the form.
    Set(String, Option<Value>),
    Match(String, Role),
    Remove,
}

pub(crate) struct Sent {
    pub(crate) id: u32,
    pub(crate) name: String,
    experiment: String,
    file: File,
    pub(crate) values: Values,
    matching: Matching,
    /// Stays while it is read again.
    pub(crate) read: Option<Result<Arc<Results>, String>>,
    /// The outcomes' labels when it was last sent to be read, since a sheet may use the sides' names.
    read_as: Option<Vec<String>>,
    is_current: bool,
}

#[derive(Default)]
pub(crate) struct Playtests {
    all: Vec<Sent>,
    /// What is in the box, and not yet a source.
    pub(crate) typed: String,
    last_id: u32,
    /// Goes up with every change.
    pub(super) version: u32,
}

impl Playtests {
    pub(crate) fn of(&self, experiment: &str) -> impl Iterator<Item = &Sent> {
        self.all.iter().filter(move |sent| sent.experiment == experiment)
    }

    pub(super) fn add(&mut self, experiment: &str, name: &str, file: File) {
        let mut names =
            (1..).map(|nth| if nth == 1 { name.to_owned() } else { format!("{name} ({nth})") });
        let name = names
            .find(|name| self.of(experiment).all(|sent| sent.name != *name))
            .unwrap_or_default();
        let (values, matching, read, read_as, is_current) = Default::default();
        self.last_id += 1;
        self.version += 1;
        self.all.push(Sent {
            id: self.last_id,
            name,
            experiment: experiment.to_owned(),
            file,
            values,
            matching,
            read,
            read_as,
            is_current,
        });
    }

    pub(super) fn edit(&mut self, id: u32, edit: SourceEdit, pool: &mut Pool) {
        let Some(at) = self.all.iter().position(|sent| sent.id == id) else { return };
        let sent = &mut self.all[at];
        self.version += 1;
        match edit {
            SourceEdit::Set(key, Some(value)) => drop(sent.values.insert(key, value)),
            SourceEdit::Set(key, None) => drop(sent.values.shift_remove(&key)),
            SourceEdit::Match(heading, role) => {
                sent.matching.push((heading, role));
                sent.read_as = None;
            }
            SourceEdit::Remove => {
                self.all.remove(at);
                pool.cancel(|purpose| purpose == Purpose::Read(id));
            }
        }
    }

    /// Starts reading whatever is not read as things now stand.
    pub(super) fn pursue(&mut self, setup: &Setup, pool: &mut Pool) {
        // An edit to a script may move its outcomes, measures and inputs.
        let outcomes = setup.outcomes.iter().map(|outcome| outcome.label.clone());
        let labels = Some(outcomes.chain(setup.rules.as_deref().map(str::to_owned)).collect());
        for sent in self.all.iter_mut().filter(|sent| sent.experiment == setup.experiment) {
            let ours = Purpose::Read(sent.id);
            if sent.read_as != labels {
                (sent.read_as, sent.is_current) = (labels.clone(), false);
                pool.cancel(|purpose| purpose == ours);
                self.version += 1;
            }
            if !sent.is_current && !pool.has(|purpose| purpose == ours) {
                pool.start_with(
                    ours,
                    Job::Read(setup.scenario(), sent.matching.clone()),
                    Some(sent.file.clone()),
                );
            }
        }
    }

    pub(super) fn hear(&mut self, id: u32, result: Result<Reply, Failure>) {
        let Some(sent) = self.all.iter_mut().find(|sent| sent.id == id) else { return };
        sent.read = match result {
            Ok(Reply::Read(results)) => Some(Ok(results.into())),
            Ok(_) => None,
            Err(failure) => Some(Err(failure.to_string())),
        };
        sent.is_current = true;
        self.version += 1;
    }

    /// Those that could be read. `None` while any is being read.
    pub(super) fn sources(&self, experiment: &str) -> Option<Vec<Source>> {
        let source = |sent: &Sent| {
            Some(Source {
                name: sent.name.clone(),
                values: sent.values.clone(),
                results: sent.read.clone()?.ok()?,
            })
        };
        self.of(experiment)
            .all(|sent| sent.is_current)
            .then(|| self.of(experiment).filter_map(source).collect())
    }
}
