import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { tokenRoute } from "@/simulator/access/token-route";
import { interceptCalls } from "@/simulator/control/intercept";
import { controlRoutes } from "@/simulator/control/routes";
import { EXPLOITED_LIST_PATH, exploitedList } from "@/simulator/endpoint/patches/exploited-list";
import { endpointRoutes } from "@/simulator/endpoint/routes";
import { Refusal } from "@/simulator/http/refusal";
import { incidentRoutes } from "@/simulator/incidents/routes";
import type { Mailbox } from "@/simulator/mail/mailbox";
import { mailboxPage } from "@/simulator/mail/mailbox-page";
import { mfaPages } from "@/simulator/mfa/pages/routes";
import { mfaRoutes } from "@/simulator/mfa/routes";
import { platformRoutes } from "@/simulator/provider/routes";
import type { State } from "./state";

const endpointRoots = [
  { root: "/rest/endpoint-security/management", panda: false },
  { root: "/rest/aether-endpoint-security/aether-mgmt", panda: true },
];

export function createApp(state: State, mailbox?: Mailbox): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.route("/control", controlRoutes(state));
  app.route("/", mfaPages(state));
  if (mailbox) app.get("/mailbox", () => mailboxPage(mailbox));
  app.get(EXPLOITED_LIST_PATH, () => Response.json(exploitedList(state)));

  app.use("/oauth/*", interceptCalls(state));
  app.use("/rest/*", interceptCalls(state));
  app.route("/oauth/token", tokenRoute(state));
  app.route("/rest/threatsync/management/v1/:account", incidentRoutes(state));
  app.route("/rest/authpoint/authentication/v1/accounts/:account", mfaRoutes(state));
  app.route("/rest/platform", platformRoutes(state));
  const endpoint = endpointRoutes(state);
  for (const { root, panda } of endpointRoots) {
    app.use(`${root}/*`, async (context, next) =>
      state.quirks.pandaEndpoint === panda ? next() : context.notFound(),
    );
    app.route(`${root}/api/v1/accounts/:account`, endpoint);
  }

  app.notFound(() => new Refusal(404, "No such call.").toResponse());
  app.onError((error) =>
    (error instanceof Refusal ? error : new Refusal(500, error.message)).toResponse(),
  );
  return app;
}
