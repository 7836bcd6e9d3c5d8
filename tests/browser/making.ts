import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { assertAccessible, becomes, button, choose, downloadBy, given, site, windowOf } from "./stage";

const picture = (colour: string) => ({
  name: "mine.svg",
  mimeType: "image/svg+xml",
  buffer: Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="90"><rect width="160" height="90" fill="${colour}"/></svg>`,
  ),
});

/** The share of a picture's pixels that are nearly this colour. */
function shareOf(image: Locator, colour: number[]): Promise<number> {
  return image.evaluate(async (image: HTMLImageElement, colour) => {
    await image.decode().catch(() => {});
    const paper = new OffscreenCanvas(64, 64).getContext("2d");
    paper?.drawImage(image, 0, 0, 64, 64);
    const pixels = paper?.getImageData(0, 0, 64, 64).data ?? [];
    let near = 0;
    for (let at = 0; at < pixels.length; at += 4) {
      if (colour.every((channel, index) => Math.abs((pixels[at + index] ?? 0) - channel) < 50)) near++;
    }
    return near / 64 / 64;
  }, colour);
}

const GREEN = [0, 255, 0];
const preview = (page: Page) => page.locator(".bench-preview img[alt]:not([alt=''])");
const turnsGreen = (image: Locator, least: number) => becomes(async () => (await shareOf(image, GREEN)) > least, true);
const radio = (page: Page, name: string) => page.getByRole("radio", { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();

async function visit(page: Page, place: string): Promise<void> {
  await page.goto(page.url().replace(/(#\/[^/]+).*/, `$1/${place}`));
}

test("an editor makes a character, a set and a prop, and a viewer sees them but cannot change them", async () => {
  const page = await windowOf(given("STORY_OWNER"));
  const phone = await windowOf("vera@example.test", {
    locale: "es-ES",
    colorScheme: "dark",
    viewport: { width: 390, height: 800 },
  });
  for (const window of [page, phone]) {
    await window.goto(`${site}/`);
    await window.waitForURL(/#\/.+\/show$/);
    await visit(window, "cast");
  }

  // Ivy is only in a script until she is saved.
  await page.getByRole("heading", { name: "Cast from your scripts" }).waitFor();
  await assertAccessible(page);
  await page.getByRole("link", { name: /^Ivy/ }).click();
  assert.equal(await shareOf(preview(page), GREEN), 0);
  await page.getByRole("group", { name: "Skin or fur" }).getByLabel("Any other colour").fill("#00ff00");
  await turnsGreen(preview(page), 0.01);
  await button(page, "Shuffle").click();
  await becomes(() => shareOf(preview(page), GREEN), 0);
  await page.keyboard.press("Control+z");
  await tab(page, "Extras");
  await radio(page, "Top hat").check();
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await becomes(() => radio(page, "Wizard").isChecked(), true);
  await turnsGreen(page.locator(".tile", { hasText: "Wizard" }).locator("img"), 0.01);
  await assertAccessible(page);

  await tab(page, "Voice");
  await page.getByRole("radio", { name: /^oak/i }).check();
  await page.getByText("Heard in the draft voice.").waitFor();
  await tab(page, "Details");
  await page.getByLabel("Name", { exact: true }).fill("Ivy <b>Green</b>");
  await page.keyboard.press("Control+s");
  await page.waitForURL(/cast\/char\.ivy-b-green-b/);
  await page.getByText("1 line · 1 episode").waitFor();
  await button(page, "More").click();
  assert.ok((await downloadBy(page.getByRole("menuitem", { name: "Download the model sheet" }))).bytes.includes("PNG"));

  await phone.getByRole("link", { name: /^Ivy <b>Green<\/b>/ }).click();
  await turnsGreen(preview(phone), 0.01);
  assert.equal(
    await phone
      .getByRole("button", { name: /Guardar|Al azar/ })
      .or(phone.getByRole("tab"))
      .count(),
    0,
  );
  await assertAccessible(phone);

  await visit(page, "sets");
  await page.getByRole("link", { name: /^Park/ }).click();
  await radio(page, "Farm").check();
  await tab(page, "Colours");
  await page.getByRole("group", { name: "Grass" }).getByLabel("Any other colour").fill("#00ff00");
  await turnsGreen(preview(page), 0.03);
  await assertAccessible(page);
  await tab(page, "Your picture");
  const chooser = page.locator("main input[type=file], dialog input[type=file]");
  await chooser.setInputFiles({ ...picture(""), buffer: Buffer.from("No picture") });
  await page.getByRole("alert").filter({ hasText: "PNG" }).waitFor();
  await chooser.setInputFiles(picture("#00ff00"));
  await page.waitForURL(/sets\/park/);
  await visit(phone, "sets");
  await turnsGreen(phone.getByRole("link", { name: /^Park/ }).locator("img"), 0.8);
  assert.ok(await phone.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));

  await visit(page, "world");
  await page.getByRole("button", { name: /^Knock/ }).click();
  await assertAccessible(page);
  await button(page, "New prop").click();
  await page.getByLabel("What scripts call it").fill("trophy, prize");
  await chooser.setInputFiles(picture("#00ff00"));
  await button(page, "Add").click();
  await page.getByLabel("Size").fill("500");
  await turnsGreen(preview(page), 0.05);
  await choose(page, "More", "Delete");
  await button(page, "Delete").click();
  await radio(page, "Sepia").check();
  await becomes(() => shareOf(phone.getByRole("link", { name: /^Park/ }).locator("img"), GREEN), 0);
  assert.equal(await page.getByRole("link", { name: /^trophy/ }).count(), 0);
});
