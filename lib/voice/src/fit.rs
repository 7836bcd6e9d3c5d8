//! Finds when each phone is spoken, for a voice that does not say: the cheapest path through the signal, tick by tick.

use crate::dsp::{self, length_of};
use crate::mouths::TICK;
use crate::phones::{Phone, Sound};

/// What is heard in one tick, each from 0 to 1.
struct Heard {
    loudness: f32,
    hiss: f32,
}

/// How firmly phones keep to their usual lengths, against what is heard.
const STIFFNESS: f32 = 0.5;
/// How far, in ticks, a phone may end from where usual lengths would put it.
const REACH: usize = 60;

/// Sets the phones' lengths so that, end to end, they cover the samples.
pub(crate) fn to_signal(phones: &mut [Phone], samples: &[f32]) {
    let heard = listen(samples);
    let scale = heard.len() as f32 / phones.iter().map(|phone| phone.seconds).sum::<f32>();
    // For each phone and each tick it might end at: the least cost of getting there, and the phone's length on that path.
    let mut costs = vec![f32::INFINITY; heard.len() + 1];
    costs[0] = 0.0;
    let mut lengths = vec![vec![0; heard.len() + 1]; phones.len()];
    let mut usual_end = 0.0;
    for (phone, lengths) in phones.iter().zip(&mut lengths) {
        let usual = phone.seconds * scale;
        usual_end += usual;
        let strain: Vec<f32> = (0..=(usual * 4.0) as usize + 2)
            .map(|length| STIFFNESS * ((length as f32 + 0.5) / usual).ln().powi(2))
            .collect();
        let misfits: Vec<f32> = heard.iter().map(|heard| misfit(phone.sound, heard)).collect();
        let mut next = vec![f32::INFINITY; costs.len()];
        for end in (usual_end as usize).saturating_sub(REACH)..=(usual_end as usize + REACH).min(heard.len()) {
            let mut misfit = 0.0;
            for (length, strain) in strain.iter().enumerate().take(end + 1) {
                misfit += if length > 0 { misfits[end - length] } else { 0.0 };
                let cost = costs[end - length] + misfit + strain;
                if cost < next[end] {
                    (next[end], lengths[end]) = (cost, length);
                }
            }
        }
        costs = next;
    }
    let mut end = heard.len();
    for (phone, lengths) in phones.iter_mut().zip(&lengths).rev() {
        phone.seconds = lengths[end] as f32 * TICK;
        end -= lengths[end];
    }
}

fn listen(samples: &[f32]) -> Vec<Heard> {
    let levels = dsp::levels(samples);
    let peak = levels.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let hear = |(tick, level): (&[f32], &f32)| {
        let crossings = tick.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32 / tick.len() as f32;
        Heard { loudness: (1.0 + (level / peak).log10() / 2.0).max(0.0), hiss: (crossings * 3.0).min(1.0) }
    };
    samples.chunks(length_of(TICK)).zip(&levels).map(hear).collect()
}

fn misfit(sound: Sound, heard: &Heard) -> f32 {
    // The loudness and hiss to expect, and how surely.
    let (loudness, hiss, certainty) = match sound {
        Sound::Wide | Sound::Open | Sound::Round => (0.88, 0.2, 4.0),
        Sound::Narrow | Sound::Pucker => (0.85, 0.12, 4.0),
        Sound::Hum | Sound::Murmur | Sound::L | Sound::W => (0.75, 0.1, 3.0),
        Sound::Plosive | Sound::Stop => (0.3, 0.25, 1.0),
        Sound::Bite | Sound::Breath => (0.45, 0.45, 1.2),
        Sound::Hiss => (0.5, 0.85, 1.5),
        Sound::Pause => (0.0, 0.0, 4.0),
    };
    0.1 / certainty + certainty * ((heard.loudness - loudness).powi(2) + (heard.hiss - hiss).powi(2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dsp::Noise;
    use crate::phones::from_ipa;

    #[test]
    fn phones_move_to_where_they_are_heard() {
        let tone = |seconds| (0..length_of(seconds)).map(|index| (index as f32 * 0.1).sin());
        let hiss = Noise::new(1).take(length_of(0.2)).map(|sample| sample * 0.15);
        let samples: Vec<f32> = hiss.chain(tone(0.1)).chain(vec![0.0; length_of(0.15)]).chain(tone(0.3)).collect();
        let mut phones = from_ipa("sapa");
        to_signal(&mut phones, &samples);
        for (phone, seconds) in phones.iter().zip([0.2, 0.1, 0.15, 0.3]) {
            assert!((phone.seconds - seconds).abs() < 0.025, "{phones:?}");
        }
    }
}
