import assert from "node:assert/strict";
import { test } from "node:test";
import { rebase } from "../../rwd-web/studio/src/script/changes";
import { asidesIn, kindsOf } from "../../rwd-web/studio/src/script/editor/fountain";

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
