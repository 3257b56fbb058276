// As much of the peer's libraries as the harness uses, so that its types can be checked without installing them.

declare module "boardgame.io/package.json" {
  export const version: string;
}

declare module "boardgame.io/server" {
  export const Origins: { LOCALHOST: RegExp };
  export const SocketIO: new (options: object) => object;
  export function Server(options: object): {
    run(options: object): Promise<{ appServer: { keepAliveTimeout: number; address(): { port: number } } }>;
  };
}

declare module "bgio-postgres" {
  export const PostgresStore: new (url: string | undefined, options: object) => object;
}

declare module "pg" {
  export class Client {
    constructor(options: { connectionString: string });
    connect(): Promise<void>;
    query(sql: string): Promise<{ rows: Record<string, string>[] }>;
  }
}

declare module "rfc6902" {
  export function applyPatch(target: object, patch: object[]): void;
}

declare module "socket.io-client" {
  import { EventEmitter } from "node:events";
  export interface Socket extends EventEmitter {
    connected: boolean;
    io: { engine: EventEmitter };
    close(): void;
  }
  export function io(url: string, options: object): Socket;
}
