//! Reads a speech: who says it, from where, and how each part of it is said.

use crate::action::{Stage, beat};
use crate::company::LARGEST_GROUP;
use crate::lexicon::{Class, Language, Sense};
use crate::mentions::Mention;
use crate::predicate::is_negated;
use crate::tokens::{self, Case, Token};
use crate::{Beat, Loudness, Mood, Pace, Phrase, Presence, Speech, Verb, What, Who};
use rw_screenplay::{Part, Style, Text};

/// The names in a cue, and whether it makes them a voice: `OTTO AND IVY`, `OTTO/IVY`, `OTTO'S VOICE`.
pub fn names(cue: &str) -> (Vec<&str>, bool) {
    let cue = Some(cue.trim_end_matches([':', ' '])).filter(|name| !name.is_empty()).unwrap_or(cue);
    if let Some(name) = ["'S VOICE", "’S VOICE"]
        .iter()
        .find_map(|ending| cue.strip_suffix(ending))
        .or(cue.strip_prefix("VOZ DE "))
        .filter(|name| !name.is_empty())
    {
        return (vec![name], true);
    }
    let names: Vec<&str> = cue
        .split(['&', '/', '+'])
        .flat_map(|part| part.split(" AND "))
        .flat_map(|part| part.split(" Y "))
        .map(str::trim)
        .collect();
    (
        if names.len() <= LARGEST_GROUP && names.iter().all(|name| name.chars().count() > 1) {
            names
        } else {
            vec![cue]
        },
        false,
    )
}

/// The group that a cue such as `ALL` or `BOTH` stands for.
pub fn group(cue: &str) -> Option<Mention> {
    let tokens = tokens::tokenise(cue, 0);
    let phrase = [Language::English, Language::Spanish]
        .into_iter()
        .find_map(|language| language.lexicon().groups.at(&tokens, 0))?;
    phrase.sense.group.filter(|_| phrase.range.end == tokens.len()).map(Mention::Group)
}

/// Where a cue's own words put the speaker.
pub fn presence(speech: &rw_screenplay::Speech) -> Presence {
    let first = speech
        .parts
        .first()
        .and_then(|part| if let Part::Parenthetical(text) = part { Some(text.plain()) } else { None });
    let stated = speech.extensions.iter().chain(&first).find_map(|words| {
        let tokens = tokens::tokenise(words, 0);
        [Language::English, Language::Spanish]
            .iter()
            .find_map(|language| language.lexicon().manners.within(&tokens).find_map(|found| found.sense.presence))
    });
    let is_narrator =
        ["narrator", "narrador", "narradora", "voice", "voz"].contains(&crate::identity(&speech.character).as_str());
    let implied =
        if is_narrator { Some(Presence::VoiceOver) } else { names(&speech.character).1.then_some(Presence::OffScreen) };
    stated.or(implied).unwrap_or(Presence::OnScreen)
}

/// `mood` is one that the action just before has put the speaker in.
pub fn read(
    speech: &rw_screenplay::Speech,
    stage: &mut Stage,
    language: Language,
    mood: Option<(Who, Mood)>,
) -> Speech {
    let mut speakers =
        group(&speech.character).map(|group| stage.company.resolve(&group, &[], &mut stage.roster)).unwrap_or_default();
    if speakers.is_empty() {
        speakers = names(&speech.character).0.into_iter().map(|name| stage.roster.admit(name)).collect();
    }
    let presence = presence(speech);
    if presence == Presence::OnScreen {
        speakers.iter().rev().for_each(|&who| stage.company.see(who));
    }
    let carried =
        Sense { mood: mood.filter(|(who, _)| speakers.contains(who)).map(|(_, mood)| mood), ..Sense::default() };
    let mut reader = Reader {
        stage,
        language,
        speakers,
        is_seen: presence == Presence::OnScreen,
        manner: carried,
        phrase: Phrase::default(),
        words: 0,
        phrases: Vec::new(),
    };
    for extension in &speech.extensions {
        reader.direct(extension);
    }
    for part in &speech.parts {
        match part {
            Part::Parenthetical(text) => reader.direct(&text.plain()),
            Part::Words(text) | Part::Lyric(text) => reader.say(text),
        }
    }
    reader.close();
    let Reader { stage, speakers, phrases, .. } = reader;
    if presence == Presence::OnScreen {
        stage.company.object.clear();
        (stage.company.receiver, stage.company.has_just_parted) = (None, false);
        stage.company.subject.clone_from(&speakers);
    }
    Speech { who: speakers[0], chorus: speakers[1..].to_vec(), presence, dual: speech.dual, phrases }
}

struct Reader<'a> {
    stage: &'a mut Stage,
    language: Language,
    speakers: Vec<Who>,
    is_seen: bool,
    /// What the parentheticals so far ask for.
    manner: Sense,
    phrase: Phrase,
    /// How many words the phrase has.
    words: usize,
    phrases: Vec<Phrase>,
}

