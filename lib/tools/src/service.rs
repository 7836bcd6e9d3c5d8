//! The tools that are about all of a person's shows. The web front runs them.

use crate::schema::Shape::*;
use crate::schema::{needs, takes};

crate::tools! {
    ServiceTool {
        ListShows "list_shows" "List shows" Reads(takes("cursor", Text, "nextCursor, from the page before.")):
            "The shows that the person owns or is in, each with its id and their role in it. The other tools take that id as `show`.";
        CreateShow "create_show" "Make a show" Adds(
            needs("title", Text, "The show's title."),
            takes("logline", Text, "What it is about, in a sentence."),
            takes("setting", Text, "Where and when it takes place."),
            takes("style", Text, "The look of the whole show: a style from list_choices."),
            takes("start", OneOf(vec!["blank", "kit", "demo"]), "Empty (the default), with the demo's cast and sets, or as a copy of the demo."),
        ): "Makes a new show, which is a series of episodes with one cast. Answers with its id.";
    }
}
