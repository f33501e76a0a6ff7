import fc from "fast-check";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test, vi } from "vitest";
import { isProblem } from "@/lib/model/problem";
import { guid, read, summary } from "@/testing/host-list";
import { workbook } from "@/testing/workbook";
import { DeviceIndex } from "./device-index";
import { matchHostList } from "./match";

test.for([
  ["ws-1", "one"],
  ["WS-1.Corp.Example.", "one"],
  ["CORP\\WS-1$", "one"],
  ["\\\\WS-1", "one"],
  [" “WS‑1”\u200b\u00a0", "one"],
  ["- WS-1", "one"],
  ["10.0.0.1", "one"],
  ["010.000.000[.]001", "one"],
  ["2001:DB8:0:0:0:0:0:2", "two"],
  ["00-1a-2b-3c-4d-0e", "one"],
  ["001a.2b3c.4d0e", "one"],
  ["001A2B3C4D0E", "one"],
  ["0:1a:2b:3c:4d:e", "one"],
  [`{${guid.toUpperCase()}}`, guid],
  ["büro-š7", guid],
  ["WS-3", "three"],
  ["front desk ipad", "phone"],
  ["HARBOUR\\SRV-1", "shared-h"],
  ["SRV-1", "?SRV-1"],
  ["ws-1.elsewhere.test", "?ws-1.elsewhere.test"],
  ["Ana's MacBook", "apple"],
  ["Bo’s PC", "plain"],
  ["WAREHOUSE-SCAN-01", "long"],
  ["CORP\\WAREHOUSE-SCAN-$", "?CORP\\WAREHOUSE-SCAN-$"],
  ["RECEPTION-DESK1", "netbios"],
  ["RECEPTION-DESK10", "?RECEPTION-DESK10"],
  ["ACCOUNTING-PC-1", "?ACCOUNTING-PC-1"],
  ["ACCOUNTING-PC-12", "longer"],
  ["WAREHOUSE-SCAN", "!WAREHOUSE-SCAN"],
  ["WS-1…", "!WS-1..."],
  ["WS-", "!WS-"],
  ["WS-100", "!WS-100"],
  ["BURO-S7", "!BURO-S7"],
  ["10.0.0.100", "!10.0.0.100"],
  ["Do not touch WS-1", "!Do not touch WS-1"],
] as const)("the host %j is %s", async ([input, expected]) => {
  expect(await summary(input)).toBe(expected);
});

