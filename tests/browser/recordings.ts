// Sound files for the booth's story, and what the fake microphone hears. Import this before the stage, which starts the browser.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folder = mkdtempSync(join(tmpdir(), "reelwright-takes-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function made(name: string, ...input: string[]): string {
  execFileSync("ffmpeg", ["-v", "error", ...input, "-ar", "48000", join(folder, name)]);
  return join(folder, name);
}

const said = join(folder, "said.wav");
execFileSync("espeak-ng", [
  "-s",
  "120",
  "-a",
  "50",
  "-w",
  said,
  "We ran out on Monday. Which tin have you been using?",
]);

export const READING = made("reading.mp3", "-i", said);
export const SILENCE = made("silence.ogg", "-f", "lavfi", "-i", "anullsrc=d=2");
export const NOISE = made("noise.m4a", "-f", "lavfi", "-i", "anoisesrc=d=2:c=pink:seed=1");

/** Chromium plays it round and round. */
process.env.STORY_MICROPHONE = made("microphone.wav", "-i", said, "-af", "apad=pad_dur=0.5");
