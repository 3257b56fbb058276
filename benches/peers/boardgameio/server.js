// The server under test. Started by bench.js.
const { Server, SocketIO, Origins } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const { game } = require("./game");

const { DATABASE_URL, SCHEMA, STORE, POOL, PORT } = process.env;
const db =
  STORE === "memory"
    ? undefined
    : new PostgresStore(DATABASE_URL, {
        logging: false,
        schema: SCHEMA,
        pool: { min: Number(POOL), max: Number(POOL) },
      });
const transport = new SocketIO({ socketOpts: { transports: ["websocket"], perMessageDeflate: false } });

process.on("disconnect", () => process.exit());
Server({ games: [game], db, transport, origins: [Origins.LOCALHOST] })
  .run({ port: { host: "127.0.0.1", port: Number(PORT) } })
  .then(({ appServer }) => {
    appServer.keepAliveTimeout = 120_000;
    process.send?.(appServer.address().port);
  });
