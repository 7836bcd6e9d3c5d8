import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  becomes,
  button,
  choose,
  command,
  editor,
  heading,
  link,
  rwctl,
  saveState,
  site,
  typeAfter,
  windowOf,
} from "./stage";

const PHONE = { locale: "es-MX", colorScheme: "dark", viewport: { width: 390, height: 844 }, hasTouch: true } as const;

async function arrive(name: string, options = {}): Promise<Page> {
  rwctl("users", "add", `${name}@example.test`);
  return windowOf(`${name}@example.test`, options);
}

async function follow(page: Page, notification: string): Promise<void> {
  await page.locator(".bell").click();
  await page.getByRole("link", { name: notification }).click();
}

const fits = (page: Page) =>
  page.locator("html, main").evaluateAll((all) => all.every((it) => it.scrollWidth <= innerWidth));

test("two people share a show, see each other, comment, and hand it over", async () => {
  const [ada, ben] = [await arrive("ada"), await arrive("ben")];
  await ada.goto(`${site}/studio/#/marigold/script/tea`);
  await button(ada, "Share").click();
  await ada.getByLabel("Email addresses").fill("ben@example.test, nonsense");
  await ada.getByLabel("Role", { exact: true }).selectOption("reviewer");
  await button(ada, "Invite").click();
  await ada.getByRole("alert").getByText("nonsense").waitFor();
  await ada.getByText("Reviewer · Waiting").waitFor();
  await assertAccessible(ada);
  await ada.keyboard.press("Escape");

  await ben.goto(`${site}/studio/#/~/account`);
  await ben.getByLabel("Name").fill("Ben Okri");
  await ben.keyboard.press("Enter");
  await ben.getByText("Your name is saved").waitFor();
  await button(ben, "Notifications: 1 unread").click();
  await button(ben, "Accept").click();
  await button(ben, "Here now: ada").click();
  await ben.getByRole("link", { name: "Owner · A Very Good Year" }).click();
  await editor(ben).getByText("Today. In disguise!").click();
  await ada.locator(`.cm-line[data-names="Ben Okri"]`).getByText("In disguise!").waitFor();
  for (const name of ["Render", "Record", "Share"]) assert.equal(await button(ben, name).count(), 0, name);
  assert.equal(await editor(ben).getAttribute("aria-readonly"), "true");

  await ben.keyboard.press("Control+Alt+m");
  await ben.getByRole("textbox", { name: "Add a comment" }).pressSequentially("<b>Louder</b>, @a");
  await button(ben, "Mention ada").click();
  await ben.keyboard.press("Enter");
  await ada.locator(".has-thread").getByText("In disguise!").waitFor();
  await typeAfter(ada, "MINA runs in.", "\n\nOtto waves.");
  await saveState(ada, "Saved");
  await editor(ben).getByText("Otto waves.").waitFor();
  await follow(ada, "Ben Okri mentioned you");
  await ada
    .getByRole("article")
    .filter({ hasText: /Line 16.*<b>Louder<\/b>, @ada/ })
    .waitFor();
  await button(ada, "Reply").click();
  await ada.keyboard.type("Will do\n");
  await ben.getByText("Will do").waitFor();
  await assertAccessible(ben);
  await button(ben, "Resolve").click();
  await ada.getByText("1 resolved thread").waitFor();

  await command(ada, "share");
  await ada.getByLabel("Role of Ben Okri").selectOption("editor");
  await button(ben, "Render").waitFor();
  await choose(ada, "More for Ben Okri", "Offer ownership");
  await button(ada, "Offer ownership").click();
  await ada.getByText("You have offered this show").waitFor();
  await follow(ben, "offers you ownership");
  await button(ben, "Accept").click();
  await ben.waitForURL(/#\/marigold-2\/settings\/people$/);
  await ada.waitForURL(/#\/u_\w+~marigold-2\/script\/tea/);
  await choose(ben, "More for ada", "Remove from the show");
  await button(ben, "Remove").click();
  await heading(ada, "You are no longer in this show").waitFor();
});

test("someone on a phone, in Spanish and in the dark, asks for access, watches and comments", async () => {
  const [cleo, dani] = [await arrive("cleo"), await arrive("dani", PHONE)];
  await cleo.goto(`${site}/studio/#/marigold/settings/people`);
  await dani.goto(await cleo.getByLabel("Link to the show").inputValue());
  await dani.getByLabel("Una nota").fill("¿Puedo?");
  await button(dani, "Pedir acceso").click();
  await heading(dani, "Tu solicitud está en camino").waitFor();

  await follow(cleo, "dani asks for access");
  await button(cleo, "Let in").click();
  await cleo.getByRole("heading", { name: "Asking for access" }).waitFor({ state: "detached" });
  await dani.locator(".bell").click();
  await heading(dani, "The Marigold").waitFor();
  await dani.keyboard.press("Escape");
  assert.equal(await button(dani, "Nuevo episodio").count(), 0);
  assert.ok(await fits(dani));

  await link(dani, "Guion").click();
  await dani.getByRole("textbox", { name: "Guion" }).getByText("The green one.").tap();
  await dani.locator(".is-playing").getByText("The green one.").waitFor();
  await button(dani, "Comentarios").click();
  await dani.getByRole("textbox", { name: "Añadir un comentario" }).fill("¡Qué susto!");
  await button(dani, "Comentar").click();
  await dani
    .getByRole("article")
    .filter({ hasText: /0:[1-3]\d.*¡Qué susto!/ })
    .waitFor();
  assert.ok(await fits(dani));
  await assertAccessible(dani);

  await cleo.getByLabel("Role of dani").selectOption("viewer");
  await becomes(() => dani.getByRole("textbox", { name: "Añadir un comentario" }).count(), 0);
});
