import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { assertAccessible, becomes, button, downloadBy, given, newWindow, pickFile, site, windowOf } from "./stage";

const owner = given("STORY_OWNER");
const SCRIPT = "Title: Wet <b>Paint</b>\r\n\r\nEXT. PARK - DAY\r\n\r\nIVY\r\nMind the bench.\r\n";
const FIRST_SCREEN_BYTES = 250_000;

async function mailedCode(): Promise<string> {
  const mails: { text: string }[] = await (await fetch(given("STORY_INBOX"))).json();
  return mails.at(-1)?.text.match(/\b\d{6}\b/)?.[0] ?? assert.fail("No code was mailed.");
}

const emailField = (page: Page) => page.getByRole("textbox", { name: "Email" });

const isDrawn = (image: Locator) => image.evaluate((image: HTMLImageElement) => image.naturalWidth > 0);

/** Code, styles and fonts, as they crossed the network. */
function bytesOfStudio(page: Page): Promise<number> {
  return page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.includes("/assets/"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
}

test("a visitor signs in, imports a script, renders it and watches it", async () => {
  const page = await newWindow();
  await page.goto(`${site}/`);
  await assertAccessible(page);
  await emailField(page).fill(owner);
  await page.keyboard.press("Enter");
  const code = page.getByLabel("Code", { exact: true });
  await code.fill("12");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  await code.fill((await mailedCode()).replace(/^.../, "$& "));
  await page.keyboard.press("Enter");

  await page.getByRole("heading", { name: "The Marigold" }).waitFor();
  await becomes(() => isDrawn(page.getByRole("img", { name: "The cast of The Marigold" })), true);
  await becomes(() => isDrawn(page.locator(".episode img")), true);
  assert.match(await page.locator(".episode").innerText(), /\d:\d\d/);
  const bytes = await bytesOfStudio(page);
  assert.ok(bytes > 0 && bytes <= FIRST_SCREEN_BYTES, `${bytes} bytes before the first screen`);
  await assertAccessible(page);

  await pickFile(page, "novel.fountain", Buffer.alloc(2 * 1024 * 1024 + 1, "a"));
  await page.getByText("novel.fountain is over 2 MB").waitFor();
  await button(page, "Dismiss").click();
  await pickFile(page, "scan.txt", "%PDF-1.7");
  await page.getByText("This is a PDF").waitFor();
  await button(page, "Dismiss").click();
  await pickFile(page, "paint.fountain", SCRIPT);
  await page.getByRole("heading", { name: "Wet <b>Paint</b>" }).waitFor();

  await button(page, "Render").click();
  await page.getByRole("progressbar").waitFor();
  await page.getByRole("link", { name: "Watch larger" }).click();
  await page.getByRole("heading", { name: "Renders" }).waitFor();
  const watched = () =>
    page.locator("video").evaluate((video: HTMLVideoElement & { webkitAudioDecodedByteCount: number }) => ({
      playing: video.currentTime > 0.5,
      size: [video.videoWidth, video.videoHeight],
      sound: video.webkitAudioDecodedByteCount > 0,
      captioned: [...(video.textTracks[0]?.cues ?? [])].some((cue) => (cue as VTTCue).text.includes("Mind the bench.")),
    }));
  await becomes(watched, { playing: true, size: [960, 540], sound: true, captioned: true });
  await assertAccessible(page);

  const video = await downloadBy(page.getByRole("link", { name: "Download" }).first());
  assert.match(video.name, /^wet-.*-preview\.mp4$/);
  assert.equal(video.bytes.toString("ascii", 4, 8), "ftyp");

  await page.goBack();
  await page.getByRole("textbox", { name: "Script" }).waitFor();
  const address = page.url();
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await emailField(page).waitFor();
  await page.goto(address);
  await emailField(page).waitFor();
});

test("a render waits its turn, and can be cancelled", async () => {
  const page = await windowOf(owner);
  await page.goto(`${site}/studio/#/marigold/script/tea`);
  await page.getByRole("radio", { name: "Full HD" }).check();
  await button(page, "Render").click();
  await page.getByText(/Voicing lines|Drawing frames/).waitFor();

  await page.getByRole("link", { name: "Show", exact: true }).click();
  await page.getByRole("link", { name: "Wet <b>Paint</b>" }).click();
  await button(page, "Render").click();
  await page.getByText("Next in line").waitFor();
  await button(page, "Cancel").click();
  await button(page, "Render").waitFor();

  await page.getByRole("link", { name: "Show", exact: true }).click();
  const row = page.getByRole("listitem").filter({ hasText: "Full HD" });
  await row.getByRole("button", { name: "Cancel" }).click();
  await row.getByText("Cancelled").waitFor();
});

test("on a phone, in Spanish and in the dark, every page fits", async () => {
  const page = await windowOf(owner, { locale: "es-MX", colorScheme: "dark", viewport: { width: 390, height: 844 } });
  const overflows = () => page.locator("html, main").evaluateAll((all) => all.some((it) => it.scrollWidth > 390));
  await page.goto(`${site}/studio/#/marigold/nowhere`);
  await page.getByRole("link", { name: "Volver a la serie" }).click();
  await button(page, "Nuevo episodio").waitFor();
  assert.equal(await overflows(), false);

  await page.getByRole("link", { name: "Guion", exact: true }).click();
  await page.getByRole("textbox", { name: "Guion" }).waitFor();
  assert.equal(await overflows(), false);
  await assertAccessible(page);
  await page.getByRole("radio", { name: "Animación" }).check();
  await button(page, "Renderizar").waitFor();
  assert.equal(await overflows(), false);
});
