import { z } from "zod";
import type { ScanSettings } from "@/lib/model/tasks/scan";
import type { TaskJob, TaskType } from "@/lib/model/tasks/task";
import type { JobDevice } from "@/lib/model/tasks/task-job";
import { isRefusedQuery, refusedWith, unreadableResponse } from "@/lib/upstream/failure";
import { identifier, anyObject, readEach, type Fields } from "@/lib/upstream/lenient";
import { readProcessed, type EndpointClient, type Processed } from "./client";
import { scanScopeCodes, taskTypeCodes } from "./codes";
import { collect, type EndpointList } from "./paging";
import { readJob, readJobDevice } from "./read-tasks";
import { durationToSend } from "./task-schedule";

export interface TaskRef {
  type: TaskType;
  id: string;
}

const records = z.array(z.unknown());
/** Jobs come bare or wrapped, and so may anything else that has no total. */
const bareOrWrapped = z.union([records, z.object({ data: records }).transform(({ data }) => data)]);
const scanResponse = z.object({ task_id: identifier.nullish() });

const pathOf = ({ type, id }: TaskRef): string[] => [String(taskTypeCodes[type]), id];

/** The tasks of one account. */
export class TaskClient {
  readonly all: EndpointList;

  constructor(private readonly client: EndpointClient) {
    this.all = client.list(["tasks"], "id", { sortable: false });
  }

  /** The vendor has no details of a disinfection, so its record in the list stands in for them. */
  async details(task: TaskRef, withinMs?: number): Promise<Fields> {
    const json = await this.client
      .call({ method: "GET", path: ["taskdetails", ...pathOf(task)], withinMs })
      .catch(async (error: unknown) => {
        const hasNone = isRefusedQuery(error) || refusedWith(error, 404);
        const listed = task.type === "disinfection" && hasNone && (await this.listed(task));
        if (!listed) throw error;
        return listed;
      });
    const raw = anyObject.safeParse(json).data;
    if (!raw || Object.keys(raw).length === 0) throw unreadableResponse("a task");
    return { id: task.id, type: taskTypeCodes[task.type], ...raw };
  }

  /** Newest first. */
  async jobs(task: TaskRef, withinMs?: number): Promise<{ items: TaskJob[]; unreadable: number }> {
    const jobs = readEach(
      await this.records(["tasks", ...pathOf(task), "jobs"], {}, withinMs),
      readJob,
    );
    jobs.items.sort((a, b) => (b.timestamp ?? "").localeCompare(a.timestamp ?? ""));
    return jobs;
  }

  async jobDevices(
    task: TaskRef,
    jobId: string,
  ): Promise<{ items: JobDevice[]; unreadable: number; shortfall: string | null }> {
    const list = this.client.list(
      ["tasks", ...pathOf(task), "jobs", jobId, "status"],
      "device_id",
      { sortable: false },
    );
    const { records: found, unreadable, shortfall } = await collect(list);
    return { items: found.map(readJobDevice), unreadable, shortfall };
  }

  /** One page, unparsed. Only an empty page marks the end. */
  results(task: TaskRef, jobId: string, $skip: number, $top: number): Promise<unknown[]> {
    const path = ["tasks", ...pathOf(task), "jobs", jobId, "results"];
    return this.client
      .pageSize(path)
      .ask((max) => this.records(path, { $top: Math.min($top, max), $skip }));
  }

  async scan(
    ids: string[],
    settings: ScanSettings,
    windowMs: number,
  ): Promise<{ taskId: string | null; processed: Processed }> {
    const { excludedExtensions, excludedFiles, excludedFolders } = settings;
    const excludes = [excludedExtensions, excludedFiles, excludedFolders].some(
      ({ length }) => length > 0,
    );
    const body = {
      device_ids: ids,
      task_name: settings.name,
      task_description: settings.description || undefined,
      scan_scope: scanScopeCodes[settings.scope],
      specified_items_to_scan: settings.scope === "specifiedItems" ? settings.items : undefined,
      detect_hacking_tools: settings.detectHackingTools,
      detect_suspicious_files: settings.detectSuspiciousFiles,
      scan_compressed_files: settings.scanCompressedFiles,
      apply_exclusions_on_scan: excludes,
      ...(excludes && {
        extensions_to_exclude: excludedExtensions,
        files_to_exclude: excludedFiles,
        folders_to_exclude: excludedFolders,
      }),
      execution_window_expiration: durationToSend(windowMs),
    };
    const json = await this.client.call({ method: "POST", path: ["immediatescan"], body });
    const response = scanResponse.safeParse(json).data;
    const processed = readProcessed(json);
    if (!response?.task_id && ids.some(processed)) throw unreadableResponse("the id of a task");
    return { taskId: response?.task_id ?? null, processed };
  }

  private async listed({ id, type }: TaskRef): Promise<Fields | undefined> {
    const { records: all, shortfall } = await collect(this.all);
    const raw = all.find((record) => record.id === id)?.raw;
    if (!raw && shortfall !== null) throw unreadableResponse("the whole list of tasks");
    return String(raw?.type) === String(taskTypeCodes[type]) ? raw : undefined;
  }

  private async records(
    path: string[],
    query: Record<string, number>,
    withinMs?: number,
  ): Promise<unknown[]> {
    const found = bareOrWrapped.safeParse(
      await this.client.call({ method: "GET", path, query, withinMs }),
    ).data;
    if (!found) throw unreadableResponse("a list");
    return found;
  }
}
