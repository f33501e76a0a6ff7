import { expect, test } from "vitest";
import { reveal } from "./hidden-characters";

test("characters that turn or hide text are named", () => {
  expect(reveal("invoice_\u202efdp.exe")).toBe("invoice_[U+202E]fdp.exe");
  expect(reveal("\u2067a\u200b\u001b")).toBe("[U+2067]a[U+200B][U+001B]");
});

test("line breaks, right-to-left scripts and joined emoji are left alone", () => {
  expect(reveal("one\r\n\ttwo שלום 👩‍💻")).toBe("one\r\n\ttwo שלום 👩‍💻");
});
