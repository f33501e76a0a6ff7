import type { GridDefinition } from "@/components/table/grid-definition";
import type { RecordKey } from "@/lib/model/lists/list";
import { quote } from "@/lib/model/search/tokens";

/** The columns and fields that say which device a row is about. */
const aboutDevice = new Set(["host", "deviceType", "platform", "account"]);
const varies = (name: string): boolean => !aboutDevice.has(name);

/** The same grid, with one device's rows. It leaves out what would be the same in all of them. */
export function onDevice<Item>(
  grid: GridDefinition<Item>,
  { account, id }: RecordKey,
): GridDefinition<Item> {
  const { route, columns, facets, groups } = grid;
  return {
    ...grid,
    name: `${route.list.name} of a device`,
    pin: { account, within: `device:${quote(id)}` },
    columns: Object.fromEntries(Object.entries(columns).filter(([name]) => varies(name))),
    facets: facets.filter(varies),
    groups: groups && { ...groups, fields: groups.fields.filter(varies) },
  };
}
