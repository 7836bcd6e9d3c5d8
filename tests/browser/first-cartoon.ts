import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import {
  assertAccessible,
  becomes,
  button,
  choose,
  command,
  downloadBy,
  editor,
  given,
  heading,
  link,
  newWindow,
  pickFile,
  rwctl,
  site,
  windowOf,
} from "./stage";

const owner = given("STORY_OWNER");
const SCRIPT = "Title: Wet <b>Paint</b>\r\n\r\nEXT. PARK - DAY\r\n\r\nIVY\r\nMind the bench.\r\n";

async function mailedCode(): Promise<string> {
  const mails = async (): Promise<{ text: string }[]> => (await fetch(given("STORY_INBOX"))).json();
  await becomes(async () => (await mails()).length > 0, true);
  return (await mails()).at(-1)?.text.match(/\b\d{6}\b/)?.[0] ?? assert.fail("The mail holds no code.");
}

const emailField = (page: Page) => page.getByRole("textbox", { name: "Email" });

const isDrawn = (image: Locator) => image.evaluate((image: HTMLImageElement) => image.naturalWidth > 0);

test("a newcomer signs in, makes a show, takes the tour, imports a script, renders it and watches it", async () => {
  const page = await newWindow();
  await page.goto(`${site}/`);
  await emailField(page).fill(owner);
  await page.keyboard.press("Enter");
  const code = page.getByLabel("Code", { exact: true });
  await code.fill("12");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  await assertAccessible(page);
  await code.fill((await mailedCode()).replace(/^.../, "$& "));
  await page.keyboard.press("Enter");

  await page.getByRole("dialog", { name: "Make your show" }).waitFor();
  await becomes(() => isDrawn(page.locator(".poster img")), true);
  await becomes(() => isDrawn(page.locator(".episode img")), true);
  assert.match(await page.locator(".episode").innerText(), /\d:\d\d/);
  await page.keyboard.type("Night Bus\n");
  await heading(page, "Night Bus").waitFor();
  await assertAccessible(page);
  // By key, as the tour's card moves with the page that is loading under it.
  await button(page, "Next").press("Enter");
  await editor(page).getByText("Edie stands by the table.").waitFor();
  for (let step = 2; step < 5; step++)
    await page
      .getByRole("dialog")
      .filter({ hasText: `${step} of 5` })
      .getByText("Next")
      .press("Enter");
  await button(page, "Done").press("Enter");

  await link(page, "Show").click();
  await pickFile(page, "novel.fountain", Buffer.alloc(2 * 1024 * 1024 + 1, "a"));
  await page.getByText("novel.fountain is over 2 MB").waitFor();
  await button(page, "Dismiss").click();
  await pickFile(page, "scan.txt", "%PDF-1.7");
  await page.getByText("This is a PDF").waitFor();
  await button(page, "Dismiss").click();
  await pickFile(page, "paint.fountain", SCRIPT);
  await heading(page, "Wet <b>Paint</b>").waitFor();

  await choose(page, "Render", "Preview");
  await page.getByRole("progressbar", { name: "Render progress" }).waitFor();
  await link(page, "Watch").click();
  const watched = () =>
    page.locator("video").evaluate((video: HTMLVideoElement & { webkitAudioDecodedByteCount: number }) => ({
      playing: video.currentTime > 0.5,
      size: [video.videoWidth, video.videoHeight],
      sound: video.webkitAudioDecodedByteCount > 0,
      captioned: [...(video.textTracks[0]?.cues ?? [])].some((cue) => (cue as VTTCue).text.includes("Mind the bench.")),
    }));
  await becomes(watched, { playing: true, size: [960, 540], sound: true, captioned: true });
  await page.getByRole("textbox", { name: "Add a comment" }).fill("More paint");
  await page.keyboard.press("Enter");
  await page
    .getByRole("article")
    .filter({ hasText: /0:0\d.*More paint/ })
    .waitFor();
  await assertAccessible(page);

  const video = await downloadBy(page.getByRole("link", { name: "Download" }).first());
  assert.match(video.name, /^wet-.*-preview\.mp4$/);
  assert.equal(video.bytes.toString("ascii", 4, 8), "ftyp");
  await page.getByRole("button", { name: "More for Preview" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete").click();
  await page.getByText("This video is not here").waitFor();

  await page.goBack();
  await editor(page).waitFor();
  const address = page.url();
  await choose(page, "Account", "Sign out");
  await emailField(page).waitFor();
  await page.goto(address);
  await emailField(page).waitFor();
});

test("shows keep their sockets and their places, and renders wait their turn", async () => {
  const page = await windowOf(owner);
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await page.goto(`${site}/studio/#/marigold/script/tea`);
  await choose(page, "Render", "Full HD");
  await page.getByText(/Voicing lines|Drawing frames/).waitFor();

  await command(page, "night bus");
  await link(page, "Wet <b>Paint</b>").click();
  await editor(page).waitFor();
  await command(page, "render preview");
  await page.getByText("Next in line").waitFor();
  await button(page, "Cancel").click();
  await button(page, "Cancel").waitFor({ state: "detached" });

  await page.keyboard.press("Control+o");
  await link(page, "The Marigold").click();
  await heading(page, "A Very Good Year for Ferns").waitFor();
  await link(page, "Show").click();
  const row = page.getByRole("listitem").filter({ hasText: "Full HD" });
  await row.getByRole("button", { name: "Cancel" }).click();
  await row.getByText("Cancelled").waitFor();
  assert.equal(sockets, 2);

  await choose(page, "More for A Very Good Year for Ferns", "Rename");
  await page.keyboard.type("Ferns\n");
  await choose(page, "More for Ferns", "Delete");
  await button(page, "Delete").click();
  await page.getByText("No episodes yet").waitFor();
  await link(page, "Show settings").click();
  await page.getByLabel("Title").fill("The Fern");
  await page.keyboard.press("Enter");
  await button(page, "The Fern: Switch show").waitFor();
  await assertAccessible(page);
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("button", { name: "Deleted tea" }).click();
  await button(page, "Bring it back").click();
  await page.getByRole("button", { name: "Added" }).nth(1).waitFor();
  await link(page, "Show").click();
  await link(page, "Ferns").waitFor();
});

test("the service's owner sees its announcement, the console and their own account", async () => {
  rwctl("settings", "set", "announcement.text", "Back <i>soon</i>");
  rwctl("settings", "set", "announcement.on", "on");
  const page = await windowOf(owner);
  await page.goto(`${site}/studio/#/marigold/nowhere`);
  await page.getByText("Back <i>soon</i>").waitFor();
  await button(page, "Dismiss").click();
  await link(page, "Back to the show").click();
  const [console] = await Promise.all([page.waitForEvent("popup"), command(page, "admin")]);
  await console.waitForURL(`${site}/admin`);
  await console.close();

  await choose(page, "Account", "Account settings");
  await page.getByRole("tab", { name: "Notifications" }).click();
  await page.getByLabel("Someone mentions you").selectOption("off");
  await page.getByRole("tab", { name: "Notifications" }).press("ArrowRight");
  const signOuts = page.getByRole("tabpanel").getByRole("button", { name: "Sign out" });
  await signOuts.first().click();
  await becomes(() => signOuts.count(), 0);
  await assertAccessible(page);
  await page.goBack();
  assert.equal(await page.getByLabel("Someone mentions you").inputValue(), "off");

  await page.goBack();
  await page.getByLabel("Theme").selectOption("dark");
  await page.getByLabel("Language").selectOption("es");
  await heading(page, "Cuenta").waitFor();
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
  assert.equal(await page.getByText("Back <i>soon</i>").count(), 0);
});
