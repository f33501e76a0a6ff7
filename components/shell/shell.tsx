"use client";

import { CloudOff, FlaskConical, Pause } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Toaster } from "sonner";
import { buttonStyle } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SearchEverywhere } from "@/components/ui/findable";
import { Key } from "@/components/ui/key-hint";
import { undoLatest } from "@/components/ui/undo";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { getAttention } from "@/lib/api/notifications/notifications";
import { getMe, type Me } from "@/lib/api/people/me";
import { MeContext, useCan } from "@/lib/client/me";
import { useFirstRevisions, useRevisionPoll } from "@/lib/client/revisions";
import { hasExpired } from "@/lib/client/sign-in-expiry";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useBrowserNotices } from "@/lib/client/use-browser-notices";
import { useTitleCount } from "@/lib/client/use-title-count";
import { AccountInView } from "@/lib/client/use-vendor-name";
import { ACCOUNTS_REVISION } from "@/lib/model/connections/account";
import { MINUTE } from "@/lib/model/time/time";
import { FirstReadBar } from "./first-read-bar";
import { Palette } from "./palette";
import { Sidebar } from "./sidebar";

/** Notifies a person who is looking at another tab. It renders nothing. */
function Alerts(): null {
  useTitleCount();
  useBrowserNotices();
  return null;
}

function DemoBanner(): ReactNode {
  return (
    <p className="flex items-center justify-center gap-1.5 border-b bg-accent-soft py-1 text-small text-accent">
      <FlaskConical />
      <strong className="font-semibold">Simulated data</strong>
      <span>· nothing here reaches a real device</span>
    </p>
  );
}

function PausedBanner(): ReactNode {
  // The count in the tab's title polls this, so here it is only watched.
  const { data } = useApiQuery(getAttention, {}, { enabled: false });
  const readsRules = useCan("rules:read");
  if (!data?.rulesPaused) return null;
  return (
    <p role="status" className="border-b bg-warning-soft px-4 py-1 text-center text-warning">
      <Pause className="mr-1.5 inline align-[-2px]" />
      <strong className="font-semibold">All rules are paused.</strong> Resuming catches nothing up.{" "}
      {readsRules && (
        <Link href="/rules" prefetch={false} className="whitespace-nowrap underline">
          See the rules
        </Link>
      )}
    </p>
  );
}

/** Runs the poll that keeps every page up to date, and shows a banner when it fails. */
function ConnectionBanner(): ReactNode {
  const error = useRevisionPoll();
  if (!error) return null;
  return (
    <footer className="border-t bg-danger-soft px-4 py-2 font-medium text-danger">
      <p role="alert" className="flex items-center justify-center gap-2">
        <CloudOff />
        {error.message} What you see may be out of date.
      </p>
    </footer>
  );
}

/** Clear of a list's checkboxes, of the comment box, and of the notices under a list. */
function Toasts(): ReactNode {
  return (
    <Toaster
      expand
      // Under a dialog, whose buttons they would cover.
      className="z-30! [--past-ticks:3.5rem] md:[--past-ticks:16rem]"
      position="bottom-left"
      offset={{ left: "var(--past-ticks)", bottom: 80 }}
      mobileOffset={{ left: "var(--past-ticks)", bottom: 104 }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            "floating flex w-full max-[600px]:w-[calc(100vw-4.5rem)]! items-center gap-3 px-3 py-2.5 font-sans",
          content: "min-w-0 flex-1",
          title: "line-clamp-2 font-medium wrap-anywhere",
          description: "wrap-anywhere text-muted!",
          icon: "text-danger",
          actionButton: buttonStyle(),
        },
      }}
    />
  );
}

const groups = {
  Lists: [
    ["/", "Search; Esc returns to the rows"],
    ["j", "Next row"],
    ["k", "Previous row"],
    ["Enter", "Open the row"],
    ["x", "Select the row or group"],
    ["Shift X", "Select up to this row"],
    ["n", "Show new rows"],
    ["r", "Refresh"],
  ],
  "Incidents and cases": [
    ["a", "Assign to me"],
    ["c", "Comment"],
    ["Ctrl Enter", "Send the comment"],
    ["i", "Contain, after a review"],
    ["e", "Close, and go to the next"],
    ["1–4", "Choose the disposition"],
    ["z", "Undo"],
  ],
  Histogram: [
    ["← →", "Move"],
    ["Shift ← →", "Extend the period"],
    ["Enter", "Filter by the period"],
  ],
  Everywhere: [
    ["Ctrl K", "Find anything, or go to a page"],
    ["Esc", "Go back, or clear the selection"],
    ["?", "Show these keys"],
  ],
} as const;

function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div className="grid gap-x-10 gap-y-4 overflow-y-auto sm:grid-cols-2">
        {Object.entries(groups).map(([title, keys]) => (
          <section key={title}>
            <h3 className="mb-1 font-semibold">{title}</h3>
            <dl>
              {keys.map(([key, meaning]) => (
                <div key={key} className="flex justify-between py-1">
                  <dt className="text-muted">{meaning}</dt>
                  <dd>
                    <Key>{key}</Key>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

interface ShellProps {
  signedIn: Me;
  revisions: Record<string, number>;
  children: ReactNode;
}

export function Shell({ signedIn, revisions, children }: ShellProps): ReactNode {
  useFirstRevisions(revisions);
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
  const chosen = useAccount();
  const { account = chosen } = useParams<{ account?: string }>();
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
          <PausedBanner />
        </header>
        <div className="flex min-h-0 flex-1 max-md:flex-col">
          <Sidebar onSearch={showPalette} onShowKeys={showKeys} />
          <main id="main" tabIndex={-1} className="min-h-0 min-w-0 flex-1 outline-none">
            <AccountInView value={account}>
              <SearchEverywhere value={setSearch}>{children}</SearchEverywhere>
            </AccountInView>
          </main>
        </div>
        <FirstReadBar />
        <ConnectionBanner />
      </div>
      {search !== null && <Palette opensOn={search} onClose={() => setSearch(null)} />}
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
      <Toasts />
      <Alerts />
    </MeContext>
  );
}
