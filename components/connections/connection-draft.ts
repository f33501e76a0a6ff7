// The connection form's values, and how a test result affects saving.
import type { z } from "zod";
import {
  connectionChange,
  hostRoot,
  secretFields,
  type Connection,
  type ConnectionChange,
  type Diagnosis,
  type EndpointPath,
} from "@/lib/model/connections/connection";
import type { Dialect } from "@/lib/model/connections/dialect";

export type Secret = (typeof secretFields)[number];
export type TypedField = "name" | "url" | "accountId" | "mfaResourceId" | Secret;

export interface ConnectionDraft extends Record<TypedField, string> {
  dialect: Dialect;
  endpointPath: EndpointPath;
}

export const switchableServices = ["incidents", "endpoint"] as const;
export type Service = (typeof switchableServices)[number];

export function draftOf(stored?: Connection): ConnectionDraft {
  return {
    name: stored?.name ?? "",
    url: stored?.url ?? "",
    accountId: stored?.accountId ?? "",
    mfaResourceId: "",
    accessId: "",
    accessPassword: "",
    apiKey: "",
    dialect: stored?.dialect ?? "generic",
    endpointPath: stored?.endpointPath ?? "standard",
  };
}

/** Stored secrets are never sent to a new address, so they must be typed again. */
export function movesAddress(url: string, stored: Connection): boolean {
  return !URL.canParse(url.trim()) || hostRoot(url.trim()) !== stored.url;
}

export function inputOf({
  mfaResourceId,
  ...draft
}: ConnectionDraft): Omit<ConnectionDraft, "mfaResourceId"> & { mfaResourceId?: string } {
  return { ...draft, ...(mfaResourceId.trim() !== "" && { mfaResourceId }) };
}

/** A secret that is left empty stays as it is stored. */
export function changeOf(draft: ConnectionDraft): ConnectionChange {
  const { name, url, dialect, endpointPath } = draft;
  const change: ConnectionChange = { name, url, dialect, endpointPath };
  for (const fieldName of secretFields)
    if (draft[fieldName] !== "") change[fieldName] = draft[fieldName];
  return change;
}

export function changeSchema(stored: Connection): z.ZodType<ConnectionChange> {
  return connectionChange.superRefine((change, context) => {
    if (!movesAddress(change.url ?? stored.url, stored)) return;
    const message = "must be entered again for a new address";
    for (const fieldName of secretFields)
      if (change[fieldName] === undefined)
        context.addIssue({ code: "custom", path: [fieldName], message });
  });
}

export interface Verdict {
  /** Services that seem unlicensed and are not yet switched off. */
  unlicensed: Service[];
  /** Something failed that switching a service off does not explain. */
  fails: boolean;
}

export function verdictOn({ findings }: Diagnosis, stored?: Connection): Verdict {
  const own = stored?.accounts.find(({ managed }) => !managed);
  const failed = findings.filter(({ result }) => result === "failed");
  const refused = switchableServices.filter((service) =>
    failed.some(({ check, cause }) => check === service && cause === "notLicensed"),
  );
  return {
    unlicensed: refused.filter((service) => own?.[service] !== false),
    fails: failed.length > refused.length,
  };
}
