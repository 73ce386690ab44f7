// Playing: the story itself, the keyboard, and an author's text.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";

import { exported, greenroom, scratchFile, waving } from "./exports.js";
import { PHONE, blankTab, download, fitsWidth, isOnScreen, open, play, press } from "./harness.js";
import { reload, savedCopy, storyText, use, visit } from "./harness.js";

/** @typedef {{ subject: string, verb: string, words: string[], text: string }} Told */

const SAMPLE = "samples/the-letter.ron";
const AWKWARD = `</script><img src=x onerror="alert(1)"> <!-- \\ \\n ' & &amp; $& \${x}`;

/**
 * The digest that a save has of its Events.
 * @param {Told[]} events
 */
function digest(events) {
  const names = events.flatMap(({ subject, verb, words }) => [subject, verb, ...words]);
  const mix = (/** @type {bigint} */ hash, /** @type {number} */ byte) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return [...Buffer.from(names.join("\n"))].reduce(mix, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}

/**
 * Checks that the story on a page is the one that `rehearse` tells from the page's save, and gives its ending.
 * @param {import("./harness.js").Page} page
 * @param {string} world
 */
async function compareWithRehearsal(page, world) {
  const { seed, choices, protagonist, events } = JSON.parse(await savedCopy(page));
  const lines = scratchFile("choices.jsonl", choices.map(JSON.stringify).join("\n"));
  /** @type {{ events: Told[], ending: string | null }} */
  const told = JSON.parse(greenroom("rehearse", world, "--seed", `${seed}`, "--choices", lines, "--json").stdout);
  assert.equal(events, digest(told.events));

  const herOwn = told.events.filter(({ subject }) => subject === protagonist);
  assert.ok(herOwn.length > 0);
  let unread = await storyText(page);
  for (const text of herOwn.map((event) => event.text.replace(/\s+/g, " "))) {
    assert.ok(unread.includes(text), `the page lacks: ${text}`);
    unread = unread.slice(unread.indexOf(text) + text.length);
  }
  return told.ending;
}

test("the sample plays to an ending, across a reload, as it does in rehearsal", async () => {
  const file = exported(SAMPLE);
  assert.ok(statSync(file).size < 1_500_000);
  const page = await open(file);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), "The Letter");
  assert.notEqual(await storyText(page), "");

  assert.equal(await play(page, 10), 10);
  const halfWay = await storyText(page);
  await reload(page);
  assert.equal(await storyText(page), halfWay);
  assert.ok((await play(page, 1000)) > 0);

  const ending = await compareWithRehearsal(page, SAMPLE);
  assert.equal((await page.locator(".finale .name").textContent())?.toLowerCase(), ending?.toLowerCase());
});

test("an imported world plays, and fits a phone", async () => {
  const world = "tests/worlds/ferry.stw";
  const page = await open(exported(world), PHONE);
  await play(page, 30);
  await compareWithRehearsal(page, world);
  assert.ok(await fitsWidth(page));
});

test("the choices come first for the keyboard, and Undo has a key and keeps the focus", async () => {
  const page = await open(exported(waving({ actors: `Actor(name: "Ben", stage: "hall")` })));
  const focused = () => page.evaluate(() => document.activeElement?.textContent);
  for (const story of ["Hello.", "Hello. Hello."]) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(await storyText(page), story);
  }
  await press(page, "11u");
  await page.keyboard.press("Control+z");
  assert.equal(await storyText(page), "Hello. Hello.");
  await use(page, "Undo");
  await page.keyboard.press("Enter");
  assert.deepEqual([await storyText(page), await focused()], ["", "Undo"]);
});

test("a double tap makes one choice", async () => {
  const page = await open(exported(waving()));
  const choice = page.locator("#turn li button").first();
  await choice.evaluate(async () => {
    const tap = () =>
      document.querySelector("#turn li button")?.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
    tap();
    // Made now and sent later, so that a busy machine cannot stretch the gap.
    const second = new MouseEvent("click", { detail: 1, bubbles: true });
    Object.defineProperty(second, "timeStamp", { value: second.timeStamp + 200 });
    document.querySelector("#turn li button")?.dispatchEvent(second);
  });
  assert.equal(await storyText(page), "Hello.");
  await page.waitForTimeout(450);
  await choice.click();
  assert.equal(await storyText(page), "Hello. Hello.");
});

test("an author's text stays text", async () => {
  const quoted = JSON.stringify(AWKWARD);
  const world = waving({
    text: AWKWARD,
    title: `{{script}} ${AWKWARD}`,
    world: `credits: ${quoted}`,
    presentation: `language: ${quoted}, labels: {"wait": ${quoted}, "old_browser": ${quoted}}`,
    actors: `Actor(name: ${quoted}, stage: "hall")`,
  });
  const page = await open(exported(world));
  await press(page, "1");
  assert.equal(await page.title(), `{{script}} ${AWKWARD}`);
  assert.equal(await page.locator("html").getAttribute("lang"), AWKWARD);
  for (const part of ["#story p", "#credits p", ".person", "#turn .quiet", "#old-browser"]) {
    assert.ok((await page.locator(part).first().textContent())?.endsWith(AWKWARD), part);
  }
  assert.equal(await page.locator("img").count(), 0);
});

