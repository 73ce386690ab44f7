// Starts the engine that the export put in the page.

import { Engine } from "../js/story.js";
import { data, decoded } from "./data.js";
import { byId } from "./dom.js";

/** @type {import("../js/story.js").Playthrough} */
export let playthrough;

export async function startEngine() {
  const stream = new Blob([decoded(data.engine)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const engine = new Engine(await WebAssembly.compile(await new Response(stream).arrayBuffer()));
  playthrough = await engine.playthrough(byId("world").textContent ?? "");
}
