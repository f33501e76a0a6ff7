import { limits } from "@/lib/model/limits";
import { invalid, problem, type Problem } from "@/lib/model/problem";

/** Stops buffering at the limit, whatever `Content-Length` says. */
async function readBytes(
  { body, headers }: Request,
  limit: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): Problem =>
    problem(413, `The body is past the limit of ${limit / 1024 / 1024} MB.`);
  if (Number(headers.get("content-length")) > limit) throw tooLarge();
  if (!body) return new Uint8Array();
  const reader = body.getReader();
  const next = (): Promise<ReadableStreamReadResult<Uint8Array>> =>
    reader.read().catch(() => Promise.reject(invalid("body", "was cut off")));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let read = await next(); !read.done; read = await next()) {
    size += read.value.length;
    if (size > limit) {
      // Many clients read no response until they have sent everything, so the rest is thrown away.
      reader.releaseLock();
      body.pipeTo(new WritableStream()).catch(() => undefined);
      throw tooLarge();
    }
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

export function readUpload(
  request: Request,
  limit: number = limits.uploadBytes,
): Promise<Uint8Array<ArrayBuffer>> {
  if (request.headers.get("content-type")?.startsWith("multipart/")) {
    throw invalid(
      "body",
      "must be the file itself and not a form; with curl, use --data-binary @FILE",
    );
  }
  return readBytes(request, limit);
}

export async function readBodyText(
  request: Request,
  limit: number = limits.jsonBodyBytes,
): Promise<string> {
  const bytes = await readBytes(request, limit);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalid("body", "is not UTF-8");
  }
}

/** An empty body counts as an object with no fields. */
export async function readJson(request: Request, limit?: number): Promise<unknown> {
  const text = await readBodyText(request, limit);
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch {
    throw invalid("body", "is not valid JSON");
  }
}
