import type { ReactNode } from "react";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { Fact, Facts } from "@/components/ui/facts";
import { DialogForm } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { useCan, useMe } from "@/lib/client/me";
import type { ListDefinition } from "@/lib/model/lists/list";
import { humanize } from "@/lib/model/text/words";
import { viewInput, type SavedView, type ViewSettings } from "@/lib/model/views/saved-view";
import type { SavedViews } from "./use-saved-views";

interface Props {
  list: ListDefinition;
  settings: ViewSettings;
  views: SavedViews;
  onSaved: (view: SavedView) => void;
  onClose: () => void;
}

function SettingsFacts({ list, settings }: Pick<Props, "list" | "settings">): ReactNode {
  const { q, sort = list.defaultSort, group, account } = settings;
  return (
    <Facts>
      <Fact label="Search">
        {q === "" ? (
          `All ${list.noun.many}`
        ) : (
          <span className="font-mono text-small/5">
            <Untrusted>{q}</Untrusted>
          </span>
        )}
      </Fact>
      <Fact label="Sorted by">
        {humanize(sort)}, {sort.startsWith("-") ? "descending" : "ascending"}
      </Fact>
      {group && <Fact label="Grouped by">{list.fields[group]?.label}</Fact>}
      <AccountFact>{account ? <AccountName id={account} /> : "All accounts"}</AccountFact>
    </Facts>
  );
}

export function SaveViewForm({ list, settings, views, onSaved, onClose }: Props): ReactNode {
  const { email } = useMe();
  const canShare = useCan("views:share");
  const form = useForm({
    schema: viewInput,
    defaultValues: { name: "", shared: false },
    toInput: (values) => ({ ...settings, list: list.name, ...values }),
    onSubmit: async (view) => {
      const saved = await views.save(view);
      if (!saved) return;
      onSaved(saved);
      onClose();
    },
  });
  const { name, shared } = form.values;
  const replaces = views.items.some((view) => view.owner === email && view.name === name.trim());

  return (
    <DialogForm form={form} submitLabel={replaces ? "Replace my view" : "Save view"}>
      <SettingsFacts list={list} settings={settings} />
      <TextField autoFocus label="Name" maxLength={80} {...form.field("name", "The name")} />
      {canShare && (
        <TickField checked={shared} onChange={form.field("shared").onChange}>
          Share with the team
        </TickField>
      )}
    </DialogForm>
  );
}
