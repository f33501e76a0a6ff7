"use client";

import { SearchX } from "lucide-react";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { PageTabs } from "@/components/shell/page-tabs";
import { Breadcrumbs, Crumb } from "@/components/ui/breadcrumbs";
import { EmptyState } from "@/components/ui/empty-state";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccount, withAccount } from "@/lib/client/use-account";
import type { RecordKey } from "@/lib/model/lists/list";
import { devicePath } from "@/lib/model/record-paths";
import { useListTabs } from "./device-lists";
import { absence, DeviceView } from "./device-view";
import { useMirroredDevice } from "./use-device";

export function useDeviceKey(): RecordKey {
  const { account, id } = useParams<RecordKey>();
  return { account: decodeURIComponent(account), id: decodeURIComponent(id) };
}

export function DeviceOverview(): ReactNode {
  return (
    <div className="h-full">
      <h1 className="sr-only">Device</h1>
      <DeviceView record={useDeviceKey()} />
    </div>
  );
}

/** The layout that the tabs of a device's page share. */
export function DevicePage({ children }: { children: ReactNode }): ReactNode {
  const record = useDeviceKey();
  const { item } = useMirroredDevice(record);
  const lists = useListTabs(record);

  function content(): ReactNode {
    // The empty list of a device that does not exist would read as good news.
    if (item === null) {
      return (
        <EmptyState icon={SearchX} title={absence.title}>
          {absence.reason}
        </EmptyState>
      );
    }
    if (lists.length === 0) return children;
    return (
      <PageTabs label="Device" tabs={[{ label: "Overview", path: devicePath(record) }, ...lists]}>
        {children}
      </PageTabs>
    );
  }

  return (
    <div className="flex h-full flex-col">
      <Breadcrumbs>
        <Crumb href={withAccount("/devices", useAccount())}>Inventory</Crumb>
        <Crumb>
          <Untrusted>{item?.hostName ?? "Device"}</Untrusted>
        </Crumb>
      </Breadcrumbs>
      <div className="min-h-0 flex-1">{content()}</div>
    </div>
  );
}