test.for([
  [
    "lines, with blanks and duplicates",
    "WS-1\r\n\r\nws-1\n10.0.0.1\rWS-2\nnope\nNOPE",
    "one two !nope",
  ],
  ["every separator at once", "WS-1, WS-2; WS-10\tWS-3\nnope", "one two ten three !nope"],
  ["a wrapped list", "WS-1, WS-2,\nWS-3, WS-10,\nLAB-1", "one two three ten lab1"],
  ["a list wrapped evenly", "WS-1,WS-2\nWS-3,WS-10", "one two three ten"],
  ["quotes, and one never closed", '"WS-1","WS-2\n\'WS-3\'', "one two three"],
  ["a stray NUL, and a terminal's colours", "WS-1\0\n\x1b[31mWS-2\x1b[0m", "one two"],
  ["a Markdown table", "| Host | Next to |\n|---|---|\n| **WS-1** | WS-2 |", "one"],
  ["spaces between hosts", "WS-1 WS-2", "one two"],
  ["one heading", "Hostname\nWS-1\nWS-2", "one two"],
  ["a title and one heading", "Ticket 4711\n\nHosts:\nWS-1, WS-2", "one two"],
  [
    "a table whose notes name hosts",
    "Owner,Host name,Notes\nana,WS-1,WS-10\nbo,WS-2,WS-3",
    "one two",
  ],
  ["a title that is itself a heading", "Devices\n\nIP;Owner\n10.0.0.1;WS-2", "one"],
  [
    "a title with commas, above semicolons",
    "Isolate, today\nComputer;Note\nWS-1;slow, like WS-2,WS-3\nWS-10;",
    "one ten",
  ],
  ["a person's name beside a computer's", "Name\tComputer\nWS-2\tWS-1", "one"],
  [
    "a stale address beside a name",
    "IP address,Hostname\n10.0.0.10,WS-1\n10.0.0.1,gone",
    "one !gone",
  ],
  ["a table with no headings", "ana,WS-1,10.0.0.10\nbo,WS-2,\ncy,gone,10.0.0.1", "one two !gone"],
  [
    "headings that it does not know",
    "Kone;Huom\nWS-1;x\nWS-2;x\nWS-3;WS-10",
    "one two three !Kone",
  ],
  [
    "PowerShell's table, with a stale address",
    "\r\nName IPv4Address\r\n---- -----------\r\nWS-1 10.0.0.1\r\nWS-2 10.0.0.10\r\n\r\n",
    "one two",
  ],
  [
    "PowerShell's table, with spaces, commas and numbers aligned right",
    [
      "OperatingSystem   Id Name            Groups",
      "---------------   -- ----            ------",
      "Windows 11 Pro  1024 WS-1            {a, WS-10}",
      "                   7 Front desk iPad {b, WS-2}",
    ].join("\n"),
    "one phone",
  ],
  ["PowerShell's table of one column", "\nName\n----\nWS-1\nWS-2", "one two"],
  ["PowerShell's table with no headings", "WS-2 10.0.0.10\nWS-3 10.9.9.9", "two three"],
  [
    "PowerShell's CSV of one column",
    '#TYPE Selected.Microsoft.ActiveDirectory.Management.ADComputer\r\n"Name"\r\n"WS-1"',
    "one",
  ],
  ["a title above one heading", "Computers\nName\nWS-1", "one"],
  ["addresses, wrapped", "10.0.0.1,10.0.0.10\n2001:db8::2,10.9.9.9", "one ten two !10.9.9.9"],
  [
    "two names and a stale address, with no headings",
    "WS-1,ws-1.corp.example,10.0.0.10\nWS-2,ws-2.corp.example,10.0.0.1",
    "one two",
  ],
  ["two exports joined", "Host,Note\nWS-1,a\nHost,Note\nWS-2,b", "one two"],
  ["Excel's separator hint", "sep=;\r\nHost;Note\r\nWS-1;a,b,c", "one"],
  ["a note over two lines", 'Host,Note\nWS-1,"was\nWS-2"', "one"],
] as const)("%s", async ([, text, expected]) => {
  expect(await summary(text)).toBe(expected);
});

test("a few names beside many addresses are not settled by a guess", async () => {
  await expect(read("WS-2,10.0.0.1\ngone,10.0.0.10\nlost,2001:db8::2")).rejects.toThrow(
    "Choose column 1 (Column A) or 2 (Column B)",
  );
});

test("an ambiguous host says why", async () => {
  expect((await read("SRV-1\nWS-1.elsewhere.test\nWAREHOUSE-SCAN-")).ambiguous).toMatchObject([
    { doubt: "several" },
    { doubt: "otherDomain" },
    { doubt: "cutShort", candidates: [{ id: "long" }] },
  ]);
});

test("where two columns name different devices, the person chooses", async () => {
  const table = "Source host,Target host\nWS-1,WS-2\nWS-3,WS-10";

  await expect(read(table)).rejects.toThrow("Choose column 1 (Source host) or 2 (Target host)");
  expect(await summary(table, { column: 2 })).toBe("two ten");
  expect(await read(table, { column: 1 })).toMatchObject({
    column: 1,
    columns: ["Source host", "Target host"],
  });
});

test.for(["utf8", "utf8 mark", "utf16le mark", "utf16be mark", "windows1252"])(
  "a file in %s",
  async (name) => {
    const [encoding = "", mark] = name.split(" ");
    const bytes = iconv.encode("Gerät;Größe\r\nBÜRO-Š7;1\r\nWS-1;2\r\n", encoding, {
      addBOM: Boolean(mark),
    });

    expect(await summary(bytes)).toBe(`${guid} one`);
  },
);

