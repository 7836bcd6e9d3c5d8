// What the benchmarks in the browser share.

import { readFileSync } from "node:fs";

const LINES_TO_A_PAGE = 54;

export const EPISODE = readFileSync("tests/bench/night-shift.fountain", "utf8");

export const row = (measure: string, target: string, result: string) =>
  console.log(`| ${measure} | ${target} | ${result} |`);

/** The benchmark episode over and over, with no two speeches alike. */
export function scriptOf(pages: number): string {
  const scenes = EPISODE.slice(EPISODE.search(/^(INT|EXT)/m))
    .trim()
    .split("\n");
  const lines = [];
  for (let round = 1; lines.length < pages * LINES_TO_A_PAGE; round++) {
    lines.push(...scenes.map((line) => line.replace(/(?<=\p{Ll})\?$/u, `, number ${round}?`)), "");
  }
  return `Title: ${pages} pages\n\n${lines.slice(0, pages * LINES_TO_A_PAGE).join("\n")}`;
}
