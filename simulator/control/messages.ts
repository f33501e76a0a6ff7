import { z } from "zod";

export const members = z.record(z.string(), z.unknown());

export const recordRef = z.object({ account: z.string(), id: z.string() });

export const incidentStatus = recordRef.extend({ status: z.string() });

export const commentSummary = z.object({
  comment: z.string(),
  user: z.string(),
  newStatus: z.string().optional(),
});

/** An action added through the control API may contain anything, and must not break the list. */
export const actionSummary = recordRef.extend({
  incidentId: z.string().optional().catch(undefined),
  entityId: z.string().optional().catch(undefined),
  command: z.string().catch(""),
  parameters: members.catch({}),
  status: z.string().catch(""),
});

export const namedDevice = recordRef.extend({ hostName: z.string().catch("") });

export const deviceSummary = namedDevice.extend({
  isolationState: z.number().catch(-1),
  reboots: z.number(),
  configurationId: z.string().nullable().catch(null),
});

export const configurationSummary = z.object({
  id: z.string(),
  type: z.number(),
  name: z.string(),
});

export const addedTask = recordRef.extend({ jobIds: z.array(z.string()) });

export const receivedScan = z.object({ account: z.string(), taskId: z.string(), body: members });

/** `story` names the attack that the incident truly belongs to, and is null for noise. */
export const labelledIncident = recordRef.extend({
  timestamp: z.string(),
  story: z.string().nullable(),
});

export type LabelledIncident = z.infer<typeof labelledIncident>;

export const startedRansomware = z.object({
  account: z.string(),
  file: z.string(),
  incidents: z.array(z.string()),
});

export type StartedRansomware = z.infer<typeof startedRansomware>;
