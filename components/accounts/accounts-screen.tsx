"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useAccountChoice } from "@/components/operations/use-account-choice";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { Loading } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { ReadFailure } from "@/components/ui/read-failure";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccountFilter } from "@/components/ui/use-account-filter";
import { useForm } from "@/components/ui/use-form";
import { applyTargets, listAccountProfiles, type ProfileSummary } from "@/lib/api/accounts";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { defaultProfile, type Target } from "@/lib/model/accounts/profile";
import { accountPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { hoursInWords } from "./business-hours";
import { draftOfTargets, formatMinutes, targetsOfDraft } from "./profile-draft";
import { TargetFields } from "./target-fields";

function ApplyTargetsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const client = useQueryClient();
  const { chosen, field, disabledReason } = useAccountChoice("Accounts", useMe().accounts, []);
  const form = useForm({
    schema: applyTargets.body.pick({ targets: true }),
    defaultValues: { targets: draftOfTargets(defaultProfile.targets) },
    toInput: ({ targets }) => ({ targets: targetsOfDraft(targets) }),
    onSubmit: async ({ targets }) => {
      await call(applyTargets, { body: { accounts: chosen, targets } });
      await client.invalidateQueries({ queryKey: [listAccountProfiles.path] });
      toast(`${counted(chosen.length, "account has", "accounts have")} these targets now`);
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title="Apply targets"
      description="These replace all the targets of each account that you tick."
      submitLabel={`Apply to ${counted(chosen.length, "account")}`}
      disabledReason={(chosen.length === 0 && "Tick an account.") || disabledReason}
      onClose={onClose}
    >
      <TargetFields
        targets={form.values.targets}
        error={form.error}
        onChange={(targets) => form.setValues({ targets })}
      />
      {field}
    </FormDialog>
  );
}

const none = <span className="text-muted">None</span>;

function targetInWords({ acknowledgeMinutes, closeMinutes }: Target): ReactNode {
  if (acknowledgeMinutes === null && closeMinutes === null) return none;
  return [acknowledgeMinutes, closeMinutes].map((one) => formatMinutes(one) || "none").join(" / ");
}

const columns: CardColumn<ProfileSummary>[] = [
  {
    label: "Account",
    className: "truncate",
    cell: ({ account, name }) => (
      <TextLink href={accountPath(account)}>
        <Untrusted>{name}</Untrusted>
      </TextLink>
    ),
  },
  {
    label: "Hours",
    className: "max-md:hidden",
    cell: ({ businessHours, timeZone }) => (
      <>
        {hoursInWords(businessHours)}
        <span className="block truncate text-small text-muted">{timeZone}</span>
      </>
    ),
  },
  { label: "Critical", className: "w-28", cell: ({ targets }) => targetInWords(targets.critical) },
  {
    label: "High",
    className: "w-28 max-lg:hidden",
    cell: ({ targets }) => targetInWords(targets.high),
  },
  {
    label: "Contacts",
    className: "truncate max-sm:hidden",
    cell: ({ contacts }) =>
      contacts.length > 0 ? (
        <Untrusted>{contacts.map(({ name }) => name).join(", ")}</Untrusted>
      ) : (
        none
      ),
  },
  {
    label: "Protected devices",
    className: "truncate",
    cell: ({ protectedDevices, protectedDevicesError }) => {
      if (protectedDevicesError !== null) return <Badge tone="danger">Search is broken</Badge>;
      if (protectedDevices === "") return none;
      return (
        <span className="font-mono text-small">
          <Untrusted>{protectedDevices}</Untrusted>
        </span>
      );
    },
  },
];

export function AccountsScreen(): ReactNode {
  const { data, error, refetch } = useApiQuery(listAccountProfiles, {});
  const [isApplying, setApplying] = useState(false);
  const profiles = data?.items.map((profile) => ({ ...profile, id: profile.account })) ?? [];
  const { box, matching, noMatch } = useAccountFilter(profiles);
  return (
    <SettingsPage title="Accounts">
      <SettingsSection
        title="Account profiles"
        description="For each account: whom to call, which devices to protect, and how soon an incident must be acknowledged and closed."
        actions={
          <>
            {box}
            {profiles.length > 1 && (
              <Button onClick={() => setApplying(true)}>Apply targets…</Button>
            )}
          </>
        }
      >
        {error && <ReadFailure what="the accounts" reason={error.message} onRetry={refetch} />}
        {!data && !error && <Loading>Loading the accounts…</Loading>}
        {data?.items.length === 0 && (
          <p className="text-muted">No account is connected yet. Add one under Connections.</p>
        )}
        {noMatch}
        {matching.length > 0 && (
          <CardTable
            label="Accounts"
            columns={columns}
            rows={matching}
            keyOf={({ account }) => account}
          />
        )}
      </SettingsSection>
      {isApplying && <ApplyTargetsDialog onClose={() => setApplying(false)} />}
    </SettingsPage>
  );
}
