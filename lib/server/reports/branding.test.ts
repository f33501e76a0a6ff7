import { expect, vi } from "vitest";
import { readBranding } from "@/lib/db/reports/branding";
import { brandingChange } from "@/lib/model/reports/branding";
import { test } from "@/testing/in-process";
import { jpeg, png } from "@/testing/logos";
import { emptyFigures } from "@/testing/report-figures";
import { clearLogo, logoImage, setLogo, setProviderName } from "./branding";
import { reportPdf } from "./pdf";

test("a logo that is too large, damaged or no PNG or JPEG is refused, and the old one stays", async ({
  parapet,
}) => {
  const admin = parapet.as({ role: "admin" });
  const before = await setLogo(admin, png(2_000, 2_000));
  const hugeJpeg = Buffer.from(jpeg);
  const frame = jpeg.indexOf("ffc0", 0, "hex");
  hugeJpeg.writeUInt32BE(0xffffffff, frame + 5);
  const damaged = "logo: is damaged, and cannot be drawn. Export it again as a PNG or JPEG";
  const refusals: [Uint8Array<ArrayBuffer>, string][] = [
    [png(2_001, 2_000), "logo: is 2,001 by 2,000 pixels, past the limit of 4,000,000 in all"],
    [hugeJpeg, "logo: is 65,535 by 65,535 pixels, past the limit of 4,000,000 in all"],
    [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), "logo: is not a PNG or JPEG image"],
    [Buffer.from("GIF89a"), "logo: is not a PNG or JPEG image"],
    [Buffer.alloc(0), "logo: is not a PNG or JPEG image"],
    [
      Buffer.from(jpeg).fill(4, frame + 9, frame + 10),
      "logo: is in CMYK colours, for a printing press. Export it again in RGB",
    ],
    [png(0, 5), damaged],
    [png(80, 20).subarray(0, 20), damaged],
    [png(80, 20).fill(7, 43, 50), damaged],
    [jpeg.subarray(0, -4), damaged],
    [Buffer.from(jpeg).fill(0, jpeg.indexOf("ffc4", 0, "hex"), jpeg.length - 2), damaged],
  ];

  for (const [file, detail] of refusals)
    await expect(setLogo(admin, file)).rejects.toMatchObject({ body: { status: 400, detail } });
  expect(await readBranding(admin.db)).toEqual(before);
});

test("a report keeps its name and logo after both are changed, and the change is audited", async ({
  parapet,
}) => {
  const admin = { ...parapet.as({ role: "admin" }), note: vi.fn(async () => {}) };
  await setProviderName(admin, "Keystone");
  const first = await setLogo(admin, png(80, 20));
  const made = await reportPdf(admin, admin, emptyFigures, first);

  const second = await setLogo(admin, jpeg);
  const image = await logoImage(admin, undefined);
  await clearLogo(admin);
  await setProviderName(admin, "Capstone");

  expect(second.name).toBe("Keystone");
  expect(image.headers.get("content-type")).toBe("image/jpeg");
  expect(Buffer.from(await image.arrayBuffer())).toEqual(jpeg);
  expect(Buffer.from(made.bytes).toString("latin1")).toMatch(/\/Width 80\s*\/Height 20/);
  expect(await reportPdf(admin, admin, emptyFigures, first)).toEqual(made);
  expect(admin.note).toHaveBeenLastCalledWith({
    details: {
      before: { name: "Keystone", logoId: null },
      after: { name: "Capstone", logoId: null },
    },
  });
});

test("a blank name is none, and one with a line break is refused", () => {
  expect(brandingChange.parse({ name: "  " })).toEqual({ name: null });
  expect(brandingChange.safeParse({ name: "Key\nstone" }).error?.issues).toMatchObject([
    { path: ["name"], message: "must be one line, with no control characters" },
  ]);
});