test("an ending lists those that she has found, and offers her story as a text", async () => {
  const world = waving({
    options: `Option(verb: "leave"), Option(verb: "faint")`,
    verbs: `Verb(name: "leave", text: "{subject} leaves.", consequences: ["end(\\"Gone\\")"]),
      Verb(name: "faint", text: "{subject} faints.", consequences: ["end(\\"Floored\\")"])`,
    world: `endings: [Ending(name: "Gone", text: "The door shuts."), Ending(name: "Floored"), Ending(name: "Wed")]`,
  });
  const page = await open(exported(world));
  await press(page, "12");
  assert.deepEqual(await page.locator(".endings li").allTextContents(), ["Gone", "Not found yet", "Not found yet"]);
  const text = await download(page.locator("#turn"), "Keep this story as text");
  assert.match(text, /^Waving\n\nHello\.\s+You leave\.\n\nThe End\n\nGone\n\nThe door shuts\.\n$/);
  await use(page, "Start again");
  await reload(page);
  await press(page, "3");
  assert.equal(await page.locator(".endings h3").textContent(), "Endings found: 2 / 3");
});

test("the page tells the time, and her accounts by time or by person", async () => {
  const world = waving({
    settings: `starts_at: "08:00"`,
    actors: `Actor(name: "Ben", stage: "hall")`,
    wave: `roles: [Role(name: "liar", assume_if: "me == Ben", options: [Option(verb: "fib")])]`,
    verbs: `Verb(name: "fib", consequences: ["tell(Ben, Ann, claim(Ben, wave))"])`,
  });
  const page = await open(exported(world), PHONE);
  await press(page, "1");
  assert.equal(await page.locator("#story .time").textContent(), "8:00 am");
  const clock = page.locator("#turn .time:visible, #scene .time:visible");
  assert.match((await clock.textContent()) ?? "", /^8:0\d am$/);
  const top = async (/** @type {import("./harness.js").Locator} */ it) => (await it.first().boundingBox())?.y ?? NaN;
  assert.ok((await isOnScreen(clock)) && (await top(clock)) < (await top(page.locator("#turn li"))));
  await page.setViewportSize({ width: 1280, height: 800 });
  assert.ok((await page.locator("#scene .time").isVisible()) && (await clock.count()) === 1);
  await page.setViewportSize(PHONE.viewport);
  await use(page, "What you know");
  await page.locator("summary", { hasText: "Ben" }).tap();
  assert.ok((await page.getByText("Ben told you").first().isVisible()) && (await fitsWidth(page)));
  await use(page, "By time");
  assert.ok(await page.locator(".accounts .how").first().isVisible());
  await use(page, "People and places");
  assert.ok(await isOnScreen(page.locator(".card")));
});

test("she sees only what she knows, each choice is answered, and a long wait is one click", async () => {
  const world = waving({
    settings: `starts_at: "08:00", timeout: 600`,
    actors: `Actor(name: "Ben", stage: "hall")`,
    wave: `abort_if: "now >= 0"`,
    world: `props: [Prop(name: "dagger", carrier: "Ben"), Prop(name: "ring", stage: "hall", visible: false)],
      timetable: [Appointment(who: "Ben", at: "10:00", verb: "yawn")]`,
    verbs: `Verb(name: "yawn", text: "{subject} yawns.")`,
  });
  const page = await open(exported(world));
  await press(page, "1");
  assert.match(await storyText(page), /Nothing comes of it/);
  await use(page, "Wait");
  assert.match(await storyText(page), /Ben yawns/);
  await use(page, "What you know");
  assert.doesNotMatch(await page.locator("body").innerText(), /dagger|\bring/);
});

test("neither a menu nor Still to do names what she has not found, or where someone is", async () => {
  const world = waving({
    actors: `Actor(name: "Tom", stage: "cellar")`,
    stages: `Stage(name: "cellar", x: 9)`,
    world: `props: [Prop(name: "brass key", carrier: "Tom")]`,
    options: `Option(verb: "beg", words: {"object": Is("Tom"), "item": Is("\`brass key\`")})`,
    verbs: `Verb(name: "beg", sockets: [Actor("object"), Prop("item")], audience: "face to face", waits: Forever,
      text: "{subject} begs {object} for {item}.")`,
  });
  const page = await open(exported(world));
  await use(page, "Beg Tom for something");
  assert.equal(await page.locator(".reminder").textContent(), "Still to do: Beg Tom for something.");
  assert.doesNotMatch(await page.locator("main").innerText(), /cellar|key/);
});

test("a socket that Storytron hides is in no menu, and not in the journal", async () => {
  const shown = readFileSync("tests/worlds/ferry.stw", "latin1");
  const hidden = shown.replaceAll(`Type="DirObject"/>`, `Type="DirObject" Visible="false"/>`);
  const wording = async (/** @type {string} */ xml) => {
    const page = await open(exported(scratchFile("ferry.stw", Buffer.from(xml, "latin1"))));
    const entry = (await page.locator("#turn li", { hasText: /^Pay/ }).textContent()) ?? "";
    await use(page, entry);
    await use(page, "What you know");
    return [entry, await page.locator("dialog p", { hasText: /^You pay/ }).textContent()];
  };
  assert.match((await wording(shown)).join(), /^Pay (\w+),You pay \1/);
  assert.deepEqual(await wording(hidden), ["Pay", "You pay."]);
});

test("a browser that cannot run it says so plainly", async () => {
  const file = exported(waving());
  for (const feature of ["WebAssembly", "DecompressionStream"]) {
    const page = await blankTab();
    await page.addInitScript((name) => Reflect.deleteProperty(window, name), feature);
    await visit(page, file);
    assert.match(await page.locator("main").innerText(), /^Waving\s+This story needs a browser from 2023/);
  }
});
