import { expect, test } from "vitest";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { literal } from "./literal";
import { tokensOf } from "./parse";

test.each([
  ["FIN-LT-014", "FIN-LT-014"],
  ["CORP\\finance07", "CORP\\finance07"],
  ["2001:db8::1", "2001:db8::1"],
  ["-enc", '"-enc"'],
  ["rule:x", '"rule:x"'],
  ["OR", '"OR"'],
  ["a&&b", '"a&&b"'],
  ["C:\\Program Files (x86)\\a.exe", '"C:\\Program Files (x86)\\a.exe"'],
  ['cmd /c "whoami"\n  exit', '"cmd /c ""whoami"" exit"'],
])("%j is searched for as %s, which is one word", (value, search) => {
  expect(literal(value)).toBe(search);
  expect(tokensOf(search, incidentList)).toMatchObject([{ type: "word" }]);
});
