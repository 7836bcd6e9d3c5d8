import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  becomes,
  button,
  command,
  downloadBy,
  editor,
  heading,
  link,
  rwctl,
  saveState,
  site,
  textIn,
  typeAfter,
  windowOf,
} from "./stage";

const writer = "writer@example.test";
rwctl("users", "add", writer);

const SCENE = "EXT. PARK - DAY\n\nIVY\nMind the bench.\n\nBEN\nToo late.";

async function exported(page: Page): Promise<string> {
  await button(page, "Export").click();
  return (await downloadBy(page.getByRole("menuitem", { name: "Fountain" }))).bytes.toString();
}

/** Stands between a window and the real socket, as a bad network would. */
async function unreliableLine(page: Page) {
  const line = { up: true, losesAnswerToSave: false, cut: async () => {} };
  await page.routeWebSocket(/\/ws\?/, async (browser) => {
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

test("a new episode is laid out, completed, checked, searched and restored", async () => {
  const page = await windowOf(writer);
  await page.goto(`${site}/studio/#/marigold/script/absent`);
  await link(page, "Back to the show").click();
  await button(page, "New episode").click();
  await page.keyboard.type("Año uno\n");
  await heading(page, "Año uno").waitFor();
  await button(page, "Guide").click();
  await heading(page, "Someone new").waitFor();
  await assertAccessible(page);
  await button(page, "Problems").click();
  await page.getByText("The director can stage every line").waitFor();
  const starter = await exported(page);

  const complete = async (begun: string, option: string) => {
    await page.keyboard.type(begun);
    await page.getByRole("option", { name: option }).click();
  };
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await complete("\nEXT. PARK - D", "DUSK");
  await complete("\n\not", "OTTO");
  await page.keyboard.type("\nHi.\n\n[[unclosed");
  const indentOf = (words: string) =>
    editor(page)
      .getByText(words, { exact: true })
      .evaluate((line) => Number.parseFloat(getComputedStyle(line).paddingLeft));
  assert.ok((await indentOf("OTTO")) > (await indentOf("Hi.")));
  assert.ok((await indentOf("Hi.")) > (await indentOf("EXT. PARK - DUSK")));

  await page.keyboard.press("Control+Home");
  await page
    .getByRole("button", { name: /^Line 24/ })
    .first()
    .click();
  await becomes(() => editor(page).evaluate((editor) => editor === document.activeElement), true);
  assert.equal(await editor(page).locator(".cm-lintRange").last().innerText(), "[[unclosed");
  await page.keyboard.type("Otto waves. ");

  await page.keyboard.press("Control+f");
  await page.keyboard.type("otto\n");
  await page.getByText("1 of 2").waitFor();
  await button(page, "Match case").click();
  await page.getByLabel("Find", { exact: true }).fill("Otto");
  await page.getByLabel("Replace with").fill("Edie");
  await button(page, "All").click();
  await button(page, "Scenes").click();
  await button(page, "2 EXT. PARK - DUSK").waitFor();
  await saveState(page, "Saved");
  await assertAccessible(page);
  assert.equal(await exported(page), `${starter}\nEXT. PARK - DUSK\n\nOTTO\nHi.\n\nEdie waves. [[unclosed`);
  await button(page, "Export").click();
  assert.equal(
    (await downloadBy(page.getByRole("menuitem", { name: "Screenplay" }))).bytes.toString("ascii", 0, 4),
    "%PDF",
  );

  await button(page, "History").click();
  await page.getByRole("complementary").getByRole("listitem").last().click();
  await page.getByRole("radio", { name: "Since then" }).check();
  await page.getByRole("insertion").getByText("Edie waves.").waitFor();
  await button(page, "Restore this version").click();
  await becomes(() => exported(page), starter);
});

test("a draft survives a lost connection, a reload and a lost answer, and a conflict shows both texts", async () => {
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
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft"))), []);

  // The save arrives, so the typing after it must not be taken for a rival to it.
  line.losesAnswerToSave = true;
  await typeAfter(page, "Mind the bench.", " One.");
  await saveState(page, "Kept on this device");
  await page.keyboard.type(" Two.");
  await line.mend();
  const settled = both.replace("Please.", "Please. One. Two.");
  await becomes(() => textIn(other), settled);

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
  await becomes(() => textIn(other), `${settled} Oops.`);

  await disagree(" Hmm.", " Well.");
  await button(page, "Use the saved version").click();
  await becomes(() => textIn(page), `${settled} Oops. Well.`);
  await editor(page).press("Control+z");
  await becomes(() => textIn(other), `${settled} Oops. Hmm.`);
  await saveState(page, "Saved");

  await disagree(" So.", " Anyway.");
  await button(page, "Copy this passage into your version").press("Enter");
  await button(page, "Keep my version").click();
  await becomes(() => textIn(page), `${settled} Oops. Hmm. Anyway.`);
});

test("Studio rides out a restart and maintenance, and follows a sign-out in another tab", async () => {
  const page = await windowOf(writer);
  await page.goto(`${site}/studio/#/marigold/script/tea`);
  await editor(page).waitFor();
  rwctl("restart", "web");
  await typeAfter(page, "Title:", " II");
  await saveState(page, "Saved");
  assert.match(await exported(page), /^Title: .* II\n/);

  rwctl("settings", "set", "maintenance.message", "Oiling the projector");
  rwctl("settings", "set", "maintenance.on", "on");
  await page.getByText("Oiling the projector").waitFor();
  rwctl("settings", "set", "maintenance.on", "off");
  await page.reload();
  await editor(page).waitFor();

  const tab = await page.context().newPage();
  await tab.goto(`${site}/studio/#/~/account`);
  await button(tab, "Account").press("Enter");
  await tab.keyboard.press("ArrowUp");
  await tab.keyboard.press("Enter");
  await page.waitForURL(`${site}/login#/marigold/script/tea`);
});

test("someone who has no show can make one, and delete it", async () => {
  rwctl("settings", "set", "accounts.demo", "off");
  rwctl("users", "add", "newcomer@example.test");
  const page = await windowOf("newcomer@example.test");
  await page.goto(`${site}/studio/`);
  await button(page, "New show").click();
  await page.getByRole("radio", { name: "An empty stage" }).check();
  await page.getByLabel("Title").fill("Night Bus");
  await page.keyboard.press("Enter");
  await heading(page, "Night Bus").waitFor();
  await command(page, "show settings");
  await button(page, "Delete").click();
  await page.keyboard.type("Night Bus\n");
  await heading(page, "You have no show yet").waitFor();
});
