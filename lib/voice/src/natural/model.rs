//! Kokoro on rten.
//!
//! The graph is run in stages, cut at named values inside it. That lets us set lengths and pitch before the sound
//! is made, and mend the one place where rten's arithmetic differs from the runtime the model was exported for.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rten::{RunOptions, ThreadPool, ValueOrView};
use rten_tensor::Tensor;
use rten_tensor::prelude::*;

use super::Prompt;
use super::score::{Moment, Score};
use crate::Error;

/// Each symbol stands at the position of its id. Unused ids are underscores.
const SYMBOLS: &str = "_;:,.!?__—…\"()“” \u{303}ʣʥʦʨᵝꭧAI_____O_Q_ST__W_Yᵊabcdef_hijklmnopqrstuvwxyz\
                       ɑɐɒæ__βɔɕç_ɖðʤə_ɚɛɜ__ɟ_ɡ______ɥ_ɨɪʝ______ɯɰŋɳɲɴø_ɸθœ__ɹ_ɾɻ_ʁɽʂʃʈʧ_ʊʋ_ʌɣɤ_χʎ___ʒʔ_______ˈˌː___ʰ_ʲ____↓_→↗↘___ᵻ";

const MODEL_FILE: &str = "model.onnx";
/// A voice's file has a row of this many numbers for each length of phrase.
const STYLE_WIDTH: usize = 256;
pub(super) const MOST_SYMBOLS: usize = 509;
/// More threads than this find too little to do.
const MOST_THREADS: usize = 32;

const LENGTHS: &str = "/encoder/Clip_output_0";
const PITCH: &str = "/decoder/decoder/Unsqueeze_output_0";
const ENERGY: &str = "/decoder/decoder/Unsqueeze_1_output_0";
const HARMONICS: &str = "/decoder/decoder/generator/Concat_3_output_0";

/// The sound at ever finer rates.
const COARSE: &str = "/decoder/decoder/generator/LeakyRelu_output_0";
const FINER: &str = "/decoder/decoder/generator/LeakyRelu_1_output_0";
const FINEST: &str = "/decoder/decoder/generator/Add_5_output_0";
/// Three blocks refine the finest side by side, and their results are added.
const REFINEMENTS: [&str; 3] = [
    "/decoder/decoder/generator/resblocks.3/Add_8_output_0",
    "/decoder/decoder/generator/resblocks.4/Add_8_output_0",
    "/decoder/decoder/generator/resblocks.5/Add_8_output_0",
];
const REFINED: &str = "/decoder/decoder/generator/Add_7_output_0";

/// Whether the model knows this symbol as part of a word.
pub(super) fn is_sound(symbol: char) -> bool {
    symbol.is_alphabetic() && symbol_id(symbol).is_some()
}

/// With a silence at each end.
pub(super) fn ids(symbols: &[char]) -> Vec<i32> {
    [0].into_iter().chain(symbols.iter().filter_map(|&symbol| symbol_id(symbol))).chain([0]).collect()
}

fn symbol_id(symbol: char) -> Option<i32> {
    SYMBOLS.chars().position(|known| known == symbol && known != '_').map(|id| id as i32)
}

/// The model is put in place after the voices, so it speaks for the whole folder.
pub fn is_installed(folder: &Path) -> bool {
    folder.join(MODEL_FILE).exists()
}

pub(super) struct Model {
    folder: PathBuf,
    graph: rten::Model,
    threads: Arc<ThreadPool>,
}

/// A phrase that the model has read and not yet spoken.
pub(super) struct Reading {
    ids: Tensor<i32>,
    style: Tensor<f32>,
    speed: Tensor<f32>,
}

