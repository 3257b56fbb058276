import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/support/start.js",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Only a failing test waits these out.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    // With none of the system's, Playwright uses the one that it installs.
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) },
  },
});
