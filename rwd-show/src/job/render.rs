//! The `render` task: it plans the pieces of a render, and makes, packs or checks each when the queue says to.

use std::collections::{HashMap, VecDeque};
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::sync::mpsc;
use std::thread::{self, Scope};

use anyhow::{Context, Result, bail};
use rw_engine::{Bench, Made, Options, Production, Progress, Report, Show, Step, Voices, Work};
use rw_wire::job::*;
use rw_wire::render::{Chunks, Finished, Quality};
use rw_wire::unit::Unit;
use rw_wire::{Fd, Link, errand};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::folder::{Folder, RENDERS};

const MAX_MESSAGE_CHARS: usize = 1000;
/// A render fills every core, and requests and live voices should not wait behind it.
const NICENESS: i32 = 5;

enum Event {
    Order(RenderOrder),
    Ended(u32, Result<Made>),
}

pub async fn render(folder: Folder, unit: &mut Unit) -> Result<()> {
    let Link { mut sender, mut receiver } = Link::<RenderNews, RenderOrder>::new(unit.socket()?, JOB_LIMIT)?;
    let RenderOrder::Begin(task) = receiver.receive().await? else { bail!("the queue did not name the render") };
    let quality = match task.quality {
        Quality::Preview => rw_engine::Quality::Preview,
        Quality::Full => rw_engine::Quality::Full,
    };
    let options = options(&folder, unit, quality)?;
    // It fails only where the appliance was started at a lower priority still.
    let _ = rustix::process::setpriority_process(None, NICENESS);
    let ((tell, mut news), (inbox, events)) = (unbounded_channel(), mpsc::channel());
    let orders = inbox.clone();
    thread::spawn(move || {
        let allowed = task.room.map(|room| room.saturating_add(folder.bytes_outside_git()));
        let outcome = produce(&folder, &task, &options, Post { tell: tell.clone(), inbox, events });
        if let Some(allowed) = allowed {
            folder.trim_caches(folder.bytes_outside_git().saturating_sub(allowed));
        }
        let _ = tell.send(ending(outcome));
    });
    let outward = async {
        loop {
            let next = news.recv().await.context("the engine crashed")?;
            sender.send(&next).await?;
            if matches!(next, RenderNews::Done(_) | RenderNews::Failed(_)) {
                return Ok(());
            }
        }
    };
    let inward = async {
        while let Ok(order) = receiver.receive().await {
            // It fails only once the render has ended.
            let _ = orders.send(Event::Order(order));
        }
    };
    tokio::select! {
        outcome = outward => outcome,
        () = inward => Ok(()),
        () = unit.told_to_stop() => Ok(()),
    }
}

pub fn options(folder: &Folder, unit: &Unit, quality: rw_engine::Quality) -> Result<Options> {
    Ok(Options {
        quality,
        voices: if unit.wants_natural_voices()? { Voices::Natural } else { Voices::Draft },
        model: Some(rw_wire::unit::models_folder(&unit.boot.site.data)),
        cache: folder.cache(),
        // The queue decides how many pieces are made at once.
        workers: 1,
    })
}

struct Post {
    tell: UnboundedSender<RenderNews>,
    inbox: mpsc::Sender<Event>,
    events: mpsc::Receiver<Event>,
}

fn produce(folder: &Folder, task: &RenderTask, options: &Options, post: Post) -> Result<Report> {
    let show = Show::open(&folder.0)?;
    folder.make_room(RENDERS)?;
    let (video, bench) = (folder.video(&task.render), Bench::open(&show, options)?);
    let production = Production::begin(&show, &show.script(&task.episode)?, &bench, &video)?;
    let mut foreman =
        Foreman { bench: &bench, production, post, unasked: Default::default(), asked: HashMap::new(), count: 0 };
    let report = thread::scope(|scope| foreman.run(scope))?;
    // It is about to be recorded as done.
    fs::File::open(video)?.sync_all()?;
    Ok(report)
}

struct Foreman<'a> {
    bench: &'a Bench<'a>,
    production: Production<'a>,
    post: Post,
    /// Lines, and then the rest, that the queue has not been told of.
    unasked: [VecDeque<Step>; 2],
    /// By number, each with the file for its result while it is away.
    asked: HashMap<u32, (Step, Option<File>)>,
    count: u32,
}

