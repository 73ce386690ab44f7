// Writes worlds, and exports them with the real program.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Paths in the tests are relative to the repository.
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

const program = process.env.GREENROOM ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "greenroom");
export const scratch = mkdtempSync(join(tmpdir(), "greenroom-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string[]} args */
export function greenroom(...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1e8 });
  if (status !== 0) throw error ?? new Error(stderr);
  return { stdout, stderr };
}

/**
 * Writes a scratch file, and gives its path.
 * @param {string} name
 * @param {string | Buffer} content
 */
export function scratchFile(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/**
 * @param {string} world
 * @param {string} name
 */
export function exported(world, name = "story.html") {
  greenroom("export", world, "-o", join(scratch, name));
  return join(scratch, name);
}

/**
 * A world in which Ann can wave for ever. Each part is RON that goes into the thing it is named for.
 * @param {{ text?: string, title?: string, world?: string, presentation?: string, actors?: string,
 *   settings?: string, stages?: string, hall?: string, wave?: string, options?: string, verbs?: string }} parts
 */
export function waving({ text = "Hello.", title = "Waving", ...parts } = {}) {
  const { world = "", presentation = "", actors = "", hall = "", wave = "", options = "", verbs = "" } = parts;
  const { settings = "", stages = "" } = parts;
  return scratchFile(
    "waving.ron",
    `World(
      title: ${JSON.stringify(title)}, protagonist: "Ann", presentation: Presentation(${presentation}),
      settings: Settings(ignored_motives: [Spying, Target, Plan, Boredom], ${settings}),
      actors: [Actor(name: "Ann", stage: "hall"), ${actors}],
      stages: [Stage(name: "hall", ${hall}), ${stages}],
      habits: [Habit(role: Role(name: "idle", assume_if: "me == Ann", options: [Option(verb: "wave"), ${options}]))],
      verbs: [Verb(name: "wave", text: ${JSON.stringify(`{${JSON.stringify(text)}}`)}, ${wave}), ${verbs}],
      ${world}
    )`,
  );
}

/**
 * Serves on a loopback port of its own until the process ends, and gives the address.
 * @param {(response: import("node:http").ServerResponse, path: string) => void} respond
 */
export async function serve(respond) {
  const server = createServer((request, response) =>
    respond(response.setHeader("Content-Type", "text/html; charset=utf-8"), request.url ?? ""),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  server.unref();
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}
