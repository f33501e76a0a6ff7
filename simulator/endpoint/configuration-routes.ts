import { Hono } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import { checked, readBody, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";
import { deviceIds } from "./command-routes";
import { leftOutField, targetsOf } from "./commands";
import { configurationFields } from "./fields";
import { listPage } from "./list-page";
import { listParameters } from "./list-parameters";
import { configurationTypes, platforms, type Configuration } from "./records";
import { configurationRecord, linkTo } from "./wire";

const listQuery = listParameters(configurationFields);
const listedType = z.enum(Object.values(configurationTypes).map(String)).transform(Number);
const linkedType = z.literal(String(configurationTypes.computers)).transform(Number);

const installerQuery = z.strictObject({
  platformId: z.enum(Object.values(platforms).map(String)),
  managedConfigurationId: z.string().min(1),
  useActiveDirectory: z.enum(["true", "false"]),
});

function findConfiguration(among: Configuration[], id: string): Configuration {
  const configuration = among.find((candidate) => candidate.id === id);
  if (!configuration) throw new Refusal(404, "No such configuration.");
  return configuration;
}

export function configurationRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  routes.get("/managedconfigurations/:type", ({ req, var: { tenant } }) => {
    const type = checked(listedType, req.param("type"), "type");
    return listPage(readQuery(req, listQuery), state.quirks, {
      rows: tenant.configurations.filter((row) => row.type === type),
      searched: ({ name, description }) => [name, description],
      present: configurationRecord,
    });
  });

  routes.patch("/managedconfigurations/:type/:id", async ({ req, var: { tenant } }) => {
    const type = checked(linkedType, req.param("type"), "type");
    const body = await readBody(req, deviceIds);
    const ofType = tenant.configurations.filter((row) => row.type === type);
    const link = linkTo(findConfiguration(ofType, req.param("id")));
    const targets = targetsOf(state, tenant, body.device_ids);
    for (const { members } of targets) Object.assign(members, link);
    return Response.json(leftOutField(state, body.device_ids, targets));
  });

  routes.get("/installers", ({ req, var: { tenant } }) => {
    const query = readQuery(req, installerQuery);
    const { id } = findConfiguration(tenant.configurations, query.managedConfigurationId);
    const url = new URL(`https://installers.vendor.example/${tenant.account.accountId}/${id}`);
    url.searchParams.set("platform", query.platformId);
    url.searchParams.set("directory", query.useActiveDirectory);
    return Response.json({ installer_download_url: url.href });
  });

  return routes;
}
