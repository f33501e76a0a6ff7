// What a request may say about a profile, and the profile that results.
import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { invalid } from "@/lib/model/problem";
import { typedText } from "@/lib/model/text/typed-text";
import { formatCount } from "@/lib/model/text/words";
import { timeZoneError } from "@/lib/model/time/time-zone";
import { profileSettings, type BusinessHours, type ProfileSettings, type Target } from "./profile";

const longerThan = (max: number): string =>
  `is longer than the limit of ${formatCount(max)} characters`;

const line = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max, longerThan(max))
    .regex(/^[^\p{Cc}\u2028\u2029]*$/u, "must be one line");

const timeZone = line(100).superRefine((name, context) => {
  const message = name === "" ? "is empty" : timeZoneError(name);
  if (message) context.addIssue({ code: "custom", message });
});

const minutes = z
  .int("must be a whole number of minutes")
  .min(1, "must be at least 1 minute")
  .max(limits.targetDays * 24 * 60, `is past the limit of ${limits.targetDays} days`)
  .nullable()
  .optional()
  .describe("Null for no target");

const targetChange = z
  .strictObject({ acknowledgeMinutes: minutes, closeMinutes: minutes })
  .refine(
    ({ acknowledgeMinutes, closeMinutes }) =>
      (acknowledgeMinutes ?? 0) <= (closeMinutes ?? Infinity),
    { path: ["closeMinutes"], error: "is shorter than the time to acknowledge" },
  )
  .nullable()
  .optional();

export const targetsChange = z.strictObject({
  critical: targetChange,
  high: targetChange,
  medium: targetChange,
  low: targetChange,
});

const notADay = "must be a number from 0 (Sunday) to 6 (Saturday)";

const hoursChange = z
  .strictObject({
    days: z
      .array(z.int(notADay).min(0, notADay).max(6, notADay))
      .min(1, "must have at least one day")
      .max(7, "has more than seven days"),
    start: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "must be a time such as 09:00"),
    end: z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, "must be a time such as 17:30"),
  })
  .partial();

/** A form's empty field means that there is none. */
const orNone = (
  text: z.ZodType<string, string>,
): z.ZodType<string | null, string | null | undefined> =>
  z
    .string()
    .nullish()
    .transform((typed) => typed?.trim() || null)
    .pipe(text.nullable());

const contact = z
  .strictObject({
    name: line(200).min(1, "is empty"),
    email: orNone(line(254).regex(z.regexes.html5Email, "is not an e-mail address")),
    phone: orNone(line(50).regex(/\d/, "has no digits")),
    receivesReports: z.boolean("must be true or false").default(false),
  })
  .refine(({ email, receivesReports }) => email !== null || !receivesReports, {
    path: ["email"],
    error: "is required to receive reports",
  });

export const profileChange = z
  .strictObject({
    timeZone: timeZone.describe("A name such as Europe/Berlin"),
    businessHours: hoursChange.nullable().describe("Null for all day, every day"),
    targets: targetsChange,
    contacts: z
      .array(contact)
      .max(limits.contacts, `is past the limit of ${limits.contacts} contacts`)
      .describe("Replaces the whole list"),
    notes: typedText,
    protectedDevices: z
      .string()
      .trim()
      .max(limits.queryCharacters, longerThan(limits.queryCharacters))
      .nullable()
      .transform((q) => q ?? "")
      .describe("A device search. Empty protects no device"),
    autoContain: z.boolean("must be true or false"),
  })
  .partial();
export type ProfileChange = z.output<typeof profileChange>;

function changedTarget(stored: Target, change: z.output<typeof targetChange>): Target {
  if (change === null) return { acknowledgeMinutes: null, closeMinutes: null };
  const { acknowledgeMinutes = stored.acknowledgeMinutes, closeMinutes = stored.closeMinutes } =
    change ?? {};
  return { acknowledgeMinutes, closeMinutes };
}

function changedHours(
  stored: BusinessHours | null,
  change: ProfileChange["businessHours"],
): BusinessHours | null {
  if (change === undefined) return stored;
  if (change === null) return null;
  const { days = stored?.days, start = stored?.start, end = stored?.end } = change;
  if (!days) throw invalid("businessHours.days", "is required");
  if (!start) throw invalid("businessHours.start", "is required");
  if (!end) throw invalid("businessHours.end", "is required");
  if (end <= start)
    throw invalid("businessHours.end", `must be later than the start, ${start}. Midnight is 24:00`);
  return { days: [...new Set(days)].sort(), start, end };
}

/** What the change does not name stays as it is, within targets and hours too. */
export function changedProfile(stored: ProfileSettings, change: ProfileChange): ProfileSettings {
  const { critical, high, medium, low } = stored.targets;
  return {
    timeZone: change.timeZone ?? stored.timeZone,
    businessHours: changedHours(stored.businessHours, change.businessHours),
    targets: {
      critical: changedTarget(critical, change.targets?.critical),
      high: changedTarget(high, change.targets?.high),
      medium: changedTarget(medium, change.targets?.medium),
      low: changedTarget(low, change.targets?.low),
    },
    contacts: change.contacts ?? stored.contacts,
    notes: change.notes ?? stored.notes,
    protectedDevices: change.protectedDevices ?? stored.protectedDevices,
    autoContain: change.autoContain ?? stored.autoContain,
  };
}

export type ProfileField = keyof ProfileSettings;

export function differingFields(
  one: Partial<Record<ProfileField, unknown>>,
  other: Partial<Record<ProfileField, unknown>>,
): ProfileField[] {
  return profileSettings
    .keyof()
    .options.filter((field) => JSON.stringify(one[field]) !== JSON.stringify(other[field]));
}

export function fieldsOf(
  profile: Record<ProfileField, unknown>,
  fields: readonly ProfileField[],
): Record<string, unknown> {
  return Object.fromEntries(fields.map((field) => [field, profile[field]]));
}
