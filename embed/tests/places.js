// It plays wherever it is put.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { exported, serve, waving } from "./exports.js";
import { PHONE, blankTab, fitsWidth, isOnScreen, open, press, storyText } from "./harness.js";

test(`it scrolls in another site's frame with scrolling="no"`, async () => {
  const blurb = JSON.stringify("A long introduction.\n\n".repeat(20));
  const html = readFileSync(exported(waving({ text: "Hello. ".repeat(20), world: `blurb: ${blurb}` })));
  const game = await serve((response) => response.end(html));
  for (const size of ["width=960 height=600", "width=640 height=360"]) {
    const host = `<link rel=icon href=data:,><iframe src="${game}" scrolling="no" ${size}></iframe>`;
    const page = await blankTab();
    await page.goto(await serve((response) => response.end(host)));
    const frame = page.frameLocator("iframe");
    const choice = frame.locator("#turn li button").first();
    assert.ok(!(await isOnScreen(choice)));
    await page.mouse.move(200, 200);
    await page.mouse.wheel(0, 5000);
    await page.frames()[1]?.waitForFunction(() => (document.getElementById("page")?.scrollTop ?? 0) > 500);
    for (let turn = 0; turn < 4; turn++) {
      await choice.press("Enter");
      assert.ok((await isOnScreen(frame.locator(".latest"))) && (await isOnScreen(choice)), size);
    }
  }
});

test("with forty people on a phone, the choices are on the screen and a name is quick to find", async () => {
  const names = [...Array.from({ length: 38 }, (_, number) => `Guest${number}`), "Zoë"];
  const world = waving({
    actors: names.map((name) => `Actor(name: "${name}", stage: "hall")`).join(),
    options: `Option(verb: "toast", words: {"object": Choose(acceptable: "candidate != me")})`,
    verbs: `Verb(name: "toast", sockets: [Actor("object")], text: "{subject} raises a glass to {object} and drinks.")`,
  });
  const page = await open(exported(world), PHONE);
  const choices = page.locator("#turn li:visible button");
  await press(page, "1");
  assert.ok((await isOnScreen(page.locator(".latest"))) && (await isOnScreen(choices)));
  await press(page, "2");
  assert.deepEqual(await choices.allTextContents(), [...names, "Back"]);
  assert.ok((await isOnScreen(page.locator("#prompt"))) && (await isOnScreen(choices)) && (await fitsWidth(page)));
  await press(page, "/t12");
  assert.deepEqual(await choices.allTextContents(), ["Guest12", "Back"]);
  await page.getByRole("searchbox").fill("zoe");
  await page.keyboard.press("Enter");
  assert.match(await storyText(page), /You raise a glass to Zoë/);
});

test("while a long text keeps the choices below the screen, an arrow leads to them", async () => {
  const page = await open(exported(waving({ text: "Hello. ".repeat(100) })), PHONE);
  const [arrow, choice] = [page.locator("#onward"), page.locator("#turn li button")];
  await press(page, "1");
  await arrow.waitFor();
  assert.ok((await isOnScreen(page.locator(".latest"))) && !(await isOnScreen(choice)));
  await page.waitForTimeout(450);
  await arrow.tap();
  await arrow.waitFor({ state: "hidden" });
  assert.ok(await isOnScreen(choice));
});
