// It looks and sounds like hers, and the export holds nothing that it should not.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import axe from "axe-core";

import { exported, greenroom, scratch, scratchFile, serve, waving } from "./exports.js";
import { fourChannelJpeg, mp3, png, wav } from "./files.js";
import { PHONE, blankTab, fitsWidth, open, play, press, reload, use, visit } from "./harness.js";

/** @typedef {import("./harness.js").Locator} Locator */

const FONT = readFileSync("fonts/JetBrainsMono-Regular.ttf");

/**
 * @param {Locator} element
 * @param {string} property
 */
function styleOf(element, property) {
  return element.first().evaluate((it, name) => getComputedStyle(it).getPropertyValue(name), property);
}

/**
 * A picture's width, and its first pixel.
 * @param {Locator} picture
 */
function inspect(picture) {
  return picture.and(picture.page().locator("[src]")).evaluate(async (/** @type {HTMLImageElement} */ image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas?.drawImage(image, 0, 0);
    return { width: image.naturalWidth, pixel: [...(canvas?.getImageData(0, 0, 1, 1).data ?? [])] };
  });
}

/** @param {import("./harness.js").Page} page */
async function seriousViolations(page) {
  if (await page.evaluate(`!window.axe`)) await page.evaluate(axe.source);
  const { violations } = /** @type {import("axe-core").AxeResults} */ (await page.evaluate("axe.run({ preload: false })"));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}

test("axe-core finds nothing serious in the story, the dialogs or an ending", async () => {
  const page = await open(exported("samples/the-letter.ron"));
  await play(page, 4);
  for (const tool of ["What you know", "Start again", "Saved stories"]) {
    await use(page, tool);
    if (tool === "Saved stories") await use(page, "Save this moment");
    assert.deepEqual(await seriousViolations(page), []);
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(await seriousViolations(page), []);
  await play(page, 1000);
  assert.deepEqual(await seriousViolations(page), []);
});

test("each theme has colours of its own, can be read in light and dark, and fits a phone", async () => {
  const [page, papers] = [await blankTab(PHONE), new Set()];
  for (const theme of ["Paper", "Modern", "Typewriter", "Storybook", "Midnight"]) {
    await visit(page, exported(waving({ presentation: `look: Look(theme: ${theme})` })));
    await press(page, "11");
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      await page.emulateMedia({ colorScheme });
      papers.add(await styleOf(page.locator("body"), "background-color"));
      assert.deepEqual(await seriousViolations(page), [], theme);
    }
    assert.ok(await fitsWidth(page), theme);
  }
  assert.equal(papers.size, 9);
});

test("her colours, typeface and style sheet apply, and the style sheet stays in its element", async () => {
  scratchFile("mine.ttf", FONT);
  const css = `p { letter-spacing: 2px } /* </style><h6>out</h6></STYLE > */ #turn::after { content: "</style>" }`;
  const look = `paper: "#102030", accent: "#123", font: "mine.ttf", style_sheet: ${JSON.stringify(css)}`;
  const page = await open(exported(waving({ presentation: `look: Look(${look})` })));
  await press(page, "1");
  assert.equal(await styleOf(page.locator("body"), "background-color"), "rgb(16, 32, 48)");
  assert.equal(await styleOf(page.locator("#story p"), "letter-spacing"), "2px");
  assert.equal(await page.locator("#turn").evaluate((it) => getComputedStyle(it, "::after").content), `"</style>"`);
  assert.equal(await page.locator("h6").count(), 0);
  await page.waitForFunction(() => [...document.fonts].some((font) => font.family === "Story"));
  assert.match(await styleOf(page.locator("#story p"), "font-family"), /^Story,/);
  assert.deepEqual(await seriousViolations(page), []);
});

