"use client";

import { useState, type ReactNode } from "react";
import { PendingChanges } from "@/components/people/pending-changes";
import { keptFresh } from "@/components/people/use-people-refresh";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { AccountName } from "@/components/ui/account-name";
import { SelectField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { getSecurity, type SecurityState } from "@/lib/api/people/people";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { MAX_UNAPPROVED_ISOLATIONS } from "@/lib/model/operations/operation-rules";
import { SecurityRow, SecuritySwitch } from "./security-switch";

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
        Anyone’s operation on a server, a protected device or more than {MAX_UNAPPROVED_ISOLATIONS}{" "}
        devices, other than a scan, waits for another admin. So does adding or changing an admin,
        changing which devices an account protects, letting rules contain more, and any change on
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

const wayBack = (
  <p className="text-muted">
    If it ever shuts everyone out, run <code>parapet sign-in reset</code> on the server.
  </p>
);

function SsoRow({ ssoIssuer, ssoRedirectUrl }: SecurityState): ReactNode {
  return (
    <SecurityRow title="Single sign-on" isOn={ssoIssuer !== null}>
      {ssoIssuer ? (
        <p>
          Invited people with a verified address sign in through{" "}
          <code className="wrap-anywhere">{ssoIssuer}</code>.
        </p>
      ) : (
        <p>
          Register Parapet with an OpenID Connect provider, then set{" "}
          <code>PARAPET_OIDC_ISSUER</code>, <code>PARAPET_OIDC_CLIENT_ID</code> and{" "}
          <code>PARAPET_OIDC_CLIENT_SECRET</code>.
        </p>
      )}
      <p>
        The redirect address is <code className="wrap-anywhere">{ssoRedirectUrl}</code>.
      </p>
    </SecurityRow>
  );
}

function PasswordRow({ passwordSignIn: isOn, ssoIssuer, signedInBySso }: SecurityState): ReactNode {
  const disabledReason =
    ssoIssuer === null
      ? "Set up single sign-on first."
      : !signedInBySso && "Sign in through single sign-on first, which shows that it lets you in.";
  const action = (
    <SecuritySwitch
      what="password sign-in"
      isOn={isOn}
      to={{ passwordSignIn: !isOn }}
      unavailable={isOn && disabledReason}
    >
      <p>
        {isOn
          ? "Single sign-on becomes the only way in, and whoever signed in with a password is signed out. API tokens keep working."
          : "Everyone who has a password can sign in with it again."}
      </p>
      {isOn && wayBack}
    </SecuritySwitch>
  );
  return (
    <SecurityRow title="Password sign-in" isOn={isOn} action={action}>
      <p>People sign in with their address and a password that Parapet keeps a hash of.</p>
    </SecurityRow>
  );
}

function SecondStepRow({ secondStepAccount: present }: SecurityState): ReactNode {
  const { accounts } = useMe();
  const [chosen, setChosen] = useState<string>();
  const account = chosen ?? accounts[0]?.id ?? null;
  const isOn = present !== null;
  const action = (
    <SecuritySwitch
      what="the second step"
      isOn={isOn}
      to={{ secondStepAccount: isOn ? null : account }}
      unavailable={!isOn && account === null && "Connect an account with an MFA resource first."}
    >
      {isOn ? (
        <p>A password alone will sign people in.</p>
      ) : (
        <>
          {accounts.length > 1 && (
            <SelectField
              label="Account whose MFA service is asked"
              choices={accounts.map(({ id, name }) => ({ value: id, label: name }))}
              value={account ?? ""}
              onChange={setChosen}
            />
          )}
          <p>
            From their next sign-in, everyone with a password must be a user of the MFA service,
            under the same address. Parapet first checks that you are.
          </p>
          {wayBack}
        </>
      )}
    </SecuritySwitch>
  );
  return (
    <SecurityRow title="Second step" isOn={isOn} action={action}>
      <p>
        After the password, a push, a QR code or a one-time code from the MFA service
        {isOn && (
          <>
            {" "}
            of <AccountName id={present} />
          </>
        )}
        . Single sign-on leaves this to your identity provider.
      </p>
    </SecurityRow>
  );
}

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
