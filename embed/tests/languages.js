// A world in another language shows no English.

import assert from "node:assert/strict";
import { test } from "node:test";

import { exported, greenroom, scratchFile, waving } from "./exports.js";
import { wav } from "./files.js";
import { PHONE, fitsWidth, isOnScreen, open, press } from "./harness.js";

const FORMAT_1_LABELS = `you you_as_object your yours yourself someone something somewhere some_amount and half_perceived
  half_known unremarkable seen_distant seen_obscured heard_distant heard_obscured sensed_distant sensed_obscured heard_of by
  playing prompt do_nothing wait back intention could_be_done on_the_way outside here alone carrying journal people places
  things the_end credits undo restart confirm_restart cancel close save_copy copied other_version damaged_save cannot_save`;

/**
 * A world with no Latin letter in any text of its own. It has a clock, a sound, a lie and two endings.
 * @param {string} presentation
 */
function foreignWorld(presentation) {
  scratchFile("rain.wav", wav());
  return scratchFile(
    "foreign.ron",
    `World(
      title: "Βράδυ", author: "Ζωή", protagonist: "Άννα", presentation: Presentation(english: false, ${presentation}),
      settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom], starts_at: "23:58"),
      actors: [Actor(name: "Άννα", stage: "σάλα"), Actor(name: "Νίκος", stage: "σάλα"), Actor(name: "Ηώ")],
      stages: [Stage(name: "σάλα", sound: "rain.wav")], props: [Prop(name: "κλειδί", stage: "σάλα")],
      endings: [Ending(name: "Φυγή"), Ending(name: "Γάμος")],
      habits: [Habit(role: Role(name: "idle", assume_if: "me == protagonist",
        options: [Option(verb: "ρωτώ"), Option(verb: "σκοντάφτω"), Option(verb: "φεύγω")]))],
      verbs: [
        Verb(name: "ρωτώ", text: "{subject}: {Νίκος: their}, {κλειδί: them}, {Ηώ.stage}.",
          roles: [Role(name: "liar", assume_if: "me == Νίκος", options: [Option(verb: "λέω")])]),
        Verb(name: "λέω", text: "{subject} λέει.", consequences: ["tell(Νίκος, Άννα, claim(Νίκος, ρωτώ))"]),
        Verb(name: "σκοντάφτω", abort_if: "now >= 0"),
        Verb(name: "φεύγω", text: "{subject} φεύγει.", consequences: ["end(\\"Φυγή\\")"]),
      ],
    )`,
  );
}

/**
 * Plays it to the end through every dialog, and gives all that was shown or read out.
 * @param {string} world
 */
async function allWording(world) {
  const page = await open(exported(world), PHONE);
  /** @type {string[]} */
  const seen = [];
  const note = async () => {
    const names = (/** @type {Element[]} */ all) => all.map((it) => it.getAttribute("aria-label") ?? "");
    seen.push(await page.locator("body").innerText(), ...(await page.locator("[aria-label]").evaluateAll(names)));
    assert.ok(await fitsWidth(page));
  };
  await press(page, "12");
  for (const tool of ["#journal", "#restart", "#saves"]) {
    await page.locator(tool).press("Enter");
    if (tool === "#saves") await page.locator("form button").press("Enter");
    await note();
    await page.keyboard.press("Escape");
  }
  for (const tool of await page.locator("#tools button").all()) assert.ok(await isOnScreen(tool));
  await press(page, "3");
  await page.locator(".endings").waitFor();
  await note();
  return seen.join("\n");
}

test("a German world needs no labels of its own", async () => {
  const world = foreignWorld(`language: "de-AT", labels: {"undo": "Zurücknehmen"}`);
  const words = async (/** @type {string} */ file) => new Set((await allWording(file)).toLowerCase().match(/\p{sc=Latin}+/gu));
  assert.doesNotMatch(greenroom("check", world).stdout, /labels/);
  const german = await words(world);
  const english = await words(foreignWorld(`language: "en"`));
  assert.ok(german.has("spielstände") && german.has("zurücknehmen") && english.has("stories"));
  assert.deepEqual([...german].filter((word) => english.has(word)).sort(), ["name", "person", "text"]);
});

test("a world translated before the newer labels came shows no English, and its author is told of each", async () => {
  const labels = FORMAT_1_LABELS.split(/\s+/).map((key) => `"${key}": "λέξη"`);
  const world = foreignWorld(`language: "el", labels: {${labels.join()}}`);
  assert.deepEqual([...new Set((await allWording(world)).match(/[a-z]+/gi))], ["txt"]);
  assert.match(greenroom("check", world).stdout, /these labels are not in “el”: hearsay, .* saves, /);
});

test("it runs right to left by its language, even where a Latin word comes first", async () => {
  const page = await open(exported(waving({ text: "BBC משדר.", presentation: `english: false, language: "he"` })));
  await press(page, "1");
  for (const part of ["#story p", "#turn li", "#tools", "#dialog"]) {
    assert.equal(await page.locator(part).first().evaluate((it) => getComputedStyle(it).direction), "rtl", part);
  }
});

test("long labels keep every tool on a phone's screen", async () => {
  const labels = `"journal": "Was du bisher weißt", "undo": "Rückgängig machen", "saves": "Gespeicherte Geschichten",
    "restart": "Noch einmal von vorn beginnen"`;
  const page = await open(exported(waving({ presentation: `language: "de", labels: {${labels}}` })), PHONE);
  const tools = await page.locator("#tools button:visible").all();
  assert.equal(tools.length, 4);
  for (const tool of tools) assert.ok(await isOnScreen(tool));
  assert.ok(await fitsWidth(page));
});
