//! Reads the word lists. They are part of the program, so a mistake in one is a bug, and any test shows it.

use super::pattern::Slot;
use super::{CLASSES, Form, Group, Language, Lexicon, Sense, Way, inflect};
use crate::tokens::fold;
use crate::{Framing, Gender, Loudness, Mood, Pace, Pause, Presence, Sound, Target, Transition, Verb, Weather};
use std::collections::HashMap;

struct Section<'a> {
    /// The words between the square brackets.
    header: Vec<&'a str>,
    entries: Vec<&'a str>,
}

fn sections(file: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for mut line in file.lines().filter(|line| !line.starts_with('#')) {
        if let Some((header, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            sections.push(Section { header: header.split_whitespace().collect(), entries: Vec::new() });
            line = rest;
        }
        if let Some(section) = sections.last_mut() {
            section.entries.extend(line.split(',').map(str::trim).filter(|entry| !entry.is_empty()));
        }
    }
    sections
}

impl Section<'_> {
    fn words(&self) -> impl Iterator<Item = String> {
        self.entries.iter().flat_map(|entry| entry.split_whitespace()).map(fold)
    }

    /// Each entry's first word, and what the rest of it means.
    fn pairs<T>(&self, meaning: impl Fn(&str) -> T) -> impl Iterator<Item = (String, T)> {
        let entries = self.entries.iter().filter_map(|entry| entry.split_once(' '));
        entries.map(move |(word, rest)| (fold(word), meaning(rest)))
    }
}

pub fn first_names(file: &str) -> HashMap<String, Option<Gender>> {
    sections(file)
        .iter()
        .flat_map(|section| section.words().map(|name| (name, Gender::named(section.header[0]))))
        .collect()
}

pub fn lexicon(language: Language, files: &[&str]) -> Lexicon {
    let mut loader = Loader {
        lexicon: Lexicon { language, ..Lexicon::default() },
        lists: HashMap::new(),
        irregular: HashMap::new(),
    };
    for section in files.iter().flat_map(|file| sections(file)) {
        match section.header[0] {
            "words" => loader.add_words(&section),
            "irregular" => {
                let forms = |forms: &str| forms.split(' ').map(fold).collect();
                loader.irregular.extend(section.pairs(forms));
            }
            "numbers" => {
                let value = |digits: &str| digits.parse().expect("a number is given in digits");
                loader.lexicon.numbers.extend(section.pairs(value));
            }
            "abbreviations" => loader.lexicon.spelt_out.extend(section.pairs(fold)),
            _ => loader.add_patterns(&section),
        }
    }
    loader.lexicon
}

struct Loader {
    lexicon: Lexicon,
    lists: HashMap<String, Vec<String>>,
    irregular: HashMap<String, Vec<String>>,
}

impl Loader {
    fn add_words(&mut self, section: &Section) {
        for &name in &section.header[1..] {
            self.lists.entry(name.to_owned()).or_default().extend(section.words());
            let Some(&(_, class)) = CLASSES.iter().find(|(known, _)| *known == name) else {
                assert!(name.starts_with(char::is_lowercase), "no class of word is called {name}");
                continue;
            };
            for word in section.words().flat_map(|word| self.alternatives(&word)).collect::<Vec<_>>() {
                self.lexicon.words.entry(word).or_default().0.add(class);
            }
        }
    }

    fn add_patterns(&mut self, section: &Section) {
        let (book, sense) = (section.header[0], sense(&section.header[1..]));
        for entry in &section.entries {
            let mut slots = entry.split_whitespace();
            let first = slots.next().unwrap_or_default();
            if book == "lead" && first.ends_with('+') {
                self.verbs(&first.replace('+', ""));
            }
            let first = if book == "action" { self.verbs(first) } else { self.alternatives(first) };
            let rest = slots.map(|slot| self.slot(slot)).collect();
            let book = match book {
                "action" => &mut self.lexicon.actions,
                "lead" => &mut self.lexicon.leads,
                "opener" => &mut self.lexicon.openers,
                "elsewhere" => &mut self.lexicon.elsewhere,
                "happening" => &mut self.lexicon.happenings,
                "manner" => &mut self.lexicon.manners,
                "saying" => &mut self.lexicon.sayings,
                "group" => &mut self.lexicon.groups,
                "shot" => &mut self.lexicon.shots,
                "transition" => &mut self.lexicon.transitions,
                "card" => &mut self.lexicon.cards,
                "title" => &mut self.lexicon.titles,
                _ => panic!("no book of phrases is called {book}"),
            };
            book.add(first, rest, sense.clone());
        }
    }

