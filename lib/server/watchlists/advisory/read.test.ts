import { createHash } from "node:crypto";
import fc from "fast-check";
import { gzipSync, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { isProblem } from "@/lib/model/problem";
import { canonicalValue } from "@/lib/model/watchlists/indicator";
import { md5, read, sha256, values } from "@/testing/advisories";
import { workbook } from "@/testing/workbook";

test("a table's values are told from its notes, file names and references", async () => {
  const rows = [
    ["Campaign 12"],
    ["Indicator", "Type", "File name", "Reference", "Comment"],
    ["198.51.100[.]7", "ip", "", "https://lab.example/post", "Also scans 192.0.2.1"],
    [md5, "file", "payroll.zip", "", ""],
    ["drop.sh", "domain", "", "", ""],
    ["", "", "", "", "Later moved to 192.0.2.2"],
  ];
  const expected = [
    "198.51.100.7",
    "https://lab.example/post: In the column “Reference”",
    md5,
    "payroll.zip: In the column “File name”",
    "drop.sh",
    "192.0.2.2",
  ];

  for (const file of [rows.map((row) => row.join(";")).join("\r\n"), workbook({ Found: rows })]) {
    expect(await values(file)).toEqual(expected);
    expect(await read(file)).toMatchObject({
      format: "table",
      notes: ["Only mentioned in a column of notes, so left out: 192.0.2.1."],
    });
  }
});

test("every visible sheet of a workbook is read", async () => {
  const sheets = { Files: [[md5]], Old: [["old.example"]], Sites: [["new.example"]] };

  expect(await values(workbook(sheets, 1, { sheets: ["Old"] }))).toEqual([md5, "new.example"]);
});

const pattern = (text: string, more = {}) => ({ type: "indicator", pattern: text, ...more });

test("a STIX bundle gives what its patterns equal, unless that is revoked", async () => {
  const withdrawn = pattern("[domain-name:value = 'gone.example']", { id: "indicator--1" });
  const objects = [
    { type: "report", name: "Payroll lure" },
    pattern(`[(file:name = 'pay.zip') AND file:hashes.'SHA-256' = '${sha256}']`),
    pattern(
      "[url:value = 'http://a.example/it\\'s'] START t'2027-01-01T00:00:00Z' STOP t'2028-01-01T00:00:00Z'",
    ),
    pattern(
      "[network-traffic:dst_ref.value IN ('192.0.2.1', 'b.example') AND ipv4-addr:value != '192.0.2.2']",
    ),
    pattern(
      "[ipv4-addr:value ISSUBSET '198.51.100.0/25' AND ipv4-addr:value NOT IN ('192.0.2.3')]",
    ),
    pattern("[domain-name:value = 'old.example']", { valid_until: "2027-02-01T00:00:00Z" }),
    pattern("[domain-name:value = 'live.example']", { valid_until: "2027-04-01T00:00:00Z" }),
    { ...withdrawn, modified: "2027-01-02T00:00:00Z", revoked: true },
    { ...withdrawn, modified: "2027-01-01T00:00:00Z" },
    pattern("rule a { condition: true }", { pattern_type: "yara" }),
    { type: "vulnerability", external_references: [{ external_id: "CVE-2027-12345" }] },
    { type: "file", hashes: { MD5: md5 } },
    7,
  ];

  expect(await values({ type: "bundle", objects })).toEqual([
    sha256,
    "http://a.example/it's",
    "192.0.2.1",
    "b.example",
    "198.51.100.0/25",
    "old.example: Valid only until 2027-02-01",
    "live.example",
    "CVE-2027-12345",
    `${md5}: Observed, but not published as an indicator`,
  ]);
  expect(await read({ type: "bundle", objects })).toMatchObject({
    format: "stix",
    title: "Payroll lure",
    notes: [
      "Damaged entries were left out: object 13.",
      "These kinds cannot be looked for: file:name, yara rules.",
      "Not compared as an exact value, so left out: 192.0.2.2, 192.0.2.3.",
      "Revoked or deleted by the publisher, so left out: gone.example.",
    ],
  });
});

test("a MISP event gives its attributes and those of its objects, however it is wrapped", async () => {
  const Event = {
    info: "Payroll lure",
    Attribute: [
      { type: "domain|ip", value: "a.example|192.0.2.1", to_ids: true },
      { type: "hostname|port", value: "b.example|8443", to_ids: "0" },
      { type: "link", value: "https://lab.example/post", to_ids: false },
      { type: "ip-src", value: "192.0.2.2", to_ids: true, deleted: true },
    ],
    Object: [{ Attribute: [{ type: "filename|md5", value: `pay|roll.zip|${md5}`, to_ids: "1" }] }],
  };

  const fenced = `// Exported today\n\`\`\`json\n${JSON.stringify({ Event })}\n\`\`\``;

  for (const file of [{ Event }, { response: [{ Event }] }, [{ Event }], Event, fenced]) {
    expect(await values(file)).toEqual([
      "a.example",
      "192.0.2.1",
      "b.example: Not marked for detection",
      md5,
    ]);
    expect(await read(file)).toMatchObject({
      format: "misp",
      title: "Payroll lure",
      notes: [
        "These kinds cannot be looked for: link.",
        "Revoked or deleted by the publisher, so left out: 192.0.2.2.",
      ],
    });
  }
});

test.for<[string, string | Uint8Array]>([
  ["is a PDF", "%PDF-1.7\n192.0.2.1"],
  ["is a Word document", zipSync({ "word/document.xml": Buffer.from("<a>192.0.2.1</a>") })],
  ["is a zip file, but not an xlsx workbook", zipSync({ "a.txt": Buffer.from("192.0.2.1") })],
  ["is a compressed archive", gzipSync(Buffer.from("192.0.2.1"))],
  ["is an image", Buffer.from("ffd8ffe000104a464946", "hex")],
  ["is cut off or damaged", '{"type": "bundle", "objects": [{"pattern": "192.0.2.1'],
  ["is JSON, but neither a STIX bundle nor a MISP event", '{"hosts": ["192.0.2.1"]}'],
  ["is XML", '<?xml version="1.0"?><ioc>192.0.2.1</ioc>'],
  ["is past the limit of 1,000,000 values", `[${"{},".repeat(1_000_000)}{}]`],
  ["is empty", " \n"],
])("a file is refused because it %s", async ([cause, file]) => {
  await expect(read(file)).rejects.toThrow(cause);
});

test("a table of 50,000 indicators under a heading is read, and one more is refused", async () => {
  const rows = Array.from({ length: 50_000 }, (_, n) => `CVE-2027-${10_000 + n},x\n`);
  const table = `value,kind\n${rows.join("")}`;

  expect((await read(table)).items).toHaveLength(50_000);
  await expect(read(`${table}${md5},x`)).rejects.toThrow("past the limit of 50,000 indicators");
});

// At this size, quadratic work would outlast the test's time limit.
test.for(["a.", "a-", "1:", "\\'", "[ "])(
  "a long run of %j is read like any other text",
  async (unit) => {
    const run = unit.repeat(100_000);
    const objects = [pattern(`[url:value = '${run}`), pattern(run)];

    expect(await values(`It is ${run} 192.0.2.1`)).toEqual(["192.0.2.1"]);
    expect(await values({ type: "bundle", objects })).toEqual([]);
  },
);

describe("with any indicators", () => {
  const seeded = { seed: 20, numRuns: 60 };
  const number = fc.integer({ min: 1, max: 254 });
  const digest = (name: string) => number.map((n) => createHash(name).update(`${n}`).digest("hex"));
  const kind = (type: string, stix: string, misp: string, value: fc.Arbitrary<string>) =>
    value.map((one) => ({ type, stix, misp, value: one }));
  const indicators = fc.uniqueArray(
    fc.oneof(
      kind("hash", "file:hashes.MD5", "md5", digest("md5")),
      kind("hash", "file:hashes.'SHA-256'", "sha256", digest("sha256")),
      kind(
        "address",
        "ipv4-addr:value",
        "ip-dst",
        number.map((n) => `198.51.100.${n}`),
      ),
      kind(
        "address",
        "ipv6-addr:value",
        "ip-src",
        number.map((n) => `2001:db8::${n}`),
      ),
      kind(
        "domain",
        "domain-name:value",
        "domain",
        number.map((n) => `n-${n}.example.org`),
      ),
      kind(
        "url",
        "url:value",
        "url",
        number.map((n) => `https://example.net/${n}?a=b`),
      ),
    ),
    { minLength: 1, selector: ({ value }) => value },
  );
  const style = fc.record({
    dot: fc.constantFrom("[.]", "(.)", "[dot]", " [.] "),
    around: fc.constantFrom("$", "($)", "“$”,", "$.", "<$>", "'$';", "`$`", "- $\n"),
    separator: fc.constantFrom(",", ";", "\t", "|"),
    encoding: fc.constantFrom("utf-8", "utf-16le"),
  });

  test("each format gives exactly them, once each", async () => {
    await fc.assert(
      fc.asyncProperty(indicators, style, async (all, { dot, around, separator, encoding }) => {
        const twice = [...all, ...all];
        const defanged = twice.map(({ value }) => value.replaceAll(".", dot));
        const files = [
          defanged.map((one) => `It uses ${around.replace("$", one)} too`).join(" "),
          ["Kind", ...defanged]
            .map((one) => ["seen", one, "2027-01-05"].join(separator))
            .join("\r\n"),
          JSON.stringify({
            type: "bundle",
            objects: [
              pattern(twice.map(({ stix, value }) => `[${stix} = '${value}']`).join(" OR ")),
            ],
          }),
          JSON.stringify({
            Event: {
              Attribute: twice.map(({ misp, value }) => ({ type: misp, value, to_ids: true })),
            },
          }),
        ];
        for (const file of files)
          expect((await read(iconv.encode(file, encoding, { addBOM: true }))).items).toEqual(
            all.map(({ type, value }) => ({ type, value, selected: true, reason: null })),
          );
      }),
      seeded,
    );
  });

  test("a damaged file is refused with a cause, or gives only valid values in their one spelling", async () => {
    const whole = [
      `Calls hxxp://a[.]example/é?x=1, [2001:db8::7]:1, 192.0.2.0/25 and B.example (${md5})`,
      `value,note\n"192.0.2[.]1",a\nhttp://b.example/a,b\n`,
      JSON.stringify({ type: "bundle", objects: [pattern("[url:value = 'http://a.example/b']")] }),
      JSON.stringify({
        Event: { Attribute: [{ type: "domain|ip", value: "a.example|192.0.2.1" }] },
      }),
    ];
    const noise = fc.string({ unit: fc.constantFrom(..."[]().:/\\'\"@%,|-_ \n0aé"), maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...whole),
        fc.nat(110),
        fc.nat(5),
        noise,
        async (text, at, cut, added) => {
          const result = await read(text.slice(0, at) + added + text.slice(at + cut)).catch(
            (error) => {
              expect(isProblem(error)).toBe(true);
              return { items: [] };
            },
          );
          for (const { type, value } of result.items)
            expect(canonicalValue(type, value)).toBe(value);
        },
      ),
      { ...seeded, numRuns: 600 },
    );
  });
});