test.for(["utf16le", "utf16be"])("a file of ASCII names in %s with no mark", async (encoding) => {
  expect(await summary(iconv.encode("Host;Size\r\nWS-1;1\r\nWS-2;2\r\n", encoding))).toBe(
    "one two",
  );
});

test.for<[string, () => string | Uint8Array]>([
  ["names no host", () => " \n,,\n"],
  ["limit of 50,000 rows", () => "WS-1\n".repeat(50_001)],
  ["limit of 50,000 rows", () => workbook({ Far: [["WS-1"]] }, 1_000_000)],
  [
    "limit of 5,000,000 cells",
    () => zipSync({ "a.xml": Buffer.from('<sheetData><c r="ZZ50000">') }),
  ],
  [
    "limit of 50 MB unpacked",
    () => zipSync({ "xl/sharedStrings.xml": new Uint8Array(53_000_000) }, { level: 1 }),
  ],
  ["not an xlsx workbook", () => zipSync({ "notes.txt": Buffer.from("WS-1") })],
  ["not an xlsx workbook", () => workbook({ Cut: [["WS-1"]] }).subarray(0, 200)],
  ["old or password-protected", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  [
    "neither text nor",
    () => Buffer.from("89504e470d0a1a0a0000000d494844520102030405060708", "hex"),
  ],
])("a file is refused with: %s", async ([message, file]) => {
  await expect(read(file())).rejects.toThrow(message);
});

test.for([",", " "])("one long line of hosts parted by %j is refused unread", async (separator) => {
  const unused = new DeviceIndex([]);
  const find = vi.spyOn(unused, "find");
  const line = Buffer.from(`WS-1${separator}`.repeat(50_001));

  await expect(matchHostList(line, unused)).rejects.toThrow("limit of 50,000 rows or hosts");
  expect(find).not.toHaveBeenCalled();
});

// At these sizes, quadratic work would outlast the test's time limit.
test("long runs of quotes or terminal codes are read like any other text", async () => {
  expect((await read(`a${"'".repeat(300_000)}a`)).unmatched).toEqual([`a${"'".repeat(299)}`]);
  await expect(read(`\x1b${"#;".repeat(150_000)}`)).rejects.toThrow("neither text nor");
  expect(await summary("\x1b]0;title\x07\x1b[1;32mWS-1\x1b(B\x1b[m")).toBe("one");
});

test("however a table is written, exactly its host column is selected", async () => {
  const hosts = fc.uniqueArray(fc.integer({ min: 0, max: 40 }), { minLength: 1 });
  const style = fc.record({
    separator: fc.constantFrom(",", ";", "\t"),
    end: fc.constantFrom("\n", "\r\n", "\n\n"),
    title: fc.constantFrom("", "Export of 25 December", "Hosts"),
    spell: fc.constantFrom(
      (h: string) => h.toLowerCase(),
      (h: string) => `CORP\\${h}$`,
      (h: string) => `"${h}.corp.example"`,
    ),
  });
  const property = fc.asyncProperty(
    hosts,
    style,
    async (numbers, { separator, end, title, spell }) => {
      const rows = [
        [title],
        ["Ticket", "Computer", "Seen with"],
        ...numbers.map((n) => [String(n), spell(`LAB-${n}`), "WS-10"]),
      ];
      const { matched, unmatched } = await read(rows.map((row) => row.join(separator)).join(end));
      expect(matched.map(({ id }) => id)).toEqual(
        numbers.filter((n) => n < 30).map((n) => `lab${n}`),
      );
      expect(unmatched).toHaveLength(numbers.filter((n) => n >= 30).length);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 200 });
});

test("any bytes get an answer or a 400, and never a crash", async () => {
  const text = fc.string({
    unit: fc.constantFrom(...'",;\t\n\r\\.$ '.split(""), "WS-1", "Host", "IP"),
  });
  const property = fc.asyncProperty(fc.oneof(fc.uint8Array(), text), async (input) => {
    const status = await read(input).then(
      () => 200,
      (error) => (isProblem(error) ? error.body.status : error),
    );
    expect([200, 400]).toContain(status);
  });
  await fc.assert(property, { seed: 4, numRuns: 1_000 });
});