test("the cover, a Verb, a line of a conversation and an ending each show their picture", async () => {
  [10, 20, 30, 40].forEach((width) => scratchFile(`${width}.png`, png(width, 10)));
  const world = waving({
    presentation: `look: Look(cover: "10.png")`,
    wave: `picture: "20.png", conversation: "One.\\nTwo. # picture: 30.png\\nThree.\\n+ Go.\\n  ~ end(\\"Done\\")"`,
    world: `endings: [Ending(name: "Done", picture: "40.png")]`,
  });
  const page = await open(exported(world));
  await press(page, "11");
  const pictures = await Promise.all((await page.locator("main img").all()).map(inspect));
  assert.deepEqual(pictures.map(({ width }) => width), [10, 20, 30, 40]);
  assert.equal(await page.locator("#story .block:has(img) p").last().textContent(), "Two.");
});

test("on a dark phone the Stage shows, a portrait keeps its head, and a card in the journal opens", async () => {
  scratchFile("lines.png", png(300, 100, (x) => [0, 0, 0, x % 9 === 0 ? 255 : 0]));
  scratchFile("tall.png", png(100, 300));
  const world = waving({
    hall: `picture: "lines.png", description: "A bare hall."`,
    actors: `Actor(name: "Ben", stage: "hall", picture: "tall.png")`,
  });
  const page = await open(exported(world), { ...PHONE, colorScheme: "dark" });
  await inspect(page.locator("#scene .view"));
  assert.ok((await page.locator("#scene .view").isVisible()) && (await page.getByText("A bare hall.").isVisible()));
  assert.equal(await styleOf(page.locator("#scene .view"), "background-color"), "rgb(244, 242, 236)");
  assert.equal(await styleOf(page.locator("img.portrait"), "object-position"), "50% 10%");
  await use(page, "What you know");
  await page.locator(".card", { hasText: "Ben" }).tap();
  const { width = 0, height = 0 } = (await page.locator("dialog .view").boundingBox()) ?? {};
  assert.deepEqual([width, height], [100, 300]);
});

test("a large photograph is scaled, and the story plays before it arrives", async () => {
  const grain = (/** @type {number} */ x, /** @type {number} */ y) => (Math.imul(x * 7919 + y, x + y * 104729) >>> 8) % 40;
  const photo = scratchFile("photo.png", png(4000, 200, (x, y) => [x / 20 + grain(x, y), y + grain(y, x), 90, 255]));
  const file = exported(waving({ hall: `picture: "photo.png"` }));
  const html = readFileSync(file, "utf8");
  assert.ok(html.length - statSync(exported(waving())).size < statSync(photo).size / 10);

  const [page, server] = [await blankTab(), new EventEmitter()];
  const url = await serve((reply) => {
    reply.write(html.slice(0, 30_000));
    server.emit("asked", reply);
  });
  const [[response]] = await Promise.all([once(server, "asked"), page.goto(url, { waitUntil: "commit" })]);
  const withinPicture = html.indexOf(`<script type="image/`) + 1000;
  await page.getByRole("heading", { name: "Waving" }).waitFor();
  response.write(html.slice(30_000, withinPicture));
  await page.locator("#turn button").first().waitFor();
  response.end(html.slice(withinPicture));
  assert.equal((await inspect(page.locator("#scene img"))).width, 1600);
});

test("a JPEG of YCbCr and opacity has its true colours", async () => {
  scratchFile("map.jpg", fourChannelJpeg([93, 188, 83, 255]));
  const page = await open(exported(waving({ hall: `picture: "map.jpg"` })));
  const { pixel } = await inspect(page.locator("#scene img"));
  assert.ok([30, 104, 199].every((channel, at) => Math.abs(channel - (pixel[at] ?? 0)) < 5), `${pixel}`);
});

