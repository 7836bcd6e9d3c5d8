import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { NOISE, READING, SILENCE } from "./recordings";
import { assertAccessible, becomes, button, given, site, windowOf } from "./stage";

const MONDAY = "We ran out on Monday.";
const takes = (page: Page) => page.locator(".booth-take");
const isPicked = (page: Page, number: number) => button(page, `Picked: Take ${number}`).waitFor();

async function enter(page: Page): Promise<void> {
  await page.goto(`${site}/`);
  await page.waitForURL(/#\/.+\/show$/);
  // The middle of the speech, as a link from the editor's caret may have it.
  await page.goto(page.url().replace(/show$/, "booth/tea/21"));
  await page.locator(".booth-words", { hasText: MONDAY }).waitFor();
}

const upload = (page: Page, file: Parameters<Page["setInputFiles"]>[1]) =>
  page.locator(".booth-desk input[type=file]").setInputFiles(file);

test("an actor records, uploads, listens, picks and deletes, while a viewer looks on from a phone", async () => {
  const page = await windowOf(given("STORY_OWNER"), { permissions: [] });
  const phone = await windowOf("vera@example.test", {
    locale: "es-ES",
    colorScheme: "dark",
    viewport: { width: 390, height: 800 },
  });
  await Promise.all([enter(page), enter(phone)]);
  const alert = (words: string) => page.getByRole("alert").filter({ hasText: words }).waitFor();

  await button(page, "Record").click();
  await alert("not allowed to use the microphone");
  for (const [file, words] of [
    [SILENCE, "is silent"],
    [NOISE, "Only noise"],
    [{ name: "take.mp3", mimeType: "audio/mpeg", buffer: Buffer.from("Not sound at all") }, "not a WAV"],
  ] as const) {
    await upload(page, file);
    await alert(words);
  }
  assert.equal(await takes(page).count(), 0);

  await page.context().grantPermissions(["microphone"]);
  await page.keyboard.press("r");
  await page.getByText(/^Ready in/).waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Record after a count of three").waitFor();
  await page.waitForFunction(() => (document.querySelector("meter")?.value ?? -60) > -30);
  await page.keyboard.press("r");
  await page
    .locator(".booth-gauge")
    .getByText(/^0:0[4-9]$/)
    .waitFor();
  await page.keyboard.press("r");
  await page.getByText("Take 1 is kept").waitFor();

  await upload(page, READING);
  await isPicked(page, 2);
  await button(page, "Pick: Take 1").click();
  await isPicked(page, 1);
  await button(page, "Pick: Take 2").waitFor();
  await button(page, "Listen to take 2").click();
  await page.waitForFunction(() => document.querySelector(".booth-wave .played")?.getAttribute("d"));
  await page.locator(".booth-speaker .shown:not([data-mouth=X]) img").waitFor();
  await page.getByText(/1 of \d+ recorded/).waitFor();
  await assertAccessible(page);

  await phone.getByText("siguen la toma 1").waitFor();
  await button(phone, "Escuchar la toma 1").waitFor();
  assert.equal(await phone.getByRole("button", { name: /Grabar|Subir|Elegir|Eliminar/ }).count(), 0);
  assert.ok(await phone.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
  await assertAccessible(phone);

  await page.getByLabel("Whose lines").selectOption("MINA");
  await button(page, "Previous line").click();
  await page.locator(".booth-words", { hasText: "The tea critic is coming" }).waitFor();
  await page.getByText("None yet").waitFor();
  await page.keyboard.press("j");
  await button(page, "Delete take 1").click();
  await button(page, "Delete").click();
  await page.getByText("None is picked").waitFor();
  await becomes(() => takes(phone).count(), 1);
});
