// A small file can unpack to a huge image, so its size is read from its header before it is decoded.
import { limits } from "@/lib/model/limits";
import { invalid, type Problem } from "@/lib/model/problem";
import type { Logo } from "@/lib/model/reports/branding";
import { formatCount } from "@/lib/model/text/words";

type Size = [width: number, height: number];

function pngSize(file: Buffer): Size | null {
  const isWhole = file.toString("latin1", 12, 16) === "IHDR" && file.includes("IEND", 24);
  return isWhole ? [file.readUInt32BE(16), file.readUInt32BE(20)] : null;
}

/** The markers that start a frame: baseline, extended and progressive. */
const FRAMES = [0xc0, 0xc1, 0xc2];
const CMYK_CHANNELS = 4;
const PADDING = 0xff;
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);

function jpegSize(file: Buffer): Size | null {
  let at = 2;
  while (at + 9 <= file.length && file[at] === 0xff) {
    const marker = file.readUInt8(at + 1);
    // A decoder would fill the rest of a file that was cut off with grey.
    if (FRAMES.includes(marker) && file.includes(END_OF_IMAGE, at)) {
      if (file[at + 9] === CMYK_CHANNELS)
        throw invalid("logo", "is in CMYK colours, for a printing press. Export it again in RGB");
      return [file.readUInt16BE(at + 7), file.readUInt16BE(at + 5)];
    }
    at += marker === PADDING ? 1 : 2 + file.readUInt16BE(at + 2);
  }
  return null;
}

const formats = [
  { format: "png", signature: "89504e470d0a1a0a", sizeOf: pngSize },
  { format: "jpg", signature: "ffd8ff", sizeOf: jpegSize },
] as const;

export function damagedLogo(): Problem {
  return invalid("logo", "is damaged, and cannot be drawn. Export it again as a PNG or JPEG");
}

export function logoFrom(bytes: Uint8Array<ArrayBuffer>): Logo {
  const file = Buffer.from(bytes);
  const known = formats.find(({ signature }) => file.toString("hex", 0, 8).startsWith(signature));
  if (!known) throw invalid("logo", "is not a PNG or JPEG image");
  const [width, height] = known.sizeOf(file) ?? [0, 0];
  if (width * height === 0) throw damagedLogo();
  if (width * height > limits.logoPixels) {
    const size = `${formatCount(width)} by ${formatCount(height)} pixels`;
    throw invalid("logo", `is ${size}, past the limit of ${formatCount(limits.logoPixels)} in all`);
  }
  return { format: known.format, bytes };
}
