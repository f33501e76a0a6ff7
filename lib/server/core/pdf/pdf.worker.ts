import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import { z } from "zod";
import type { Logo } from "@/lib/model/reports/branding";
import type { PdfDocument } from "@/lib/model/reports/document";
import { SECOND } from "@/lib/model/time/time";
import { task } from "@/lib/threads/task";
import { charactersIn, drawable, missingNote, visible } from "./characters";

interface Input {
  document: PdfDocument;
  provider: string | null;
  logo: Logo | null;
}

export interface Pdf {
  bytes: Uint8Array<ArrayBuffer>;
  /** As `U+4E2D`. No font has these, so the PDF shows their code points, with a note. */
  missingCharacters: string[];
}

/** The build puts the templates and fonts here. Typst can read no file outside it. */
const folder = join(import.meta.dirname, "pdf");

const fontBlobs = readdirSync(folder)
  .filter((name) => name.endsWith(".ttf"))
  .map((name) => readFileSync(join(folder, name)));
const compiler = NodeCompiler.create({ workspace: folder, fontArgs: [{ fontBlobs }] });

function toJson(value: unknown, change: (text: string) => string): string {
  return JSON.stringify(value, (_, one: unknown) => (typeof one === "string" ? change(one) : one));
}

function fontsWith(characters: string[]): Map<string, string[]> {
  const answer: unknown = compiler.query(
    {
      mainFilePath: join(folder, "coverage.typ"),
      inputs: { characters: JSON.stringify(characters) },
    },
    { selector: "<fonts>", field: "value" },
  );
  const [fonts] = z.tuple([z.array(z.array(z.string()))]).parse(answer);
  return new Map(characters.map((character, index) => [character, fonts[index] ?? []]));
}

function typeset({ document, provider, logo }: Input): Pdf {
  const data = { ...document, provider };
  const fonts = fontsWith(charactersIn(toJson(data, visible)));
  const missing = new Set<string>();
  const printable = (text: string): string => drawable(visible(text), fonts, missing);
  toJson(data, printable);
  const missingCharacters = [...missing];
  if (missing.size > 0)
    data.blocks = [...data.blocks, { kind: "notice", text: missingNote(missingCharacters) }];

  const inputs: Record<string, string> = { document: toJson(data, printable) };
  if (logo) {
    inputs.logo = `logo.${logo.format}`;
    compiler.mapShadow(join(folder, inputs.logo), Buffer.from(logo.bytes));
  }
  const bytes = compiler.pdf(
    { mainFilePath: join(folder, "document.typ"), inputs },
    // PDF/A is made to be kept, and Typst refuses to write one in which a character is lost.
    { pdfStandard: "a-2b", creationTimestamp: Math.floor(Date.parse(document.madeAt) / SECOND) },
  );
  return { bytes: new Uint8Array(bytes), missingCharacters };
}

export default task((input: Input) => {
  try {
    return typeset(input);
  } finally {
    compiler.resetShadow();
    // Typst would otherwise keep the layout of every document that it has made.
    compiler.evictCache(0);
  }
});