test("a Stage's sound loops, a Verb's plays once, and Mute is remembered", async () => {
  scratchFile("rain.wav", wav());
  scratchFile("bell.mp3", mp3());
  const page = await blankTab();
  await page.addInitScript(`window.heard = [];
    window.Audio = class extends Audio {
      constructor() { super(); this.addEventListener("playing", () => heard.includes(this) || heard.push(this)); }
    }`);
  await visit(page, exported(waving({ hall: `sound: "rain.wav"`, wave: `sound: "bell.mp3"` })));
  await page.locator("#turn button").first().click();
  await page.waitForFunction(() => Reflect.get(window, "heard").length === 2);
  assert.deepEqual(await page.evaluate(`heard.map((audio) => audio.loop).sort()`), [false, true]);
  await use(page, "Mute");
  await press(page, "1");
  assert.deepEqual(await page.evaluate(`heard.map((audio) => audio.paused)`), [true, true]);
  await reload(page);
  assert.equal(await page.getByRole("button", { name: "Mute" }).getAttribute("aria-pressed"), "true");
});

test("the page says so when the browser refuses the font", async () => {
  const metrics = FONT.readUInt32BE(FONT.indexOf("maxp") + 8);
  scratchFile("hollow.ttf", Buffer.from(FONT).fill(0, metrics, metrics + 6));
  const page = await open(exported(waving({ presentation: `look: Look(font: "hollow.ttf")` })));
  await page.locator("#notices").getByText("cannot use").waitFor();
});

test("the export names each thing that it left out, and why", () => {
  /** @type {Record<string, [Buffer, string]>} */
  const files = {
    "cut.jpg": [fourChannelJpeg([93, 188, 83, 255]).subarray(0, -5), "is damaged"],
    "phone.heic": [Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"), "is not a PNG, JPEG"],
    "panorama.png": [png(9000, 1), "is wider or taller than the limit"],
    "cut.wav": [wav().subarray(0, -100), "is damaged"],
    "cut.mp3": [mp3().subarray(0, -300), "is damaged"],
    "cut.ogg": [Buffer.from("OggS\0\x02"), "is damaged"],
    "long.mp3": [Buffer.alloc(20_000_001), "is larger than the limit of 20 MB"],
    "song.txt": [Buffer.from("La la la"), "is not an MP3"],
    "cut.ttf": [FONT.subarray(0, 50_000), "is damaged"],
  };
  Object.entries(files).forEach(([name, [bytes]]) => scratchFile(name, bytes));
  const verbs = Object.keys(files).slice(0, -1).map((name, at) => `Verb(name: "v${at}", ${at < 3 ? "picture" : "sound"}: "${name}")`);
  const world = waving({ verbs: verbs.join(), presentation: `look: Look(font: "cut.ttf")` });
  const { stderr } = greenroom("export", world, "-o", `${scratch}/story.html`);
  for (const [name, [, why]] of Object.entries(files)) {
    assert.ok(stderr.includes(`“${name}” was left out: it ${why}`), `${name}: ${stderr}`);
  }
});

test("an export has the licence notices, and no text that is for the author alone", () => {
  const iCCP = Buffer.concat([Buffer.from("secret's monitor\0\0"), deflateSync("profile")]);
  scratchFile("secret.png", png(2, 2, undefined, { iCCP }));
  scratchFile("secret.wav", wav("secret"));
  scratchFile("secret.mp3", mp3("secret"));
  const world = waving({
    world: `traits: [Trait(name: "Calm_Wild", description: "secret", shown_to_player: false)]`,
    hall: `picture: "secret.png", sound: "secret.wav"`,
    wave: `category: "secret", sound: "secret.mp3", conversation: "One. # picture: secret.png\\nTwo. # sound: secret.ogg"`,
  });
  const html = readFileSync(exported(world), "utf8");
  const assets = [...html.matchAll(/<script type="(?:image|audio)[^>]*>([^<]*)/g)].map(([, data = ""]) => atob(data));
  assert.equal(assets.length, 3);
  assert.ok([html, ...assets].every((text) => !text.includes("secret")));
  for (const notice of ["The Greenroom authors", "RON developers", "Permission is hereby granted", "UNICODE LICENSE"]) {
    assert.ok(html.includes(notice), notice);
  }
});
