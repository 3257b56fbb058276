import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The headless shell is about a quarter quicker than the whole browser.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/support/start.js",
  forbidOnly: true,
  workers: 2,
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
