// The admin console.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, button, given, newWindow, rwctl, site, windowOf } from "./stage";

const PHONE = { width: 360, height: 740 };
const owner = given("STORY_OWNER");

const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();
const told = (page: Page, words: string) => page.getByRole("status").filter({ hasText: words }).waitFor();

test("without scripts, an owner opens a waitlist and lets a visitor in from it", async () => {
  const page = await windowOf(owner, { viewport: PHONE, javaScriptEnabled: false });
  await page.goto(`${site}/admin`);
  await follow(page, "Settings");
  await page.getByLabel("Invite-only, with a waitlist").check();
  await button(page, "Save Who can join").click();
  await told(page, "Saved");

  const visitor = await newWindow({ viewport: PHONE });
  await visitor.goto(`${site}/login`);
  await visitor.locator("#ask").getByLabel("Email address").fill("ivy@example.test");
  await button(visitor, "Send me a code").click();
  await visitor.locator("#waitlist").getByRole("button", { name: "Join the waitlist" }).click();
  await told(visitor, "number 1 of 1");

  await follow(page, "Users");
  assert.equal(await page.getByRole("status").count(), 0);
  await button(page, "Let in").click();
  await told(page, "Let in ivy@example.test");
  await page.getByLabel("Search").fill("BEN");
  await page.getByLabel("Order").selectOption("-storage");
  await button(page, "Show").click();
  await page.getByRole("heading", { name: "Users 1" }).waitFor();
  await follow(page, "ben@example.test");
  await page.getByLabel("Renders a day").fill("12");
  await button(page, "Save quotas").click();
  await told(page, "quotas are saved");
  assert.match(rwctl("users", "quotas", "ben@example.test"), /rendersPerDay +0 +12/);
});

test("with scripts, a destructive form asks first", async () => {
  const page = await windowOf(owner);
  await page.goto(`${site}/admin/users`);
  await follow(page, "ben@example.test");
  page.once("dialog", (question) => question.dismiss());
  await button(page, "Disable").click();
  assert.doesNotMatch(rwctl("users", "list"), /disabled/);
  page.once("dialog", (question) => question.accept());
  await button(page, "Disable").click();
  await told(page, "disabled");
});

test("every page is accessible and fits its screen, light and wide or dark and narrow", async () => {
  rwctl("settings", "set", "announcement.text", "Back at noon");
  rwctl("settings", "set", "announcement.on", "on");
  const [{ key }] = JSON.parse(rwctl("shows", "--json"));
  const paths = ["", "/users", `/users/${key.owner}`, "/shows", `/shows/${key.owner}/${key.show}`];
  for (const look of [{ colorScheme: "light" }, { colorScheme: "dark", viewport: PHONE }] as const) {
    const page = await windowOf(owner, look);
    for (const path of [...paths, "/operations", "/settings", "/audit"]) {
      assert.equal((await page.goto(`${site}/admin${path}`))?.status(), 200);
      await assertAccessible(page);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize()?.width, path);
    }
  }
});
