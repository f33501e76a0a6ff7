import Link from "next/link";
import type { ReactNode } from "react";
import { LinkCount } from "@/components/shell/link-count";
import type { Tab } from "@/components/shell/page-tabs";
import { listEvents } from "@/lib/api/events";
import { listMissingPatches } from "@/lib/api/patches/patches";
import { listInstallations } from "@/lib/api/software";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { RecordKey } from "@/lib/model/lists/list";
import { devicePath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";

const lists = [
  { label: "Events", part: "events", route: listEvents, meaning: "recorded" },
  { label: "Patches", part: "patches", route: listMissingPatches, meaning: "missing" },
  { label: "Software", part: "software", route: listInstallations, meaning: "installed" },
];

/** The tabs of a device's own lists that this person may read. */
export function useListTabs(device: RecordKey): Required<Omit<Tab, "q" | "href">>[] {
  const { permissions } = useMe();
  const { account, id } = device;
  return lists
    .filter(({ route }) => permissions.some((granted) => granted === route.permission))
    .map(({ label, part, route, meaning }) => ({
      label,
      path: `${devicePath(device)}/${part}`,
      count: {
        list: route.list.name,
        path: route.path,
        q: `device:${quote(id)}`,
        account,
        meaning,
      },
    }));
}

/** Links to those tabs, for the side panel. */
export function DeviceListLinks({ device }: { device: RecordKey }): ReactNode {
  const tabs = useListTabs(device);
  const account = useAccount();
  if (tabs.length === 0) return null;
  return (
    <nav aria-label="Its lists" className="flex divide-x border-t">
      {tabs.map(({ label, path, count }) => (
        <Link
          key={path}
          href={withAccount(path, account)}
          prefetch={false}
          className="flex h-10 flex-1 items-center justify-center gap-1.5 text-muted -outline-offset-2 hover:bg-hover"
        >
          <span className="font-medium text-accent">{label}</span>
          <LinkCount {...count} />
        </Link>
      ))}
    </nav>
  );
}
