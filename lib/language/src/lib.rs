//! The words of the service's pages and mails, from `words/<language>.ftl`. What comes out is plain text, never markup.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use rw_wire::Language;

fn source(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("../words/en.ftl"),
        Language::Spanish => include_str!("../words/es.ftl"),
    }
}

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> = LazyLock::new(|| {
    Language::ALL.map(|language| {
        let mut bundle =
            FluentBundle::new_concurrent(vec![language.code().parse().expect("the code is a language tag")]);
        // The marks that isolate a fact's direction would end up in subjects and in copied codes.
        bundle.set_use_isolating(false);
        bundle
            .add_resource(FluentResource::try_new(source(language).into()).expect("the words parse"))
            .expect("no message is there twice");
        bundle
    })
});

/// The message `name`, or its attribute `name.attribute`. The fact called `count` is a number, and chooses plurals.
pub fn find(language: Language, name: &str, facts: &[(&str, &str)]) -> Option<String> {
    let bundle = &BUNDLES[language as usize];
    let pattern = match name.split_once('.') {
        Some((message, attribute)) => bundle.get_message(message)?.get_attribute(attribute)?.value(),
        None => bundle.get_message(name)?.value()?,
    };
    let facts: FluentArgs = facts
        .iter()
        .map(|&(name, fact)| (name, if name == "count" { FluentValue::try_number(fact) } else { fact.into() }))
        .collect();
    Some(bundle.format_pattern(pattern, Some(&facts), &mut Vec::new()).into())
}

/// As [`find`], for a message that is known to exist.
pub fn say(language: Language, name: &str, facts: &[(&str, &str)]) -> String {
    find(language, name, facts).unwrap_or_else(|| name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_the_same_messages() {
        // Refusals are written in English where they are made, so only the other languages have messages for them.
        let [english, spanish] = Language::ALL.map(|language| {
            let names = source(language).lines().filter_map(|line| Some(line.split_once(" =")?.0.trim()));
            names.filter(|name| !name.starts_with("refused-")).collect::<Vec<_>>()
        });
        assert_eq!(english, spanish);
    }

    #[test]
    fn a_fact_is_never_read_as_a_message() {
        let facts = [("by", "{ $show }"), ("show", "007")];
        assert_eq!(say(Language::Spanish, "news-show_deleted", &facts), "{ $show } ha eliminado «007»");
    }
}
