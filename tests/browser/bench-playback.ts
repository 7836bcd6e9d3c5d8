// Live playback in Chromium: `make bench-service ONLY=playback`. Each line that begins with a bar is a row of results.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { EPISODE, row, scriptOf } from "./bench";
import { levelsFromStill, openScript, position, screenOf } from "./player";
import { becomes, button, editor, given, windowOf } from "./stage";

const LAPTOP = { viewport: { width: 1440, height: 900 } };
const SLOW_LINE = { offline: false, latency: 40, downloadThroughput: 250_000, uploadThroughput: 125_000 };
const PLAYED_SECONDS = 60;

function spread(values: number[], digits: number, unit: string): string {
  const sorted = values.toSorted((one, other) => one - other);
  return `median ${sorted[sorted.length >> 1]?.toFixed(digits)} ${unit}, worst ${sorted.at(-1)?.toFixed(digits)}`;
}

/** Must come before the socket is opened. */
async function slowDown(page: Page): Promise<{ bytes: number }> {
  const [session, received] = [await page.context().newCDPSession(page), { bytes: 0 }];
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_LINE);
  session.on("Network.webSocketFrameReceived", ({ response }) => {
    received.bytes += response.payloadData.length;
  });
  return received;
}

/** From the last key to the display's first frame after the canvas has changed. */
async function afterTyping(page: Page, rounds: number, restMs: number): Promise<string> {
  const times: number[] = [];
  await editor(page).locator(".fountain-dialogue").nth(1).click();
  await page.keyboard.press("End");
  for (let round = 0; round < rounds; round++) {
    await sleep(restMs);
    const timing = await screenOf(page).evaluateHandle((canvas) => ({
      ms: new Promise<number>((resolve) => {
        addEventListener(
          "beforeinput",
          ({ timeStamp }) => {
            const changes = new MutationObserver(([change]) => {
              if (change?.oldValue === canvas.dataset.frame) return;
              changes.disconnect();
              requestAnimationFrame(() => resolve(performance.now() - timeStamp));
            });
            changes.observe(canvas, { attributeFilter: ["data-frame"], attributeOldValue: true });
          },
          { once: true },
        );
      }),
    }));
    if (round % 2 === 0) await page.keyboard.insertText(round % 4 === 0 ? " Oh" : " so");
    else await page.keyboard.press("!");
    times.push(await timing.evaluate(({ ms }) => ms));
  }
  return spread(times, 0, "ms");
}

test("typing", async () => {
  const page = await windowOf(given("STORY_OWNER"), LAPTOP);
  await openScript(page, "typing", EPISODE);
  await sleep(8000);
  row("A changed picture after the last key", "150 ms", await afterTyping(page, 11, 1500));
  row("The same, once the engine has been let go", "150 ms", await afterTyping(page, 3, 7000));
});

test("typing in a long script", async () => {
  const page = await windowOf(given("STORY_OWNER"), LAPTOP);
  await openScript(page, "long", scriptOf(120));
  await sleep(8000);
  row("The same, in a script of 120 pages", "", await afterTyping(page, 5, 3000));
});

test("playing", async () => {
  const page = await windowOf(given("STORY_OWNER"), LAPTOP);
  const received = await slowDown(page);
  await openScript(page, "playing", EPISODE);
  const shown = await screenOf(page).evaluateHandle((canvas) => {
    const times = new Map<string | undefined, number>();
    new MutationObserver(() => {
      if (!times.has(canvas.dataset.frame)) times.set(canvas.dataset.frame, performance.now());
    }).observe(canvas, { attributeFilter: ["data-frame"] });
    return times;
  });
  const before = received.bytes;
  await button(page, "Play").click();
  await sleep(PLAYED_SECONDS * 1000);
  const times = await shown.evaluate((times) => [...times.values()]);
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap, 0);
  const megabits = ((received.bytes - before) * 8) / PLAYED_SECONDS / 1e6;
  const result = `${rate.toFixed(1)} fps, longest gap ${Math.max(...gaps).toFixed(0)} ms, ${megabits.toFixed(2)} Mbit/s`;
  row("Playing on 2 Mbit/s with 40 ms of delay", "24 fps", result);
});

for (const width of [960, 1920]) {
  test(`likeness at ${width}`, async () => {
    const page = await windowOf(given("STORY_OWNER"), { viewport: { width, height: width * 0.75 } });
    await openScript(page, `likeness-${width}`, EPISODE);
    await button(page, "Full screen").click();
    const levels: number[] = [];
    for (let sample = 0; sample < 12; sample++) {
      // Played and not sought, so that it has been built up from differences.
      const from = await position(page);
      await button(page, "Play").click();
      await becomes(async () => (await position(page)) > from + 20, true);
      await button(page, "Pause").click();
      await sleep(1500);
      levels.push(await levelsFromStill(page));
      for (let shot = 0; shot < 4; shot++) await button(page, "Next shot").click();
    }
    row(`A played frame against the engine's still, ${width} pixels wide`, "2 levels", spread(levels, 2, "levels"));
  });
}
