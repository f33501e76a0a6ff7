import type { ReactNode } from "react";
import { WaitNotice } from "@/components/operations/approval-notice";
import { TextField } from "@/components/ui/labelled-field";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import type { FormModel } from "@/components/ui/use-form";
import type { ProfileDetail } from "@/lib/api/accounts";
import { listDevices } from "@/lib/api/devices/devices";
import { useCan, useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { protectedSearchError } from "@/lib/model/accounts/protected-search";
import { deviceList } from "@/lib/model/devices/device-list";
import { searchPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import type { ProfileDraft } from "./profile-draft";

function MatchCount({ account, q }: { account: string; q: string }): ReactNode {
  const { data, error } = useApiQuery(
    listDevices,
    { query: { q, account, limit: 3 } },
    { gcTime: 0, follows: deviceList.name },
  );
  if (error) return <Untrusted>{`The devices could not be counted. ${error.message}`}</Untrusted>;
  if (!data) return "Counting the devices…";
  const { total, items, incomplete } = data;
  const examples = items.map(({ hostName }) => hostName).join(", ");
  return (
    <>
      <p className={total === 0 ? "text-warning" : undefined}>
        <TextLink href={searchPath("/devices", q, account)} target="_blank">
          {counted(total, "device matches", "devices match")}
        </TextLink>{" "}
        now{total > 0 && <Untrusted>{`: ${examples}`}</Untrusted>}
        {total > items.length ? " and others." : "."}
      </p>
      <MissingDataList missing={incomplete} />
    </>
  );
}

function Approval({ profile, isEdited }: { profile: ProfileDetail; isEdited: boolean }): ReactNode {
  const { twoPersonRule } = useMe();
  const decides = useCan("people:manage");
  const pending = profile.pendingProtectedDevices;
  if (pending) {
    const to = pending.to === "" ? "protect no device" : `change this to “${pending.to}”`;
    return (
      <WaitNotice>
        <Untrusted>{`${pending.requestedBy} has asked to ${to}.`}</Untrusted> That waits for a
        second admin, under{" "}
        {decides ? <TextLink href="/settings/people">People</TextLink> : "People"}.
      </WaitNotice>
    );
  }
  if (!twoPersonRule || !isEdited || profile.protectedDevices === "") return null;
  return (
    <WaitNotice>The two-person rule is on, so this change will wait for a second admin.</WaitNotice>
  );
}

interface Props {
  account: string;
  profile: ProfileDetail;
  form: FormModel<ProfileDraft>;
}

export function ProtectedField({ account, profile, form }: Props): ReactNode {
  const field = form.field("protectedDevices", "Search:");
  const typed = field.value.trim();
  const q = useDebounced(typed, 300);
  // No field of a device takes a time, so any will do.
  const searchError = protectedSearchError(q, 0);
  const typingError = q === typed && searchError !== null ? `Search: ${searchError}` : undefined;
  return (
    <div className="space-y-2">
      {profile.protectedDevicesError !== null && (
        <Notice tone="warning">
          The saved search can no longer be run, so every device of this account counts as protected
          until you correct it.
        </Notice>
      )}
      <TextField
        label="Device search"
        placeholder="Such as host:TILL-* OR group:*Production*"
        spellCheck={false}
        className="font-mono"
        {...field}
        fieldError={field.fieldError ?? typingError}
      />
      <div role="status" className="min-h-5 space-y-2 text-muted">
        {q === "" && "No device is protected. Servers need approval in any case."}
        {q !== "" && searchError === null && <MatchCount account={account} q={q} />}
      </div>
      <Approval profile={profile} isEdited={typed !== profile.protectedDevices} />
    </div>
  );
}
