import { createHash } from "node:crypto";
import type { ResponseOf, Input } from "@/lib/api/route";
import type { listJobResults } from "@/lib/api/tasks";
import { invalid, problem } from "@/lib/model/problem";
import type { TaskType } from "@/lib/model/tasks/task";
import { isFailedPatch, type JobResult } from "@/lib/model/tasks/task-job";
import { counted, formatCount } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import { csvFile } from "@/lib/server/core/lists/csv";
import { readJobResult } from "@/lib/upstream/endpoint/read-tasks";
import { readEach } from "@/lib/upstream/lenient";
import { notFoundAs, taskRef } from "./detail";

const PAGE_SIZE = 1_000;
const MAX_EXPORTED = 250_000;

type Columns = Record<string, (result: JobResult) => unknown>;

const ofMalware: Columns = {
  category: ({ malware }) => malware?.category,
  path: ({ malware }) => malware?.path,
  occurrences: ({ malware }) => malware?.occurrences,
};
const ofPatches: Columns = {
  patch: ({ patch }) => patch?.name,
  product: ({ patch }) => patch?.product,
  version: ({ patch }) => patch?.version,
  criticality: ({ patch }) => patch?.criticality,
  result: ({ patch }) => patch?.result,
  installedAt: ({ patch }) => patch?.installedAt,
};
const columnsOf: Record<TaskType, Columns> = {
  scan: ofMalware,
  disinfection: ofMalware,
  patchInstall: ofPatches,
  patchUninstall: ofPatches,
  iocSearch: { ioc: ({ ioc }) => ioc?.name, description: ({ ioc }) => ioc?.description },
};
const common = ["deviceId", "hostName", "ipAddress", "timestamp"] as const;

/** Results have no ids, so a page that comes twice is known by how it begins. */
function openingOf(page: unknown[]): string {
  return page.length < 2
    ? ""
    : createHash("sha256")
        .update(JSON.stringify(page.slice(0, 20)))
        .digest("hex")
        .slice(0, 12);
}

/** Results have no total, and a short page may be the upstream's own limit. Only an empty one ends them. */
export async function jobResults(
  { db, upstreams, now }: Context,
  { params, query }: Input<typeof listJobResults>,
): Promise<ResponseOf<typeof listJobResults> | Response> {
  const { account, jobId } = params;
  const task = taskRef(params);
  const isExport = query.format === "csv";
  const [, offset, earlierOpening = ""] =
    /^(\d{1,9})\.(\w*)$/.exec((!isExport && query.cursor) || "0.") ?? [];
  if (offset === undefined) throw invalid("cursor", "is not one that this list gave");
  const limit = isExport ? MAX_EXPORTED : query.limit;
  const { tasks } = await upstreams.of(account);

  const records: unknown[] = [];
  const openings = [earlierOpening];
  while (records.length <= limit) {
    const wanted = Math.min(PAGE_SIZE, limit + 1 - records.length);
    const page = await tasks
      .results(task, jobId, Number(offset) + records.length, wanted)
      .catch(notFoundAs("job"));
    if (page.length === 0) break;
    const opening = openingOf(page);
    if (opening !== "" && opening === openings.at(-1))
      throw problem(502, "The vendor gave the same page of results twice.");
    openings.push(opening);
    records.push(...page);
  }

  const { items: all, unreadable } = readEach(records.slice(0, limit), readJobResult);
  const items = query.failed ? all.filter(isFailedPatch) : all;
  const hasMore = records.length > limit;
  const incomplete =
    unreadable > 0
      ? [{ account, reason: `${counted(unreadable, "result")} could not be read.` }]
      : [];
  if (!isExport)
    return {
      items,
      nextCursor: hasMore ? `${Number(offset) + limit}.${openings[1] ?? ""}` : null,
      incomplete,
    };

  if (hasMore)
    throw problem(
      413,
      `This job is past the limit of ${formatCount(MAX_EXPORTED)} results for one file. Read it in pages.`,
    );
  const columns = columnsOf[task.type];
  const rows = items.map((item) => [
    ...common.map((name) => item[name]),
    ...Object.values(columns).map((cell) => cell(item)),
  ]);
  const download = { name: "job-results", account, now: now(), incomplete };
  return csvFile(db, download, [...common, ...Object.keys(columns)], rows);
}
