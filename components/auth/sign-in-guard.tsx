"use client";

import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";
import { deferred } from "@/components/ui/deferred";
import { Dialog } from "@/components/ui/dialog";
import { getMe, type Me } from "@/lib/api/people";
import { hasLapsed, setLapsed, watchLapse } from "@/lib/client/sign-in-lapse";
import { useApiQuery } from "@/lib/client/use-api-query";

const SignInAgain = deferred(async () => (await import("./sign-in-again")).SignInAgain);

/** Only a full load drops every draft and every cached answer. The page is covered until then. */
function startAfresh(): void {
  setLapsed(true);
  location.reload();
}

/**
 * Ties the page to the person who opened it. When their sign-in ends it covers the page, which
 * keeps all that was typed, until they are back. Nobody else gets to carry on in their place.
 */
export function SignInGuard(props: { me: Me }): ReactNode {
  const [owner] = useState(props.me);
  // As the shell last read it.
  const { data: me = props.me } = useApiQuery(getMe, {}, { enabled: false });
  const isLapsed = useSyncExternalStore(watchLapse, hasLapsed, () => false);

  // Tabs share one cookie, so each tells the others whose it now is.
  useEffect(() => {
    const tabs = new BroadcastChannel("parapet:signed-in");
    tabs.postMessage(owner.email);
    tabs.addEventListener("message", ({ data }) => {
      if (data === owner.email) setLapsed(false);
      else startAfresh();
    });
    return () => tabs.close();
  }, [owner]);

  useEffect(() => {
    if (me.email !== owner.email) startAfresh();
  }, [me, owner]);

  if (!isLapsed) return null;
  return (
    <Dialog bare size="screen" title="Sign in again" onClose={() => undefined}>
      <SignInAgain
        person={me}
        onSignedIn={(email) => (email === owner.email ? setLapsed(false) : startAfresh())}
      />
    </Dialog>
  );
}
