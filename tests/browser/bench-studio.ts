// `make bench-service ONLY=studio`. It prints rows for docs/performance.md.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { row, scriptOf } from "./bench";
import { editor, given, link, pickFile, saveState, site, windowOf } from "./stage";

const ROUNDS = 4;
const SENTENCE = " and then we will see what the morning brings";
/** A quick typist, who stops after each sentence for long enough that a check and a save come back during the next. */
const KEY_MS = 90;
const PAUSE_MS = 1050;

/** As they crossed the network, in kB. */
async function fetched(page: Page, ending: RegExp): Promise<number> {
  const files = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).map(({ name, encodedBodySize }) => ({
      name,
      encodedBodySize,
    })),
  );
  const bytes = files.filter(({ name }) => ending.test(name)).reduce((sum, file) => sum + file.encodedBodySize, 0);
  assert.ok(bytes > 0, `nothing matches ${ending}`);
  return Math.round(bytes / 1000);
}

test("code before the first screen", async () => {
  const page = await windowOf(given("STORY_OWNER"));
  await page.goto(`${site}/studio/`);
  await page.locator(".episode img").waitFor();
  const [code, fonts] = [await fetched(page, /\.(js|css)$/), await fetched(page, /\.woff2$/)];
  row("Compressed code and styles before the first screen", "250 kB or less", `${code} kB, and ${fonts} kB of fonts`);
  await link(page, "Script").click();
  await editor(page).waitFor();
  row("The same, once a script is open with its player and timeline", "", `${await fetched(page, /\.(js|css)$/)} kB`);
});

/** From each key's arrival at the window to the end of the frame that shows it. */
const STOPWATCH = `
  window.waits = [];
  addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => waits.push(performance.now() - timeStamp);
    port2.postMessage(0);
  }), { capture: true });`;

async function typing(pages: number): Promise<{ median: number; slow: number }> {
  const page = await windowOf(given("STORY_OWNER"), { viewport: { width: 1440, height: 900 } });
  await page.goto(`${site}/studio/#/marigold/show`);
  await pickFile(page, "long.fountain", scriptOf(pages));
  await page.getByText(/scenes? · about/).waitFor();
  await page.locator(".is-playing").first().waitFor();
  await editor(page).locator(".fountain-dialogue").first().click();
  await page.keyboard.press("End");
  await page.evaluate(STOPWATCH);
  for (let round = 0; round < ROUNDS; round++) {
    await page.keyboard.type(SENTENCE, { delay: KEY_MS });
    await page.waitForTimeout(PAUSE_MS);
  }
  await saveState(page, "Saved");
  const waits = (await page.evaluate<number[]>("waits")).sort((one, other) => one - other);
  assert.equal(waits.length, ROUNDS * SENTENCE.length);
  await page.close();
  const at = (share: number) => Math.round(waits[Math.floor(waits.length * share)] ?? Number.NaN);
  return { median: at(0.5), slow: at(0.95) };
}

test("typing in a long script", async () => {
  const [short, long] = [await typing(2), await typing(120)];
  const result = `${long.median} ms, 95th percentile ${long.slow} ms (in 2 pages: ${short.median} and ${short.slow} ms)`;
  row("From a key to its frame, in a 120-page script", "Smooth: 50 ms at the 95th percentile", result);
});
