import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { humanize } from "@/lib/model/text/words";

export const commandParameters = z.record(z.string(), z.unknown());
export type CommandParameters = z.infer<typeof commandParameters>;

export const command = z
  .object({ command: z.string(), parameters: commandParameters })
  .meta({ id: "Command" });
export type Command = z.infer<typeof command>;

const commandWords = new Map([
  ["isolate", { imperative: "Isolate", done: "Isolated" }],
  ["unIsolate", { imperative: "End isolation", done: "Isolation ended" }],
  ["blockProcess", { imperative: "Stop process", done: "Process blocked" }],
  ["killProcess", { imperative: "Stop process", done: "Process stopped" }],
  ["deleteFile", { imperative: "Delete file", done: "File deleted" }],
  ["quarantineFile", { imperative: "Quarantine file", done: "File quarantined" }],
  ["blockAddress", { imperative: "Block address", done: "Address blocked" }],
  ["unblockAddress", { imperative: "Unblock address", done: "Address unblocked" }],
  ["blockConnection", { imperative: "Block connection", done: "Connection blocked" }],
  ["detected", { imperative: "Detect only", done: "Detected, not stopped" }],
]);

/** A command as an order ("Delete file") or as a fact ("File deleted"). */
export function commandLabel(name: string, tense: "imperative" | "done" = "imperative"): string {
  return commandWords.get(name)?.[tense] ?? humanize(name);
}

/** The values of a command's parameters, on one line. */
export function parameterText(parameters: CommandParameters): string {
  return Object.values(parameters)
    .filter((value) => typeof value === "string" || typeof value === "number")
    .join(" ");
}

export const actionStatusLabels = {
  inProgress: "In progress",
  performed: "Performed",
  failed: "Failed",
} as const;

const actionStatus = z
  .string()
  .describe(
    "`inProgress`, `performed`, `failed`, or the vendor's word. Only `performed` is success",
  );

export const action = z
  .object({
    account: z.string(),
    id: z.string(),
    incidentId: z.string().nullable(),
    entityId: z.string().nullable(),
    command: z.string(),
    parameters: commandParameters,
    status: actionStatus,
    atSource: z.boolean().describe("Done by the device or appliance when it detected the threat"),
    irreversible: z.boolean(),
    responder: z.string().nullable(),
    initiatedBy: z
      .string()
      .nullable()
      .describe("In a list, the person who requested it in Parapet, if one did"),
    timestamp: isoTime.nullable(),
    lastUpdateTime: isoTime.nullable(),
    result: z.string().nullable(),
    error: z.string().nullable(),
    history: z.array(
      z.object({
        timestamp: isoTime.nullable(),
        status: actionStatus,
        error: z.string().nullable(),
      }),
    ),
  })
  .meta({ id: "Action" });
export type Action = z.infer<typeof action>;

export const actionPlan = z.object({
  ...command.shape,
  incidentId: z.string().nullable().describe("Null for an action on the whole account"),
  entityId: z.string().nullable(),
  entityName: z.string().nullable(),
  deviceType: z.string().default("unknown").describe("Of the device that has the entity's id"),
  deviceProtected: z.boolean().default(false).describe("Its account protects that device"),
  recommended: z.boolean().describe("The entity recommended it, so it is sent exactly as it came"),
  ownEntity: z.boolean().describe("It acts on something that belongs to its incident"),
});
