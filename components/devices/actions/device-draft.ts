// The form values of an operation on devices, and the spec that they produce.
import type { IsolationRecord } from "@/lib/model/devices/device";
import { isolateOptions, type rebootDelays } from "@/lib/model/devices/operation-options";
import { endOf, type EndChoice, type Present } from "@/lib/model/devices/isolation-end";
import type { DeviceSpec } from "@/lib/model/operations/operation";
import { toIso } from "@/lib/model/time/time";
import type { Impact } from "./use-impact";

export interface DeviceDraft {
  end: EndChoice;
  onExpiry: IsolationRecord["onExpiry"];
  message: string;
  /** One per line. */
  programs: string;
  hideAlert: boolean;
  delayMinutes: (typeof rebootDelays)[number];
  configuration: { account: string; id: string; name: string } | null;
}

export interface FieldProps {
  impact: Impact;
  draft: DeviceDraft;
  onChange: (change: Partial<DeviceDraft>) => void;
}

export const emptyDraft: DeviceDraft = {
  end: { kind: "none" },
  onExpiry: "remind",
  message: "",
  programs: "",
  hideAlert: false,
  delayMinutes: 15,
  configuration: null,
};

/** With an `invalidReason`, the spec is only for the dialog's text and must not be sent. */
export interface DraftedSpec {
  spec: DeviceSpec;
  invalidReason: string | null;
}

function optionsError(options: object): string | null {
  const issue = isolateOptions.safeParse(options).error?.issues[0];
  if (!issue) return null;
  if (issue.path[0] === "message") return `The message ${issue.message}.`;
  return `${issue.path.length > 1 ? "An allowed program's name" : "The list"} ${issue.message}.`;
}

function isolation(draft: DeviceDraft, present: Present): DraftedSpec {
  const end = endOf(draft.end, present);
  const message = draft.message.trim();
  const programs = draft.programs.split("\n").flatMap((line) => line.trim() || []);
  const options = {
    ...(message && { message }),
    ...(programs.length > 0 && { allowedPrograms: [...new Set(programs)] }),
    ...(draft.hideAlert && { hideAlert: true }),
    until: toIso(end.time),
    onExpiry: end.time === null ? "remind" : draft.onExpiry,
  };
  return {
    spec: { kind: "isolate", options },
    invalidReason: end.fieldError ?? optionsError(options),
  };
}

function assignment({ configuration }: DeviceDraft, accounts: readonly string[]): DraftedSpec {
  const isOneAccount = accounts.length === 1;
  const chosen = isOneAccount && configuration?.account === accounts[0] ? configuration : null;
  const options = {
    configurationId: chosen?.id ?? "",
    configurationName: chosen?.name ?? "a configuration",
  };
  const invalidReason = isOneAccount
    ? "Choose a configuration."
    : "Keep the devices of one account.";
  return {
    spec: { kind: "assignConfiguration", options },
    invalidReason: chosen ? null : invalidReason,
  };
}

export function draftedSpec(
  kind: DeviceSpec["kind"],
  draft: DeviceDraft,
  { accounts, ...present }: Present & { accounts: readonly string[] },
): DraftedSpec {
  switch (kind) {
    case "isolate":
      return isolation(draft, present);
    case "release":
      return { spec: { kind, options: {} }, invalidReason: null };
    case "reboot":
      return { spec: { kind, options: { delayMinutes: draft.delayMinutes } }, invalidReason: null };
    case "assignConfiguration":
      return assignment(draft, accounts);
  }
}
