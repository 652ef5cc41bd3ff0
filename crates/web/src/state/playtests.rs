//! The files and pasted blocks that testers sent, and getting each one read.

use std::sync::Arc;

use sandtable_runtime::{FileJob, FileReply};
use sandtable_scenario::Setup;
use sandtable_studies::{PlaytestSource, Results};
use sandtable_words::Problem;

use super::{File, Notes, SourceEdit, Standing};

#[derive(Debug, PartialEq)]
pub(crate) enum FileEffect {
    Read(FileJob, File),
    FetchAll,
    /// Stores a file's notes, and the file if that is not stored yet.
    Keep(Notes, Option<File>),
    /// Deletes the one with this key.
    Drop(String),
}

pub(crate) struct PlaytestFile {
    pub(crate) id: u32,
    pub(crate) notes: Notes,
    file: File,
    /// Stays while it is read again.
    pub(crate) read: Option<Result<Arc<Results>, String>>,
    /// The outcomes' labels and the script when it was last read, since a sheet may use the sides' names.
    read_as: Option<Vec<String>>,
    is_current: bool,
    /// Whether it came from the store, and has not yet been seen to be of this game.
    is_fetched: bool,
}

#[derive(Default)]
pub(crate) struct Playtests {
    all: Vec<PlaytestFile>,
    /// `None` until the store is asked, and then whether it has answered.
    is_fetched: Option<bool>,
    /// The source that is being read, one at a time, and whether its reading is still wanted.
    reading: Option<(u32, bool)>,
    /// Goes up with every change.
    pub(super) version: u32,
    pub(super) effects: Vec<FileEffect>,
}

fn title(setup: &Setup) -> Option<String> {
    setup.written.as_ref()?.title.clone()
}

impl Playtests {
    pub(crate) fn of(&self, experiment: &str) -> impl Iterator<Item = &PlaytestFile> {
        self.all.iter().filter(move |sent| sent.notes.experiment == experiment)
    }

    pub(crate) fn in_use(&self, experiment: &str) -> impl Iterator<Item = &PlaytestFile> {
        self.of(experiment).filter(|sent| sent.notes.standing == Standing::InUse)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_some() || self.is_fetched == Some(false)
    }

    pub(super) fn add(&mut self, experiment: &str, name: String, file: File, now: f64) {
        let (title, values, answers) = Default::default();
        let (key, experiment) =
            (format!("{:015}-{:06}", now as u64, self.all.len()), experiment.to_owned());
        let standing = Standing::InUse;
        let notes = Notes { key, name, experiment, title, values, answers, standing };
        let notes = self.push(notes, file.clone(), false);
        self.effects.push(FileEffect::Keep(notes, Some(file)));
    }

    pub(super) fn take_fetched(&mut self, fetched: Vec<(Notes, File)>) {
        for (notes, file) in fetched {
            if self.all.iter().all(|sent| sent.notes.key != notes.key) {
                self.push(notes, file, true);
            }
        }
        self.is_fetched = Some(true);
        self.version += 1;
    }

    /// Gives it a name that no other has.
    fn push(&mut self, mut notes: Notes, file: File, is_fetched: bool) -> Notes {
        let mut names = (1..).map(|nth| {
            if nth == 1 { notes.name.clone() } else { format!("{} ({nth})", notes.name) }
        });
        notes.name = names
            .find(|name| self.of(&notes.experiment).all(|sent| sent.notes.name != *name))
            .unwrap_or_default();
        let (id, (read, read_as, is_current)) = (self.all.len() as u32 + 1, Default::default());
        let named = notes.clone();
        self.all.push(PlaytestFile { id, notes, file, read, read_as, is_current, is_fetched });
        self.version += 1;
        named
    }

