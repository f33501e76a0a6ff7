import { limits } from "@/lib/model/limits";
import { invalid, problem } from "@/lib/model/problem";

/** Stops reading at the limit, whatever the request says of its own length. */
async function readBytes(request: Request, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = problem(413, `The body is past the limit of ${limit / 1024 / 1024} MB.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge;
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > limit) throw tooLarge;
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

export function readUpload(request: Request): Promise<Uint8Array<ArrayBuffer>> {
  if (request.headers.get("content-type")?.startsWith("multipart/")) {
    throw invalid(
      "body",
      "must be the file itself and not a form; with curl, use --data-binary @FILE",
    );
  }
  return readBytes(request, limits.uploadBytes);
}

export async function readBodyText(request: Request): Promise<string> {
  const bytes = await readBytes(request, limits.jsonBodyBytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalid("body", "is not UTF-8");
  }
}

/** An empty body counts as an object with no members. */
export async function readJson(request: Request): Promise<unknown> {
  const text = await readBodyText(request);
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    throw invalid("body", "is not valid JSON");
  }
}
