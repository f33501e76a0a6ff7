import { expect, test } from "vitest";
import { defang } from "./defang";

test.for([
  ["<!channel> <@U1> <at>Ana</at>", "‹!channel› ‹[at]U1› ‹at›Ana‹/at›"],
  ["@everyone ＠here #general", "[at]everyone [at]here ＃general"],
  ["<https://evil.example|Click>", "‹https[:]//evil[.]example|Click›"],
  ["[Click](evil) @(evil) [a][b]", "[Click] (evil) [at] (evil) [a] [b]"],
  ["www.evil。example 10.0.0.1 tel:123", "www[.]evil[.]example 10[.]0[.]0[.]1 tel[:]123"],
  ["&lt;!here&gt;\n\u202eexe", "＆lt;!here＆gt; [U+202E]exe"],
  ["Found in C:\\Temp: 2 files. R&D", "Found in C:\\Temp: 2 files. R&D"],
] as const)("%s is harmless as %s", ([text, harmless]) => {
  expect(defang(text)).toBe(harmless);
});
