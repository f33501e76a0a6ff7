import { Command } from "cmdk";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Untrusted } from "@/components/ui/untrusted";
import { accountsMatching } from "@/lib/model/connections/account";
import { accountInput, type ChoicesProps } from "./account-field";

export function AccountChoices({
  accounts,
  chosen,
  text,
  onType,
  onChoose,
}: ChoicesProps): ReactNode {
  const choices = accountsMatching(accounts, text);
  return (
    <Command
      loop
      label="Find an account"
      defaultValue={chosen}
      shouldFilter={false}
      vimBindings={false}
    >
      <Command.Input {...accountInput} value={text} onValueChange={onType} />
      <Command.List label="Accounts" className="max-h-[min(24rem,60dvh)] overflow-y-auto p-1">
        <Command.Empty className="p-2 text-muted">No account matches.</Command.Empty>
        {choices.map(({ id, name }) => (
          <Command.Item key={id} value={id} className="option" onSelect={() => onChoose(id)}>
            <span className="flex-1 truncate">
              <Untrusted>{name}</Untrusted>
            </span>
            {id === chosen && <Check />}
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
