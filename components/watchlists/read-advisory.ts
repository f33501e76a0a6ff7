import { errorSentence, fieldErrorsOf } from "@/components/ui/field-errors";
import { extractIndicators } from "@/lib/api/watchlists/indicators";
import type { ResponseOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { limits } from "@/lib/model/limits";
import { messageOf, problem } from "@/lib/model/problem";
import { endSentence } from "@/lib/model/text/words";

export type Found = ResponseOf<typeof extractIndicators>;
export type Candidate = Found["items"][number];

export const sizeLimit = `${limits.advisoryBytes / 1024 ** 2} MB`;

/** Reads a file, or what was pasted. What it throws is a whole sentence. */
export async function readAdvisory(advisory: Blob): Promise<Found> {
  if (advisory.size > limits.advisoryBytes)
    throw problem(413, `The advisory is larger than ${sizeLimit}.`);
  // As bytes, because only the server works out the encoding.
  const body = new Uint8Array(await advisory.arrayBuffer());
  const found = await call(extractIndicators, { body }).catch((error: unknown) => {
    const sentence = errorSentence(fieldErrorsOf(error), "body", "The advisory");
    throw problem(400, sentence ?? endSentence(messageOf(error)));
  });
  if (found.items.length > 0) return found;
  const nothing = "No hash, address, domain, URL or CVE was found in it.";
  throw problem(400, [nothing, ...found.notes].join(" "));
}
