"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { AccountName } from "@/components/ui/account-name";
import { Breadcrumbs, Crumb } from "@/components/ui/breadcrumbs";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { TickField } from "@/components/ui/tick-field";
import { useForm } from "@/components/ui/use-form";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { editAccountProfile, getAccountProfile, type ProfileDetail } from "@/lib/api/accounts";
import { call } from "@/lib/client/call";
import { useAccountNames } from "@/lib/client/me";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import {
  differingFields,
  fieldsOf,
  profileChange,
  type ProfileChange,
  type ProfileField,
} from "@/lib/model/accounts/profile-change";
import { accountPath } from "@/lib/model/record-paths";
import { humanize, inOneList } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import { HoursFields } from "./business-hours";
import { ContactFields, NotesField } from "./contact-fields";
import { draftOf, inputOf, type ProfileDraft } from "./profile-draft";
import { ProtectedField } from "./protected-field";
import { TargetFields } from "./target-fields";

function fieldsInWords(fields: ProfileField[]): string {
  return inOneList(
    fields.map((field) =>
      field === "autoContain" ? "containment by rules" : humanize(field).toLowerCase(),
    ),
  );
}

function ProfileForm({ account, profile }: { account: string; profile: ProfileDetail }): ReactNode {
  const client = useQueryClient();
  const params = { account };
  const queryKey = queryKeyOf(getAccountProfile, { params });
  // What the edits are based on. It stays while there are any, even if a newer profile is read.
  const [base, setBase] = useState(profile);
  const [contested, setContested] = useState<ProfileField[]>([]);
  const editedIn = (draft: ProfileDraft): ProfileField[] =>
    differingFields(inputOf(draftOf(base)), inputOf(draft));
  const form = useForm({
    schema: profileChange,
    defaultValues: draftOf(profile),
    toInput: (draft) => fieldsOf(inputOf(draft), editedIn(draft)),
    onSubmit: save,
  });
  const edited = editedIn(form.values);
  useLeaveWarning(edited.length > 0);

  /** Shows a newer profile in every field but the kept ones. */
  function adopt(newer: ProfileDetail, kept: ProfileField[] = []): void {
    setBase(newer);
    setContested([]);
    form.setValues({ ...draftOf(newer), ...fieldsOf(form.values, kept) });
  }

  async function save(change: ProfileChange): Promise<void> {
    const latest = await call(getAccountProfile, { params });
    client.setQueryData(queryKey, latest);
    const byBoth = differingFields(base, latest).filter((field) => edited.includes(field));
    if (byBoth.length > 0) {
      adopt(latest, edited);
      setContested(byBoth);
      return;
    }
    const body = { ...change, revision: latest.revision };
    const saved = await call(editAccountProfile, { params, body });
    await client.cancelQueries({ queryKey });
    client.setQueryData(queryKey, saved);
    adopt(saved);
    const isHeld = edited.includes("protectedDevices") && saved.pendingProtectedDevices !== null;
    toast(isHeld ? "The new protected devices wait for a second admin" : "The profile is saved");
  }

  const isBehind = edited.length === 0 && profile.revision > base.revision;
  const catchUp = useEffectEvent(() => adopt(profile));
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- the form's values cannot be set while rendering
    if (isBehind) catchUp();
  }, [isBehind]);

  const unedited = edited.length === 0 && "Nothing has been edited.";
  const footer = (
    <div className="sticky bottom-0 -mb-5 space-y-2 border-t bg-page py-3">
      {contested.length > 0 && (
        <Notice tone="danger">
          Nothing was saved: someone else changed the {fieldsInWords(contested)} while you were
          editing.{" "}
          <TextLink href={accountPath(account)} target="_blank">
            See their version
          </TextLink>
          . Saving again replaces it with yours.
        </Notice>
      )}
      <div className="flex items-center gap-2">
        <p role="status" className={unedited ? "flex-1 text-muted" : "flex-1 font-medium"}>
          {unedited ? "No unsaved change" : `Unsaved: ${fieldsInWords(edited)}`}
        </p>
        <Button unavailable={unedited} onClick={() => adopt(profile)}>
          Discard
        </Button>
        <SubmitButton form={form} unavailable={unedited}>
          Save
        </SubmitButton>
      </div>
    </div>
  );

  return (
    <Form form={form} label="Account profile" className="max-w-3xl space-y-8" footer={footer}>
      <SettingsSection
        title="Contacts and notes"
        description="Shown to whoever is about to contain, isolate or restart a device here, and to whoever approves it."
      >
        <ContactFields form={form} />
        <NotesField form={form} />
      </SettingsSection>
      <SettingsSection
        title="Protected devices"
        description="These need approval as servers do. The search is run at each request, so it covers new devices too."
      >
        <ProtectedField account={account} profile={profile} form={form} />
      </SettingsSection>
      <SettingsSection
        title="Containment by rules"
        description="Without this consent, a contain rule only files a request here, and nothing is isolated until an admin approves it."
      >
        <TickField
          checked={form.values.autoContain}
          onChange={(autoContain) => form.setValues({ autoContain })}
        >
          Let rules isolate workstations and laptops without asking
        </TickField>
        <p className="text-muted">
          Servers, protected devices and whatever is past the hourly cap still wait for an admin.
        </p>
      </SettingsSection>
      <SettingsSection
        title="Targets"
        description="How soon after its detection an incident must be acknowledged, and closed."
      >
        <TargetFields
          targets={form.values.targets}
          error={form.error}
          onChange={(targets) => form.setValues({ targets })}
        />
      </SettingsSection>
      <SettingsSection title="Time zone and business hours">
        <HoursFields form={form} />
      </SettingsSection>
    </Form>
  );
}

export function AccountProfileScreen({ account }: { account: string }): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getAccountProfile,
    { params: { account } },
    // Another admin may change it, or approve a change, at any time.
    { refetchInterval: 10 * SECOND, gcTime: 0 },
  );
  const name = useAccountNames()(account);
  return (
    <div className="flex h-full flex-col">
      <Breadcrumbs>
        <Crumb href="/settings/accounts">Accounts</Crumb>
        <Crumb>
          <AccountName id={account} />
        </Crumb>
      </Breadcrumbs>
      <SettingsPage title={`Profile of ${name}`}>
        {error && <ReadFailure what="the profile" reason={error.message} onRetry={refetch} />}
        {!data && !error && <Loading>Loading the profile…</Loading>}
        {data && <ProfileForm key={account} account={account} profile={data} />}
      </SettingsPage>
    </div>
  );
}
