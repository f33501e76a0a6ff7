"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { AccountLimitField } from "@/components/settings/account-limit-field";
import { SecretDialog } from "@/components/settings/secret-dialog";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { TokenTable } from "@/components/settings/token-table";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { ReadFailure } from "@/components/ui/read-failure";
import { NewPasswordField } from "@/components/ui/secret-fields";
import { TickField } from "@/components/ui/tick-field";
import { useForm } from "@/components/ui/use-form";
import {
  changeOwnPassword,
  createOwnToken,
  listTokens,
  resumeOwnToken,
  revokeToken,
} from "@/lib/api/people/profile";
import { call } from "@/lib/client/call";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useHydrated } from "@/lib/client/use-hydrated";
import { usePreferences } from "@/lib/client/use-preferences";
import { limits } from "@/lib/model/limits";
import { roleDescriptions, type TokenLimits } from "@/lib/model/people/people";
import { theme as themeChoice } from "@/lib/model/people/preferences";
import { counted } from "@/lib/model/text/words";

const themes = [
  { value: "system", label: "As the system" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

function Appearance(): ReactNode {
  const [{ theme, timeZone }, choose] = usePreferences();
  // The server and the browser may each know zones that the other does not.
  const known = useHydrated() ? Intl.supportedValuesOf("timeZone") : [];
  const zones = [...new Set(["local", "UTC", ...known, timeZone])].map((value) => ({
    value,
    label: value === "local" ? "Local time" : value.replaceAll("_", " "),
  }));
  return (
    <SettingsSection title="Display" description="These settings apply in every browser.">
      <div className="grid max-w-xl gap-3 sm:grid-cols-2">
        <SelectField
          label="Theme"
          choices={themes}
          value={theme}
          onChange={(value) => choose({ theme: themeChoice.parse(value) })}
        />
        <SelectField
          label="Time zone"
          choices={zones}
          value={timeZone}
          onChange={(value) => choose({ timeZone: value })}
        />
      </div>
    </SettingsSection>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({
    schema: changeOwnPassword.body,
    defaultValues: { current: "", password: "" },
    onSubmit: async (body) => {
      await call(changeOwnPassword, { body });
      toast("Your password is changed");
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      size="medium"
      title="Change your password"
      submitLabel="Change password"
      onClose={onClose}
    >
      <TextField
        autoFocus
        label="Current password"
        type="password"
        autoComplete="current-password"
        {...form.field("current")}
      />
      <NewPasswordField label="New password" {...form.field("password", "The password")} />
      <p className="text-muted">
        At least {limits.shortestPassword} characters. You are signed out everywhere else; your API
        tokens stay.
      </p>
    </FormDialog>
  );
}

function ChangePassword(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Change password</Button>
      {isOpen && <PasswordDialog onClose={() => setOpen(false)} />}
    </>
  );
}

const lifetimes = [1, 7, 30, 90, 365].map((days) => ({
  value: String(days),
  label: counted(days, "day"),
}));

function NewToken({
  onCreated,
  onClose,
}: {
  onCreated: () => void;
  onClose: () => void;
}): ReactNode {
  const [token, setToken] = useState<string>();

  const defaultValues: TokenLimits & { name: string; days: string } = {
    name: "",
    days: "30",
    readOnly: false,
    accounts: "all",
  };
  const form = useForm({
    schema: createOwnToken.body,
    defaultValues,
    toInput: (values) => ({ ...values, days: Number(values.days) }),
    onSubmit: async (body) => {
      setToken((await call(createOwnToken, { body })).token);
      onCreated();
    },
  });

  if (token) {
    return (
      <SecretDialog title="Your new API token" label="Token" secret={token} onClose={onClose}>
        <p>
          Send it as <code>Authorization: Bearer TOKEN</code>. Whoever has it acts as you, within
          its limits.
        </p>
      </SecretDialog>
    );
  }
  return (
    <FormDialog
      form={form}
      size="medium"
      title="New API token"
      submitLabel="Create token"
      onClose={onClose}
    >
      <TextField
        autoFocus
        label="Name"
        placeholder="What will use it"
        {...form.field("name", "The name")}
      />
      <SelectField label="Expires after" choices={lifetimes} {...form.field("days")} />
      <TickField
        checked={form.values.readOnly}
        onChange={(readOnly) => form.setValues({ readOnly })}
      >
        Read-only
      </TickField>
      <AccountLimitField {...form.field("accounts", "The token")}>
        It reaches every account that you do, also those that you are given later.
      </AccountLimitField>
    </FormDialog>
  );
}

function Tokens(): ReactNode {
  const { data, error, refetch } = useApiQuery(listTokens, {});
  const [isAdding, setAdding] = useState(false);

  return (
    <SettingsSection
      title="API tokens"
      description="A token lets a script act as you. It cannot create tokens, change your password or give anyone access."
      actions={
        <Button onClick={() => setAdding(true)}>
          <Plus /> New token
        </Button>
      }
    >
      {error && <ReadFailure what="your tokens" reason={error.message} onRetry={refetch} />}
      {data?.items.length === 0 && <p className="text-muted">You have no tokens.</p>}
      {data && data.items.length > 0 && (
        <TokenTable
          tokens={data.items}
          routes={{ Resume: resumeOwnToken, Revoke: revokeToken }}
          onChanged={refetch}
        />
      )}
      {isAdding && <NewToken onCreated={() => void refetch()} onClose={() => setAdding(false)} />}
    </SettingsSection>
  );
}

export function ProfileScreen(): ReactNode {
  const { email, role, usesPassword } = useMe();
  const { label, summary } = roleDescriptions[role];
  return (
    <SettingsPage title="Profile">
      <SettingsSection
        title={email}
        description={`${label}. ${summary}.${usesPassword ? "" : " You sign in without a Parapet password."}`}
        actions={usesPassword && <ChangePassword />}
      />
      <Appearance />
      <Tokens />
    </SettingsPage>
  );
}
