// What the story and the benchmark of live playback share.

import type { Page } from "playwright-core";
import { becomes, button, pickFile, site } from "./stage";

export const screenOf = (page: Page) => page.locator(".player canvas");

/** The shot's key and the number of the frame that is drawn. */
export const drawn = async (page: Page) => (await screenOf(page).getAttribute("data-frame")) ?? "";

export const position = async (page: Page) =>
  Number(await page.locator(".player [role=slider]").getAttribute("aria-valuenow"));

/** Imports a script, and waits until it is on the screen. */
export async function openScript(page: Page, name: string, text: string): Promise<void> {
  await page.goto(`${site}/studio/#/marigold/show`);
  await pickFile(page, `${name}.fountain`, text);
  await page.locator(".player canvas[data-frame]").waitFor();
}

/** By how many levels, on average, the paused picture differs from the engine's still of the same frame. */
export async function levelsFromStill(page: Page): Promise<number> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save this frame").click()]);
  const name = /([0-9a-f]+)-(\d+)\.png/.exec(decodeURIComponent(download.url()))?.slice(1).join(":");
  await becomes(() => drawn(page), name);
  return screenOf(page).evaluate(async (canvas: HTMLCanvasElement, url) => {
    const { width, height } = canvas;
    const still = await createImageBitmap(await (await fetch(url)).blob());
    const [played, expected] = [canvas, still].map((picture) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context?.drawImage(picture, 0, 0, width, height);
      return context?.getImageData(0, 0, width, height).data ?? new Uint8ClampedArray();
    });
    const sum = played?.reduce((sum, level, at) => sum + Math.abs(level - (expected?.[at] ?? 0)), 0) ?? Number.NaN;
    return sum / (width * height * 3);
  }, download.url());
}
