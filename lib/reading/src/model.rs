//! What a screenplay was understood to mean.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Everyone who speaks, in the order of their first cues, then those who only act.
    pub characters: Vec<Character>,
    /// One for each heading, after one without a heading if anything is said or done before the first.
    pub scenes: Vec<Scene>,
    /// In line order: what could not be staged, camera notes that name nobody, and the parser's warnings.
    pub problems: Vec<Problem>,
}

impl Reading {
    pub fn character(&self, who: Who) -> &Character {
        &self.characters[who.0]
    }
}

/// An index into [`Reading::characters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Who(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    /// The same however the name is typed: see [`crate::identity`].
    pub key: String,
    /// As in the first cue, or in capitals for someone who never speaks.
    pub name: String,
    /// The words that introduce them: `70, round, bald, glasses`, `an old woman in a red coat`. May be empty.
    pub description: String,
    /// In years, where the introduction gives a number or a decade (`30s` is 35).
    pub age: Option<u32>,
    /// From a title or the introduction, else the pronouns used for them, else a common first name.
    pub gender: Option<Gender>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    pub heading: Option<String>,
    pub line: usize,
    /// Everyone who is seen in it, in order of appearance. Voices (V.O., O.S.) are not.
    pub cast: Vec<Who>,
    /// Those of the cast who are there as it opens. The others' first beat is [`Verb::Enter`].
    pub opening: Vec<Who>,
    pub weather: Option<Weather>,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// In the Fountain text, from 1.
    pub line: usize,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum What {
    Speech(Speech),
    Beat(Beat),
    Sound(Sound),
    Pause(Pause),
    /// Holds for what follows it.
    Camera(Shot),
    /// Between scenes it is the last event of the earlier one, but a fade in is the first of the later one.
    Transition(Transition),
    /// Words the writer wants on screen: centred text, lyrics, `SUPER: Paris, 1910`.
    Title(String),
    /// Action that cannot be staged, to be shown as a caption. It is among the problems too.
    Unstaged(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    pub who: Who,
    /// Those who say it too, under a cue such as `OTTO AND IVY` or `ALL`.
    pub chorus: Vec<Who>,
    pub presence: Presence,
    /// Spoken at the same time as the speech before it.
    pub dual: bool,
    /// The speech, cut at each parenthetical.
    pub phrases: Vec<Phrase>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    /// Empty where a parenthetical has no words after it.
    pub text: String,
    /// A silence before the words.
    pub pause: Option<Pause>,
    pub mood: Mood,
    pub pace: Pace,
    pub loudness: Loudness,
    /// Whom it is said to, by `(to Ivy)` or by calling their name.
    pub to: Option<Who>,
    /// What the parenthetical has the speaker do.
    pub beats: Vec<Beat>,
    /// The words in italics, bold or underlined, counted from 0 in `text.split_whitespace()`.
    pub stressed: Vec<usize>,
}

/// One thing done by one character. "Otto and Ivy sit" is two beats, the second `together` with the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beat {
    pub who: Who,
    pub does: Verb,
    /// To, at, on or beside whom or what.
    pub target: Option<Target>,
    /// The thing handled, in lower case without its article: `cup of tea`. "It" is already resolved.
    pub prop: Option<String>,
    /// The side of the picture that is named: "from the left", "exits right".
    pub side: Option<Side>,
    pub pace: Pace,
    pub mood: Option<Mood>,
    /// How they are found when first seen ("sits at the table", "holding a cup"), rather than a movement.
    pub state: bool,
    /// At the same time as the beat before it.
    pub together: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Person(Who),
    /// In lower case without its article: `lamp post`, `floor`.
    Thing(String),
    /// "Looks up", "points down".
    Up,
    Down,
    /// "Turns away", "steps back", "looks away".
    Away,
    /// "Looks around", "paces".
    Around,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub framing: Framing,
    /// Empty when the note names nobody.
    pub on: Vec<Who>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub line: usize,
    pub message: String,
}

/// Declares a plain enum whose variants have names, for the word lists, for JSON and for people.
macro_rules! named {
    ($(#[$about:meta])* $type:ident { $($(#[$note:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $type { $($(#[$note])* #[serde(rename = $name)] $variant),+ }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }
        }
    };
}

named!(Verb {
    Enter = "enter",
    Exit = "exit",
    Walk = "walk",
    Run = "run",
    Sit = "sit",
    Stand = "stand",
    Turn = "turn",
    Look = "look",
    Point = "point",
    Wave = "wave",
    Nod = "nod",
    ShakeHead = "shake_head",
    Shrug = "shrug",
    Laugh = "laugh",
    Cry = "cry",
    Jump = "jump",
    Fall = "fall",
    Take = "take",
    Give = "give",
    PutDown = "put_down",
    Drink = "drink",
    Hug = "hug",
    Dance = "dance",
    Sleep = "sleep",
    /// Is there, at the target if there is one: "waits by the door", "is behind the counter".
    Wait = "wait",
    /// Has the prop in hand.
    Hold = "hold",
    /// Only the face changes, to the beat's mood: "smiles", "frowns".
    React = "react",
    Lie = "lie",
    Wake = "wake",
    Eat = "eat",
    Read = "read",
    Sigh = "sigh",
    Yawn = "yawn",
    Think = "think",
    Clap = "clap",
    Cheer = "cheer",
    Bow = "bow",
    FoldArms = "fold_arms",
    HandsOnHips = "hands_on_hips",
    Facepalm = "facepalm",
    /// Puts a hand out to the target: "pats Otto", "opens the door", "shakes hands".
    Reach = "reach",
    /// "Kneels", "squats".
    Crouch = "crouch",
    /// Gets the target back on their feet.
    HelpUp = "help_up",
    /// Is busy with the hands, at the target if there is one: "types", "signs the contract", "chops onions".
    Work = "work",
    /// Says the beat's mood with the hands: "shakes his fist", "puts her hands up".
    Gesture = "gesture",
});

named!(#[derive(Default)] Mood {
    #[default]
    Neutral = "neutral",
    Happy = "happy",
    Laugh = "laugh",
    Sad = "sad",
    Angry = "angry",
    Surprised = "surprised",
    Worried = "worried",
    Sceptical = "sceptical",
    Smug = "smug",
    Tired = "tired",
});

named!(#[derive(Default)] Pace { Slow = "slow", #[default] Normal = "normal", Fast = "fast" });
named!(#[derive(Default)] Loudness { Whisper = "whisper", Soft = "soft", #[default] Normal = "normal", Loud = "loud", Shout = "shout" });
named!(Presence { OnScreen = "on_screen", OffScreen = "off_screen", VoiceOver = "voice_over" });
named!(Pause { Short = "short", Long = "long" });
named!(Sound { Door = "door", Knock = "knock", Steps = "steps", Phone = "phone", Bell = "bell", Thud = "thud", Crash = "crash", Thunder = "thunder" });
named!(Weather { Rain = "rain", Snow = "snow" });
named!(Framing { Wide = "wide", Two = "two", Medium = "medium", Close = "close" });
named!(Transition { Cut = "cut", Dissolve = "dissolve", FadeIn = "fade_in", FadeOut = "fade_out" });
named!(Side { Left = "left", Right = "right" });
named!(Gender { Female = "female", Male = "male" });
