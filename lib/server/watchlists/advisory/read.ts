import { invalid, problem } from "@/lib/model/problem";
import { formatCount } from "@/lib/model/text/words";
import { contentsOf } from "@/lib/server/core/uploads/contents";
import { splitRows } from "@/lib/server/core/uploads/rows";
import { Findings, type Advisory } from "./findings";
import { mispEventsIn, readMisp } from "./misp";
import { readProse } from "./prose";
import { readStix, stixObjectsIn } from "./stix";
import { isTable, readTable, rowLimit } from "./table";

/** Prose may begin with a bracket too, as in `[TLP:CLEAR]`. */
const jsonStart = /^(?:\[\s*)?\{\s*(?:["}]|$)|^\[\s*(?:["\]]|$)/;

/** Pasted JSON may come in a Markdown fence, or under a comment. */
const withoutWrapping = (text: string): string =>
  text.replace(/^(?:(?:```|\/\/|#).*[\r\n]\s*){1,50}/, "").replace(/```$/, "");

/** More than fit in a real export, and each one that is damaged takes memory to report. */
const MAX_JSON_VALUES = 1_000_000;

function parseJson(text: string): unknown {
  if (text.split(",", MAX_JSON_VALUES + 1).length > MAX_JSON_VALUES)
    throw problem(413, `The JSON is past the limit of ${formatCount(MAX_JSON_VALUES)} values.`);
  try {
    return JSON.parse(text);
  } catch {
    throw invalid("body", "begins as JSON, but is cut off or damaged. Export it again");
  }
}

function readJson(json: unknown, found: Findings, now: number): Advisory {
  const objects = stixObjectsIn(json);
  if (objects) return found.as("stix", readStix(objects, found, now));
  const events = mispEventsIn(json);
  if (events) return found.as("misp", readMisp(events, found));
  throw invalid("body", "is JSON, but neither a STIX bundle nor a MISP event");
}

/** The indicators in a text or a file of any supported kind, which is told by what it holds. */
export async function readAdvisory(bytes: Uint8Array, now: number): Promise<Advisory> {
  const contents = await contentsOf(bytes, rowLimit);
  const found = new Findings();
  if (typeof contents !== "string") {
    for (const { name, rows, hiddenRows } of contents) {
      readTable(rows, found);
      if (hiddenRows > 0) found.leaveOut("hiddenRows", `${hiddenRows} in “${name}”`);
    }
    return found.as("table");
  }
  const text = contents.trim();
  if (text === "") throw invalid("body", "is empty");
  const json = withoutWrapping(text);
  if (jsonStart.test(json)) return readJson(parseJson(json), found, now);
  const [member] = /"(?:revoked|valid_until|to_ids)"(?=: ?["tf\d])/.exec(text) ?? [];
  if (member) found.leaveOut("embedded", member);
  if (/^<(?:\?xml|stix:|ioc\b)/i.test(text))
    throw invalid("body", "is XML, which cannot be read. Export it as STIX 2.1, MISP JSON or CSV");
  if (isTable(contents)) {
    readTable(splitRows(contents, rowLimit), found);
    return found.as("table");
  }
  readProse(text, found);
  return found.as("text");
}
