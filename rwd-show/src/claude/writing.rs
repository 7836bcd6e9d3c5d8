//! Write with Claude: an episode from a premise, or a selection continued or punched up. It changes nothing itself.

use rw_engine::{Problem, Script};
use rw_wire::Usd;
use rw_wire::keys::Vendor;
use rw_wire::model::Model;
use serde::{Deserialize, Serialize};

use super::briefing::Brief;
use super::{CRAFT, Question};
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::methods::Context;
use crate::news::News;
use crate::workshop::Task;

const WRITER: &str = include_str!("prompts/writer.md");
pub const MAX_WISH_CHARS: usize = 4000;
const MAX_SELECTION_BYTES: usize = 20_000;
/// How much of the script on either side of a selection the model is given.
const BYTES_BEFORE: usize = 30_000;
const BYTES_AFTER: usize = 5000;

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "snake_case")]
pub enum Commission {
    Episode { premise: String },
    Continue(Passage),
    PunchUp(Passage),
}

#[derive(Deserialize)]
pub struct Passage {
    episode: String,
    before: String,
    selection: String,
    after: String,
    wish: Option<String>,
}

#[derive(Serialize)]
pub struct More {
    text: String,
}

#[derive(Serialize)]
pub struct Written {
    text: String,
    /// What the director could not stage, by the text's own lines.
    problems: Vec<Problem>,
    usd: Usd,
}

fn wish(field: &str, text: &str) -> Answer<String> {
    match text.chars().count() {
        ..=MAX_WISH_CHARS => Ok(format!("<{field}>{}</{field}>\n", text.trim())),
        _ => {
            Err(Failure::in_field("bad_params", field, format!("The {field} has at most {MAX_WISH_CHARS} characters.")))
        }
    }
}

impl Passage {
    fn in_words(&self, task: &str) -> Answer<String> {
        let Passage { before, selection, after, .. } = self;
        if selection.len() > MAX_SELECTION_BYTES {
            return Err(Failure::in_field(
                "bad_params",
                "selection",
                "That selection is too long. Take a scene or two.",
            ));
        }
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(BYTES_BEFORE))..];
        let after = &after[..after.floor_char_boundary(BYTES_AFTER)];
        let wish = self.wish.as_ref().map(|text| wish("wish", text)).transpose()?.unwrap_or_default();
        Ok(format!(
            "<before>{before}</before>\n<selection>{selection}</selection>\n<after>{after}</after>\n{wish}{task}"
        ))
    }
}

pub async fn write(context: &Context, commission: Commission) -> Answer<Written> {
    context.door_to(Vendor::Anthropic)?;
    let needed = |field| Err(Failure::in_field("bad_params", field, format!("A {field} is needed.")));
    let (words, episode, leading) = match &commission {
        Commission::Episode { premise } if premise.trim().is_empty() => return needed("premise"),
        Commission::PunchUp(passage) if passage.selection.trim().is_empty() => return needed("selection"),
        Commission::Episode { premise } => (wish("premise", premise)? + "Write the episode.", None, String::new()),
        Commission::Continue(passage) => (
            passage.in_words("Continue.")?,
            Some(&*passage.episode),
            format!("{}{}\n\n", passage.before, passage.selection),
        ),
        Commission::PunchUp(passage) => {
            (passage.in_words("Punch it up.")?, Some(&*passage.episode), passage.before.clone())
        }
    };
    episode.map(|episode| context.daemon.folder.script_path(episode)).transpose()?;
    let work = async {
        let words = context.daemon.desk.run(Brief { proposals_of: None }).await? + &words;
        let question = Question {
            model: Model::Writer,
            instructions: &[WRITER, CRAFT],
            words,
            max_tokens: 12_000,
            format: None,
            episode,
        };
        let (text, usd) = context.ask(question, |text| context.corner.tell(News::AssistWrote(More { text }))).await?;
        let text = without_fence(&text).to_owned();
        Ok(Written { problems: context.daemon.desk.run(Proof { leading, text: text.clone() }).await?, text, usd })
    };
    context.unless_stopped(work).await
}

/// Models like to put a script in a block of code.
fn without_fence(text: &str) -> &str {
    let inside = || Some(text.trim().strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?.1);
    inside().unwrap_or(text).trim()
}

#[derive(Serialize, Deserialize)]
pub struct Proof {
    /// What stands before the text, and says who is there.
    leading: String,
    text: String,
}

impl Task for Proof {
    type Done = Vec<Problem>;

    fn run(self, folder: &Folder) -> Answer<Vec<Problem>> {
        let passed = self.leading.matches('\n').count();
        let problems = rw_engine::check(&folder.show()?, &Script::new("", self.leading + &self.text)).problems;
        let own = problems.into_iter().filter(|problem| problem.line > passed);
        Ok(own.map(|problem| Problem { line: problem.line - passed, ..problem }).collect())
    }
}
