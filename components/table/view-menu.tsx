import { Bookmark, BookmarkPlus, ChevronDown, Trash2 } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import { queryOf } from "@/lib/client/list-reads";
import type { GridDefinition } from "./grid-definition";
import type { ListUrl } from "./use-list-url";
import { useSavedViews } from "./use-saved-views";

const SaveViewForm = deferred(async () => (await import("./save-view-form")).SaveViewForm);

function SaveViewDialog(props: ComponentProps<typeof SaveViewForm>): ReactNode {
  return (
    <Dialog title="Save this view" size="medium" onClose={props.onClose}>
      <SaveViewForm {...props} />
    </Dialog>
  );
}

interface Props<Item> {
  definition: GridDefinition<Item>;
  url: ListUrl;
}

export function ViewMenu<Item>({ definition, url }: Props<Item>): ReactNode {
  const { list } = definition.route;
  const views = useSavedViews(list.name);
  const [isSaving, setSaving] = useState(false);
  // Several views may hold the same settings. Of those, the one last chosen gives its name.
  const [chosenId, setChosenId] = useState<string>();
  // A view is offered on every tab of its list, so it is saved with the term of this one.
  const settings = { ...queryOf(list, url.view), sort: url.view.sort, group: url.group };

  // A built-in view keeps the current account.
  const builtIn = (definition.views ?? []).map((view) => ({
    ...view,
    id: view.name,
    account: settings.account,
  }));
  const matches = [...builtIn, ...views.items].filter(
    ({ q, sort = list.defaultSort, group, account }) =>
      (q === settings.q || q === url.view.q) &&
      sort === settings.sort &&
      group === settings.group &&
      account === settings.account,
  );
  const current = matches.find(({ id }) => id === chosenId) ?? matches[0];
  const deletable = views.items.find(({ id, canDelete }) => canDelete && id === current?.id);
  const sections = [
    { title: null, items: builtIn },
    { title: "My views", items: views.items.filter(({ shared }) => !shared) },
    { title: "The team’s views", items: views.items.filter(({ shared }) => shared) },
  ].filter(({ items }) => items.length > 0);

  const trigger = (
    <Button>
      <Bookmark />
      {current && <span className="sr-only">View:</span>}
      <span className="max-w-32 truncate @xl:@max-[45rem]:sr-only @4xl:max-w-56">
        <Untrusted>{current?.name ?? "Views"}</Untrusted>
      </span>
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} align="end" onOpenChange={(open) => open && views.readAgain()}>
        {sections.map(({ title, items }) => (
          <div key={title}>
            {title && <MenuLabel>{title}</MenuLabel>}
            <MenuChoices
              choices={items.map(({ id, name }) => ({
                value: id,
                label: <Untrusted>{name}</Untrusted>,
              }))}
              chosen={current?.id ?? ""}
              onChoose={(chosen) => {
                const view = items.find(({ id }) => id === chosen);
                setChosenId(chosen);
                if (view) url.show(view);
              }}
            />
            <MenuSeparator />
          </div>
        ))}
        {views.error && <MenuLabel>Saved views could not be read. {views.error.message}</MenuLabel>}
        <MenuItem onSelect={() => setSaving(true)}>
          <BookmarkPlus className="text-muted" />
          Save this view…
        </MenuItem>
        {definition.viewItems?.(url.view)}
        {deletable && (
          <MenuItem onSelect={() => views.remove(deletable)}>
            <Trash2 className="text-muted" />
            <span className="truncate">
              Delete “<Untrusted>{deletable.name}</Untrusted>”
            </span>
          </MenuItem>
        )}
      </Menu>
      {isSaving && (
        <SaveViewDialog
          list={list}
          settings={settings}
          views={views}
          onSaved={({ id }) => setChosenId(id)}
          onClose={() => setSaving(false)}
        />
      )}
    </>
  );
}
