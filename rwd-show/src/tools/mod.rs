//! The tools that a model works on a show with. They see the person's proposals as if accepted, and only add to those.

mod reading;
mod schema;
mod writing;

use rw_reading::{Framing, Mood};
use rw_wire::model::Tool;
use rw_wire::{Refusal, UserId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::schema::Shape::*;
use self::schema::{Input, needs, takes};
use crate::failure::Answer;
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::methods::{Context, renders};
use crate::news::News;
use crate::parts::parse;
use crate::proposals::Draft;
use crate::workshop::Task;

const START_RENDER: &str = "start_render";
const EPISODE: Input = needs("episode", Text, "The episode's id.");

#[derive(Serialize, Deserialize)]
pub struct Used {
    pub text: String,
    /// In base64.
    pub png: Option<String>,
}

impl Used {
    pub fn text(text: impl Into<String>) -> Used {
        Used { text: text.into(), png: None }
    }
}

fn read<T: DeserializeOwned>(input: &str) -> Answer<T> {
    parse(input.as_bytes())
}

macro_rules! tools {
    ($($module:ident::$tool:ident($($input:expr),* $(,)?): $description:literal;)+) => {
        fn in_workshop() -> Vec<Tool> {
            vec![$(schema::tool(stringify!($tool), $description, &[$($input),*]),)+]
        }

        fn dispatch(draft: &mut Draft, tool: &str, input: &str) -> Answer<Used> {
            match tool {
                $(stringify!($tool) => $module::$tool(draft, read(input)?),)+
                other => Err(Refusal::not_found(format!("There is no tool called {other:.64}.")).into()),
            }
        }
    };
}

tools! {
    reading::read_show():
        "The show's title, cast, places and memory, and each episode with its length and number of problems.";
    reading::read_script(EPISODE, takes("from", Whole, "The first line to give, from 1.")):
        "An episode's script with its lines numbered. A long one comes in parts.";
    reading::check_script(EPISODE):
        "What the director makes of an episode: its length, sets, the actions that it acts, and the lines that it cannot.";
    reading::list_choices():
        "Every part that a character's look can have, and every voice, kind of set and prop.";
    reading::look(
        takes("episode", Text, "An episode's id, for a still of it."),
        takes("line", Whole, "With an episode, the line whose shot to see."),
        takes("character", Text, "A name, for their model sheet."),
        takes("heading", Text, "A scene heading, for its empty set."),
    ): "A picture of a shot, a character or a set. With none of them, the whole cast side by side.";
    writing::write_script(
        takes("episode", Text, "The episode to replace. Leave it out for a new one, which takes its id from its title."),
        needs("text", Text, "The whole script, in Fountain."),
    ): "Proposes a new episode, or a whole new script for one. Answers with what the director cannot stage.";
    writing::edit_script(
        EPISODE,
        needs("old", Text, "Text that stands exactly once in the script, without line numbers."),
        needs("new", Text, "What replaces it."),
    ): "Proposes one change to a script. Answers with what the director cannot stage.";
    writing::cast_character(
        needs("name", Text, "As scripts call them."),
        takes("description", Text, "As a script would introduce them: '70, round, bald, glasses'. It decides what look leaves open."),
        takes("look", Object, "Parts from list_choices, or null for none, and #rrggbb for skin, hairColour, hatColour, top, bottom, accent and shoes."),
        takes("voice", Object, "name, from list_choices; pitch, -6 to 6; pace, 0.5 to 2; age: child, adult or elderly; robot."),
    ): "Proposes a character for the whole show, or changes to one. What is left out stays as it is.";
    writing::choose_set(
        needs("heading", Text, "A scene heading that names the place."),
        takes("kind", Text, "A kind of set, from list_choices."),
        takes("colours", Object, "#rrggbb by the name of what to repaint. The answer lists the names."),
    ): "Proposes the set for a place, in every episode.";
    writing::direct_shot(
        EPISODE,
        needs("line", Whole, "The line of a speech's cue, or of action."),
        takes("framing", OneOf(Framing::ALL.iter().map(|framing| framing.name()).collect()), "The shot."),
        takes("on", Texts, "Whom the framing shows, if not the speaker."),
        takes("mood", OneOf(Mood::ALL.iter().map(|mood| mood.name()).collect()), "How a speech is acted."),
        takes("pause", Number, "Seconds of silence before it."),
    ): "Proposes how one line is shot or acted, without changing the script.";
    writing::remember(needs("about", Text, "A character, a place or an episode."), needs("fact", Text, "One sentence.")):
        "Proposes a lasting fact for the show's memory.";
}

pub fn all() -> Vec<Tool> {
    let inputs = [EPISODE, needs("quality", OneOf(vec!["preview", "full"]), "A preview is smaller and quicker.")];
    let description = "Starts rendering an episode as it is saved, without pending proposals, on the person's quota.";
    in_workshop().into_iter().chain([schema::tool(START_RENDER, description, &inputs)]).collect()
}

pub async fn run(context: &Context, tool: &str, input: String) -> Answer<Used> {
    if tool == START_RENDER {
        let render = renders::start(context, read(&input)?).await?.render;
        return Ok(Used::text(format!("The render {render} is queued. The person can follow it on the Show page.")));
    }
    let _turn = context.corner.proposing.lock().await;
    let (used, has_proposed) =
        context.daemon.easel.run(Use(context.guest.person.id.clone(), tool.into(), input)).await?;
    if has_proposed {
        context.corner.tell(News::ProposalsChanged(Nothing {}));
    }
    Ok(used)
}

#[derive(Serialize, Deserialize)]
pub struct Use(UserId, String, String);

impl Task for Use {
    type Done = (Used, bool);

    fn run(self, folder: &Folder) -> Answer<(Used, bool)> {
        let Use(person, tool, input) = &self;
        let mut draft = Draft::open(folder, person)?;
        let used = dispatch(&mut draft, tool, input)?;
        if draft.has_changed {
            draft.proposals.save(folder, person)?;
        }
        Ok((used, draft.has_changed))
    }
}

/// What a call is about, whichever the tool.
#[derive(Default, Deserialize)]
pub struct About {
    pub episode: Option<String>,
    #[serde(alias = "character", alias = "heading", alias = "about")]
    name: Option<String>,
}

pub fn about(input: &str) -> About {
    read(input).unwrap_or_default()
}

impl About {
    pub fn subject(&self) -> String {
        format!("{:.80}", self.episode.as_ref().or(self.name.as_ref()).map_or("", String::as_str))
    }
}
