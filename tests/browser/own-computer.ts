import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assertAccessible, button, given, link, site, windowOf } from "./stage";

test("a person sees how long a render will take, pairs their computer and renders on it", async (story) => {
  const page = await windowOf(given("STORY_OWNER"));
  const script = `${site}/studio/#/marigold/script/script`;
  await page.goto(script);
  await button(page, "Render").click();
  await page.getByRole("menuitem", { name: /^Preview about \d+ sec/ }).waitFor();
  assert.equal(await page.getByRole("menuitem").count(), 2);

  await page.goto(`${site}/studio/#/marigold/account/computers`);
  await button(page, "Pair a computer").click();
  const [program = "", ...words] = (await page.getByLabel("Run this on the computer").inputValue()).split(" ");
  await assertAccessible(page);
  const home = mkdtempSync(join(tmpdir(), "runner-"));
  const runner = spawn(join(dirname(given("STORY_RWCTL")), program), [...words, "--name", "Attic <b>"], {
    env: { XDG_CONFIG_HOME: home },
  });
  story.after(() => runner.kill());
  story.after(() => rmSync(home, { recursive: true }));
  let said = "";
  runner.stderr.on("data", (words: Buffer) => (said += words));
  await page.getByText("Connected", { exact: true }).waitFor();
  await button(page, "Pair a computer").waitFor();

  await page.goto(script);
  await button(page, "Render").click();
  await page.getByRole("menuitem", { name: /^Preview on Attic <b> about/ }).click();
  await link(page, "Watch").waitFor();
  assert.match(said, /Made a piece/);

  await page.goto(`${site}/studio/#/marigold/account/computers`);
  const ended = once(runner, "close");
  await button(page, "Remove Attic <b>").click();
  await ended;
  assert.match(said, /not paired with an account/);
});
