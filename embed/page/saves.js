// The dialog of her saves, and loading a copy from a file.

import { data } from "./data.js";
import { dialog, openDialog } from "./dialog.js";
import { button, input, make } from "./dom.js";
import { label } from "./labels.js";
import { downloadSave, refreshNotices, showNotice } from "./notices.js";
import { game, load } from "./session.js";
import { keep, keptSaves } from "./shelf.js";
import { isAllStored, remove } from "./storage.js";

/** @param {File} file */
export async function loadFile(file) {
  dialog.close();
  if (file.size > data.save_limit) return showNotice(label("oversized_save"));
  // A dropped folder cannot be read, and is refused like any other thing that is not a save.
  load(await file.text().catch(() => ""));
}

function chooseFile() {
  const picker = input({ type: "file" });
  picker.addEventListener("change", () => picker.files?.[0] && loadFile(picker.files[0]));
  picker.click();
}

/** @param {() => void} change */
function changeSaves(change) {
  change();
  refreshNotices();
  openSaves();
}

/** @param {KeptSave} kept */
function saveItem({ key, name, time, choices, save }) {
  const title = name || label("earlier_story");
  // In figures, since the browser's language may not be the story's.
  const date = new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short", hourCycle: "h23" });
  const confirmDelete = () => {
    const confirm = button(".solid", () => changeSaves(() => remove(key)), label("delete"));
    openDialog(title, "cancel", make("div", {}, confirm));
  };
  return make(
    "li",
    {},
    make("div", {}, make("h3", {}, title), make("p.how", {}, `${label("choices_made", `${choices}`)} · ${date}`)),
    make(
      "div.row",
      {},
      button(".solid", () => load(save), label("load")),
      button(".link", () => downloadSave(save), label("save_copy")),
      button(".link", confirmDelete, label("delete")),
    ),
  );
}

export function openSaves() {
  const name = input({ placeholder: label("save_name"), "aria-label": label("save_name"), maxlength: "80" });
  const form = make("form.row", {}, name, make("button.solid", {}, label("save_as")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    changeSaves(() => keep(game.save, { name: name.value.trim() || game.view.scene?.place.name || game.cover.title }));
  });
  const files = make(
    "div.row.files",
    {},
    button(".solid", () => downloadSave(game.save), label("save_copy")),
    button(".solid", chooseFile, label("load_copy")),
  );
  const failure = !isAllStored() && make("p.notice", {}, label("cannot_save"));
  const list = make("ul.saves", {}, ...keptSaves().map(saveItem));
  openDialog(label("saves"), "close", make("div", {}, failure, form, files, list));
}
