import assert from "node:assert/strict";
import { test } from "node:test";
import { patchLines, sittings } from "../../rwd-web/studio/src/history/rules";
import { rebase } from "../../rwd-web/studio/src/script/changes";
import { asidesIn, kindsOf, survey } from "../../rwd-web/studio/src/script/editor/fountain";
import { suggest } from "../../rwd-web/studio/src/script/editor/suggestions";

test("each line of a paragraph has its kind", () => {
  const cases = {
    "INT. SHOP - DAY": "heading",
    "int./ext. car": "heading",
    ".THE MOON": "heading",
    "...and then": "action",
    "Interest rises.": "action",
    "BANG!": "action",
    "OTTO (cont'd)\n(slowly)\nNO.\n(beat)": "cue parenthetical dialogue parenthetical",
    "ÁNGEL\nHola.": "cue dialogue",
    "@McCoy\nHello.": "cue dialogue",
    "!LOUD\nnoises": "action action",
    "1984\nwas a year": "action action",
    "Rain.\nTHUNDER\nMore rain.": "action action action",
    "CUT TO:\nEXT. PARK - DAY": "transition heading",
    "FADE OUT.": "transition",
    "> THE END <": "centred",
    "# Act one\nINT. SHOP": "outline heading",
    "Title: Ferns": "action",
  };
  for (const [paragraph, kinds] of Object.entries(cases)) {
    assert.equal(kindsOf(paragraph.split("\n")).join(" "), kinds, paragraph);
  }
});

test("a paragraph's place decides what its text leaves open", () => {
  assert.deepEqual(kindsOf(["Title: Ferns", "  and moss"], { opensScript: true }), ["title", "title"]);
  assert.deepEqual(kindsOf(["FADE IN:"], { opensScript: true }), ["action"]);
  assert.deepEqual(kindsOf(["OTTO"], { continuing: true }), ["cue"]);
  assert.deepEqual(kindsOf(["INT. SHOP"], { continuing: true }), ["heading"]);
});

test("notes and boneyards count only when closed", () => {
  const found = (text: string) => asidesIn(text).map(({ from, to }) => text.slice(from, to));
  assert.deepEqual(found("a [[b\nc]] /* d\n\n[[e]] */ f"), ["[[b\nc]]", "/* d\n\n[[e]] */"]);
  assert.deepEqual(found("[[a\n\nb]] /* c [[d]]"), ["[[d]]"]);
});

test("typing done during a save is carried onto the merged script", () => {
  assert.equal(rebase("one\ntwo", "zero\none\ntwo", "one\ntwo!"), "zero\none\ntwo!");
  assert.equal(rebase("one\ntwo\nthree", "two\nthree", "one\ntwo\nthree 🌿"), "two\nthree 🌿");
});

test("a survey finds the scenes and the speakers, and nothing in a boneyard", () => {
  const script =
    "Title: X\n\nINT. SHOP - DAY #1#\n\n/*\n\nEXT. CUT\n\n*/\n\nIVY\nHi.\n\n\n.MOON\n\n@McCoy (V.O.)\nA.\n\n@McCoy ^\nB.";
  assert.deepEqual(survey(script), {
    scenes: [
      { line: 3, heading: "INT. SHOP - DAY" },
      { line: 15, heading: "MOON" },
    ],
    names: ["McCoy", "IVY"],
  });
});

test("what is suggested depends on the line so far", () => {
  const known = () => ({ names: ["ÁNGEL", "AN", "IVY"], places: ["SHOP"], times: ["DAY", "NIGHT"], moods: ["sad"] });
  const options = (typed: string, opensParagraph = true) => suggest(typed, opensParagraph, known)?.options;
  assert.deepEqual(options("an"), ["ÁNGEL", "AN"]);
  assert.deepEqual(options("I"), ["IVY", "INT. "]);
  assert.deepEqual(suggest("int. s", true, known), { from: 5, options: ["SHOP"] });
  assert.deepEqual(suggest("INT. SHOP - BACK - N", true, known), { from: 19, options: ["NIGHT"] });
  assert.deepEqual(options("(s", false), ["sad)"]);
  for (const finished of ["AN", "Iv", "", "IVY waves", "INT. SHOP"])
    assert.equal(options(finished), undefined, finished);
  assert.equal(options("I", false), undefined);
});

test("saves are one sitting until there is a pause, another author or ten minutes of them", () => {
  const sizes = (...saves: [minute: number, author?: string][]) => {
    const commits = saves.map(([minute, author = "ada"]) => ({
      commit: "",
      author,
      at: new Date(minute * 60_000).toISOString(),
      message: "Edit",
      files: [],
    }));
    return sittings(commits).map(({ length }) => length);
  };
  assert.deepEqual(sizes([9], [8], [5], [4, "ben"]), [2, 1, 1]);
  assert.deepEqual(sizes([12], [10], [8], [6], [4], [2], [0]), [6, 1]);
});

test("a reworded line is marked by the words that differ", () => {
  const lines = patchLines(
    "@@ -1 +1 @@\n IVY\n-Mind the bench now\n+Mind the wet paint now\n\\ No newline at end of file\n",
  );
  assert.deepEqual(
    lines.map(({ text, change = [0, 0] }) => text.slice(...change)),
    ["", "bench", "wet paint"],
  );
});
