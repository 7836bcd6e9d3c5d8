// Prints the licence of everything that a build holds: the crates, Studio's packages, the fonts and the voice model.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });

const linked = new Set(cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none").match(/^\S+ v\S+/gm));
const host = execFileSync("rustc", ["--print", "host-tuple"], { encoding: "utf8" }).trim();
const crates = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", host))
  .packages.filter(({ source, name, version }) => source && linked.has(`${name} v${version}`))
  .map(({ name, version, license, manifest_path }) => ({ name, version, license, folder: dirname(manifest_path) }));

const packages = Object.entries(JSON.parse(readFileSync("package-lock.json", "utf8")).packages)
  .filter(([folder, { dev, devOptional }]) => folder && !dev && !devOptional && existsSync(folder))
  .map(([folder, { version, license }]) => ({ name: folder.split("node_modules/").at(-1), version, license, folder }));

const others = [
  { name: "Nunito", version: "(font)", license: "OFL-1.1", folder: "lib/ink/fonts" },
  { name: "Courier Prime", version: "(font)", license: "OFL-1.1", folder: "lib/paper/fonts" },
  { name: "Kokoro-82M and the voices of kokoro-js", version: "(downloaded; in the image)", license: "Apache-2.0" },
];

const everything = [...others, ...packages, ...crates];
const holders = new Map();
for (const { name, folder } of everything.filter(({ folder }) => folder)) {
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice|ofl)/i.test(file));
  for (const path of files.map((file) => join(folder, file)).filter((path) => statSync(path).isFile())) {
    const text = readFileSync(path, "utf8").trim();
    holders.set(text, new Set(holders.get(text)).add(name));
  }
}

console.log("Reelwright holds these works, each under its own licence.");
console.log("FFmpeg with x264, eSpeak NG and Git are run as programs, and come in their own packages.\n");
for (const { name, version, license } of everything) console.log(`${name} ${version}: ${license ?? "see below"}`);
for (const [text, names] of holders) console.log(`\n${"=".repeat(78)}\n${[...names].join(", ")}\n\n${text}`);
