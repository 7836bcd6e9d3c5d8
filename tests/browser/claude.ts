// Claude and cloud voices. The model's answers are given, in order, in tests/scenarios/browser.rs.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  becomes,
  button,
  choose,
  editor,
  given,
  link,
  saveState,
  site,
  textIn,
  windowOf,
} from "./stage";

const owner = given("STORY_OWNER");
const visit = (page: Page, place: string) => page.goto(`${site}/studio/#/marigold/${place}`);
const inDialog = (page: Page, name: string) => page.getByRole("dialog").getByRole("button", { name, exact: true });
const scriptHas = (page: Page, words: string) => becomes(async () => (await textIn(page)).includes(words), true);

async function at(place: string): Promise<Page> {
  const page = await windowOf(owner, { viewport: { width: 1440, height: 900 } });
  await visit(page, place);
  return page;
}

async function say(page: Page, words: string): Promise<void> {
  await page.getByLabel("Message to the showrunner").fill(words);
  await page.keyboard.press("Enter");
}

test("the chat asks for a key, proposes, and can be stopped", async () => {
  const page = await at("script/tea");
  await button(page, "Showrunner").click();
  await button(page, "Connect Claude").click();
  await page.getByLabel("Anthropic API key").fill("sk-ant-oat01-a-subscription");
  await inDialog(page, "Connect").click();
  await page.getByText("a hosted service may not use").waitFor();
  await assertAccessible(page);
  await page.getByLabel("Anthropic API key").fill("sk-ant-api03-olive_StandIn-wxyz");
  await inDialog(page, "Connect").click();
  await page.getByText("What shall we make?").waitFor();
  await assertAccessible(page);

  await say(page, "Make it darker.");
  await page.getByText("<img src=x onerror=alert(1)>").waitFor();
  await page.getByText("Cost: $0.02").waitFor();
  await assertAccessible(page);
  await button(page, "Review").click();
  await becomes(() => page.locator(".proposal img").count(), 4);
  await assertAccessible(page);
  await page.getByRole("article", { name: "Otto" }).getByRole("button", { name: "Reject" }).click();
  await becomes(() => page.getByRole("article").count(), 1);
  assert.doesNotMatch(await textIn(page), /skull/);
  await inDialog(page, "Accept").click();
  await scriptHas(page, "The one with the skull on it.");

  await say(page, "Tell me a long story.");
  await page.getByText("Once upon").waitFor();
  await button(page, "Stop").click();
  await page.getByText("Stopped").waitFor();

  const phone = await windowOf(owner, { locale: "es-ES", colorScheme: "dark", viewport: { width: 390, height: 800 } });
  await visit(phone, "script/tea");
  await editor(page).waitFor();
  assert.equal(await phone.evaluate("document.documentElement.scrollWidth"), 390);
  await button(phone, "Showrunner").click();
  await phone.getByText("Detenido").waitFor();
  await assertAccessible(phone);
});

test("an episode is written from a premise, staged and punched up", async () => {
  const page = await at("show");
  await button(page, "Write with Claude").click();
  await page.getByLabel("What happens in the episode?").fill("The fern has grown.");
  await inDialog(page, "Write").click();
  await inDialog(page, "Keep as an episode").waitFor();
  await assertAccessible(page);
  await inDialog(page, "Keep as an episode").click();
  await scriptHas(page, "It has grown.");

  await page.getByRole("button", { name: /^Problems/ }).click();
  await button(page, "Stage with Claude").click();
  await page.getByText("1 line staged.").waitFor();
  await page.getByText("Otto falls.").waitFor();
  await assertAccessible(page);

  await editor(page).getByText("It has grown.").click();
  await choose(page, "Write with Claude", "Punch up");
  await inDialog(page, "Write").click();
  await inDialog(page, "Replace").waitFor();
  await assertAccessible(page);
  await inDialog(page, "Replace").click();
  await scriptHas(page, "It has unionised.");
  await saveState(page, "Saved");
  await page.keyboard.press("Control+z");
  await scriptHas(page, "It has grown.");
});

test("memory is learnt and edited, and a budget stops a call", async () => {
  const page = await at("settings/memory");
  await choose(page, "Learn from an episode", "A Very Good Year for Ferns");
  await becomes(() => page.getByLabel("Fact 1", { exact: true }).inputValue(), "Edie is the tea critic.");
  await button(page, "Add a fact").click();
  await page.getByLabel("Fact 2", { exact: true }).fill("The shop never closes.");
  await button(page, "Save").click();
  await page.getByText("Saved").waitFor();
  await assertAccessible(page);

  await page.getByRole("tab", { name: "Budget" }).click();
  await page.getByLabel("For one request").fill("0,01");
  await button(page, "Save").click();
  await page.getByText("Saved").waitFor();
  await button(page, "Showrunner").click();
  await say(page, "One more thing.");
  await link(page, "Open the budget").waitFor();
  await assertAccessible(page);

  await visit(page, "account/use");
  await page.getByText(/^\$0\.0\d, with no cap/).waitFor();
  await assertAccessible(page);
});

test("a character is given a cloud voice, whose lines are fetched once", async () => {
  const page = await at("cast/char.edie/voice");
  await button(page, "Connect ElevenLabs").click();
  await page.getByLabel("ElevenLabs API key").fill("sk_oliveStandIn0123456789");
  await inDialog(page, "Connect").click();
  await page.getByLabel("ElevenLabs voice", { exact: true }).selectOption("v1Marigold");
  await button(page, "Save").click();
  await page.getByText("Saved").first().waitFor();
  await assertAccessible(page);

  await visit(page, "script/tea");
  await choose(page, "Write with Claude", "Fetch ElevenLabs voices");
  await page.getByText(/\d lines fetched/).waitFor();
  await choose(page, "Write with Claude", "Fetch ElevenLabs voices");
  await page.getByText("No lines are waiting").waitFor();

  await visit(page, "account/keys");
  await page.getByText("Connected: …6789").waitFor();
  await assertAccessible(page);
});