    fn slot(&self, slot: &str) -> Slot {
        match slot {
            "<own>" => Slot::Owner,
            "<who>" => Slot::Person,
            "<prop>" => Slot::Prop,
            "<verb>" => Slot::Verb,
            "<doing>" => Slot::Gerund,
            "<se>" => Slot::Reflexive,
            ".." => Slot::Gap,
            "$" => Slot::Intransitive,
            "." => Slot::End,
            _ => Slot::Words { words: self.alternatives(slot.trim_end_matches('?')), optional: slot.ends_with('?') },
        }
    }

    /// The words of `a|b|{list}`, each still with its `+`, `*` or `=`.
    fn listed(&self, slot: &str) -> Vec<String> {
        let words =
            slot.split('|').flat_map(|word| match word.strip_prefix('{').and_then(|name| name.split_once('}')) {
                Some((name, ending)) => self.lists[name].iter().map(|word| format!("{word}{ending}")).collect(),
                None => vec![fold(word)],
            });
        words.collect()
    }

    fn forms(&self, verb: &str) -> Vec<(String, Form)> {
        inflect::forms(self.lexicon.language, verb, self.irregular.get(verb).map_or(&[], Vec::as_slice))
    }

    fn alternatives(&self, slot: &str) -> Vec<String> {
        let inflected = |word: String| match word.strip_suffix('+') {
            Some(verb) => self.forms(verb).into_iter().map(|(word, _)| word).collect(),
            None => match word.strip_suffix('*') {
                Some(noun) => vec![inflect::plural(self.lexicon.language, noun), noun.to_owned()],
                None => vec![word],
            },
        };
        sorted(self.listed(slot).into_iter().flat_map(inflected).collect())
    }

    /// Every form of the verbs that open an action, which are noted as verbs.
    fn verbs(&mut self, slot: &str) -> Vec<String> {
        let mut words = Vec::new();
        for verb in self.listed(slot) {
            for (word, form) in
                verb.strip_prefix('=').map_or_else(|| self.forms(&verb), |fixed| vec![(fixed.to_owned(), Form::Gerund)])
            {
                self.lexicon.words.entry(word.clone()).or_default().1.get_or_insert(form);
                words.push(word);
            }
        }
        sorted(words)
    }
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.sort_unstable();
    words.dedup();
    words
}

fn sense(settings: &[&str]) -> Sense {
    fn set<T>(field: &mut Option<T>, value: Option<T>) -> bool {
        *field = value;
        field.is_some()
    }
    let mut sense = Sense::default();
    for setting in settings {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let is_known = match key {
            "does" => set(&mut sense.does, Verb::named(value)),
            "target" => set(&mut sense.target, Some(target(value))),
            "prop" => set(&mut sense.prop, Some(value.to_owned())),
            "mood" => set(&mut sense.mood, Mood::named(value)),
            "pace" => set(&mut sense.pace, Pace::named(value)),
            "loudness" => set(&mut sense.loudness, Loudness::named(value)),
            "pause" => set(&mut sense.pause, Pause::named(value)),
            "presence" => set(&mut sense.presence, Presence::named(value)),
            "sound" => set(&mut sense.sound, Sound::named(value)),
            "weather" => set(&mut sense.weather, Weather::named(value)),
            "framing" => set(&mut sense.framing, Framing::named(value)),
            "is" => set(&mut sense.transition, Transition::named(value)),
            "of" => set(&mut sense.group, group(value)),
            "way" => set(&mut sense.way, way(value)),
            "moves" => {
                sense.moves = true;
                true
            }
            _ => false,
        };
        assert!(is_known, "a word list has the unknown setting {setting}");
    }
    sense
}

fn target(name: &str) -> Target {
    match name {
        "up" => Target::Up,
        "down" => Target::Down,
        "away" => Target::Away,
        "around" => Target::Around,
        thing => Target::Thing(thing.to_owned()),
    }
}

fn way(name: &str) -> Option<Way> {
    match name {
        "into" => Some(Way::Into),
        "after" => Some(Way::After),
        _ => None,
    }
}

fn group(name: &str) -> Option<Group> {
    match name {
        "they" => Some(Group::They),
        "both" => Some(Group::Both),
        "everyone" => Some(Group::Everyone),
        "others" => Some(Group::Others),
        "each_other" => Some(Group::EachOther),
        _ => None,
    }
}
