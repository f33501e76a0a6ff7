// A backup is gzipped lines of JSON: a header, batches of rows, and a last line with their digest.
import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { link, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { isProblem, messageOf, problem, systemCodeOf, type Problem } from "@/lib/model/problem";

const FORMAT = "parapet-backup";

const header = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  createdAt: isoTime,
  migrations: z.array(z.string()),
  /** Checks that a secret is the one that encrypted the credentials, without revealing it. */
  secretCheck: z.string(),
});
export type Header = z.infer<typeof header>;

const batch = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
});
export type Batch = z.infer<typeof batch>;

const trailer = z.object({ sha256: z.string() });

/** Writes atomically, with owner-only permissions, and never overwrites a file. */
export async function writeBackup(
  path: string,
  head: Omit<Header, "format" | "version">,
  batches: AsyncIterable<Batch>,
): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    const digest = createHash("sha256");
    const line = (content: object): string => {
      const text = JSON.stringify(content);
      digest.update(text);
      return `${text}\n`;
    };
    yield line({ format: FORMAT, version: 1, ...head });
    for await (const one of batches) yield line(one);
    yield `${JSON.stringify({ sha256: digest.digest("hex") })}\n`;
  }
  const draft = `${path}.${randomUUID()}.partial`;
  try {
    await pipeline(
      lines,
      createGzip(),
      createWriteStream(draft, { mode: 0o600, flags: "wx", flush: true }),
    );
    await link(draft, path);
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST")
      throw problem(409, `${path} exists already. Choose another name.`);
    const isAboutFile = error instanceof Error && "syscall" in error;
    throw isAboutFile
      ? problem(400, `${path} cannot be written (${String(systemCodeOf(error))}).`)
      : error;
  } finally {
    await rm(draft, { force: true });
  }
}

function damaged(path: string, why: string): Problem {
  return problem(
    400,
    `${path} is damaged, or is not a Parapet backup: ${why}. Nothing was restored.`,
  );
}

async function* linesOf(path: string): AsyncGenerator<string> {
  const [file, unpacked] = [createReadStream(path), createGunzip()];
  file.on("error", (error) => unpacked.destroy(error));
  try {
    yield* createInterface({ input: file.pipe(unpacked), crlfDelay: Infinity });
  } finally {
    file.destroy();
  }
}

/** The header, then each batch. It throws at the end if the digest does not match. */
export async function* readBackup(path: string): AsyncGenerator<Header | Batch> {
  const digest = createHash("sha256");
  let [isFirst, ended] = [true, false];
  try {
    for await (const line of linesOf(path)) {
      if (ended) throw damaged(path, "it goes on after its end");
      const json: unknown = JSON.parse(line);
      const end = isFirst ? undefined : trailer.safeParse(json).data;
      if (end) {
        if (end.sha256 !== digest.digest("hex")) throw damaged(path, "its digest does not match");
        ended = true;
        continue;
      }
      digest.update(line);
      const content = isFirst ? header.safeParse(json).data : batch.safeParse(json).data;
      if (!content) throw damaged(path, isFirst ? "it has no header" : "a line cannot be read");
      isFirst = false;
      yield content;
    }
  } catch (error) {
    if (isProblem(error)) throw error;
    if (error instanceof Error && "syscall" in error)
      throw problem(400, `${path} cannot be read (${String(systemCodeOf(error))}).`);
    // A parser's message quotes the line, which may hold a password's hash.
    throw damaged(path, error instanceof SyntaxError ? "a line is not JSON" : messageOf(error));
  }
  if (!ended) throw damaged(path, "it ends early");
}
