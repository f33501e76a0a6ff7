// A profile as it is typed into the form, and back.
import type { BusinessHours, ProfileSettings, Target, Targets } from "@/lib/model/accounts/profile";
import type { ProfileField } from "@/lib/model/accounts/profile-change";

export const targetSeverities = ["critical", "high", "medium", "low"] as const;

/** Never in days, which would be ambiguous beside business hours. */
export function formatMinutes(minutes: number | null): string {
  if (minutes === null) return "";
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours > 0 && `${hours} h`, rest > 0 && `${rest} min`].filter(Boolean).join(" ");
}

/** Null for an empty field, and NaN for text that is not a length of time. A number needs its unit. */
export function parseMinutes(text: string): number | null {
  if (text.trim() === "") return null;
  const match = /^(?:(\d+(?:\.\d+)?) ?h(?:ours?|rs?)?)? ?(?:(\d+) ?m(?:in(?:ute)?s?)?)?$/i.exec(
    text.trim(),
  );
  return match ? Math.round(Number(match[1] ?? 0) * 60) + Number(match[2] ?? 0) : Number.NaN;
}

export type TargetsDraft = Record<keyof Targets, Record<keyof Target, string>>;

function mapTargets<From, To>(
  { critical, high, medium, low }: Record<keyof Targets, Record<keyof Target, From>>,
  convert: (value: From) => To,
): Record<keyof Targets, Record<keyof Target, To>> {
  const one = (target: Record<keyof Target, From>): Record<keyof Target, To> => ({
    acknowledgeMinutes: convert(target.acknowledgeMinutes),
    closeMinutes: convert(target.closeMinutes),
  });
  return { critical: one(critical), high: one(high), medium: one(medium), low: one(low) };
}

export const draftOfTargets = (targets: Targets): TargetsDraft =>
  mapTargets(targets, formatMinutes);
export const targetsOfDraft = (draft: TargetsDraft): Targets => mapTargets(draft, parseMinutes);

export interface ContactDraft {
  name: string;
  email: string;
  phone: string;
  receivesReports: boolean;
}

export interface ProfileDraft extends Omit<
  ProfileSettings,
  "businessHours" | "targets" | "contacts"
> {
  /** The days and times stay in the form while they are switched off. */
  businessHours: BusinessHours & { isOn: boolean };
  targets: TargetsDraft;
  contacts: ContactDraft[];
}

const officeHours: BusinessHours = { days: [1, 2, 3, 4, 5], start: "09:00", end: "17:00" };

export function draftOf(profile: ProfileSettings): ProfileDraft {
  const { timeZone, businessHours, notes, protectedDevices, autoContain } = profile;
  const { days, start, end } = businessHours ?? officeHours;
  return {
    timeZone,
    // A time field cannot hold 24:00.
    businessHours: {
      isOn: businessHours !== null,
      days,
      start,
      end: end.replace("24:00", "00:00"),
    },
    targets: draftOfTargets(profile.targets),
    contacts: profile.contacts.map(({ name, email, phone, receivesReports }) => ({
      name,
      email: email ?? "",
      phone: phone ?? "",
      receivesReports,
    })),
    notes,
    protectedDevices,
    autoContain,
  };
}

/** As the route takes it, and not yet checked. */
export function inputOf(draft: ProfileDraft): Record<ProfileField, unknown> {
  const { isOn, days, start, end } = draft.businessHours;
  return {
    ...draft,
    businessHours: isOn
      ? { days: days.toSorted(), start, end: end.replace("00:00", "24:00") }
      : null,
    targets: targetsOfDraft(draft.targets),
  };
}
