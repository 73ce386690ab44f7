// Her choices. In a long menu each shows only the word that differs, and there is a filter.

import { button, input, make, plainText, styled } from "./dom.js";
import { label } from "./labels.js";
import { act } from "./session.js";

/** A menu with more entries has a filter. */
const LONG_MENU = 12;
/** Words of up to this many letters stand side by side. */
const SHORT_WORD = 24;

/**
 * Without case or accents.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {MenuEntry} entry
 * @param {number} pick
 */
function menuItem({ text, word, has_more, is_pass }, pick) {
  const look = (has_more ? ".more" : "") + (is_pass ? ".quiet" : "");
  const choice = button(look, () => act({ pick }), make("span", {}, ...(word ? [word] : text.flatMap(styled))));
  if (word) choice.title = plainText(text);
  return make("li", {}, choice);
}

/**
 * Hides the items that lack any of the typed words. Enter picks the only one left.
 * @param {HTMLElement[]} items
 */
function menuFilter(items) {
  const field = input({ type: "search", id: "filter", placeholder: label("filter"), "aria-label": label("filter") });
  field.addEventListener("input", () => {
    const words = folded(field.value).split(/\s+/);
    for (const item of items) item.hidden = !words.every((word) => folded(item.textContent ?? "").includes(word));
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const [first, second] = items.filter((item) => !item.hidden).map((item) => item.querySelector("button"));
    if (second) first?.focus();
    else first?.click();
  });
  return field;
}

/** @param {Menu} menu */
export function menuParts({ prompt, entries, can_go_back, reminders }) {
  const items = entries.map(menuItem);
  const areWords = entries.every(({ word }) => word && word.length <= SHORT_WORD);
  const back = can_go_back && make("li", {}, button(".quiet", () => act("back"), make("span", {}, label("back"))));
  return [
    make("h2.prompt", { id: "prompt", tabindex: "-1" }, ...prompt.flatMap(styled)),
    items.length > LONG_MENU && menuFilter(items),
    make(areWords ? "ol.words" : "ol", { "aria-labelledby": "prompt" }, ...items, back),
    ...reminders.map((reminder) => make("p.reminder", {}, reminder)),
  ];
}
