import fc from "fast-check";
import { expect, test } from "vitest";
import { isProblem } from "@/lib/model/problem";
import { read, summary } from "@/testing/host-list";
import { workbook } from "@/testing/workbook";

test("a workbook is read like a table, and says which sheets it left out", async () => {
  const book = workbook({
    Empty: [],
    Isolate: [
      ["Incident 4711"],
      [],
      [null, "Hostname", "Replaced by", "Age"],
      [null, "WS-1", "WS-10", 3],
      [null, "gone", null, 4],
      [null, null, "WS-2"],
    ],
    Keep: [["WS-3"]],
  });

  expect(await summary(book)).toBe("one !gone");
  expect((await read(book)).notes).toEqual([
    'The sheet "Keep" was not read, only "Isolate".',
    "Rows with nothing in the column that was read: 1.",
  ]);
});

test("rows that a filter hides are left out, and counted", async () => {
  const rows = [
    ["Host", "Verdict"],
    ["WS-1", "clean"],
    ["WS-2", "infected"],
    ["WS-3", "clean"],
  ];
  const book = workbook({ Hosts: rows }, 1, { rows: [2, 4] });

  expect(await summary(book)).toBe("two");
  expect((await read(book)).notes).toEqual(["2 hidden rows were left out."]);
});

test("hidden sheets and columns are not read", async () => {
  const sheets = {
    All: [["WS-1", "WS-3"]],
    Isolate: [
      ["Hostname", "Name"],
      ["WS-10", "WS-2"],
    ],
  };
  const book = workbook(sheets, 1, { sheets: ["All"], columns: [1] });

  expect(await summary(book)).toBe("two");
  expect(await read(book)).toMatchObject({ sheets: ["Isolate"], notes: [] });
});

test("the first sheet that names a device is read, unless another is chosen", async () => {
  const book = workbook({ "Read me": [["Exported today"]], Devices: [["WS-1"]], Old: [["WS-2"]] });

  expect(await read(book)).toMatchObject({
    matched: [{ id: "one" }],
    sheets: ["Read me", "Devices", "Old"],
    sheet: 2,
  });
  expect(await summary(book, { sheet: 3 })).toBe("two");
  await expect(read(book, { sheet: 4 })).rejects.toThrow("sheet: must be at most 3");
});

test("a workbook that is damaged or cut short anywhere gets an answer or a refusal", async () => {
  const whole = workbook({ Hosts: [["Host"], ["WS-1"], ["WS-2"]] });
  const place = fc.nat(whole.length - 1);
  const damaged = fc.oneof(
    place.map((end) => whole.slice(0, end)),
    fc.tuple(place, fc.nat(255)).map(([at, byte]) => whole.with(at, byte)),
  );
  const property = fc.asyncProperty(damaged, async (input) => {
    const status = await read(input).then(
      () => 200,
      (error) => (isProblem(error) ? error.body.status : error),
    );
    expect([200, 400, 413]).toContain(status);
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});
