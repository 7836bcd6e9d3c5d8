//! Captions, and their SRT and WebVTT files.

use crate::{Timing, Word};

#[derive(Debug, Clone, PartialEq)]
pub struct Caption {
    pub start: f64,
    pub end: f64,
    pub speaker: Option<String>,
    pub text: String,
}

/// Characters in a row. A caption has two rows at most.
const ROW: usize = 42;
/// Seconds that a caption stays after its last word, unless another begins.
const LINGER: f64 = 0.5;

impl Caption {
    /// The captions of a line that begins at `start`, each short enough to read at a glance.
    pub fn of_line(start: f64, speaker: &str, timing: &Timing) -> Vec<Self> {
        let mut groups = Vec::new();
        group(&timing.words, &mut groups);
        let caption = |words: &[Word]| {
            let (first, last) = (words.first()?, words.last()?);
            let text = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
            Some(Self {
                start: start + f64::from(first.start),
                end: start + f64::from(last.end),
                speaker: Some(speaker.to_owned()),
                text,
            })
        };
        groups.into_iter().filter_map(caption).collect()
    }
}

/// Halves the words until they fit, at the end of a sentence or a clause if there is one near the middle.
fn group<'a>(words: &'a [Word], groups: &mut Vec<&'a [Word]>) {
    let width = |word: &Word| word.text.chars().count() + 1;
    let total: usize = words.iter().map(width).sum();
    // Rows break between words, so two of them hold a little less than twice one.
    if total <= 2 * ROW - 6 || words.len() == 1 {
        return groups.push(words);
    }
    let mut before = 0;
    let awkwardness = |&cut: &usize| {
        before += width(&words[cut - 1]);
        let penalty = match words[cut - 1].text.chars().last() {
            Some('.' | '!' | '?' | '…' | '。') => 0,
            Some(',' | ';' | ':' | '—' | '，' | '、') => total / 5,
            _ => total * 2 / 5,
        };
        before.abs_diff(total / 2) + penalty
    };
    let (head, tail) = words.split_at((1..words.len()).min_by_key(awkwardness).unwrap_or(1));
    group(head, groups);
    group(tail, groups);
}

pub fn srt(captions: &[Caption]) -> String {
    // SRT has no escapes. A word joiner, which is not seen, stops players from taking text for a tag or a time.
    let inert = |text: &str| {
        text.replace('<', "<\u{2060}")
            .replace("{", "{\u{2060}")
            .replace('\\', "\\\u{2060}")
            .replace("-->", "--\u{2060}>")
    };
    let cue = |(index, caption): (usize, &Caption)| {
        format!(
            "{}\n{} --> {}\n{}\n\n",
            index + 1,
            clock(caption.start, ','),
            clock(caption.end, ','),
            inert(&caption.text)
        )
    };
    laid_out(captions).iter().enumerate().map(cue).collect()
}

pub fn vtt(captions: &[Caption]) -> String {
    let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let cue = |caption: &Caption| {
        let speaker = caption.speaker.as_deref().map(one_row).filter(|name| !name.is_empty());
        let voice = speaker.map_or_else(String::new, |name| format!("<v {}>", escaped(&name)));
        format!("{} --> {}\n{voice}{}\n\n", clock(caption.start, '.'), clock(caption.end, '.'), escaped(&caption.text))
    };
    "WEBVTT\n\n".to_owned() + &laid_out(captions).iter().map(cue).collect::<String>()
}

/// In order of time, in rows, and each lingering until the next.
fn laid_out(captions: &[Caption]) -> Vec<Caption> {
    let mut captions: Vec<Caption> =
        captions.iter().map(|caption| Caption { text: in_rows(&caption.text), ..caption.clone() }).collect();
    captions.retain(|caption| !caption.text.is_empty());
    captions.sort_by(|a, b| a.start.total_cmp(&b.start));
    for index in 0..captions.len() {
        let next = captions.get(index + 1).map_or(f64::INFINITY, |next| next.start);
        let caption = &mut captions[index];
        caption.end = (caption.end + LINGER).min(next).max(caption.end);
    }
    captions
}

fn one_row(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

fn in_rows(text: &str) -> String {
    let mut text = one_row(text);
    let middle = text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(text.len() / 2));
    if let Some(at) = middle.filter(|_| text.chars().count() > ROW) {
        text.replace_range(at..=at, "\n");
    }
    text
}

fn clock(seconds: f64, point: char) -> String {
    let ms = (seconds * 1000.0).round() as u64;
    format!("{:02}:{:02}:{:02}{point}{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Line, Voice, estimate};

    fn caption(start: f64, end: f64, speaker: &str, text: &str) -> Caption {
        Caption { start, end, speaker: Some(speaker.to_owned()), text: text.to_owned() }
    }

    #[test]
    fn captions_are_ordered_and_linger_until_the_next() {
        let captions = [caption(3661.0, 3662.0, "IVY", "Second."), caption(3659.5, 3660.9, "OTTO", "First.")];
        assert_eq!(
            srt(&captions),
            "1\n01:00:59,500 --> 01:01:01,000\nFirst.\n\n2\n01:01:01,000 --> 01:01:02,500\nSecond.\n\n"
        );
    }

    #[test]
    fn text_that_looks_like_markup_stays_text() {
        let captions = [caption(0.0, 1.0, "A>B\n", "<b>1 & 2</b>\n\n--> {\\an8}")];
        assert_eq!(
            vtt(&captions),
            "WEBVTT\n\n00:00:00.000 --> 00:00:01.500\n<v A&gt;B>&lt;b&gt;1 &amp; 2&lt;/b&gt; --&gt; {\\an8}\n\n"
        );
        let srt = srt(&captions);
        assert!(!srt.contains("<b>") && !srt.contains("{\\") && srt.matches("-->").count() == 1, "{srt}");
        assert!(srt.replace('\u{2060}', "").contains("<b>1 & 2</b> --> {\\an8}"));
    }

    #[test]
    fn a_long_speech_is_split_at_a_sentence_and_keeps_its_figures() {
        let text = "I have dried it, I have ironed it, and I have read it. Whoever pays $3.50 for this cake should be ashamed.";
        let captions = Caption::of_line(10.0, "IVY", &estimate(&Line::new(text, Voice::default())));
        let texts: Vec<&str> = captions.iter().map(|caption| caption.text.as_str()).collect();
        assert_eq!(
            texts,
            [
                "I have dried it, I have ironed it, and I have read it.",
                "Whoever pays $3.50 for this cake should be ashamed."
            ]
        );
        assert!(captions[0].start == 10.0 && captions[0].end < captions[1].start);
        assert!(srt(&captions).lines().all(|row| row.len() <= ROW));
    }
}
