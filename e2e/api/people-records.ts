// A valid input for each route of people, profile and security.
import { updatePerson } from "@/lib/db/people/people";
import { insertChange } from "@/lib/db/people/security";
import { readSettings } from "@/lib/server/core/settings";
import { closeServices, openServices } from "@/lib/server/start/services";
import { browserClient } from "@/testing/api-client";
import { testPassword, type RunningConsole } from "@/testing/console";
import type { Input } from "./records";

export async function peopleInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const admin = await browserClient(parapet, "admin@corp.example", testPassword);
  const invited = async (name: string) => {
    const email = `${name}@corp.example`;
    await admin("/people", { body: { email, role: "viewer" } });
    const { items } = (await admin("/people")).json;
    return { params: { id: items.find((one: { email: string }) => one.email === email).id } };
  };
  const disabled = await invited("disabled");
  await admin(`/people/${disabled.params.id}/disable`, { method: "POST" });
  const token = async (name: string) => {
    await admin("/me/tokens", { body: { name, days: 1 } });
    const { items } = (await admin("/me/tokens")).json;
    return { params: { id: items.find((one: { name: string }) => one.name === name).id } };
  };
  const resumed = await token("Resumed token");

  // Stored directly, since with the two-person rule on every other route would have to wait.
  const requestedBy = "second-admin@corp.example";
  await parapet.enrol(requestedBy, "admin");
  const services = await openServices(readSettings(parapet.place.env));
  for (const id of ["approved", "rejected"]) {
    const to = { role: "admin", scope: "all" } as const;
    const change = { kind: "invite", email: `${id}@corp.example`, to } as const;
    await insertChange(services.db, {
      id,
      change,
      linkDigest: null,
      requestedBy,
      requestedAt: Date.now(),
    });
  }
  const linked = await invited("linked");
  await updatePerson(services.db, linked.params.id, { ssoIssuer: "issuer", ssoSubject: "1" });
  await closeServices(services);

  return {
    "POST /people": { body: { email: "new@corp.example", role: "viewer" } },
    "PATCH /people/{id}": { ...(await invited("promoted")), body: { role: "analyst" } },
    "POST /people/{id}/disable": await invited("leaver"),
    "POST /people/{id}/enable": disabled,
    "POST /people/{id}/link": await invited("reminded"),
    "DELETE /people/{id}/link": await invited("withdrawn"),
    "DELETE /people/{id}/sso": linked,
    "PATCH /security": { body: { twoPersonRule: false } },
    "POST /changes/{id}/approve": { params: { id: "approved" } },
    "POST /changes/{id}/reject": { params: { id: "rejected" } },
    "PATCH /me/preferences": { body: JSON.stringify({ theme: "dark" }) },
    "POST /me/password": { body: { current: testPassword, password: testPassword } },
    "POST /me/tokens": { body: { name: "Script", days: 30 } },
    "DELETE /me/tokens/{id}": await token("Inside token"),
    "POST /me/tokens/{id}/resume": resumed,
    "POST /tokens/{id}/resume": resumed,
    "DELETE /tokens/{id}": await token("Revoked token"),
  };
}
