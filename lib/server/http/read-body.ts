import { limits } from "@/lib/model/limits";
import { invalid, problem } from "@/lib/model/problem";

/** Stops reading at the limit, whatever the request says of its own length. */
export async function readBodyText(request: Request): Promise<string> {
  const tooLarge = problem(413, "The body is past the limit of 2 MB.");
  if (Number(request.headers.get("content-length")) > limits.jsonBodyBytes) throw tooLarge;
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > limits.jsonBodyBytes) throw tooLarge;
    chunks.push(read.value);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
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
