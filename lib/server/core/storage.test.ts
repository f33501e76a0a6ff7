import { createServer } from "node:net";
import { TLSSocket } from "node:tls";
import { expect, test } from "vitest";
import { migrate } from "@/lib/db/migrate";
import { listenForTest } from "@/testing/forward-proxy";
import { selfSignedPem } from "@/testing/reverse-proxy";
import { readSettings } from "./settings";
import { openStorageWith } from "./storage";

test("a PostgreSQL whose authority is unknown is refused with the remedies", async () => {
  const pem = selfSignedPem("localhost");
  // PostgreSQL agrees to TLS with one letter, and the client goes no further than the handshake.
  const server = createServer((socket) =>
    socket.once("data", () => {
      socket.write("S");
      new TLSSocket(socket, { isServer: true, key: pem, cert: pem }).on("error", () => undefined);
    }),
  );
  const settings = readSettings({
    DATABASE_URL: `postgres://ana@127.0.0.1:${await listenForTest(server)}/db?sslmode=require`,
    PARAPET_SECRET: "s".repeat(32),
  });

  await expect(openStorageWith(settings, (db) => migrate(db, 0))).rejects.toThrow(
    /does not trust.*NODE_EXTRA_CA_CERTS.*sslrootcert=/,
  );
});
