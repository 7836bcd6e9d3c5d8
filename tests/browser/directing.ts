import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { drawn, levelsFromStill, openScript, position } from "./player";
import { assertAccessible, becomes, button, editor, rwctl, saveState, site, typeAfter, windowOf } from "./stage";

const SCRIPT = `Title: Wet Paint

EXT. PARK - NIGHT

It is raining.

IVY
Mind the bench.

BEN
Too late.

Ben waves.
`;
const PHONE = { locale: "es-MX", colorScheme: "dark", viewport: { width: 390, height: 844 }, hasTouch: true } as const;

const lane = (page: Page, name: string) => page.getByRole("toolbar", { name, exact: true });
const clip = (page: Page, row: string, name: string | RegExp) => lane(page, row).getByRole("button", { name });
const caption = (page: Page, text: string) => page.locator(".player-caption").getByText(text).waitFor();
const widthOf = async (element: Locator) => (await element.boundingBox())?.width ?? 0;

/** Notes the length of each sound as it is started, other than the tone of a room. */
const LISTENER = `window.heard = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    const isAudible = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.1);
    if (!this.loop && isAudible) heard.push(this.buffer.duration);
    return start.apply(this, when);
  };`;

test("the cartoon follows the typing, plays, and is directed on the timeline", async () => {
  for (const name of ["dora", "vic"]) rwctl("users", "add", `${name}@example.test`);
  const page = await windowOf("dora@example.test", { viewport: { width: 1440, height: 900 } });
  await page.addInitScript(LISTENER);
  await openScript(page, "paint", SCRIPT);

  await typeAfter(page, "Too late.", " It is wet!");
  await caption(page, "Too late. It is wet!");
  const late = clip(page, "Lines", "Ben: Too late. It is wet!");
  await late.and(page.locator("[aria-current]")).locator("path[d]").waitFor();
  await lane(page, "Shots").locator("[style*=blob]").first().waitFor();

  // From the title, through the dissolve and the camera's move, and on into the first line.
  await page.locator(".player [role=slider]").focus();
  await page.keyboard.press("Home");
  await becomes(async () => (await drawn(page)).endsWith(":0"), true);
  await clip(page, "Scenes", "EXT. PARK").click();
  await button(page, "Play").click();
  await caption(page, "Mind the bench.");
  await becomes(() => page.evaluate("heard.length > 0"), true);
  await button(page, "Pause").click();
  const levels = await levelsFromStill(page);
  assert.ok(levels < 2.5, `the picture is ${levels} levels from the engine's`);
  const paused = await position(page);
  await page.keyboard.press("ArrowLeft");
  await becomes(() => position(page), paused - 1);

  await late.click();
  await editor(page).locator(".is-playing").getByText("BEN").first().waitFor();
  await page.getByLabel("Mood").selectOption("angry");
  await clip(page, "Lines", /Too late.*changed by hand/).waitFor();
  const [start, box] = [await position(page), await late.boundingBox()];
  assert.ok(box);
  await page.mouse.move(box.x + 10, box.y + 10);
  await page.mouse.down();
  await page.mouse.move(box.x + 110, box.y + 10, { steps: 3 });
  await page.mouse.up();
  await becomes(async () => (await position(page)) > start + 12, true);
  await page.getByRole("radio", { name: "Shot", exact: true }).check();
  await page.getByRole("radio", { name: "Wide" }).check();
  await clip(page, "Shots", /Wide.*changed by hand/).waitFor();
  await page.keyboard.press("Control+z");
  await clip(page, "Shots", /changed by hand/).waitFor({ state: "detached" });
  await page.keyboard.press("Control+Shift+z");
  await clip(page, "Shots", /Wide.*changed by hand/).waitFor();
  await page.getByRole("radio", { name: "Scene", exact: true }).check();
  await page.getByRole("slider", { name: "Ivy" }).fill("0.8");
  await clip(page, "Scenes", /changed by hand/).waitFor();
  await assertAccessible(page);

  await typeAfter(page, "It is raining.", "\n\nBEN\nToo late. It is wet!");
  const directed = () =>
    lane(page, "Lines")
      .locator("button")
      .evaluateAll((all) => all.map((it) => it.matches(".directed")));
  await becomes(directed, [false, false, true]);
  await late.last().click();
  await page.keyboard.press("ArrowLeft");
  await clip(page, "Lines", "Ivy").and(page.locator(":focus")).waitFor();
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await becomes(() => page.locator(".timeline-clip.directed").count(), 0);
  await button(page, "Redo direction").click();
  await becomes(directed, [false, false, true]);

  const ivy = clip(page, "Lines", "Ivy");
  const narrow = await widthOf(ivy);
  await button(page, "Zoom in").click();
  await becomes(async () => (await widthOf(ivy)) > narrow * 1.5, true);
  const [wide, place] = [await widthOf(ivy), await position(page)];
  await page.reload();
  await becomes(async () => [await widthOf(ivy), await position(page)].join(), [wide, place].join());
  await button(page, "Show the whole episode").click();
  await becomes(async () => (await widthOf(ivy)) < narrow * 1.2, true);
  await page.keyboard.press("c");
  await page.locator(".player-caption").waitFor({ state: "detached" });
  await button(page, "Full screen").click();
  await becomes(async () => (await widthOf(page.locator(".player canvas"))) > 1300, true);
  await button(page, "Leave full screen").click();

  await saveState(page, "Saved");
  await button(page, "Share").click();
  await page.getByLabel("Email addresses").fill("vic@example.test");
  await page.getByLabel("Role", { exact: true }).selectOption("viewer");
  await button(page, "Invite").click();
  await page.getByText("Viewer · Waiting").waitFor();

  const phone = await windowOf("vic@example.test", PHONE);
  await phone.goto(`${site}/studio/`);
  await phone.locator(".bell").tap();
  await button(phone, "Aceptar").tap();
  await phone.waitForURL(/~marigold/);
  await phone.goto(phone.url().replace(/(~marigold).*/, "$1/script/wet-paint"));
  await button(phone, "Línea de tiempo").tap();
  await clip(phone, "Frases", "cambiado a mano").tap();
  await phone.getByRole("definition").getByText("Enfado").waitFor();
  assert.equal(
    await phone.locator(".timeline select, .timeline [type=range], .timeline [aria-label^=Deshacer]").count(),
    0,
  );
  await assertAccessible(phone);
  await button(phone, "Reproducir").tap();
  await button(phone, "Pausar").waitFor();
  await phone.locator(".player canvas").tap();
  await button(phone, "Reproducir").waitFor();
});
