import type { z } from "zod";
import type { ResponseOf } from "@/lib/api/route";
import type { jobStatusQuery, listJobDevices } from "@/lib/api/tasks";
import { invalid } from "@/lib/model/problem";
import { suggestion } from "@/lib/model/search/conditions";
import { fold } from "@/lib/model/search/fold";
import { jobStatusLabels, knownDetections, type JobDevice } from "@/lib/model/tasks/task-job";
import { counted } from "@/lib/model/text/words";
import type { Context } from "@/lib/server/core/context";
import { csvFile } from "@/lib/server/core/lists/csv";
import { notFoundAs, taskRef, type TaskParams } from "./detail";

const columns = [
  "deviceId",
  "hostName",
  "deviceType",
  "ipAddress",
  "status",
  "detections",
  "startedAt",
  "finishedAt",
] as const;

/** Not by status, which would move a device from page to page while the job runs. */
const placeOf = ({ hostName, deviceId }: JobDevice): string =>
  `${fold(hostName ?? "").slice(0, 200)}\n${deviceId}`;

function statusesIn(typed: string | undefined): string[] | undefined {
  const statuses = typed?.split(",");
  const wrong = statuses?.find(
    (one) => !Object.hasOwn(jobStatusLabels, one) && !one.startsWith("unknown"),
  );
  if (wrong !== undefined)
    throw invalid(
      "status",
      `is never "${wrong}". ${suggestion(wrong, Object.keys(jobStatusLabels))}`,
    );
  return statuses;
}

/** The whole job is read each time: a progress bar needs all of it, and 3,000 devices are one call. */
export async function jobDevices(
  { db, upstreams, now }: Context,
  params: TaskParams & { jobId: string },
  { limit, cursor, format, status, detections }: z.infer<typeof jobStatusQuery>,
): Promise<ResponseOf<typeof listJobDevices> | Response> {
  const { account, jobId } = params;
  const statuses = statusesIn(status);
  const { tasks } = await upstreams.of(account);
  const {
    items: all,
    unreadable,
    shortfall,
  } = await tasks.jobDevices(taskRef(params), jobId).catch(notFoundAs("job"));
  const reasons = [
    shortfall && `The vendor did not give all its devices: ${shortfall}.`,
    unreadable > 0 && `${counted(unreadable, "device")} could not be read.`,
  ];
  const incomplete = reasons.flatMap((reason) => (reason ? { account, reason } : []));

  const matching = all
    .filter((one) => statuses?.includes(one.status) ?? true)
    .filter((one) => detections === undefined || Boolean(one.detections) === detections)
    .map((item) => ({ item, place: placeOf(item) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1));
  if (format === "csv") {
    const rows = matching
      .map(({ item }) => ({ ...item, detections: knownDetections(item) }))
      .map((item) => columns.map((column) => item[column]));
    return csvFile(db, { name: "job-devices", account, now: now(), incomplete }, columns, rows);
  }

  const after = Buffer.from(cursor ?? "", "base64url").toString();
  const rest = matching.filter(({ place }) => place > after);
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  const counts: Record<string, number> = {};
  for (const one of all) counts[one.status] = (counts[one.status] ?? 0) + 1;
  return {
    items: rest.slice(0, limit).map(({ item }) => item),
    total: matching.length,
    counts,
    withDetections: all.filter((one) => one.detections).length,
    nextCursor: last ? Buffer.from(last.place).toString("base64url") : null,
    incomplete,
  };
}
