//! The model director: action that the rules could not stage is restated, checked, and saved as overrides.

use rw_engine::Unstaged;
use rw_wire::Usd;
use rw_wire::keys::Vendor;
use rw_wire::model::Model;
use serde::{Deserialize, Serialize};

use super::{CRAFT, Question};
use crate::change::Change;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::methods::Context;
use crate::methods::episodes::Episode;
use crate::parts::{Kind, Name, pretty};
use crate::playback::editing::refuse_edit;
use crate::refusal;
use crate::workshop::Task;

const DIRECTOR: &str = include_str!("prompts/director.md");
const FORMAT: &str = include_str!("prompts/director.json");
const PARAGRAPHS_AT_ONCE: usize = 40;
/// How many lines before each paragraph the model is given.
const LINES_OF_CONTEXT: usize = 14;
const MAX_CHARS: usize = 2000;

#[derive(Serialize, Deserialize)]
pub struct Gaps(String);

impl Task for Gaps {
    /// The paragraphs to ask about, the question, and how many there are in all.
    type Done = (Vec<Unstaged>, String, usize);

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let script = folder.show()?.script(&self.0).map_err(refusal)?;
        let (mut gaps, rows) = (script.unstaged(), script.text.lines().collect::<Vec<_>>());
        let count = gaps.len();
        gaps.retain(|gap| gap.says.chars().count() <= MAX_CHARS);
        gaps.truncate(PARAGRAPHS_AT_ONCE);
        let ask = |gap: &Unstaged| {
            let line = *gap.lines.start();
            let before = rows.get(line.saturating_sub(LINES_OF_CONTEXT + 1)..line - 1).unwrap_or_default().join("\n");
            format!("<context>{before:.MAX_CHARS$}</context>\n<paragraph line=\"{line}\">{}</paragraph>\n", gap.says)
        };
        let question = gaps.iter().map(ask).collect();
        Ok((gaps, question, count))
    }
}

#[derive(Deserialize)]
struct Restatements {
    paragraphs: Vec<Restatement>,
}

#[derive(Deserialize)]
struct Restatement {
    line: usize,
    acts: String,
}

#[derive(Serialize, Deserialize)]
pub struct Staged {
    line: usize,
    says: String,
    acts: String,
}

#[derive(Serialize, Deserialize)]
pub struct Restate(String, Vec<(Unstaged, String)>);

impl Task for Restate {
    /// Those that work, and the overrides with them.
    type Done = (Vec<Staged>, String);

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let mut script = folder.show()?.script(&self.0).map_err(refusal)?;
        // This refuses overrides that could not be read, which saving would lose.
        script.overrides = rw_engine::edit(&script, Vec::new()).map_err(refuse_edit)?.0;
        // The script may have been edited while the model was thinking.
        let still_unstaged = script.unstaged();
        let restate = |(asked, acts): (Unstaged, String)| {
            let gap = still_unstaged.iter().find(|gap| gap.says == asked.says)?;
            let works = acts.chars().count() <= MAX_CHARS && script.restate(gap, &acts);
            works.then_some(Staged { line: *gap.lines.start(), says: asked.says, acts })
        };
        let staged = self.1.into_iter().filter_map(restate).collect();
        Ok((staged, pretty(&script.overrides)))
    }
}

#[derive(Serialize)]
pub struct Staging {
    staged: Vec<Staged>,
    /// Paragraphs that still have a problem.
    left: usize,
    usd: Usd,
}

pub async fn stage(context: &Context, Episode { episode }: Episode) -> Answer<Staging> {
    context.door_to(Vendor::Anthropic)?;
    let (gaps, words, count) = context.daemon.desk.run(Gaps(episode.clone())).await?;
    if gaps.is_empty() {
        return Ok(Staging { staged: Vec::new(), left: count, usd: Usd::default() });
    }
    context.daemon.ensure_room(0).await?;
    let (instructions, format) = (&[DIRECTOR, CRAFT], Some(FORMAT));
    let question =
        Question { model: Model::Quick, instructions, words, max_tokens: 8000, format, episode: Some(&episode) };
    let (Restatements { paragraphs }, usd) = context.unless_stopped(context.ask_for(question)).await?;

    let answer_to = |gap: &Unstaged| Some(paragraphs.iter().find(|one| one.line == *gap.lines.start())?.acts.clone());
    let answered = gaps.into_iter().filter_map(|gap| answer_to(&gap).map(|acts| (gap, acts))).collect();
    let saving = context.conclude(async move |context| {
        let (staged, overrides) = context.daemon.desk.run(Restate(episode.clone(), answered)).await?;
        let change = Change::new(format!("Stage {episode} with Claude"));
        let change = change.writing(Name { kind: Kind::Overrides, id: episode }.file(), overrides);
        Ok(((!staged.is_empty()).then_some(change), staged))
    });
    let staged: Vec<Staged> = saving.await?;
    Ok(Staging { left: count.saturating_sub(staged.len()), staged, usd })
}
