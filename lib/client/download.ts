import { problem } from "@/lib/model/problem";
import { MINUTE } from "@/lib/model/time/time";
import { request } from "./request";

/** Downloads the whole file before saving it, because a plain link would fail without saying why. */
export async function download(url: string, init?: RequestInit): Promise<Headers> {
  const response = await request(url, init);
  const file = await response.blob().catch(() => {
    throw problem(503, "It was cut off before its end, so nothing was saved. Try again.");
  });
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  saveFile(file, name ?? "");
  return response.headers;
}

export function saveFile(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(file);
  link.click();
  // Some browsers read the file only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * MINUTE);
}
