//! The forms of a verb that action lines use.

use super::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// "Sits", "se sienta".
    Singular,
    /// "Sit", "se sientan". In English it is the infinitive too.
    Plural,
    /// "Sitting", and words that stand where it can, such as "asleep".
    Gerund,
    /// "Sat".
    Past,
    /// "Sentarse".
    Infinitive,
}

/// `irregular` holds a verb's entry in the list of that name, less the verb itself.
pub fn forms(language: Language, verb: &str, irregular: &[String]) -> Vec<(String, Form)> {
    match language {
        Language::English => english(verb, irregular),
        Language::Spanish => spanish(verb, irregular),
    }
}

pub fn plural(language: Language, noun: &str) -> String {
    match language {
        Language::English => english(noun, &[]).swap_remove(0).0,
        Language::Spanish if noun.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{noun}s"),
        Language::Spanish => format!("{noun}es"),
    }
}

fn english(verb: &str, pasts: &[String]) -> Vec<(String, Form)> {
    let is_vowel = |c: char| "aeiou".contains(c);
    let before_y = verb.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel));
    let singular = match (verb, before_y) {
        ("be", _) => "is".to_owned(),
        ("have", _) => "has".to_owned(),
        (_, Some(stem)) => format!("{stem}ies"),
        _ if ["s", "sh", "ch", "x", "z", "o"].iter().any(|ending| verb.ends_with(ending)) => {
            format!("{verb}es")
        }
        _ => format!("{verb}s"),
    };
    let mut stems = vec![
        verb.strip_suffix('e')
            .filter(|stem| stem.len() > 1 && !stem.ends_with(['e', 'o', 'y']))
            .unwrap_or(verb)
            .to_owned(),
    ];
    let ending: Vec<char> = verb.chars().rev().take(3).collect();
    if let [last, vowel, before] = ending[..]
        && !is_vowel(last)
        && !"wxy".contains(last)
        && is_vowel(vowel)
        && (!is_vowel(before) || verb.contains("qu"))
    {
        // One syllable always doubles its last letter; a longer verb may ("swivelling", "entering").
        if verb.chars().filter(|&c| is_vowel(c)).count() == 1 {
            stems.clear();
        }
        stems.push(format!("{verb}{last}"));
    }
    let mut forms = vec![(singular, Form::Singular), (verb.to_owned(), Form::Plural)];
    for stem in stems {
        forms.push((
            verb.strip_suffix("ie").map_or_else(|| format!("{stem}ing"), |stem| format!("{stem}ying")),
            Form::Gerund,
        ));
        if pasts.is_empty() {
            forms.push((
                before_y.map_or_else(
                    || format!("{}ed", stem.strip_suffix('e').unwrap_or(&stem)),
                    |stem| format!("{stem}ied"),
                ),
                Form::Past,
            ));
        }
    }
    forms.extend(pasts.iter().map(|past| (past.clone(), Form::Past)));
    forms
}

fn spanish(verb: &str, irregular: &[String]) -> Vec<(String, Form)> {
    let (stem, [present, gerund, past, past_plural]) = match verb.strip_suffix("ar") {
        Some(stem) => (stem, ["a", "ando", "o", "aron"]),
        None => (verb.strip_suffix("er").or(verb.strip_suffix("ir")).unwrap_or(verb), ["e", "iendo", "io", "ieron"]),
    };
    let form = |place: usize, ending: &str| irregular.get(place).cloned().unwrap_or_else(|| format!("{stem}{ending}"));
    let (present, gerund) = (form(0, present), form(1, gerund));
    let mut forms = vec![
        (format!("{present}n"), Form::Plural),
        (present, Form::Singular),
        (form(2, past), Form::Singular),
        (form(3, past_plural), Form::Plural),
    ];
    for pronoun in ["", "se", "le", "lo", "la", "los", "las", "selo", "sela"] {
        forms.extend([(format!("{gerund}{pronoun}"), Form::Gerund), (format!("{verb}{pronoun}"), Form::Infinitive)]);
    }
    forms
}
