import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/lib/client/me";
import { AccountName } from "./account-name";
import { BareButton } from "./bare-button";

interface Props {
  question: string;
  onChoose: (account: string) => void;
}

/** Shown in place of a single-account page while no account is chosen. */
export function AccountChoice({ question, onChoose }: Props): ReactNode {
  const { accounts } = useMe();
  return (
    <section aria-label="Accounts" className="space-y-2">
      <h2 className="font-semibold">{question}</h2>
      <ul className="grid gap-2 sm:grid-cols-2">
        {accounts.map(({ id }) => (
          <li key={id} className="min-w-0">
            <BareButton
              className="flex h-10 w-full items-center gap-2 rounded-md border px-3 text-left font-medium hover:bg-hover"
              onClick={() => onChoose(id)}
            >
              <span className="flex-1 truncate">
                <AccountName id={id} />
              </span>
              <ArrowRight className="text-muted" />
            </BareButton>
          </li>
        ))}
      </ul>
    </section>
  );
}
