import { exactly, filterOf, oneOf } from "@/simulator/endpoint/filter";
import type { Fields } from "@/simulator/incidents/records";
import { runStatus, scheduleTypes, taskTypes } from "./records";

function isImmediate({ schedule }: Fields): boolean {
  return schedule instanceof Object && "type" in schedule && schedule.type === scheduleTypes.now;
}

export const taskFilter = filterOf<Fields>([
  exactly("41004 Eq 1", isImmediate),
  oneOf(41003, Object.values(taskTypes), ({ type }) => type),
]);

export const statusFilter = filterOf<Fields>([
  exactly("40001 Gt 0", ({ affected_items }) => Number(affected_items) > 0),
  oneOf(40001, [0], ({ affected_items }) => affected_items),
  oneOf(40002, Object.values(runStatus), ({ status }) => status),
]);