    pub(super) fn edit(&mut self, id: u32, edit: SourceEdit) {
        let Some(PlaytestFile { notes, file, read_as, .. }) =
            self.all.iter_mut().find(|sent| sent.id == id)
        else {
            return;
        };
        let (file, answers) =
            ((notes.standing == Standing::Deleted).then(|| file.clone()), notes.answers.len());
        match edit {
            SourceEdit::Set(key, Some(value)) => drop(notes.values.insert(key, value)),
            SourceEdit::Set(key, None) => drop(notes.values.shift_remove(&key)),
            SourceEdit::Answer(more) => notes.answers.extend(more),
            SourceEdit::ForgetAnswers => notes.answers.clear(),
            SourceEdit::ReadAgain => *read_as = None,
            SourceEdit::Become(standing) => notes.standing = standing,
        }
        read_as.take_if(|_| notes.answers.len() != answers);
        self.effects.push(match notes.standing {
            Standing::Deleted => FileEffect::Drop(notes.key.clone()),
            _ => FileEffect::Keep(notes.clone(), file),
        });
        self.version += 1;
    }

    /// Starts reading whatever is not read as things now stand.
    pub(super) fn pursue(&mut self, setup: &Setup) {
        if self.is_fetched.is_none() {
            self.is_fetched = Some(false);
            self.effects.push(FileEffect::FetchAll);
        }
        // An edit to a script may move its outcomes, measures and inputs.
        let outcomes = setup.outcomes.iter().map(|outcome| outcome.label.clone());
        let labels = Some(outcomes.chain(setup.rules.as_deref().map(str::to_owned)).collect());
        for sent in self.all.iter_mut().filter(|sent| sent.notes.experiment == setup.experiment) {
            // An earlier visit's results for another script say nothing of this one.
            if std::mem::take(&mut sent.is_fetched) && sent.notes.title != title(setup) {
                sent.notes.standing = Standing::SetAside;
            }
            if sent.notes.standing != Standing::InUse {
                continue;
            }
            if sent.notes.title != title(setup) {
                sent.notes.title = title(setup);
                self.effects.push(FileEffect::Keep(sent.notes.clone(), None));
            }
            if sent.read_as != labels {
                (sent.read_as, sent.is_current) = (labels.clone(), false);
                self.reading = self.reading.map(|(id, is_wanted)| (id, is_wanted && id != sent.id));
                self.version += 1;
            }
            if !sent.is_current && self.reading.is_none() {
                let job = FileJob::Results(setup.clone().into(), sent.notes.answers.clone());
                self.effects.push(FileEffect::Read(job, sent.file.clone()));
                self.reading = Some((sent.id, true));
            }
        }
    }

    pub(super) fn hear(&mut self, reply: Result<FileReply, Problem>) {
        let reading = self.reading.take();
        let Some(sent) = self.all.iter_mut().find(|sent| reading == Some((sent.id, true))) else {
            return;
        };
        sent.read = match reply {
            Ok(FileReply::Results(results)) => Some(Ok(results.into())),
            Ok(_) => None,
            Err(problem) => Some(Err(problem.to_string())),
        };
        sent.is_current = true;
        self.version += 1;
    }

    /// Those to be judged. `None` while any is being read, and none while any has a question.
    pub(super) fn sources(&self, experiment: &str) -> Option<Vec<PlaytestSource>> {
        let source = |PlaytestFile { notes, read, .. }: &PlaytestFile| {
            Some(PlaytestSource {
                name: notes.name.clone(),
                values: notes.values.clone(),
                results: read.clone()?.ok()?,
            })
        };
        let is_asked_about = self.in_use(experiment).any(PlaytestFile::has_questions);
        let all = self.in_use(experiment).filter(|_| !is_asked_about).filter_map(source);
        self.in_use(experiment).all(|sent| sent.is_current).then(|| all.collect())
    }
}

impl PlaytestFile {
    pub(crate) fn has_questions(&self) -> bool {
        matches!(&self.read, Some(Ok(results)) if !results.reading.questions.is_empty())
    }
}
