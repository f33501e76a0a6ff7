// The demo has no phone and no vendor's console, so its simulator has a page for each.
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { BareButton } from "@/components/ui/bare-button";
import { TextLink } from "@/components/ui/text-link";
import { useMe } from "@/lib/client/me";

const pageNames = { phone: "simulated phone", operator: "simulated vendor’s console" };

interface HintProps {
  page: keyof typeof pageNames;
  account: string;
  login?: string;
  /** Ends "Open the simulated phone …". */
  children: string;
}

export function DemoHint({ page, account, login = "", children }: HintProps): ReactNode {
  const { simulatorUrl } = useMe();
  if (simulatorUrl === null) return null;
  const search = new URLSearchParams({ account, login }).toString();
  return (
    <p className="flex gap-2 text-muted">
      <FlaskConical className="mt-0.75" />
      <span>
        Demo: open the{" "}
        <TextLink href={`${simulatorUrl}/${page}?${search}`} target="_blank">
          {pageNames[page]}
        </TextLink>{" "}
        {children}
      </span>
    </p>
  );
}

const examples = {
  standard: "A password, and any second step",
  passwordless: "No password, so the caller can be verified",
  passwordonly: "A password alone",
  finance07: "In Northmill, has a device with incidents",
  blocked: "Blocked",
  quarantined: "In quarantine",
  overallocated: "Over the licence count",
  forgot: "In forgot-token mode",
  nopolicy: "No policy",
  officeonly: "Only from the office, such as 203.0.113.7",
  offlinephone: "No push reaches the phone",
};

interface UsersProps {
  account: string;
  isOpen: boolean;
  onChoose: (login: string) => void;
}

export function DemoUsers({ account, isOpen, onChoose }: UsersProps): ReactNode {
  if (useMe().simulatorUrl === null) return null;
  return (
    <details open={isOpen} className="open:space-y-2">
      <summary className="w-fit cursor-pointer py-0.5 font-medium text-muted">
        Simulated users
      </summary>
      <ul className="grid gap-2 sm:grid-cols-2 xl:grid-cols-3">
        {Object.entries(examples).map(([login, about]) => (
          <li key={login}>
            <BareButton
              className="grid size-full content-start rounded-md border px-3 py-1.5 text-left hover:bg-hover"
              onClick={() => onChoose(login)}
            >
              <span className="font-medium">{login}</span>{" "}
              <span className="text-small text-muted">{about}</span>
            </BareButton>
          </li>
        ))}
      </ul>
      <DemoHint page="phone" account={account}>
        for their password, their codes and their pushes.
      </DemoHint>
    </details>
  );
}