impl<'a> Foreman<'a> {
    fn run<'scope>(&mut self, scope: &'scope Scope<'scope, '_>) -> Result<Report>
    where
        'a: 'scope,
    {
        self.ask_for_more();
        loop {
            let (bench, inbox) = (self.bench, self.post.inbox.clone());
            match self.post.events.recv()? {
                Event::Order(RenderOrder::Make(number)) => {
                    let step = self.piece(number)?.0.clone();
                    scope.spawn(move || inbox.send(Event::Ended(number, bench.make(&step).map_err(Into::into))).ok());
                }
                Event::Order(RenderOrder::Pack(number)) => {
                    let packed = self.pack(number).unwrap_or_else(spoiled);
                    self.tell(RenderNews::Answer(number, packed));
                }
                Event::Order(RenderOrder::Check(number)) => {
                    let (step, result) = self.piece(number)?;
                    let (step, result) = (step.clone(), result.take());
                    scope.spawn(move || inbox.send(Event::Ended(number, check(bench, &step, result))).ok());
                }
                Event::Order(RenderOrder::PutModelAway) => drop(scope.spawn(|| bench.put_model_away())),
                Event::Order(RenderOrder::Begin(_)) => bail!("the queue named a second render"),
                Event::Ended(number, Err(error)) => self.tell(RenderNews::Answer(number, spoiled(error))),
                Event::Ended(number, Ok(made)) => {
                    let (step, _) = self.asked.remove(&number).context("a piece was made twice")?;
                    let report = self.production.record(&step, made);
                    self.ask_for_more();
                    self.tell(RenderNews::Answer(number, PieceNews::Made));
                    if let Some(report) = report {
                        return Ok(report);
                    }
                }
            }
        }
    }

    fn tell(&self, news: RenderNews) {
        // It fails only when the job is ending.
        let _ = self.post.tell.send(news);
    }

    fn piece(&mut self, number: u32) -> Result<&mut (Step, Option<File>)> {
        self.asked.get_mut(&number).context("the queue named a piece that was not asked for")
    }

    fn ask_for_more(&mut self) {
        self.tell(match self.production.progress() {
            Progress::Voicing { lines, total } => RenderNews::Voicing { lines, total },
            Progress::Drawing { frames, total } => RenderNews::Drawing { frames, total },
        });
        let lane_of = |step: &Step| usize::from(!matches!(step.work(), Work::Line { .. }));
        for step in self.production.new_steps() {
            // The mix is long, and only this machine can make it.
            match step.work() {
                Work::Mix { .. } => self.unasked[1].push_front(step),
                _ => self.unasked[lane_of(&step)].push_back(step),
            }
        }
        for lane in 0..self.unasked.len() {
            let room = MAX_WANTED - self.asked.values().filter(|(step, _)| lane_of(step) == lane).count();
            for _ in 0..room {
                let Some(step) = self.unasked[lane].pop_front() else { break };
                self.count += 1;
                self.tell(RenderNews::Wants(self.count, piece_of(step.work())));
                self.asked.insert(self.count, (step, None));
            }
        }
    }

    fn pack(&mut self, number: u32) -> Result<PieceNews> {
        let (bench, (step, kept)) = (self.bench, self.piece(number)?);
        let (mut parcel, result) = (tempfile::tempfile()?, tempfile::tempfile()?);
        bench.pack(step, &mut parcel)?;
        *kept = Some(result.try_clone()?);
        Ok(PieceNews::Packed { parcel: Fd(parcel.into()), result: Fd(result.into()) })
    }
}

fn check(bench: &Bench, step: &Step, result: Option<File>) -> Result<Made> {
    let mut result = result.context("the piece was never sent away")?;
    result.rewind()?;
    Ok(bench.accept(step, result.take(errand::MAX_BYTES))?)
}

fn piece_of(work: Work) -> Piece {
    let (kind, size) = match work {
        Work::Line { letters, natural: true } => (PieceKind::NaturalLine, letters),
        Work::Line { letters, natural: false } => (PieceKind::DraftLine, letters),
        Work::Chunk { frames } => (PieceKind::Chunk, frames),
        Work::Mix { frames } => (PieceKind::Mix, frames),
        Work::Join { frames } => (PieceKind::Join, frames),
    };
    Piece { kind, size }
}

fn brief(text: impl ToString) -> String {
    text.to_string().chars().take(MAX_MESSAGE_CHARS).collect()
}

fn spoiled(error: anyhow::Error) -> PieceNews {
    PieceNews::Spoiled(brief(error))
}

fn ending(outcome: Result<Report>) -> RenderNews {
    match outcome {
        Ok(Report { frames, chunks, notices, .. }) => RenderNews::Done(Finished {
            frames,
            chunks: Chunks { drawn: chunks.drawn, reused: chunks.reused },
            notice: (!notices.is_empty()).then(|| brief(notices.join(" "))),
        }),
        Err(error) => RenderNews::Failed(brief(error)),
    }
}
