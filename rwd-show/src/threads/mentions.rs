//! Whom a comment's `@name`s mean.

use std::collections::BTreeSet;

use rw_wire::UserId;
use rw_wire::auth::Member;

/// A whole name counts before a first name, and a first name that several people share means them all.
pub fn mentioned(text: &str, members: &[Member]) -> BTreeSet<UserId> {
    let text = text.to_lowercase();
    let names: Vec<_> = members.iter().map(|member| (member.name.to_lowercase(), &member.id)).collect();
    let mut found = BTreeSet::new();
    // After a letter it is part of an address.
    for (at, _) in text.match_indices('@').filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric)) {
        let is_said = |name: &&str| {
            text[at + 1..].strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let lengths = names.iter().filter_map(|(name, id)| {
            Some(([name.as_str(), name.split_whitespace().next()?].into_iter().find(is_said)?.len(), *id))
        });
        let longest = lengths.clone().map(|(length, _)| length).max();
        found.extend(lengths.filter(|(length, _)| Some(*length) == longest).map(|(_, id)| id.clone()));
    }
    found
}

#[cfg(test)]
mod tests {
    use rw_wire::show::Role;

    use super::*;

    #[test]
    fn a_name_is_matched_whole_and_in_any_case() {
        let member = |(id, name): (&str, &str)| Member {
            id: id.parse().unwrap(),
            name: name.into(),
            email: None,
            role: Role::Viewer,
        };
        let members = [("ames", "Ben Ames"), ("bly", "Ben Bly"), ("zoe", "Zoë")].map(member);
        let ids = |text| mentioned(text, &members).iter().map(UserId::to_string).collect::<Vec<_>>();

        assert_eq!(ids("(@ZOË) and @ben bly, look"), ["bly", "zoe"]);
        assert_eq!(ids("@Ben?"), ["ames", "bly"]);
        assert!(ids("@Benny, write to me@zoë.test @").is_empty());
    }
}
