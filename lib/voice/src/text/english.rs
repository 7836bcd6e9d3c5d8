//! English as people type it: abbreviations, initials, shouts and drawn-out words.

use super::{Token, numbers, without_repeats};

pub(super) const CONJUNCTIONS: [&str; 12] =
    ["and", "but", "or", "because", "that", "which", "who", "when", "while", "if", "so", "until"];

/// These stand before a name, so their full stop ends no sentence.
#[rustfmt::skip]
const TITLES: &[(&str, &str)] = &[
    ("mr", "Mister"), ("mrs", "Missus"), ("ms", "Miz"), ("dr", "Doctor"), ("prof", "Professor"), ("capt", "Captain"), ("lt", "Lieutenant"),
    ("sgt", "Sergeant"), ("col", "Colonel"), ("gen", "General"), ("cmdr", "Commander"), ("det", "Detective"), ("insp", "Inspector"),
    ("rev", "Reverend"), ("fr", "Father"), ("st", "Saint"), ("mt", "Mount"),
];

#[rustfmt::skip]
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("st", "Street"), ("dr", "Drive"), ("rd", "Road"), ("ave", "Avenue"), ("blvd", "Boulevard"), ("jr", "Junior"), ("sr", "Senior"),
    ("etc", "et cetera"), ("vs", "versus"), ("e.g", "for example"), ("i.e", "that is"), ("dept", "department"), ("ltd", "Limited"),
    ("inc", "Incorporated"), ("approx", "approximately"), ("ok", "okay"), ("o.k", "okay"), ("&", "and"), ("+", "plus"), ("=", "equals"),
    ("@", "at"), ("%", "percent"), ("×", "times"),
];

/// These stand before a number.
#[rustfmt::skip]
const NUMBERED: &[(&str, &str)] = &[
    ("no", "number"), ("apt", "Apartment"), ("vol", "Volume"), ("jan", "January"), ("feb", "February"), ("aug", "August"),
    ("sept", "September"), ("oct", "October"), ("nov", "November"), ("dec", "December"),
];

/// A letter after one of these is no one's initial.
const LETTERED: [&str; 8] = ["plan", "vitamin", "grade", "exhibit", "gate", "block", "type", "option"];

/// Initials that could pass for a shouted word. Those without a vowel need no listing.
const INITIALS: &str = "AI ATM CEO CIA CPU DIY DNA ER ETA EU FAQ FBI FYI ICU ID IOU IQ IRS LA LAPD MBA MRI NBA NSA NYC NYPD RIP SOS SUV UFO \
                        UK UN URL USA USB USSR VIP";

/// Sounds with no vowel, which are not initials.
const NOISES: [&str; 14] =
    ["hm", "hmm", "mm", "sh", "shh", "psst", "pfft", "brr", "grr", "tsk", "zz", "hmph", "mhm", "nth"];

/// Drawn-out words whose repeated letter is double to begin with.
const DOUBLED: &str = "all ball been boo boom brr call cheese cool deep doom fall feel fool food free good goodbye grr hello hmm hoo kill \
                       look mm moo moon need off ooh oops pfft psst see shh shoot sleep soon sorry sweet three too well whee whoops \
                       will woo woohoo yahoo yippee zoom zz";

const MONARCHS: [&str; 12] = ["II", "III", "IV", "VI", "VII", "VIII", "IX", "XI", "XII", "XIV", "XV", "XVI"];
const MONARCH_NUMBERS: [i64; 12] = [2, 3, 4, 6, 7, 8, 9, 11, 12, 14, 15, 16];

