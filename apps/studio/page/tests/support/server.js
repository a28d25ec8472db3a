import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The path that an environment variable gives. */
export function program(variable) {
  if (!process.env[variable]) throw new Error(`set ${variable} to the path of the program`);
  return process.env[variable];
}

/**
 * A temporary copy of the project's scenes, and of the tests' own. The programs that are started
 * from now on keep their unsaved edits beside it, in `state`.
 */
export async function copyScenes() {
  const root = await mkdtemp(join(tmpdir(), "veld-studio-"));
  const [folder, state] = [join(root, "scenes"), join(root, "state")];
  process.env.XDG_STATE_HOME = state;
  for (const source of ["../../../../../scenes", "../scenes"]) {
    await cp(new URL(source, import.meta.url), folder, { recursive: true });
  }
  return { folder, state, remove: () => rm(root, { recursive: true }) };
}

/** Starts a program, and waits for it to print the studio's address. */
export async function serve(command, ...options) {
  const child = spawn(command, options, { stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await ended;
  };
  for await (const line of createInterface(child.stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\S+/.exec(line) ?? [];
    if (address) return { address, stop };
  }
  throw new Error(`${command} ended without printing an address\n${complaints}`);
}

export const serveScene = (file) =>
  serve(program("VELD"), "studio", file, "--port", "0", "--no-browser");

export const serveGame = (file) => serve(program("VELD_GAME"), file);