impl Reader<'_> {
    fn direct(&mut self, text: &str) {
        if self.words > 0 {
            self.close();
        }
        let tokens = tokens::tokenise(text, 0);
        let lexicon = self.language.or_that_of(&tokens).lexicon();
        let tokens = self.stage.mark(text, tokens, lexicon);
        let mut asked = Sense::default();
        for found in lexicon.manners.within(&tokens).filter(|found| !is_negated(&tokens, found.range.start)) {
            asked = Sense {
                mood: asked.mood.or(found.sense.mood),
                pace: asked.pace.or(found.sense.pace),
                loudness: asked.loudness.or(found.sense.loudness),
                ..asked
            };
            self.phrase.pause = self.phrase.pause.max(found.sense.pause);
            // "(into phone)" has no verb, but puts one in the hand.
            if let Some(does) = found.sense.does.filter(|_| self.is_seen) {
                self.phrase.beats.push(Beat { prop: found.sense.prop.clone(), ..beat(self.speakers[0], does) });
            }
        }
        let addressed = tokens.windows(2).find(|pair| {
            pair[0].is(Class::To) && matches!(pair[1].person(), Some(Mention::Known(_) | Mention::Pronoun(_)))
        });
        if let Some(mention) = addressed.and_then(|pair| pair[1].person()) {
            self.phrase.to = self.stage.company.resolve(mention, &self.speakers, &mut self.stage.roster).pop();
        }
        if self.is_seen && tokens.iter().any(|token| token.form.is_some()) {
            for event in self.stage.read(text, &tokens, lexicon, self.speakers.clone()).events {
                if let What::Beat(beat) = event.what {
                    asked.mood = asked.mood.or(beat.mood.filter(|_| self.speakers.contains(&beat.who)));
                    self.phrase.beats.extend(Some(beat).filter(|beat| !matches!(beat.does, Verb::React | Verb::Wait)));
                }
            }
        }
        // A bare "(beat)" or "(to Ivy)" leaves the manner as it was.
        if asked != Sense::default() {
            self.manner = Sense { mood: asked.mood.or(self.manner.mood), ..asked };
        }
    }

    fn say(&mut self, line: &Text) {
        let mut letters =
            line.runs.iter().flat_map(|run| run.text.chars().map(|c| (c, run.style != Style::default()))).peekable();
        // "(sighs) Fine." is a parenthetical that was not given a line of its own.
        let plain = line.plain();
        if let Some((inside, _)) = plain
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .filter(|(inside, _)| self.is_direction(inside))
        {
            self.direct(inside);
            letters.find(|&(c, _)| c == ')');
        }
        let is_all_styled =
            line.runs.iter().all(|run| run.style != Style::default()) && plain.split_whitespace().nth(2).is_some();
        while letters.peek().is_some() {
            let (word, styles): (String, Vec<bool>) = letters.by_ref().take_while(|(c, _)| !c.is_whitespace()).unzip();
            if word.is_empty() {
                continue;
            }
            if styles.contains(&true) && !is_all_styled {
                self.phrase.stressed.push(self.words);
            }
            self.phrase.text += if self.words > 0 { " " } else { "" };
            self.phrase.text += &word;
            self.words += 1;
        }
    }

    fn is_direction(&self, words: &str) -> bool {
        let mut tokens = tokens::tokenise(words, 0);
        let lexicon = self.language.or_that_of(&tokens).lexicon();
        lexicon.classify(&mut tokens);
        let opens_well = |first: &Token| first.form.is_some() || first.is(Class::To) || first.is(Class::Adverb);
        tokens.first().is_some_and(opens_well) || tokens.len() <= 4 && lexicon.manners.within(&tokens).next().is_some()
    }

    /// Ends the phrase. What no parenthetical settled, its own words and punctuation do.
    fn close(&mut self) {
        let mut phrase = std::mem::take(&mut self.phrase);
        let tokens = tokens::tokenise(&phrase.text, 0);
        let heard = heard(&phrase.text, &tokens, self.language);
        phrase.mood = self.manner.mood.or(heard.mood).unwrap_or_default();
        phrase.pace = self.manner.pace.or(heard.pace).unwrap_or_default();
        phrase.loudness = self.manner.loudness.or(heard.loudness).unwrap_or_default();
        phrase.to = phrase.to.or_else(|| self.called_by_name(&tokens)).or(self.phrases.last().and_then(|last| last.to));
        self.words = 0;
        self.phrases.push(phrase);
    }

    /// "Pip? It's three in the morning!", "Sit down, Mrs. Okafor."
    fn called_by_name(&self, tokens: &[Token]) -> Option<Who> {
        let calls =
            tokens.split(Token::is_mark).filter(|words| (1..=3).contains(&words.len()) && words[0].has_capital());
        let mut named = calls.filter_map(|words| self.stage.roster.named(&crate::roster::key(words)));
        named.find(|&who| !self.speakers.contains(&who) && self.stage.company.is_present(who))
    }
}

fn heard(text: &str, tokens: &[Token], language: Language) -> Sense {
    let ending: String = text.chars().rev().take_while(|c| !c.is_alphanumeric()).collect();
    let words = || tokens.iter().filter(|token| token.word.starts_with(char::is_alphabetic));
    let is_shouted = words().all(|token| token.case == Case::Capitals)
        && words().any(|token| token.word.len() > 1 && !["ok", "tv"].contains(&token.word.as_str()));
    let is_exclaimed = ending.contains('!');
    let opens_clause = |at: usize| at == 0 || tokens[at - 1].is_mark();
    let said = language
        .lexicon()
        .sayings
        .within(tokens)
        .find(|found| opens_clause(found.range.start))
        .and_then(|found| found.sense.mood);
    let is_startled = text.contains("?!") || text.contains("!?") || text.contains("??");
    Sense {
        mood: is_startled.then_some(Mood::Surprised).or(said).or((is_shouted && is_exclaimed).then_some(Mood::Angry)),
        loudness: (is_shouted || ending.contains("!!"))
            .then_some(Loudness::Shout)
            .or(is_exclaimed.then_some(Loudness::Loud)),
        pace: match () {
            () if ending.contains("...")
                || ending.contains('…')
                || text.matches("...").count() + text.matches('…').count() > 1 =>
            {
                Some(Pace::Slow)
            }
            () if ending.contains("--") || ending.contains('—') => Some(Pace::Fast),
            () => None,
        },
        ..Sense::default()
    }
}
