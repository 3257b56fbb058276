import config from "../playwright.config.js";

// `try` starts the server.
export default { ...config, testDir: ".", outputDir: "../test-results", globalSetup: undefined };