/// Rewrites `token.spoken` as plain words. Some readings depend on the neighbours, and "$5 million" changes the one before.
pub(super) fn read(token: &mut Token, previous: Option<&mut Token>, next: Option<&str>) {
    let word = token.spoken.clone();
    let lower = word.to_lowercase();
    let previous = previous.filter(|previous| previous.mark.is_none());
    let before = previous.as_ref().map_or("", |previous| previous.written.as_str());
    let said_before = previous.as_ref().map_or("", |previous| previous.spoken.as_str());
    let after_number = before.ends_with(|c: char| c.is_ascii_digit());
    let after_name = before.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
    let before_name = next.is_some_and(|next| next.starts_with(char::is_uppercase));
    let before_number = next.is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()));
    let stop = token.mark == Some('.');
    let look_up =
        |table: &[(&str, &'static str)]| table.iter().find(|(short, _)| *short == lower).map(|&(_, long)| long);

    let title = look_up(TITLES).filter(|_| match lower.as_str() {
        "mr" | "mrs" => true,
        "dr" => before_name || !after_name,
        "st" => before_name && !(after_name && stop && next.is_some_and(opens_a_sentence)),
        "ms" | "prof" | "sgt" | "lt" | "capt" => before_name,
        _ => before_name && stop && word.starts_with(char::is_uppercase) && !next.is_some_and(opens_a_sentence),
    });
    let monarch = MONARCHS
        .iter()
        .position(|numeral| *numeral == word)
        .filter(|_| after_name && before.contains(char::is_lowercase));
    let is_initial = word.len() == 1
        && word != "I"
        && !LETTERED.contains(&before.to_lowercase().as_str())
        && stop
        && before_name
        && !next.is_some_and(opens_a_sentence);

    // Whether a full stop after it is only the abbreviation's own.
    let (spoken, owns_stop) = if let Some(title) = title {
        (title.to_owned(), next.is_some())
    } else if let Some(long) =
        look_up(NUMBERED).filter(|_| stop && before_number && word.starts_with(char::is_uppercase))
    {
        (long.to_owned(), true)
    } else if lower == "x" && after_number && before_number {
        ("times".to_owned(), false)
    } else if let Some(reading) = numbers::read_after(said_before, &word) {
        (reading, false)
    } else if let Some(unit) = numbers::unit(&lower, before == "1").filter(|_| after_number) {
        (unit, next.is_some() && !before_name)
    } else if let Some(long) = look_up(ABBREVIATIONS) {
        (
            long.to_owned(),
            lower != "ok" && next.is_some() && (!before_name || matches!(lower.as_str(), "vs" | "e.g" | "i.e")),
        )
    } else if word.contains(|c: char| c.is_ascii_digit()) {
        (numbers::read(&word), lower.ends_with(".m") && next.is_some() && !before_name)
    } else if let Some(index) = monarch {
        let counted = ["War", "Part", "Act", "Chapter", "Phase", "Level", "Mark", "Episode"].contains(&before);
        let number = MONARCH_NUMBERS[index];
        (if counted { numbers::cardinal(number) } else { format!("the {}", numbers::ordinal(number)) }, false)
    } else if word.contains('.') && word.split('.').all(|part| part.len() == 1) {
        (spelled(&word), next.is_some_and(|next| !opens_a_sentence(next)))
    } else if is_initial && word.starts_with(char::is_uppercase) {
        (spelled(&word), true)
    } else if token.emphatic && (is_initials(&word) || (word == "US" && before == "the")) {
        (spelled(&word), false)
    } else {
        return read_word(token, previous);
    };
    token.spoken = spoken;
    token.emphatic = false;
    if owns_stop && stop {
        token.mark = None;
    }
}

fn read_word(token: &mut Token, previous: Option<&mut Token>) {
    if let Some(stammered) = stammer(&token.spoken) {
        token.spoken = stammered;
        return;
    }
    token.spoken = token.spoken.replace("www.", "W-W-W.");
    let lower = token.spoken.to_lowercase();
    let shortened = without_repeats(&lower, 1);
    if shortened != lower {
        let doubled = without_repeats(&lower, 2);
        token.spoken = if DOUBLED.split(' ').any(|word| word == doubled) { doubled } else { shortened };
        token.drawn_out = true;
    } else if token.emphatic {
        token.spoken = lower.replace("i'", "I'");
    }
    token.spoken = token
        .spoken
        .replace('&', " and ")
        .replace('@', " at ")
        .replace('.', " dot ")
        .replace(['/', '#', '!', '?', '$', '%'], " ");
    // Both engines would name the letters of another alphabet one by one.
    if token.spoken.contains(|c: char| c.is_alphabetic() && c > 'ɏ') {
        token.spoken = deunicode::deunicode(&token.spoken).replace(|c: char| !c.is_alphanumeric() && c != ' ', "");
    }

    if let Some(sum) = previous.filter(|previous| previous.written.contains(['$', '£', '€', '¥']))
        && matches!(lower.as_str(), "thousand" | "million" | "billion" | "trillion")
        && let Some((amount, currency)) = numbers::amount_and_currency(&sum.written)
    {
        sum.spoken = amount;
        token.spoken = format!("{lower} {currency}");
    }
}

/// "W-w-what" as it sounds: "wuh, wuh, what".
fn stammer(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let (starts, whole) = word.rsplit_once('-')?;
    let sound = |start: &str| match start {
        _ if start.is_empty() || !whole.starts_with(start) => None,
        "i" if whole == "i" || whole.starts_with("i'") => Some("I".to_owned()),
        _ if start == whole => None,
        "a" | "e" | "i" | "o" | "u" => Some("uh".to_owned()),
        "th" => Some("the".to_owned()),
        _ => (!start.contains(['a', 'e', 'i', 'o', 'u'])).then(|| format!("{start}uh")),
    };
    let starts: Vec<String> = starts.split('-').map(sound).collect::<Option<_>>()?;
    let whole = if starts[0] == "I" { whole.replacen('i', "I", 1) } else { whole.to_owned() };
    Some(format!("{}, {whole}", starts.join(", ")))
}

fn is_initials(word: &str) -> bool {
    let unpronounceable = word.chars().all(|c| c.is_ascii_uppercase() && !"AEIOUY".contains(c));
    let is_noise = NOISES.contains(&without_repeats(&word.to_lowercase(), 2).as_str());
    INITIALS.split(' ').any(|known| known == word) || (unpronounceable && word.len() <= 5 && !is_noise)
}

fn opens_a_sentence(word: &str) -> bool {
    const OPENERS: &str = "I A The It He She We You They That This There But And So Then Now What Why How Who Where When Is Do Don No Yes Not";
    let stem = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    OPENERS.split(' ').any(|opener| opener == stem) && !word.starts_with("A.")
}

/// Letter by letter, in the form that both engines read so: "F-B-I".
pub(super) fn spelled(letters: &str) -> String {
    let letters: Vec<String> =
        letters.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_uppercase().to_string()).collect();
    letters.join("-")
}
