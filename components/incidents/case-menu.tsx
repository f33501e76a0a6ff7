import { ChevronDown } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Selection } from "@/components/table/use-selection";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useInAccount } from "@/lib/client/me";
import { limits } from "@/lib/model/limits";
import { counted } from "@/lib/model/text/words";
import { AddToCaseForm, MakeCaseForm } from "./case-forms";

const forms = [
  { label: "Make a case", Form: MakeCaseForm },
  { label: "Add to a case", Form: AddToCaseForm },
];

/** Puts the selected incidents in a case. */
export function CaseMenu({ selection }: { selection: Selection }): ReactNode {
  const { targets, clear } = selection;
  const [asked, setAsked] = useState<(typeof forms)[number]>();
  const account = targets[0]?.account ?? "";
  const inAccount = useInAccount(account);
  const disabledReason =
    selection.disabledReason ||
    (targets.some((one) => one.account !== account) && "A case holds incidents of one account.") ||
    (targets.length > limits.caseIncidents &&
      `A case holds at most ${counted(limits.caseIncidents, "incident")}.`);
  const trigger = (
    <Button unavailable={disabledReason}>
      Case
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} disabled={Boolean(disabledReason)}>
        {forms.map((form) => (
          <MenuItem key={form.label} onSelect={() => setAsked(form)}>
            {form.label}…
          </MenuItem>
        ))}
      </Menu>
      {asked && (
        <Dialog title={asked.label + inAccount} onClose={() => setAsked(undefined)}>
          <asked.Form account={account} incidents={targets.map(({ id }) => id)} onDone={clear} />
        </Dialog>
      )}
    </>
  );
}
