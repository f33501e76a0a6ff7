"use client";

import { useState, type ReactNode } from "react";
import { SearchEverywhere } from "@/components/ui/findable";
import { undoLatest } from "@/components/ui/undo";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { getMe, type Me } from "@/lib/api/people/me";
import { MeContext } from "@/lib/client/me";
import { hasExpired } from "@/lib/client/sign-in-expiry";
import { useApiQuery } from "@/lib/client/use-api-query";
import { ACCOUNTS_REVISION } from "@/lib/model/connections/account";
import { MINUTE } from "@/lib/model/time/time";
import { Alerts } from "./alerts";
import { ConnectionBanner, DemoBanner } from "./banners";
import { KeysDialog } from "./keys-dialog";
import { Palette } from "./palette";
import { Sidebar } from "./sidebar";
import { Toasts } from "./toasts";

export function Shell({ signedIn, children }: { signedIn: Me; children: ReactNode }): ReactNode {
  const { data: me = signedIn } = useApiQuery(
    getMe,
    {},
    {
      initialData: signedIn,
      staleTime: MINUTE,
      refetchInterval: MINUTE,
      follows: ACCOUNTS_REVISION,
    },
  );
  const [search, setSearch] = useState<string | null>(null);
  const [showsKeys, setShowsKeys] = useState(false);
  function showPalette(): void {
    if (!hasExpired()) setSearch(search ?? "");
  }
  const showKeys = (): void => setShowsKeys(true);
  useHotkeys({ "Ctrl k": showPalette, "?": showKeys, z: undoLatest });

  return (
    <MeContext value={me}>
      <div data-theme={me.preferences.theme} className="flex h-dvh flex-col">
        <header>
          <a href="#main" className="fixed top-2 left-2 floating px-3 py-2 not-focus:sr-only">
            Skip to the content
          </a>
          {me.simulated && <DemoBanner />}
        </header>
        <div className="flex min-h-0 flex-1 max-md:flex-col">
          <Sidebar onSearch={showPalette} onShowKeys={showKeys} />
          <main id="main" tabIndex={-1} className="min-h-0 min-w-0 flex-1 outline-none">
            <SearchEverywhere value={setSearch}>{children}</SearchEverywhere>
          </main>
        </div>
        <ConnectionBanner />
      </div>
      {search !== null && <Palette opensOn={search} onClose={() => setSearch(null)} />}
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
      <Toasts />
      <Alerts />
    </MeContext>
  );
}
