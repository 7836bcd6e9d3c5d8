import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, becomes, button, downloadBy, rwctl, site, windowOf } from "./stage";

const writer = "writer@example.test";
rwctl("users", "add", writer);

const SCENE = "EXT. PARK - DAY\n\nIVY\nMind the bench.\n\nBEN\nToo late.";

const editor = (page: Page) => page.getByRole("textbox", { name: "Script", exact: true });
const textIn = async (page: Page) => (await editor(page).locator(".cm-line").allTextContents()).join("\n");
const saveState = (page: Page, state: string) =>
  page.locator(".save-state").getByText(state, { exact: true }).waitFor();

async function typeAfter(page: Page, words: string, typing: string): Promise<void> {
  await editor(page).getByText(words).click();
  await page.keyboard.press("End");
  await page.keyboard.type(typing);
}

async function exported(page: Page): Promise<string> {
  await button(page, "Export").click();
  return (await downloadBy(page.getByRole("menuitem", { name: "Fountain" }))).bytes.toString();
}

/** Stands between a window and the real socket, as a bad network would. */
async function unreliableLine(page: Page) {
  const line = { up: true, losesAnswerToSave: false, cut: async () => {} };
  await page.routeWebSocket(/\/ws$/, async (browser) => {
    if (!line.up) return browser.close();
    const daemon = browser.connectToServer();
    line.cut = async () => {
      line.up = false;
      await Promise.all([browser.close(), daemon.close()]);
    };
    daemon.onMessage(async (message) => {
      if (line.losesAnswerToSave && message.includes('"revision"')) await line.cut();
      else browser.send(message);
    });
  });
  const mend = async () => {
    Object.assign(line, { up: true, losesAnswerToSave: false });
    await page.evaluate(() => dispatchEvent(new Event("online")));
  };
  return Object.assign(line, { mend });
}

/** Drops a script on Studio, which opens it as a new episode. */
async function startWriting() {
  const page = await windowOf(writer);
  const line = await unreliableLine(page);
  await page.goto(`${site}/studio/#/marigold/watch`);
  await page.getByText("Nothing to watch yet").waitFor();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "park.fountain"));
    return transfer;
  }, SCENE);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await becomes(() => textIn(page), SCENE);
  return { page, line };
}

async function secondWindow(first: Page): Promise<Page> {
  const page = await windowOf(writer);
  await page.goto(first.url());
  await editor(page).waitFor();
  return page;
}

test("a new episode is laid out, checked and saved as it is typed", async () => {
  const page = await windowOf(writer);
  await page.goto(`${site}/studio/#/marigold/script/absent`);
  await page.getByRole("link", { name: "Back to the show" }).click();
  await button(page, "New episode").click();
  await page.keyboard.type("Año uno\n");
  await page.getByRole("heading", { name: "Año uno" }).waitFor();
  await page.getByText("The director can stage every line").waitFor();

  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\nCLEO\nHi.\n\n[[unclosed");
  const indentOf = (words: string) =>
    editor(page)
      .getByText(words, { exact: true })
      .evaluate((line) => Number.parseFloat(getComputedStyle(line).paddingLeft));
  assert.ok((await indentOf("CLEO")) > (await indentOf("Hi.")));
  assert.ok((await indentOf("Hi.")) > (await indentOf("Ben jumps.")));

  await page.keyboard.press("Control+Home");
  await page
    .getByRole("button", { name: /^Line 22/ })
    .first()
    .click();
  assert.equal(await editor(page).locator(".cm-lintRange").last().innerText(), "[[unclosed");
  await becomes(() => editor(page).evaluate((editor) => editor === document.activeElement), true);
  await page.keyboard.type("Cleo waves. ");
  await saveState(page, "Saved");
  await assertAccessible(page);
  assert.match(await exported(page), /^Title: Año uno\n.*\nCLEO\nHi\.\n\nCleo waves\. \[\[unclosed$/s);
});

test("a draft written offline survives a reload, and merges with changes made meanwhile", async () => {
  const { page, line } = await startWriting();
  const other = await secondWindow(page);
  await line.cut();
  await typeAfter(page, "Too late.", " Again.");
  await saveState(page, "Kept on this device");
  await page.getByText("Offline, and reconnecting").waitFor();
  assert.equal(await exported(page), `${SCENE} Again.`);
  await typeAfter(other, "Mind the bench.", " Please.");
  await saveState(other, "Saved");

  await page.reload();
  await page.getByText("Your show did not open").waitFor();
  await line.mend();
  const both = `${SCENE.replace("bench.", "bench. Please.")} Again.`;
  await becomes(() => Promise.all([textIn(page), textIn(other)]), [both, both]);
  await saveState(page, "Saved");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a conflict shows both texts, and either can be chosen", async () => {
  const { page, line } = await startWriting();
  const other = await secondWindow(page);
  const disagree = async (mine: string, theirs: string) => {
    await line.cut();
    await typeAfter(page, "Too late.", mine);
    await typeAfter(other, "Too late.", theirs);
    await saveState(other, "Saved");
    await line.mend();
    await page.getByRole("textbox", { name: "Your version" }).getByText(mine).waitFor();
    await page.getByRole("textbox", { name: "Saved version" }).getByText(theirs).waitFor();
  };

  await disagree(" Oops.", " Drat.");
  await button(page, "Keep my version").click();
  await becomes(() => textIn(other), `${SCENE} Oops.`);

  await disagree(" Hmm.", " Well.");
  await button(page, "Use the saved version").click();
  await becomes(() => textIn(page), `${SCENE} Oops. Well.`);
  await editor(page).press("Control+z");
  await becomes(() => textIn(other), `${SCENE} Oops. Hmm.`);
  await saveState(page, "Saved");

  await disagree(" So.", " Anyway.");
  await button(page, "Copy this passage into your version").press("Enter");
  await button(page, "Keep my version").click();
  await becomes(() => textIn(page), `${SCENE} Oops. Hmm. Anyway.`);
});

test("a save whose answer was lost is no rival to the typing after it", async () => {
  const { page, line } = await startWriting();
  await saveState(page, "Saved");
  line.losesAnswerToSave = true;
  await typeAfter(page, "Too late.", " One.");
  await saveState(page, "Kept on this device");
  await page.keyboard.type(" Two.");
  await line.mend();
  await saveState(page, "Saved");
  assert.equal(await exported(page), `${SCENE} One. Two.`);
});

test("Studio rides out a restart, takes a new name, and follows a sign-out in another tab", async () => {
  const page = await windowOf(writer);
  await page.goto(`${site}/studio/#/marigold/script/tea`);
  await editor(page).waitFor();
  rwctl("restart", "web");
  await typeAfter(page, "Title:", " II");
  await saveState(page, "Saved");
  assert.match(await exported(page), /^Title: .* II\n/);

  await button(page, "Account").press("Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Émile\n");
  await becomes(() => button(page, "Account").innerText(), "É");

  const tab = await page.context().newPage();
  await tab.goto(`${site}/studio/`);
  await button(tab, "Account").press("Enter");
  await tab.keyboard.press("ArrowUp");
  await tab.keyboard.press("Enter");
  await page.waitForURL(`${site}/login#/marigold/script/tea`);
});

test("someone who has no show can make one", async () => {
  rwctl("settings", "set", "DEMOSETTING", "false");
  rwctl("users", "add", "newcomer@example.test");
  const page = await windowOf("newcomer@example.test");
  await page.goto(`${site}/studio/`);
  await button(page, "Make a show").click();
  await page.keyboard.type("Night Bus\n");
  await page.getByRole("heading", { name: "Night Bus" }).waitFor();
});
