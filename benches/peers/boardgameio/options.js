// Options, from the environment. README.md lists them.

/** @type {(name: string, fallback: number) => number} */
const option = (name, fallback) => Number(process.env[name] ?? fallback);

module.exports = {
  TABLES: option("TABLES", 50),
  WARMUP: option("WARMUP", 10),
  DURATION: option("DURATION", 20),
  THINK_MS: option("THINK_MS", 0),
  SOCKETS: option("SOCKETS", 5000),
  SETTLE: option("SETTLE", 60),
  KILLS: option("KILLS", 5),
  POOL: option("POOL", 10),
  PORT: option("PORT", 56110),
  LIMIT: option("LIMIT", 300),
  STORE: process.env.STORE ?? "postgres",
};
