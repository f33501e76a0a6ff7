// Any field may be missing or wrong.
import { z } from "zod";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Task, TaskJob } from "@/lib/model/tasks/task";
import type { JobDevice, JobResult } from "@/lib/model/tasks/task-job";
import {
  anyList,
  flag,
  identifier,
  integer,
  optionalFields,
  text,
  texts,
  type Fields,
} from "@/lib/upstream/lenient";
import type { WireRecord } from "@/lib/upstream/pages";
import * as codes from "./codes";
import { date } from "./read-devices";
import { readTaskSchedule } from "./task-schedule";

const wireTask = z.object({
  type: codes.taskType,
  name: text,
  description: text,
  scope_type: integer,
  status: optionalFields,
  schedule: optionalFields,
});
const wireStatus = z.object({
  enabled: flag,
  delivery_state: codes.taskState,
  last_job_date: date,
});

export function readTask({ account, id }: RecordKey, raw: Fields): Task {
  const wire = wireTask.parse(raw);
  const status = wireStatus.parse(wire.status);
  return {
    account,
    id,
    type: wire.type,
    name: wire.name ?? "Task with no name",
    description: wire.description,
    state: status.delivery_state,
    enabled: status.enabled,
    lastRun: status.last_job_date,
    ...readTaskSchedule(wire.schedule),
    fromProvider: wire.scope_type === 2,
  };
}

const wireRecipients = z.object({
  devices: anyList,
  custom_group_folders: texts,
  device_types: anyList,
});

export function readRecipients(raw: Fields): {
  deviceIds: string[];
  groupIds: string[];
  deviceTypes: string[];
} {
  const wire = wireRecipients.parse(optionalFields.parse(raw.recipients));
  return {
    // "An array of device_id" may be of ids, or of objects with that field.
    deviceIds: wire.devices.flatMap(
      (one) => text.parse(optionalFields.parse(one).device_id ?? one) ?? [],
    ),
    groupIds: wire.custom_group_folders,
    deviceTypes: wire.device_types.map((code) => codes.deviceType.parse(code)),
  };
}

const wireJob = z.object({ id: identifier, date, is_local_time: flag, affected_items: integer });

export function readJob(record: unknown): TaskJob | undefined {
  const wire = wireJob.safeParse(record).data;
  return (
    wire && {
      id: wire.id,
      timestamp: wire.date,
      deviceTime: wire.is_local_time ?? false,
      affectedItems: wire.affected_items,
    }
  );
}

const onDevice = z.object({
  device_id: text,
  host_name: text,
  device_type: codes.deviceType,
  ip_address: text,
});

function deviceOf(
  wire: z.infer<typeof onDevice>,
): Pick<JobResult, "deviceId" | "hostName" | "deviceType" | "ipAddress"> {
  return {
    deviceId: wire.device_id,
    hostName: wire.host_name,
    deviceType: wire.device_type,
    ipAddress: wire.ip_address,
  };
}

const wireJobDevice = onDevice.extend({
  status: codes.jobStatus,
  affected_items: integer,
  start_time: date,
  finish_time: date,
});

export function readJobDevice({ id, raw }: WireRecord): JobDevice {
  const wire = wireJobDevice.parse(raw);
  const {
    status,
    affected_items: detections,
    start_time: startedAt,
    finish_time: finishedAt,
  } = wire;
  return { ...deviceOf(wire), deviceId: id, status, detections, startedAt, finishedAt };
}

const wireResult = onDevice.extend({
  date,
  malware_info: z
    .object({ malware_category: codes.malwareCategory, path: text, number_of_occurrences: integer })
    .nullable()
    .catch(null),
  patch_info: z
    .object({
      patch_name: text,
      product_name: text,
      product_version: text,
      criticality: codes.patchCriticality,
      result: codes.patchResult,
      installation_date: date,
    })
    .nullable()
    .catch(null),
  ioc_info: z.object({ ioc_name: text, ioc_description: text }).nullable().catch(null),
});

export function readJobResult(record: unknown): JobResult | undefined {
  const wire = wireResult.safeParse(record).data;
  if (!wire) return undefined;
  const { malware_info: malware, patch_info: patch, ioc_info: ioc } = wire;
  return {
    ...deviceOf(wire),
    timestamp: wire.date,
    malware: malware && {
      category: malware.malware_category,
      path: malware.path,
      occurrences: malware.number_of_occurrences,
    },
    patch: patch && {
      name: patch.patch_name,
      product: patch.product_name,
      version: patch.product_version,
      criticality: patch.criticality,
      result: patch.result,
      installedAt: patch.installation_date,
    },
    ioc: ioc && { name: ioc.ioc_name, description: ioc.ioc_description },
  };
}
