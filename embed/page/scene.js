// Where she is: beside the story on a wide screen, and under the choices on a narrow one.

import { picture } from "./assets.js";
import { openCard, portrait } from "./cards.js";
import { button, byId, fill, make, paragraphs } from "./dom.js";
import { label } from "./labels.js";
import { game } from "./session.js";

/** With more people than this, they are listed in small. */
const CROWD = 8;

/** @param {Surroundings} scene */
function sceneParts({ place, time, people, things }) {
  const person = (/** @type {Card} */ card) =>
    make("li", {}, button(".person", () => openCard(card), portrait(card), card.name));
  const thing = (/** @type {Card} */ card) => make("li", {}, button("", () => openCard(card), card.name));
  return [
    picture(place.picture, "view"),
    make("h2", {}, button(".place", () => openCard(place), place.name)),
    time && make("p.time", {}, time),
    make("div.description", {}, ...paragraphs(place.description)),
    people.length === 0
      ? make("p.alone", {}, label("alone"))
      : make(people.length > CROWD ? "ul.people.crowd" : "ul.people", {}, ...people.map(person)),
    ...things.map(({ heading, cards }) =>
      make("div.things", {}, make("h3.caption", {}, heading), make("ul", {}, ...cards.map(thing))),
    ),
  ];
}

/** The time, for a narrow screen, on which the scene is out of sight below the choices. */
export function clock() {
  const time = game.view.scene?.time;
  return time && make("p.time.clock", {}, time);
}

export function drawScene() {
  const { scene, ending } = game.view;
  fill(byId("scene"), ...(scene && !ending ? sceneParts(scene) : []));
}
