import { z } from "zod";

const amount = z.number().positive().nullable();

/** Ways in which a healthy service may differ. `null` turns a numeric one off. */
export const quirks = z.strictObject({
  groupedLists: z.boolean(),
  spacedTimes: z.boolean(),
  noStartAfter: z.boolean(),
  refuseSortById: z.boolean(),
  ignoreCursor: z.boolean(),
  countIsPageSize: z.boolean(),
  largestPage: z.int().positive().nullable(),
  longestDurationDays: amount,
  noCommentRoute: z.boolean(),
  holdActions: z.boolean(),
  tokenSeconds: amount,
  overallocatedAsIn: z.boolean(),
  pendingAsProse: z.boolean(),
  pendingAs403: z.boolean(),
  documentedPushResult: z.boolean(),
  unauthorizedAs200: z.boolean(),
  noMfaLicence: z.boolean(),
  skipStopsAt3000: z.boolean(),
  holdDevices: z.boolean(),
  unprocessedDevices: z.array(z.string()),
  noEndpointLicence: z.boolean(),
  wrappedJobs: z.boolean(),
  holdScans: z.boolean(),
});

export type Quirks = z.infer<typeof quirks>;

export const noQuirks: Readonly<Quirks> = {
  groupedLists: false,
  spacedTimes: false,
  noStartAfter: false,
  refuseSortById: false,
  ignoreCursor: false,
  countIsPageSize: false,
  largestPage: null,
  longestDurationDays: null,
  noCommentRoute: false,
  holdActions: false,
  tokenSeconds: null,
  overallocatedAsIn: false,
  pendingAsProse: false,
  pendingAs403: false,
  documentedPushResult: false,
  unauthorizedAs200: false,
  noMfaLicence: false,
  skipStopsAt3000: false,
  holdDevices: false,
  unprocessedDevices: [],
  noEndpointLicence: false,
  wrappedJobs: false,
  holdScans: false,
};
