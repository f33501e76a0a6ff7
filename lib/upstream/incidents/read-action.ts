import { z } from "zod";
import { actionStatusLabels, type Action } from "@/lib/model/actions/action";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";
import * as lenient from "@/lib/upstream/lenient";
import { readThreatDetails } from "./threat-details";

const { text, time } = lenient;

const actionStatus = text.transform(
  (word) =>
    Object.keys(actionStatusLabels).find((known) => known.toLowerCase() === word?.toLowerCase()) ??
    word ??
    "unknown",
);

const historyEntry = z.object({ lastUpdateTime: time, status: actionStatus, errorMessage: text });

const wireAction = z.object({
  incidentId: text,
  entityId: text,
  command: text,
  parameters: lenient.optionalFields,
  status: actionStatus,
  type: text,
  irreversible: lenient.flag,
  responder: text,
  initiatedBy: text,
  creationTime: time,
  lastUpdateTime: time,
  errorMessage: text,
  result: z.unknown().optional(),
  history: lenient.anyList,
});

/** It never fails: any field may be missing or wrong. */
export function readAction({ account, id }: RecordKey, raw: lenient.Fields): Action {
  const wire = wireAction.parse(raw);
  const history = lenient.readEach(wire.history, (entry) => historyEntry.safeParse(entry).data);
  const result = readThreatDetails(wire.result).map(({ label, value }) => `${label}: ${value}`);
  return {
    account,
    id,
    incidentId: wire.incidentId,
    entityId: wire.entityId,
    command: wire.command ?? "unknown",
    parameters: wire.parameters,
    // The specification has no status for failure, so an error means failure whatever the status
    // says.
    status:
      wire.errorMessage && !["inProgress", "performed"].includes(wire.status)
        ? "failed"
        : wire.status,
    atSource: wire.type?.toLowerCase() === "source",
    irreversible: wire.irreversible ?? false,
    responder: wire.responder,
    initiatedBy: wire.initiatedBy,
    timestamp: toIso(wire.creationTime),
    lastUpdateTime: toIso(wire.lastUpdateTime),
    result: result.join(", ") || null,
    error: wire.errorMessage,
    history: history.items.map((entry) => ({
      timestamp: toIso(entry.lastUpdateTime),
      status: entry.status,
      error: entry.errorMessage,
    })),
  };
}
