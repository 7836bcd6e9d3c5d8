// A studio is set up, found, asked, quoted for, booked and checked into.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { addStudio, inDays } from "./appliance";
import { assertAccessible, button, choose, downloadBy, given, heading, link, rwctl, site, windowOf } from "./stage";

const [ADA, SAM, DOOR] = ["ada@example.test", "sam@example.test", "door@example.test"];
for (const email of [ADA, SAM, DOOR, given("STORY_OWNER")]) rwctl("users", "add", email);
const studio = addStudio("Ocean Way", SAM);

const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function deskOf(email: string, place: string, width = 1280): Promise<Page> {
  const page = await windowOf(email, { viewport: { width, height: 800 } });
  await page.goto(`${site}/studio/#/~/studios/${place}`);
  return page;
}

/** Opens a form by its button, fills it, and sends it. */
async function fill(page: Page, form: string, answers: Record<string, string>, verb = "Save"): Promise<void> {
  await button(page, form).click();
  const dialog = page.getByRole("dialog", { name: form, exact: true });
  for (const [label, value] of Object.entries(answers)) {
    const field = dialog.getByLabel(label, { exact: true });
    await ((await field.evaluate((it) => it.tagName)) === "SELECT"
      ? field.selectOption({ label: value })
      : field.fill(value));
  }
  await dialog.getByRole("button", { name: verb, exact: true }).last().click();
  await dialog.waitFor({ state: "detached" });
}

test("an owner sets up rooms, closures and members", async () => {
  const page = await deskOf(SAM, "rooms");
  await fill(page, "Add a room", { Name: "Voice booth", "An hour costs (USD)": "27,50" });
  await page.getByText("27.50 an hour").waitFor();
  await fill(page, "Add a closure", { "First day": inDays(20), Reason: "New floor" });
  await fill(page, "Change Ocean Way", {
    "Minutes between sessions": "15",
    "In the directory": "Two rooms by the sea.",
  });
  await assertAccessible(page);
  await tab(page, "Members");
  await fill(page, "Add an artist", {
    Name: "The Gulls",
    "Its members' addresses": "gil@example.test, Hal@example.test",
  });
  await fill(page, "Grant a share", { Who: "The Gulls" });
  await button(page, "Remove hal@example.test").waitFor();
  await assertAccessible(page);

  const admin = await windowOf(given("STORY_OWNER"));
  await admin.goto(`${site}/admin/studios`);
  await admin.getByLabel("Email address").fill(DOOR);
  await button(admin, "Set the type").click();
  await admin.getByRole("cell", { name: "kiosk" }).waitFor();
  await assertAccessible(admin);
});

test("a writer asks for a time for Otto's voice, is quoted, and casts him", async () => {
  const ada = await windowOf(ADA);
  await ada.goto(`${site}/studio/#/marigold/booth/tea`);
  await ada.getByLabel("Whose lines").selectOption("OTTO");
  await heading(ada, "OTTO").waitFor();
  await link(ada, "Book a studio").click();
  await link(ada, "See times at Ocean Way").click();
  await button(ada, "10:00–11:00").click();
  await button(ada, "11:00–12:00").click();
  assert.equal(await ada.getByText("Live room").count(), 0);
  await assertAccessible(ada);
  await button(ada, "Ask for this time").click();
  assert.equal(await ada.getByLabel("Voices for an episode").inputValue(), "tea");
  assert.ok(await ada.getByLabel("OTTO").isChecked());
  await assertAccessible(ada);
  await button(ada, "Send").click();
  await ada.getByText("10:00–12:00").and(ada.locator("li p")).waitFor();

  const sam = await deskOf(SAM, "requests");
  await sam.getByRole("button", { name: /^Open ada/ }).click();
  await fill(
    sam,
    "Send a quote",
    { Room: "Voice booth", "Whole price (USD)": "50", "What it includes": "An engineer." },
    "Send",
  );
  await assertAccessible(sam);

  await ada.goto(`${site}/studio/#/marigold/show`);
  await choose(ada, "Account", "Recording studios");
  await tab(ada, "My bookings");
  await ada.getByRole("button", { name: /^Open Ocean Way/ }).click();
  await button(ada, "Accept the quote").click();
  await fill(ada, "Invite someone", { Name: "Pia Núñez", "Email address": "pia@example.test", Plays: "OTTO" }, "Send");
  assert.equal((await downloadBy(link(ada, "Lines (PDF)"))).bytes.toString("latin1", 0, 4), "%PDF");
  await assertAccessible(ada);

  await ada.goto(`${site}/studio/#/marigold/booth/tea`);
  await ada.getByLabel("Whose lines").selectOption("OTTO");
  await ada.getByLabel("Performed by").selectOption({ index: 1 });
  assert.match(await ada.getByLabel("Performed by").innerText(), /Pia Núñez · Ocean Way/);
  await assertAccessible(ada);
});

test("staff book a walk-in, the kiosk checks them in, and their credits are exported", async () => {
  const sam = await deskOf(SAM, `find/${studio}`);
  await sam.getByLabel("Day").fill(inDays(0));
  await sam.getByText("Times are the studio's own").waitFor();
  // Two hours, so that it is still on when the kiosk looks.
  const slots = sam.locator(".desk-slots").first().getByRole("button");
  await slots.first().click();
  await slots.nth(Math.min(1, (await slots.count()) - 1)).click();
  await assertAccessible(sam);
  await button(sam, "Book this time").click();
  await sam.getByLabel("What it is for").fill("Low Tide");
  await sam.getByLabel("Name", { exact: true }).fill("Gil Ortega");
  await sam.getByLabel("Email address").fill("gil@example.test");
  await button(sam, "Send").click();
  await sam.getByText("It is booked.").waitFor();

  const kiosk = await deskOf(DOOR, "members", 390);
  await heading(kiosk, "Welcome to Ocean Way").waitFor();
  await button(kiosk, "Gil Ortega").click();
  await kiosk.getByText("here since").waitFor();
  await assertAccessible(kiosk);

  await tab(sam, "Calendar");
  await sam.getByRole("button", { name: /Gil Ortega: Low Tide/ }).waitFor();
  await assertAccessible(sam);
  await sam.getByRole("button", { name: /Gil Ortega: Low Tide/ }).click();
  await fill(sam, "Add a credit", { Role: "Guitar" });
  assert.match(
    String((await downloadBy(link(sam, "Credits (CSV)"))).bytes),
    /"Low Tide","Guitar","","Gil Ortega","","yes"/,
  );
});