impl Model {
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let graph = rten::Model::load_file(folder.join(MODEL_FILE)).map_err(|cause| failure(MODEL_FILE, cause))?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            folder: folder.to_owned(),
            graph,
            threads: Arc::new(ThreadPool::with_num_threads(cores.min(MOST_THREADS))),
        })
    }

    /// Takes up to [`MOST_SYMBOLS`].
    pub fn read(&self, Prompt { ids, voice, speed }: Prompt) -> Result<(Reading, Score), Error> {
        let style = self.style(voice, ids.len() - 2)?;
        let reading = Reading {
            ids: Tensor::from_data(&[1, ids.len()], ids),
            style: Tensor::from_data(&[1, STYLE_WIDTH], style),
            speed: Tensor::from_data(&[1], vec![speed]),
        };
        let [lengths, pitch, energy] = self.run(&reading, &[], [LENGTHS, PITCH, ENERGY])?;
        let moments = pitch.iter().zip(energy.iter()).map(|(&hertz, &energy)| Moment { hertz, energy });
        Ok((reading, Score::new(&lengths.to_vec(), moments)))
    }

    pub fn speak(&self, reading: &Reading, score: &Score) -> Result<Vec<f32>, Error> {
        let frames: Vec<f32> = (0..score.spans.len()).map(|span| score.frames(span) as f32).collect();
        let lengths = Tensor::from_data(&[1, frames.len()], frames);
        let curve = |part: fn(&Moment) -> f32| {
            let values: Vec<f32> = score.spans.iter().flatten().map(part).collect();
            Tensor::from_data(&[1, 1, values.len()], values)
        };
        let (pitch, energy) = (curve(|moment| moment.hertz), curve(|moment| moment.energy));

        // The phase of silence is atan(0/0). Left as NaN, it would spread to every sample.
        let [mut harmonics] = self.run(reading, &[(PITCH, &pitch)], [HARMONICS])?;
        harmonics.apply(|&value| if value.is_nan() { 0.0 } else { value });

        let given = [(LENGTHS, &lengths), (PITCH, &pitch), (ENERGY, &energy)];
        let [coarse] = self.run(reading, &given, [COARSE])?;
        self.refine(reading, &coarse, &harmonics)
    }

    /// One run could do all this, but it would keep every buffer it had used until its end.
    fn refine(&self, reading: &Reading, coarse: &Tensor<f32>, harmonics: &Tensor<f32>) -> Result<Vec<f32>, Error> {
        let [finer] = self.run(reading, &[(COARSE, coarse), (HARMONICS, harmonics)], [FINER])?;
        let [finest] = self.run(reading, &[(FINER, &finer), (HARMONICS, harmonics)], [FINEST])?;
        drop(finer);
        let mut refined = Tensor::<f32>::zeros(finest.shape());
        for refinement in REFINEMENTS {
            let [part] = self.run(reading, &[(FINEST, &finest)], [refinement])?;
            refined.iter_mut().zip(part.into_data()).for_each(|(sum, part)| *sum += part);
        }
        let [waveform] = self.run(reading, &[(REFINED, &refined)], ["waveform"])?;
        Ok(waveform.into_data())
    }

    fn style(&self, voice: &str, symbols: usize) -> Result<Vec<f32>, Error> {
        let file = format!("voices/{voice}.bin");
        let bytes = fs::read(self.folder.join(&file)).map_err(|cause| failure(&file, cause))?;
        let row = bytes
            .as_chunks()
            .0
            .chunks_exact(STYLE_WIDTH)
            .nth(symbols)
            .ok_or_else(|| failure(&file, "it is cut short"))?;
        Ok(row.iter().map(|&number| f32::from_le_bytes(number)).collect())
    }

    /// Runs only the part of the graph that lies between what is given and what is wanted.
    fn run<const N: usize>(
        &self,
        reading: &Reading,
        given: &[(&str, &Tensor<f32>)],
        wanted: [&str; N],
    ) -> Result<[Tensor<f32>; N], Error> {
        let run = || -> Result<_, Box<dyn std::error::Error>> {
            let own: [(&str, ValueOrView); 3] = [
                ("input_ids", reading.ids.view().into()),
                ("style", reading.style.view().into()),
                ("speed", reading.speed.view().into()),
            ];
            let values = own.into_iter().chain(given.iter().map(|&(name, tensor)| (name, tensor.view().into())));
            let values =
                values.map(|(name, value)| self.graph.node_id(name).map(|id| (id, value))).collect::<Result<_, _>>()?;
            let wanted = wanted.iter().map(|name| self.graph.node_id(name)).collect::<Result<Vec<_>, _>>()?;
            let options = RunOptions::default().with_thread_pool(Some(self.threads.clone()));
            let outputs = self
                .graph
                .run(values, &wanted, Some(options))?
                .into_iter()
                .map(Tensor::try_from)
                .collect::<Result<Vec<_>, _>>()?;
            Ok(outputs.try_into().map_err(|_| "it gave the wrong number of results")?)
        };
        run().map_err(|cause| failure(MODEL_FILE, cause))
    }
}

fn failure(file: &str, cause: impl Display) -> Error {
    Error::Model(format!("{file}: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_have_the_ids_of_the_makers_vocabulary() {
        assert_eq!(ids(&['h', 'ə', 'ˈ', 'O', ' ', 'ᵻ', '!']), [0, 50, 83, 156, 31, 16, 177, 5, 0]);
    }
}
