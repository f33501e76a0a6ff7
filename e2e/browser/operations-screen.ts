// The parts of the screen that concern operations, and the requests that set a scene.
import { expect, type Page } from "@playwright/test";
import type { Role } from "@/lib/model/people/people";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { northmill } from "./fixtures";
import { dialog } from "./screen";

export const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";

export const ransomware = {
  id: "a",
  summary: "Ransomware",
  entities: {
    pc: {
      type: "endpoint",
      name: "FIN-LT-014",
      recommendedActions: [
        { command: "isolate", parameters: {} },
        { command: "deleteFile", parameters: { md5 } },
      ],
    },
    fw: { type: "appliance", name: "Edge" },
  },
};

export const field = (page: Page, name: string) =>
  dialog(page).getByRole("textbox", { name, exact: true });
export const details = (page: Page) => page.getByRole("group", { name: "Details" });
export const link = (page: Page, name: string | RegExp) =>
  page.getByRole("link", { name, exact: true });
export const targets = (page: Page) =>
  page.getByRole("list", { name: "Targets" }).getByRole("listitem");

/** Requests an action on the incident `a`, and answers its operation's id. */
export async function requestAs(parapet: RunningConsole, role: Role, body: object) {
  const api = apiClient(parapet, parapet.tokens[role]);
  const { status, json } = await api(`/accounts/${northmill}/incidents/a/actions`, { body });
  expect(status).toBe(202);
  return json.id as string;
}
