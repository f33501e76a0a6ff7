import { extractText } from "unpdf";

/** The text of each page, as a reader would select it, with each run of spaces as one. */
export async function pdfPages(bytes: Uint8Array | ArrayBuffer): Promise<string[]> {
  // The reader takes over the memory that it is given.
  const { text } = await extractText(new Uint8Array(bytes).slice());
  return text.map((page) => page.replace(/\s+/g, " "));
}

export async function pdfText(bytes: Uint8Array | ArrayBuffer): Promise<string> {
  return (await pdfPages(bytes)).join(" ");
}
