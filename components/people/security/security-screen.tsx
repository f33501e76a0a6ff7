"use client";

import type { ReactNode } from "react";
import { PendingChanges } from "@/components/people/pending-changes";
import { keptFresh } from "@/components/people/use-team-refresh";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { getSecurity, type SecurityState } from "@/lib/api/people/people";
import { useApiQuery } from "@/lib/client/use-api-query";
import { MOST_UNAPPROVED_ISOLATIONS } from "@/lib/model/operations/operation-rules";
import { SecurityRow, SecuritySwitch } from "./security-switch";
import { PasswordRow, SecondStepRow, SsoRow } from "./sign-in-rows";

function TwoPersonRow({ twoPersonRule: isOn, workingAdmins }: SecurityState): ReactNode {
  const isShort = workingAdmins < 2;
  const action = (
    <SecuritySwitch
      what="the two-person rule"
      isOn={isOn}
      to={{ twoPersonRule: !isOn }}
      unavailable={
        !isOn && isShort && "It needs two admins who can sign in and are not limited to accounts."
      }
    >
      <p>
        {isOn
          ? "Admins and responders will be able to act on servers without approval, and one admin can add another."
          : "Even at night, isolating a server will wait for an admin other than the one who asks. Links that are open for admins stop working."}
      </p>
    </SecuritySwitch>
  );
  return (
    <SecurityRow title="Two-person rule" isOn={isOn} action={action}>
      <p>
        Anyone’s operation on a server or on more than {MOST_UNAPPROVED_ISOLATIONS} devices, other
        than a scan, waits for another admin. So does adding or changing an admin, and any change on
        this page. The command line is not bound by it.
      </p>
      {isOn && isShort && (
        <Notice tone="warning">
          No second admin can sign in. On the server, run <code>parapet user add</code> or{" "}
          <code>parapet two-person-rule off</code>.
        </Notice>
      )}
    </SecurityRow>
  );
}

const listStyle = "divide-y rounded-lg border";

export function SecurityScreen(): ReactNode {
  const { data, error, refetch } = useApiQuery(getSecurity, {}, keptFresh);
  return (
    <SettingsPage title="Security">
      <PendingChanges />
      {error && (
        <ReadFailure what="the security settings" reason={error.message} onRetry={refetch} />
      )}
      {data && (
        <>
          <SettingsSection title="Approvals">
            <ul className={listStyle}>
              <TwoPersonRow {...data} />
            </ul>
          </SettingsSection>
          <SettingsSection title="Sign-in">
            <ul className={listStyle}>
              <SsoRow {...data} />
              <PasswordRow {...data} />
              <SecondStepRow {...data} />
            </ul>
          </SettingsSection>
        </>
      )}
    </SettingsPage>
  );
}
