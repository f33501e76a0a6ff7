import { Hono, type HonoRequest } from "hono";
import { chosen } from "@/simulator/control/device-commands";
import { Refusal } from "@/simulator/http/refusal";
import { makeVerificationCode } from "@/simulator/mfa/codes";
import { findUser } from "@/simulator/mfa/directory";
import { forgotHours, sixDigits } from "@/simulator/mfa/requests";
import { answerPush, isWaiting } from "@/simulator/mfa/transactions";
import { unblock, type User } from "@/simulator/mfa/users";
import { allTenants } from "@/simulator/provider/tree";
import type { State } from "@/simulator/state";
import { address, noSuchUser, type Visit } from "./layout";
import { operatorPage, type CodeForm } from "./operator";
import { phonePage } from "./phone";

type Fields = Partial<Record<string, string>>;

async function readForm(request: HonoRequest): Promise<Fields> {
  const origin = request.header("Origin");
  if (origin !== undefined && origin !== new URL(request.url).origin) {
    throw new Refusal(403, "Only the simulator's own pages may send this form.");
  }
  return { ...request.query(), ...Object.fromEntries(new URLSearchParams(await request.text())) };
}

function generate(visit: Visit, { activationCode = "", hours = "" }: Fields): CodeForm {
  const typed = { activationCode, hours };
  const user = findUser(visit.tenant, visit.login);
  const digits = sixDigits.safeParse(activationCode.replace(/\s/g, "")).data;
  const interval = forgotHours.safeParse(Number(hours)).data;
  if (!user) return { ...typed, error: noSuchUser(visit) };
  if (!digits) return { ...typed, error: "The activation code must be six digits." };
  if (!interval) return { ...typed, error: "The hours must be a whole number from 1 to 72." };
  return { ...typed, code: makeVerificationCode(user, digits, interval) };
}

const operatorActions: Record<string, (user: User) => void> = {
  unblock,
  end(user) {
    user.forgotToken = null;
  },
};

export function mfaPages(state: State): Hono {
  const routes = new Hono();

  function visitOf({ account, login = "" }: Fields): Visit {
    const tenant = chosen(state, account === "" ? undefined : account);
    return { tenants: allTenants(state), tenant, login: login.trim() };
  }

  routes.get("/phone", ({ req }) => phonePage(visitOf(req.query())));

  routes.post("/phone", async (context) => {
    const { id = "", answer, ...form } = await readForm(context.req);
    const visit = visitOf(form);
    const transaction = visit.tenant.mfa.transactions.get(id);
    // One that has just ended is left as it is, and the page then says how it ended.
    if (transaction && isWaiting(transaction)) {
      if (transaction.type === "QRCODE") transaction.scanned = true;
      else if (answer === "approve" || answer === "deny") answerPush(transaction, answer);
    }
    return context.redirect(address("/phone", visit, visit.login), 303);
  });

  routes.get("/operator", ({ req }) => operatorPage(visitOf(req.query())));

  routes.post("/operator", async ({ req }) => {
    const form = await readForm(req);
    const visit = visitOf(form);
    return operatorPage(visit, generate(visit, form));
  });

  for (const [name, act] of Object.entries(operatorActions)) {
    routes.post(`/operator/${name}`, async (context) => {
      const visit = visitOf(await readForm(context.req));
      const user = findUser(visit.tenant, visit.login);
      if (!user) return operatorPage(visit, { error: noSuchUser(visit) });
      act(user);
      return context.redirect(address("/operator", visit, visit.login), 303);
    });
  }

  return routes;
}
