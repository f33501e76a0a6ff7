import type { ReactNode } from "react";
import { Menu, MenuChoices } from "@/components/ui/menu";
import type { ListDefinition } from "@/lib/model/lists/list";
import { FilterButton } from "./filter-button";
import type { ListUrl } from "./use-list-url";

interface Props {
  list: ListDefinition;
  fields: string[];
  url: ListUrl;
}

export function GroupMenu({ list, fields, url: { group, setGroup } }: Props): ReactNode {
  const choices = fields.map((value) => ({ value, label: list.fields[value]?.label }));
  const chosen = choices.find(({ value }) => value === group);
  const trigger = (
    <FilterButton isInUse={group !== undefined}>
      <span>Group{chosen && <span className="@max-md:sr-only">: {chosen.label}</span>}</span>
    </FilterButton>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuChoices
        choices={[{ value: "", label: "No grouping" }, ...choices]}
        chosen={group ?? ""}
        onChoose={(field) => setGroup(field || null)}
      />
    </Menu>
  );
}
