// What she knows: her cards, and the accounts that she has of what happened.

import { cardDetails, openCard, portrait } from "./cards.js";
import { openDialog } from "./dialog.js";
import { button, fill, make, paragraphs } from "./dom.js";
import { label } from "./labels.js";
import { game } from "./session.js";

/** @param {CardGroup} group */
function cardSection({ heading, cards }) {
  const entry = (/** @type {Card} */ card) => {
    const name = button(".name", () => openCard(card), card.name);
    return make("div.card", {}, portrait(card), make("div", {}, name, ...cardDetails(card)));
  };
  return make("section", {}, make("h3.caption", {}, heading), ...cards.map(entry));
}

/** @param {Account[]} entries */
function accountList(entries) {
  const row = (/** @type {Account} */ { time, text, how, is_told }) =>
    make(is_told ? "li.told" : "li", {}, make("p.how", {}, time ? `${time} · ${how}` : how), ...paragraphs(text));
  return make("ol.accounts", {}, ...entries.map(row));
}

/** @param {Accounts} accounts */
function foldsByPerson({ entries, people }) {
  return people.map((name) => {
    const theirs = entries.filter((entry) => entry.people.includes(name));
    const count = make("span.how", {}, `${theirs.length}`);
    return make("details", people.length === 1 ? { open: "" } : {}, make("summary", {}, name, count), accountList(theirs));
  });
}

/** The part that she last looked at, which is where the journal opens. */
let lastPart = 0;

export function openJournal() {
  const { journal, accounts } = game.view;
  const cards = () => journal.map(cardSection);
  if (!accounts) return openDialog(label("journal"), "close", ...cards());
  const page = make("div.journal", {});
  const parts = [
    { name: accounts.by_person, draw: () => [make("h3.caption", {}, accounts.heading), ...foldsByPerson(accounts)] },
    { name: accounts.by_time, draw: () => [make("h3.caption", {}, accounts.heading), accountList(accounts.entries)] },
    ...(journal.length > 0 ? [{ name: label("cards"), draw: cards }] : []),
  ];
  const show = (/** @type {number} */ chosen) => {
    lastPart = chosen;
    tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", `${at === chosen}`));
    fill(page, ...(parts[chosen]?.draw() ?? []));
  };
  const tabs = parts.map(({ name }, at) => button("", () => show(at), name));
  show(Math.min(lastPart, parts.length - 1));
  openDialog(label("journal"), "close", make("div.tabs", {}, ...tabs), page);
}
