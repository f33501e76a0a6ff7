import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { useMe } from "@/lib/client/me";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { fold } from "@/lib/model/search/fold";
import { pagesFor } from "./pages";
import { PaletteMatches, useMatches } from "./palette-matches";
import { deviceSource, incidentSource } from "./palette-sources";

export function Palette({ opensOn, onClose }: { opensOn: string; onClose: () => void }): ReactNode {
  const [text, setText] = useState(opensOn);
  const search = text.trim();
  const account = useAccount();
  const router = useRouter();
  const pages = pagesFor(useMe().permissions).filter(({ label }) =>
    fold(label).includes(fold(search)),
  );
  const incidents = useMatches(incidentSource, search);
  const devices = useMatches(deviceSource, search);
  // A search that fits one list may name a field that the other lacks.
  const error = incidents.page || devices.page ? null : (incidents.error ?? devices.error);

  function go(path: string): void {
    onClose();
    router.push(path);
  }

  return (
    <Dialog bare title="Search" onClose={onClose}>
      <Command
        loop
        label="Find a page, an incident or a device"
        shouldFilter={false}
        vimBindings={false}
        className="flex min-h-0 flex-col"
      >
        <div className="flex items-center gap-2.5 border-b px-3.5">
          <Search className="text-muted" />
          <Command.Input
            value={text}
            onValueChange={setText}
            placeholder="Find a page, or an incident or device by host, user or address"
            className="h-11 min-w-0 flex-1 text-lead outline-none"
          />
        </div>
        <Command.List className="overflow-y-auto p-1.5 **:[[cmdk-group-heading]]:p-2 **:[[cmdk-group-heading]]:text-small **:[[cmdk-group-heading]]:text-muted">
          <Command.Empty className="p-2 text-muted">No page matches.</Command.Empty>
          {pages.length > 0 && (
            <Command.Group heading="Pages">
              {pages.map(({ label, path, icon: Icon }) => (
                <Command.Item
                  key={path}
                  className="option"
                  onSelect={() => go(withAccount(path, account))}
                >
                  <Icon className="text-muted" />
                  {label}
                </Command.Item>
              ))}
            </Command.Group>
          )}
          <PaletteMatches matches={incidents} onGo={go} />
          <PaletteMatches matches={devices} onGo={go} />
        </Command.List>
        {error && (
          <p role="alert" className="border-t px-3.5 py-2 text-danger">
            {error.message}
          </p>
        )}
      </Command>
    </Dialog>
  );
}
