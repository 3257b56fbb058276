// Runs the real binary, with a database of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BINARY = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "sandtable");

export class Server {
  #folder = mkdtempSync(join(tmpdir(), "sandtable-browser-"));
  #process;

  /** Starting again keeps the port and the games. */
  async start(...flags) {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const settings = Object.entries(process.env).filter(([name]) => !/^(SANDTABLE_|DATABASE_URL)/.test(name));
    const env = { ...Object.fromEntries(settings), SANDTABLE_LOG: "warn" };
    const command = ["serve", "--listen", listen, "--data-dir", join(this.#folder, "data"), ...flags];
    this.#process = spawn(BINARY, command, { env, stdio: ["ignore", "pipe", "inherit"] });
    this.printed = "";
    this.url = await new Promise((resolve, reject) => {
      this.#process.on("error", reject).on("exit", () => reject(new Error("the server did not start")));
      this.#process.stdout.on("data", (text) => {
        const url = /serving at (\S+)\n/.exec((this.printed += text))?.[1];
        if (url) resolve(url);
      });
    });
    return this;
  }

  async stop() {
    const isRunning = this.#process.exitCode === null;
    if (isRunning && this.#process.kill()) await once(this.#process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
