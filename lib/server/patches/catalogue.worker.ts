import { task } from "@/lib/threads/task";
import { readCatalogue } from "./catalogue";

/** Windows PowerShell saves a download as UTF-16. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

export default task((bytes: Uint8Array) =>
  readCatalogue(new TextDecoder(encodingOf(bytes)).decode(bytes)),
);
