import { Server } from "./server.js";

/** The server that most tests share. It has its rate limit, which no page may run into. */
export default async function start() {
  const server = await new Server().start();
  process.env.SANDTABLE_TEST_URL = server.url;
  return () => server.remove();
}
