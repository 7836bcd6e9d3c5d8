//! Ages in an introduction, in digits or spelt out.

const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const UNIDADES: &str = "un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const DECENAS: &str = "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa";
const YEARS: [&str; 3] = ["year", "years", "años"];

/// "70", "30s", "9-year-old" and "a girl of six" are ages; "6 feet", "the tall one" and "mother of 2" are not.
pub(super) fn age_in(clause: &[String]) -> Option<u32> {
    let words: Vec<&str> = clause.iter().map(String::as_str).collect();
    (0..words.len()).find_map(|index| {
        let (before, from) = words.split_at(index);
        let in_digits = from[0].trim_end_matches("ish").trim_end_matches('s').parse().ok();
        let (years, after) = in_digits.map(|years| (years, &from[1..])).or_else(|| spelt(from))?;
        let introduced = match before {
            [] | [.., "aged"] | [.., "man" | "woman" | "boy" | "girl" | "child", "of"] => true,
            [.., "of"] => false,
            _ => in_digits.is_some(),
        };
        let stands_alone = after.first().is_none_or(|next| ["s", "ish", "and", "y", "with", "con"].contains(next));
        let is_decade = in_digits.is_some() && from[0].ends_with('s');
        let is_counted = after.first().is_some_and(|next| YEARS.contains(next));
        (is_counted || is_decade || (introduced && stands_alone)).then_some(years)
    })
}

/// The number that `words` start with, and the words after it.
fn spelt<'a>(words: &'a [&'a str]) -> Option<(u32, &'a [&'a str])> {
    let place = |lists: [&str; 2], word: &str| {
        lists.iter().find_map(|list| (1..).zip(list.split(' ')).find(|(_, name)| *name == word)).map(|(place, _)| place)
    };
    let (first, rest) = words.split_first()?;
    let Some(tens) = place([TENS, DECENAS], first).map(|place: u32| 10 + 10 * place) else {
        return Some((place([UNITS, UNIDADES], first)?, rest));
    };
    let more = rest.strip_prefix(&["y"]).unwrap_or(rest);
    let units = more.first().and_then(|word| place([UNITS, UNIDADES], word));
    Some(units.map_or((tens, rest), |units| (tens + units, &more[1..])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::casting::brief::words;

    #[test]
    fn only_a_number_of_years_is_an_age() {
        for (text, age) in [
            ("late 40s", Some(40)),
            ("six years old", Some(6)),
            ("a twenty-five-year-old", Some(25)),
            ("treinta y dos años", Some(32)),
            ("seventy", Some(70)),
            ("a man of 50", Some(50)),
            ("a girl of six with plaits", Some(6)),
            ("6 feet tall", None),
            ("the tall one", None),
            ("one eye", None),
            ("mother of 2", None),
        ] {
            assert_eq!(age_in(&words(text)), age, "{text}");
        }
    }
}
