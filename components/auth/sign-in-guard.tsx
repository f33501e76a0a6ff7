"use client";

import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { getMe, type Me } from "@/lib/api/people/me";
import { hasExpired, setExpired, watchExpiry } from "@/lib/client/sign-in-expiry";
import { useApiQuery } from "@/lib/client/use-api-query";
import { covers } from "@/lib/model/people/people";

const SignInAgain = deferred(async () => (await import("./sign-in-again")).SignInAgain);

/** Only a full load drops every draft and every cached response. The page is covered until then. */
function startAfresh(): void {
  setExpired(true);
  location.reload();
}

/** Whether the page may hold something that the person can no longer read. */
function useHasLostAccess(me: Me): boolean {
  const [widest, setWidest] = useState(me);
  const hasLost =
    !covers(me.scope, widest.scope) ||
    widest.permissions.some((permission) => !me.permissions.includes(permission));
  if (!hasLost && widest !== me) setWidest(me);
  return hasLost;
}

/**
 * Ties the page to the person who opened it. When their sign-in ends it covers the page, which
 * keeps all that was typed, until they are back. Nobody else gets to carry on in their place,
 * and nothing stays on screen from an account or a role that was taken from them.
 */
export function SignInGuard(props: { me: Me }): ReactNode {
  const [owner] = useState(props.me);
  // As the shell last read it.
  const { data: me = props.me } = useApiQuery(getMe, {}, { enabled: false });
  const isExpired = useSyncExternalStore(watchExpiry, hasExpired, () => false);

  // Tabs share one cookie, so each tells the others who is signed in now.
  useEffect(() => {
    const tabs = new BroadcastChannel("parapet:signed-in");
    tabs.postMessage(owner.email);
    tabs.addEventListener("message", ({ data }) => {
      if (data === owner.email) setExpired(false);
      else startAfresh();
    });
    return () => tabs.close();
  }, [owner]);

  const isOutdated = useHasLostAccess(me) || me.email !== owner.email;
  useEffect(() => {
    if (isOutdated) startAfresh();
  }, [isOutdated]);

  if (isOutdated) {
    return (
      <Dialog bare size="screen" title="Your access has changed">
        <p className="m-auto text-muted">Your access has changed. Loading the page again…</p>
      </Dialog>
    );
  }
  if (!isExpired) return null;
  return (
    <Dialog bare size="screen" title="Sign in again">
      <SignInAgain
        person={me}
        onSignedIn={(email) => (email === owner.email ? setExpired(false) : startAfresh())}
      />
    </Dialog>
  );
}
