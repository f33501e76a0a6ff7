// What Parapet knows about a customer that the vendor does not.
import { z } from "zod";

/** Null means that there is no target. */
const target = z.object({
  acknowledgeMinutes: z.number().nullable(),
  closeMinutes: z.number().nullable(),
});
export type Target = z.infer<typeof target>;

/** An incident of unknown severity has none. */
const targets = z.object({ critical: target, high: target, medium: target, low: target });
export type Targets = z.infer<typeof targets>;

/** The same hours on each of the days, in the account's time zone. */
const businessHours = z.object({
  /** At least one. 0 is Sunday. */
  days: z.array(z.number()),
  /** As "09:00". */
  start: z.string(),
  /** Later than the start, and at most "24:00". */
  end: z.string(),
});
export type BusinessHours = z.infer<typeof businessHours>;

const contact = z.object({
  name: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  receivesReports: z.boolean(),
});
export type Contact = z.infer<typeof contact>;

export const profileSettings = z.object({
  timeZone: z.string(),
  /** Null means that the clocks run all day, every day. */
  businessHours: businessHours.nullable(),
  targets,
  contacts: z.array(contact),
  notes: z.string(),
  /** A device search. Empty means that no device is protected. */
  protectedDevices: z.string(),
  autoContain: z.boolean(),
});
export type ProfileSettings = z.infer<typeof profileSettings>;

export const accountProfile = profileSettings.extend({
  /** Counts the changes, from 0 for a profile that was never changed. */
  revision: z.number(),
});
export type AccountProfile = z.infer<typeof accountProfile>;

export const defaultProfile: AccountProfile = {
  timeZone: "UTC",
  businessHours: null,
  targets: {
    critical: { acknowledgeMinutes: 15, closeMinutes: 4 * 60 },
    high: { acknowledgeMinutes: 60, closeMinutes: 24 * 60 },
    medium: { acknowledgeMinutes: null, closeMinutes: null },
    low: { acknowledgeMinutes: null, closeMinutes: null },
  },
  contacts: [],
  notes: "",
  protectedDevices: "",
  autoContain: false,
  revision: 0,
};
