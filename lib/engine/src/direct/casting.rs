//! Gives everyone in a script a look and a voice: the show's own, or else ones made up from their introduction.

use std::collections::{BTreeMap, BTreeSet};

use rw_cast::{Casting, Facing, Figure, Look};
use rw_ink::kurbo::Point;
use rw_reading::{Character, Gender, Reading, Who};
use rw_sets::STAGE;
use rw_voice::Voice;

use super::seed_of;
use crate::show::CharacterDocument;
use crate::{Show, State};

/// A newcomer is made to differ from this many of those cast before, which keeps casting linear in a script of thousands.
const CASTMATES: usize = 12;

pub(crate) struct Role {
    /// As in the script's cues.
    pub name: String,
    /// As in the credits.
    pub billing: String,
    pub look: Look,
    pub voice: Voice,
    pub figure: Figure,
    /// Half the floor that they need when standing, whichever way they turn.
    pub half_width: f64,
    pub seed: u64,
}

impl Role {
    /// By a document's id, such as `char.otto`, or by a name however it is typed.
    pub fn is_called(&self, name: &str) -> bool {
        let key = |name: &str| rw_reading::identity(name.trim_start_matches("char."));
        [&self.name, &self.billing].into_iter().any(|own| key(own) == key(name))
    }
}

#[derive(Default)]
struct Company {
    castings: Vec<Casting>,
    voices: Vec<Voice>,
}

impl Company {
    fn cast(
        &mut self,
        document: &CharacterDocument,
        pronouns: Option<rw_cast::Gender>,
        setting: &str,
    ) -> (Look, Voice) {
        let recent = self.voices.len().saturating_sub(CASTMATES);
        let role = rw_cast::Role { name: &document.name, introduction: &document.description, pronouns, setting };
        let mut casting = rw_cast::cast(&role, &self.castings[recent..]);
        casting.look = casting.look.with(&document.look);
        let voice =
            document.voice.clone().unwrap_or_else(|| voice_for(&document.name, &casting, &self.voices[recent..]));
        let look = casting.look.clone();
        self.castings.push(casting);
        self.voices.push(voice.clone());
        (look, voice)
    }
}

fn voice_for(name: &str, casting: &Casting, taken: &[Voice]) -> Voice {
    let gender = match casting.voice.gender {
        rw_cast::Gender::Female => rw_voice::Gender::Female,
        rw_cast::Gender::Male => rw_voice::Gender::Male,
        rw_cast::Gender::Neutral => rw_voice::Gender::Neutral,
    };
    let age = match casting.voice.age {
        rw_cast::Age::Child => rw_voice::Age::Child,
        rw_cast::Age::Teen | rw_cast::Age::Adult => rw_voice::Age::Adult,
        rw_cast::Age::Elderly => rw_voice::Age::Elderly,
    };
    let kind = if casting.voice.robotic { rw_voice::Kind::Robot } else { rw_voice::Kind::Human };
    Voice::pick_in_register(name, gender, age, kind, casting.voice.pitch as f32, taken)
}

fn role(name: &str, billing: &str, (look, voice): (Look, Voice)) -> Role {
    let figure = Figure::new(&look).expect("a show's looks are checked as it opens, and casting makes only good ones");
    let body = State::standing(Point::new(0.0, STAGE.y1), Facing::Right).body(&figure);
    Role {
        half_width: body.x1.max(-body.x0),
        name: name.into(),
        billing: billing.into(),
        look,
        voice,
        figure,
        seed: seed_of(&rw_reading::identity(billing)),
    }
}

/// Another look and voice for the same words, different for each `seed`.
pub(crate) fn recast(name: &str, introduction: &str, seed: u32) -> (Look, Voice) {
    let pronouns = [Some(rw_cast::Gender::Female), Some(rw_cast::Gender::Male), None][seed as usize % 3];
    let casting = rw_cast::recast(&rw_cast::Role { name, introduction, pronouns, setting: "" }, seed.into());
    let voice = voice_for(&seed.to_string(), &casting, &[]);
    (casting.look, voice)
}

/// The show's own characters, in the order of their ids.
pub(crate) fn regulars(show: &Show) -> impl Iterator<Item = Role> {
    let mut company = Company::default();
    show.cast.iter().map(move |(id, document)| role(id, &document.name, company.cast(document, None, "")))
}

/// The show's own characters, and then those who are only in its scripts, which are read only as far as the caller goes.
pub(crate) fn company(show: &Show) -> impl Iterator<Item = Role> {
    let scripts = show.episodes().into_iter().filter_map(|id| show.script(&id).ok());
    let guests = scripts.flat_map(|script| roles(show, &rw_reading::read(&rw_screenplay::parse(&script.text))));
    let mut billed = BTreeSet::new();
    regulars(show).chain(guests).filter(move |role| billed.insert(role.billing.clone()))
}

/// A role for each of the characters, in order. The show's own are cast first, so they are the same in every episode.
pub(crate) fn roles(show: &Show, reading: &Reading) -> Vec<Role> {
    let mut first_seen = BTreeMap::new();
    for scene in &reading.scenes {
        for who in &scene.cast {
            first_seen.entry(*who).or_insert(scene.heading.as_deref().unwrap_or_default());
        }
    }
    let mut company = Company::default();
    let regulars: Vec<_> =
        show.cast.iter().map(|(id, document)| (id, document, company.cast(document, None, ""))).collect();
    let cast_one = |(index, character): (usize, &Character)| {
        if let Some((_, document, casting)) =
            regulars.iter().find(|(id, document, _)| document.answers_to(id, &character.key))
        {
            return role(&character.name, &document.name, casting.clone());
        }
        let guest = CharacterDocument {
            name: title_case(&character.name),
            description: character.description.clone(),
            ..Default::default()
        };
        let pronouns = character
            .gender
            .map(|gender| if gender == Gender::Female { rw_cast::Gender::Female } else { rw_cast::Gender::Male });
        let setting = first_seen.get(&Who(index)).map(|heading| rw_sets::place(heading, None).kind).unwrap_or_default();
        role(&character.name, &guest.name, company.cast(&guest, pronouns, &setting))
    };
    reading.characters.iter().enumerate().map(cast_one).collect()
}

/// "MRS. O'HARA" is "Mrs. O'Hara", and "DAD'S BOSS" is "Dad's Boss". A name that is not in capitals is left as typed.
pub(crate) fn title_case(name: &str) -> String {
    if name.chars().any(char::is_lowercase) {
        return name.into();
    }
    let (mut cased, mut letters_in_word) = (String::new(), 0);
    for letter in name.chars() {
        if letters_in_word == 0 {
            cased.push(letter)
        } else {
            cased.extend(letter.to_lowercase())
        }
        let goes_on = letter.is_alphabetic() || (matches!(letter, '\'' | '’') && letters_in_word > 1);
        letters_in_word = if goes_on { letters_in_word + 1 } else { 0 };
    }
    cased
}
