import { expect, test } from "vitest";
import { consoleUrlOf } from "./vendor-console";

test.for([
  ["https://api.usa.cloud.watchguard.com", "https://cloud.watchguard.com/"],
  ["https://API.deu.cloud.watchguard.com/rest/", "https://cloud.watchguard.com/"],
  ["https://api.jpn.cloud.watchguard.com/", "https://cloud.watchguard.com/"],
  ["https://api.usa.cloud.watchguard.com.corp.example", null],
  ["https://gateway.corp.example/api.usa.cloud.watchguard.com", null],
  ["http://127.0.0.1:4100", null],
] as const)("the console of %s is %s", ([apiUrl, expected]) => {
  expect(consoleUrlOf(apiUrl)).toBe(expected);
});
