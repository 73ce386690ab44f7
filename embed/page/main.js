// Starts the page, and draws it again after each change to the story.

import { loadTypeface } from "./assets.js";
import { dialog } from "./dialog.js";
import { byId, fill, make } from "./dom.js";
import { startEngine } from "./engine.js";
import { finale } from "./finale.js";
import { listen, noteChange } from "./input.js";
import { label } from "./labels.js";
import { menuParts } from "./menu.js";
import { refreshNotices, showNotice } from "./notices.js";
import { clock, drawScene } from "./scene.js";
import { bringIntoView, pointToChoices } from "./scroll.js";
import { game, openStory } from "./session.js";
import { playSoundsOf, setAmbience } from "./sound.js";
import { drawCover, drawStory } from "./story.js";
import { drawTools, updateTools } from "./tools.js";

/** @param {Change} change */
function redraw({ kind, notice, oldSave }) {
  const { story, turn, scene, menu, ending } = game.view;
  const isFirst = byId("tools").children.length === 0;
  if (isFirst) {
    drawCover();
    drawTools();
  } else {
    noteChange();
  }
  dialog.close();
  refreshNotices();
  if (notice) showNotice(notice, oldSave === undefined ? undefined : () => oldSave);
  drawStory();
  fill(byId("turn"), ...(menu ? [clock(), ...menuParts(menu)] : []), ending && finale(ending));
  drawScene();
  updateTools();
  bringIntoView(isFirst && turn === 0 ? "restarted" : kind);
  setAmbience(ending ? null : (scene?.sound ?? null));
  if (kind === "turn" || kind === "restarted") playSoundsOf(story.filter((block) => block.turn === turn));
}

function start() {
  openStory(redraw);
  listen();
  pointToChoices();
  loadTypeface();
  addEventListener("error", () => showNotice(label("failed"), () => game.save));
}

/** @param {unknown} error */
function showFailure(error) {
  fill(byId("notices"), make("p.notice", {}, `${error}`));
}

startEngine()
  .then(start, () => (byId("old-browser").hidden = false))
  .catch(showFailure)
  .finally(() => document.querySelector("main")?.removeAttribute("aria-busy"));
