// Chromium, and what stories do in it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { given, rwctl, site } from "./appliance";

export { given, rwctl, site };

/** Long enough for a busy machine. Only a failing story waits this long. */
const DEADLINE_MS = 60_000;

function findChromium(): string {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) =>
    given("PATH")
      .split(delimiter)
      .map((folder) => resolve(folder, name)),
  );
  return paths.find(existsSync) ?? assert.fail("Install Chromium, or name it in CHROMIUM.");
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-audio-capture=${process.env.STORY_MICROPHONE ?? ""}`,
  ],
});
after(() => browser.close());

/** Exceptions, and whatever the content security policy refused. Any of them fails the story. */
const faults: string[] = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

/** A window with cookies and storage of its own. */
export async function newWindow(options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(DEADLINE_MS);
  context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
  context.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  return context.newPage();
}

/** A window in which the person is already signed in, and past the welcome of a first visit. */
export async function windowOf(email: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await newWindow(options);
  const [name = "", value = ""] = rwctl("session", email).split("=");
  await page.context().addCookies([{ name, value, url: site }]);
  await page.request.get(`${site}/api/session`);
  return page;
}

export async function becomes<T>(look: () => Promise<T>, expected: T): Promise<void> {
  const deadline = Date.now() + DEADLINE_MS;
  while (Date.now() < deadline) {
    if (isDeepStrictEqual(await look(), expected)) return;
    await sleep(50);
  }
  assert.deepEqual(await look(), expected);
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

export const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

export async function choose(page: Page, menu: string, item: string): Promise<void> {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Runs the first command of the palette that has these words. */
export async function command(page: Page, words: string): Promise<void> {
  await page.keyboard.press("Control+k");
  await page.locator(".palette input").fill(words);
  await page.locator(".palette [role=option]").first().waitFor();
  await page.keyboard.press("Enter");
}

export const editor = (page: Page) => page.getByRole("textbox", { name: "Script", exact: true });

/** As much of the script as is near the window. */
export const textIn = async (page: Page) => (await editor(page).locator(".cm-line").allTextContents()).join("\n");

export async function typeAfter(page: Page, words: string, typing: string): Promise<void> {
  await editor(page).getByText(words).click();
  await page.keyboard.press("End");
  await page.keyboard.type(typing);
}

export const saveState = (page: Page, state: string) =>
  page.locator(".save-state").getByText(state, { exact: true }).waitFor();

export async function pickFile(page: Page, name: string, contents: string | Buffer): Promise<void> {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
  await picker.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

export async function downloadBy(control: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Runs axe on the page as it stands. */
export async function assertAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ resultTypes: ["violations"], preload: false })`,
  );
  assert.deepEqual(
    violations.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`)),
    [],
  );
}
