mod corpus;
mod files;
mod final_draft;
mod fountain;
mod properties;

use rw_screenplay::{Kind, Part, Screenplay, Text};

/// Each element on a line, short enough to compare by eye. Styled runs are in braces.
fn outline(screenplay: &Screenplay) -> Vec<String> {
    let all = |lines: &[Text]| lines.iter().map(styled).collect::<Vec<_>>().join(" / ");
    let part = |part: &Part| match part {
        Part::Parenthetical(text) => format!("<{}>", styled(text)),
        Part::Words(text) => styled(text),
        Part::Lyric(text) => format!("♪{}", styled(text)),
    };
    let elements = screenplay.elements.iter().map(|element| match &element.kind {
        Kind::Heading(heading) => format!(
            "scene {}{}",
            heading.text,
            heading.number.as_ref().map_or(String::new(), |number| format!(" №{number}"))
        ),
        Kind::Action(lines) => format!("action {}", all(lines)),
        Kind::Speech(speech) => {
            format!(
                "{}{}: {}",
                if speech.dual { "with " } else { "" },
                speech.cue(),
                speech.parts.iter().map(part).collect::<Vec<_>>().join(" / ")
            )
        }
        Kind::Transition(text) => format!("transition {}", styled(text)),
        Kind::Centered(lines) => format!("centred {}", all(lines)),
        Kind::Lyrics(lines) => format!("lyrics {}", all(lines)),
        Kind::Section { depth, title } => format!("section {depth} {title}"),
        Kind::Synopsis(words) => format!("synopsis {words}"),
        Kind::PageBreak => "page".to_owned(),
    });
    elements.collect()
}

fn styled(text: &Text) -> String {
    let runs = text.runs.iter().map(|run| {
        let marks = [(run.style.bold, 'b'), (run.style.italic, 'i'), (run.style.underline, 'u')];
        let marks: String = marks.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark)).collect();
        if marks.is_empty() { run.text.clone() } else { format!("{{{marks} {}}}", run.text) }
    });
    runs.collect()
}
