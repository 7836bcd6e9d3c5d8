//! Who is in the scene being read, and so whom "she", "they" and "it" mean.

use crate::lexicon::Group;
use crate::mentions::Mention;
use crate::roster::{Evidence, Roster};
use crate::{Gender, Who};
use std::collections::{HashMap, HashSet};

/// The most people that one word or one list of names can stand for.
pub const LARGEST_GROUP: usize = 12;

#[derive(Default)]
pub struct Company {
    /// Those on stage, the one last spoken of first.
    present: Vec<Who>,
    /// Everyone seen so far in this scene, in order.
    cast: Vec<Who>,
    seen: HashSet<Who>,
    /// Those who will speak in this scene.
    expected: Vec<Who>,
    /// Those who were seen in the scene before.
    earlier: Vec<Who>,
    /// Who did the last thing, and to whom.
    pub subject: Vec<Who>,
    pub object: Vec<Who>,
    held: HashMap<Who, String>,
    last_prop: Option<String>,
    /// The last two to do something together.
    pub pair: Vec<Who>,
    /// Who has just been handed something.
    pub receiver: Option<Who>,
    /// Somebody has gone, and nobody has spoken or come in since.
    pub has_just_parted: bool,
}

impl Company {
    /// Starts a new scene, and gives the cast of the old one.
    pub fn next_scene(&mut self, expected: Vec<Who>) -> Vec<Who> {
        let old = std::mem::take(self);
        let earlier = old.cast.iter().rev().take(LARGEST_GROUP).copied().collect();
        *self = Company { expected, earlier, ..Company::default() };
        old.cast
    }

    pub fn has_seen(&self, who: Who) -> bool {
        self.seen.contains(&who)
    }

    pub fn is_present(&self, who: Who) -> bool {
        self.present.contains(&who)
    }

    pub fn see(&mut self, who: Who) {
        if self.seen.insert(who) {
            self.cast.push(who);
        }
        self.leave(who);
        self.present.insert(0, who);
        self.present.truncate(LARGEST_GROUP);
    }

    pub fn leave(&mut self, who: Who) {
        self.present.retain(|&other| other != who);
    }

    pub fn handle(&mut self, prop: &str, holder: Option<Who>) {
        self.last_prop = Some(prop.to_owned());
        self.held.extend(holder.map(|who| (who, prop.to_owned())));
    }

    pub fn release(&mut self, who: Who) {
        self.held.remove(&who);
    }

    pub fn held_by(&self, who: Who) -> Option<String> {
        self.held.get(&who).cloned()
    }

    pub fn last_prop(&self) -> Option<String> {
        self.last_prop.clone()
    }

    /// Everyone a pronoun could mean, the likeliest first.
    pub fn candidates(&self) -> impl Iterator<Item = Who> {
        [&self.subject, &self.object, &self.present, &self.expected, &self.earlier].into_iter().flatten().copied()
    }

    /// The person that those acting most likely turn to when the line does not say.
    pub fn partner(&self, acting: &[Who]) -> Option<Who> {
        self.candidates().find(|&who| !acting.contains(&who) && self.is_present(who))
    }

    /// Whom a mention means, other than those `acting`. A stranger joins the roster.
    pub fn resolve(&self, mention: &Mention, acting: &[Who], roster: &mut Roster) -> Vec<Who> {
        let mut people = match mention {
            Mention::Known(who) => vec![*who],
            Mention::Stranger { name, .. } => vec![roster.admit(name)],
            Mention::Pronoun(gender) => self.one(*gender, acting, roster).into_iter().collect(),
            Mention::Group(Group::EachOther) => return acting.to_vec(),
            Mention::Group(group) => self.group(*group, !acting.is_empty()),
        };
        people.retain(|who| !acting.contains(who));
        people
    }

    /// For a sentence with both "he" and "her": if only one person here could be either, they are whichever nobody else is.
    pub fn tell_apart(&self, roster: &mut Roster) {
        let of = |gender| self.present.iter().copied().filter(|&who| roster.get(who).gender == gender).collect();
        let [unknown, women, men]: [Vec<Who>; 3] = [None, Some(Gender::Female), Some(Gender::Male)].map(of);
        if let &[who] = unknown.as_slice()
            && women.is_empty() != men.is_empty()
            && !roster.is_device(who)
        {
            roster.learn_gender(who, if women.is_empty() { Gender::Female } else { Gender::Male }, Evidence::Pronoun);
        }
    }

    fn one(&self, gender: Gender, acting: &[Who], roster: &mut Roster) -> Option<Who> {
        let fits = |doubting, here: bool| {
            let is_here = |who| self.is_present(who) || self.subject.contains(&who) || self.expected.contains(&who);
            self.candidates().find(|&who| {
                !acting.contains(&who)
                    && (!here || is_here(who))
                    && roster.may_be(who, gender, doubting)
                    && !roster.is_device(who)
            })
        };
        // After "Sam and Ivy enter" or "Sam hugs Ivy", "she" is the one known to be a woman.
        let last = self.subject.iter().chain(&self.object).copied();
        let who = last.filter(|_| acting.is_empty()).find(|&who| roster.get(who).gender == Some(gender));
        let who = who
            .or_else(|| fits(Evidence::FirstName, true))
            .or_else(|| fits(Evidence::Pronoun, true))
            .or_else(|| fits(Evidence::FirstName, false))?;
        roster.learn_gender(who, gender, Evidence::Pronoun);
        Some(who)
    }

    fn group(&self, group: Group, is_object: bool) -> Vec<Who> {
        let mut last = self.subject.clone();
        last.extend(self.object.iter().filter(|who| !self.subject.contains(who)));
        let mut people = match group {
            Group::They | Group::Both if !is_object && self.subject.len() > 1 => self.subject.clone(),
            Group::They | Group::Both if !is_object && last.len() > 1 => last,
            Group::Both if self.pair.iter().filter(|&&who| self.is_present(who)).count() == 2 => self.pair.clone(),
            Group::Both if !is_object => self.everyone().into_iter().take(2).collect(),
            Group::Others => self.everyone().into_iter().filter(|who| !self.subject.contains(who)).collect(),
            _ => self.everyone(),
        };
        people.sort_unstable();
        people
    }

    /// Whom "they" means when they come in: those who have left or are yet to be seen.
    pub fn absent(&self) -> Vec<Who> {
        let is_absent = |who: &Who| !self.is_present(*who);
        let groups = [&self.subject, &self.cast, &self.earlier, &self.expected];
        let absent =
            groups.map(|people| people.iter().take(LARGEST_GROUP).copied().filter(is_absent).collect::<Vec<_>>());
        let is_due = |people: &&Vec<Who>| {
            people.len() > 1 && (!self.present.is_empty() || people.iter().any(|who| self.expected.contains(who)))
        };
        let mut people = absent.iter().find(is_due).cloned().unwrap_or_default();
        people.sort_unstable();
        people
    }

    /// After "Otto hands Ben a cup", the one who drinks it is Ben.
    pub fn turn_to_receiver(&mut self) {
        if let Some(receiver) = self.receiver.take() {
            self.object = std::mem::replace(&mut self.subject, vec![receiver]);
        }
    }

    /// Those on stage. As a scene opens, those who will speak in it, or else the last scene's people.
    fn everyone(&self) -> Vec<Who> {
        let mut people = self.present.clone();
        if people.len() < 2 {
            people.extend(self.expected.iter().filter(|who| !self.seen.contains(who)));
        }
        if people.len() < 2 && self.cast.is_empty() {
            people.extend(self.earlier.iter().filter(|who| !self.expected.contains(who)));
        }
        people
    }
}
