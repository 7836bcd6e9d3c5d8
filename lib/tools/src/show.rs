//! The showrunner's tools, which work on one show. `rwd-show` runs them.

use rw_reading::{Framing, Mood};

use crate::schema::Shape::*;
use crate::schema::{Input, needs, takes};

/// How to write so that the director can stage it.
pub const CRAFT: &str = include_str!("craft.md");

const EPISODE: Input = needs("episode", Text, "The episode's id.");
const RENDER: Input = needs("render", Text, "The render's id, from start_render.");

crate::tools! {
    ShowTool {
        ReadShow "read_show" "Read a show" Reads():
            "The show's title, cast, places and memory, and each episode's id with its length and number of problems. Start here.";
        ReadScript "read_script" "Read a script" Reads(EPISODE, takes("from", Whole, "The first line to give, from 1.")):
            "An episode's script with its lines numbered. A long one comes in parts, each of which says where the next begins.";
        CheckScript "check_script" "Check a script" Reads(EPISODE):
            "What the director makes of an episode: its length, sets, the actions that it acts, and the lines that it cannot.";
        ListChoices "list_choices" "List looks, voices and sets" Reads():
            "Every part that a character's look can have, and every voice, kind of set and prop.";
        Look "look" "Look at a picture" Reads(
            takes("episode", Text, "An episode's id, for a still of it."),
            takes("line", Whole, "With an episode, the line whose shot to see."),
            takes("character", Text, "A name, for their model sheet."),
            takes("heading", Text, "A scene heading, for its empty set."),
        ): "A still picture of a shot, a character or a set. With none of them, the whole cast side by side.";
        WriteScript "write_script" "Write an episode" Changes(
            takes("episode", Text, "The episode to replace. Leave it out for a new one, which takes its id from its title."),
            needs("text", Text, "The whole script, in Fountain."),
        ): "Writes a new episode, or a whole new script for one. Begin with `Title: …`. Give each scene a heading such as \
            `INT. KITCHEN - DAY`. Introduce a newcomer as `BERNARD (70, round, bald, glasses) enters.`, and they are cast at once. \
            Write action as short sentences with a name and a plain verb: enters, sits, waves, gives, laughs, falls. \
            A parenthetical such as (angry) sets how a line is said. Answers with the episode's id, and what the director cannot stage.";
        EditScript "edit_script" "Edit a script" Changes(
            EPISODE,
            needs("old", Text, "Text that stands exactly once in the script, without line numbers."),
            needs("new", Text, "What replaces it."),
        ): "Makes one change to a script. Answers with what the director cannot stage.";
        CastCharacter "cast_character" "Cast a character" Changes(
            needs("name", Text, "As scripts call them."),
            takes("description", Text, "As a script would introduce them: '70, round, bald, glasses'. It decides what look leaves open."),
            takes("look", Object, "Parts from list_choices, or null for none, and #rrggbb for skin, hairColour, hatColour, top, bottom, accent and shoes."),
            takes("voice", Object, "name, from list_choices; pitch, -6 to 6; pace, 0.5 to 2; age: child, adult or elderly; robot."),
        ): "Casts a character for the whole show, or changes one's look or voice. What is left out stays as it is.";
        ChooseSet "choose_set" "Choose a set" Changes(
            needs("heading", Text, "A scene heading that names the place."),
            takes("kind", Text, "A kind of set, from list_choices."),
            takes("colours", Object, "#rrggbb by the name of what to repaint. The answer lists the names."),
        ): "Chooses or repaints the set for a place, in every episode.";
        DirectShot "direct_shot" "Direct a shot" Changes(
            EPISODE,
            needs("line", Whole, "The line of a speech's cue, or of action."),
            takes("framing", OneOf(Framing::ALL.iter().map(|framing| framing.name()).collect()), "The shot."),
            takes("on", Texts, "Whom the framing shows, if not the speaker."),
            takes("mood", OneOf(Mood::ALL.iter().map(|mood| mood.name()).collect()), "How a speech is acted."),
            takes("pause", Number, "Seconds of silence before it."),
        ): "Sets how one line is shot or acted, without changing the script.";
        Remember "remember" "Remember a fact" Adds(
            needs("about", Text, "A character, a place or an episode."),
            needs("fact", Text, "One sentence."),
        ): "Adds a lasting fact to the show's memory.";
        StartRender "start_render" "Render an episode" Adds(
            EPISODE,
            needs("quality", OneOf(vec!["preview", "full"]), "A preview is 960x540 and quicker. Full is 1920x1080."),
        ): "Makes an episode, as it is saved, into a voiced MP4, on the person's quota. If the answer says that it is still \
            under way, ask get_render: do not start it again.";
        GetRender "get_render" "Follow a render" Reads(RENDER):
            "How far a render has come and, once it is done, where the person finds the video.";
        CancelRender "cancel_render" "Cancel a render" Changes(RENDER):
            "Stops a render that is waiting or under way.";
    }
}
