import type { ComponentProps, ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { endpointPath, type Connection } from "@/lib/model/connections/connection";
import { dialect } from "@/lib/model/connections/dialect";
import {
  movesAddress,
  type ConnectionDraft,
  type Secret,
  type TypedField,
} from "./connection-draft";
import { dialectLabels, pathLabels } from "./connection-words";

/** These are not the person's own credentials, so no password manager may fill or keep them. */
const verbatim = {
  spellCheck: false,
  autoCapitalize: "off",
  autoCorrect: "off",
  "data-1p-ignore": true,
  "data-bwignore": true,
  "data-lpignore": true,
  "data-form-type": "other",
};

type FieldProps = Omit<ComponentProps<typeof TextField>, "label">;

interface Props {
  draft: ConnectionDraft;
  stored: Connection | undefined;
  error: (fieldName: TypedField) => string | undefined;
  onChange: (change: Partial<ConnectionDraft>) => void;
}

export function ConnectionFields({ draft, stored, error, onChange }: Props): ReactNode {
  const isMoved = stored !== undefined && movesAddress(draft.url, stored);
  const field = (fieldName: TypedField): FieldProps => ({
    ...verbatim,
    value: draft[fieldName],
    fieldError: error(fieldName),
    className: fieldName === "name" ? undefined : "font-mono placeholder:font-sans",
    onChange: (text) => onChange({ [fieldName]: text }),
  });
  // Masked by style: browsers fill a field of type `password` whatever it asks.
  const secret = (fieldName: Secret): FieldProps => ({
    ...field(fieldName),
    placeholder: stored && !isMoved ? "Stored" : undefined,
    className: "font-mono placeholder:font-sans not-placeholder-shown:[-webkit-text-security:disc]",
  });
  return (
    <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
      <p className="text-muted sm:col-span-2">
        In the vendor’s console, open Administration, then Managed Access, and switch on API access.
        That page then shows the values below.
      </p>
      <TextField label="Name" hint="What Parapet calls this account." {...field("name")} />
      <TextField
        label="Address"
        inputMode="url"
        hint="The API URL of your region, with or without a path."
        {...field("url")}
      />
      {isMoved && (
        <div className="sm:col-span-2">
          <Notice tone="warning">
            Stored secrets are never sent to a new address. Enter the access ID, its password and
            the API key again.
          </Notice>
        </div>
      )}
      <TextField
        label="Account id"
        readOnly={stored !== undefined}
        hint={
          stored
            ? "For another account, add a connection."
            : "On the My Account page. It starts with ACC- or WGC-."
        }
        {...field("accountId")}
      />
      <TextField label="API key" hint="Shown with the API URL." {...secret("apiKey")} />
      <TextField
        label="Access ID"
        hint="The read-write one. With the read-only one, Parapet cannot act."
        {...secret("accessId")}
        className="font-mono placeholder:font-sans"
      />
      <TextField
        label="Access password"
        hint="Chosen for that ID when API access was switched on."
        {...secret("accessPassword")}
      />
      {!stored && (
        <TextField
          label="MFA resource id (optional)"
          hint="For the helpdesk: the id of a RESTful API client resource in the MFA console."
          {...field("mfaResourceId")}
        />
      )}
      <details className="sm:col-span-2">
        <summary className="w-fit cursor-pointer py-0.5 font-medium">Advanced</summary>
        <div className="mt-1 grid gap-x-4 gap-y-2 sm:grid-cols-2">
          <p className="text-muted sm:col-span-2">The test finds both of these.</p>
          <SelectField
            label="Dialect"
            choices={dialect.options.map((value) => ({ value, label: dialectLabels[value] }))}
            value={draft.dialect}
            onChange={(value) => onChange({ dialect: dialect.parse(value) })}
          />
          <SelectField
            label="Endpoint path"
            choices={endpointPath.options.map((value) => ({ value, label: pathLabels[value] }))}
            value={draft.endpointPath}
            onChange={(value) => onChange({ endpointPath: endpointPath.parse(value) })}
          />
        </div>
      </details>
    </div>
  );
}
