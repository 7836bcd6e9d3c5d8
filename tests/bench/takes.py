# Prints when each word of a 16 kHz WAV begins, by PocketSphinx's forced alignment. tests/bench/takes.rs runs it.
import json
import sys
import wave

from pocketsphinx import Decoder

PADDING = 0.3

_, path, text = sys.argv
with wave.open(path) as file:
    silence = bytes(2 * int(PADDING * file.getframerate()))
    samples = silence + file.readframes(file.getnframes()) + silence
decoder = Decoder(lm=None, loglevel="FATAL")
decoder.set_align_text(text)
decoder.start_utt()
decoder.process_raw(samples, full_utt=True)
decoder.end_utt()
print(json.dumps([word.start_frame / 100 - PADDING for word in decoder.seg() if word.word[0].isalpha()]))
