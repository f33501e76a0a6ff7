import { expect, test } from "vitest";
import { readSettings } from "./settings";

const connection = {
  PARAPET_UPSTREAM_URL: "https://api.example",
  PARAPET_ACCOUNT_ID: "ACC-1",
  PARAPET_ACCESS_ID: "id",
  PARAPET_ACCESS_PASSWORD: "password",
  PARAPET_API_KEY: "key",
};

test("with nothing set, the console is on loopback with no connection", () => {
  expect(readSettings({ PARAPET_API_KEY: "" })).toMatchObject({
    host: "127.0.0.1",
    origins: ["http://localhost:3000", "http://127.0.0.1:3000"],
    connection: undefined,
  });
});

test.for([
  [{ PORT: "70000" }, "PORT: must be a whole number from 1 to 65535"],
  [{ PARAPET_URL: "parapet.example" }, "PARAPET_URL: must be an address such as"],
  [{ PARAPET_URL: "https://corp.example/parapet" }, "PARAPET_URL: must have no path"],
  [{ DATABASE_URL: "mysql://x" }, "DATABASE_URL: must start with postgres://"],
  [{ DATABASE_URL: "postgres://x" }, "PARAPET_SECRET: is required with DATABASE_URL"],
  [{ PARAPET_SECRET: "short" }, "PARAPET_SECRET: must have 32 characters or more"],
  [
    { PARAPET_UPSTREAM_DIALECT: "other" },
    "PARAPET_UPSTREAM_DIALECT: must be generic or watchguard",
  ],
  [
    { PARAPET_UPSTREAM_URL: "http://api.example" },
    "PARAPET_UPSTREAM_URL: must start with https://",
  ],
  [
    { PARAPET_UPSTREAM_URL: "" },
    "PARAPET_UPSTREAM_URL: is required, because PARAPET_ACCOUNT_ID is set",
  ],
  [{ PARAPET_API_KEY: "a\nb" }, "PARAPET_API_KEY: may hold only printable ASCII"],
] as const)("%j stops the start with its name and the reason", ([wrong, message]) => {
  expect(() => readSettings({ ...connection, ...wrong })).toThrow(message);
});
