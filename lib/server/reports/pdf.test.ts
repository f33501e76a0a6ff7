import { getDocumentProxy } from "unpdf";
import { afterAll, expect, test } from "vitest";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { openInProcess } from "@/testing/in-process";
import { pdfPages, pdfText } from "@/testing/pdf";
import { emptyFigures, fullFigures } from "@/testing/report-figures";
import { reportPdf } from "./pdf";

const parapet = await openInProcess();
afterAll(() => parapet.close());

const pdfOf = (figures: ReportFigures) =>
  reportPdf(parapet.services, parapet.as(), figures, { name: "Keystone Security", logoId: null });

function withIncident(summary: string, host = "WS-1"): ReportFigures {
  const severe = fullFigures.severe.slice(0, 1).map((one) => ({ ...one, summary, hosts: [host] }));
  return { ...fullFigures, severe, severeCount: 1 };
}

test("the first page tells the month, and the rest give the figures", async () => {
  const { bytes, missingCharacters } = await pdfOf(fullFigures);
  const [first, ...pages] = await pdfPages(bytes);
  const rest = pages.join(" ");

  expect(first).toContain("Keystone Security Security report Northmill Logistics November 2026");
  expect(first).toContain("86 security incidents were raised. 11 were serious. 3 are still open.");
  expect(first).toMatch(/What happened.*What was done.*What to do next.*3 Encrypt the laptops/);
  expect(first).toContain("Page 1 of 4");
  for (const text of [
    "Detections Recorded on your devices 1,284",
    "Detected 17 Nov 2026, 09:12 · Closed 17 Nov 2026, 12:40",
    "A remote access tool was installed Closed: a false alarm",
    "High 7 18 min 90% in 50 min 1 h 3 h 20 min 90% in 25 h 25 min 24 h 3",
    "Devices protected 90% 96% +6 points, better",
    "CVE-2026-21001 Windows Yes To fix 42",
    "The label printers need this version of Java until they are replaced. 9 Nov 2026 28 Feb 2027",
    "Patch management 240 200 Ended 20 Nov 2026",
    "Devices were not read on 12 and 13 November.",
  ])
    expect(rest).toContain(text);
  expect(first + rest).not.toMatch(/MFA|multi-factor/i);
  expect(missingCharacters).toEqual([]);
});

test("an account of which nothing was read gets one page, which claims nothing", async () => {
  const pages = await pdfPages((await pdfOf(emptyFigures)).bytes);

  expect(pages).toHaveLength(1);
  expect(pages[0]).toContain("No incident is on record for this period, but not everything");
  expect(pages[0]).toContain("This account has no endpoint service.");
  expect(pages[0]).not.toMatch(/%|\b0\b/);
});

test("markup in a summary or a host name stays text, and a web address is no link", async () => {
  const summary = '#panic("x") *b* _i_ $x$ <a> @r \\ `c` ] // -- https://a.example';
  const host = '#read("theme.typ")';

  const text = await pdfText((await pdfOf(withIncident(summary, host))).bytes);

  expect(text).toContain('#panic("x") *b* _i_ $x$ <a> @r \\ `c` ] // -- https[:]//a.example');
  expect(text).toContain('#read("theme.typ")');
});

test("a character that no font has is reported and named, and so is one that hides", async () => {
  const figures = withIncident("Łódź Київ Ψυχή 中 😀 q\u0e31 \ud800 中", "a\u202efdp.exe b\u00adc");

  const { bytes, missingCharacters } = await pdfOf(figures);
  const text = await pdfText(bytes);

  expect(missingCharacters).toEqual(["U+4E2D", "U+1F600", "U+0E31", "U+D800"]);
  expect(text).toContain("Łódź Київ Ψυχή [U+4E2D] [U+1F600] q[U+0E31] [U+D800] [U+4E2D]");
  expect(text).toContain("a[U+202E]fdp.exe b[U+00AD]c");
  expect(text).toContain("in square brackets: U+4E2D, U+1F600, U+0E31, U+D800.");
});

test("long text with nowhere to break stays inside the page", async () => {
  const { bytes } = await pdfOf(withIncident("Q".repeat(500), "!".repeat(250)));

  const page = await (await getDocumentProxy(bytes.slice())).getPage(2);
  const runs = (await page.getTextContent()).items.filter((item) => "str" in item);
  const text = await pdfText(bytes);

  expect(Math.max(...runs.map(({ transform, width }) => transform[4] + width))).toBeLessThan(545);
  expect(text.replaceAll(" ", "")).toContain("Q".repeat(500));
  expect(text.replaceAll(" ", "")).toContain("!".repeat(250));
});
