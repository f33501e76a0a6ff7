import { useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { SelectField } from "@/components/ui/labelled-field";
import type { SecurityState } from "@/lib/api/people/people";
import { useMe } from "@/lib/client/me";
import { SecurityRow, SecuritySwitch } from "./security-switch";

const wayBack = (
  <p className="text-muted">
    If it ever shuts everyone out, run <code>parapet sign-in reset</code> on the server.
  </p>
);

export function SsoRow({ ssoIssuer, ssoRedirectUrl }: SecurityState): ReactNode {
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

export function PasswordRow({
  passwordSignIn: isOn,
  ssoIssuer,
  signedInBySso,
}: SecurityState): ReactNode {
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

export function SecondStepRow({ secondStepAccount: present }: SecurityState): ReactNode {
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
