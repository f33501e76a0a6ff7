import { html } from "hono/html";
import { htmlPage, type Markup } from "@/simulator/http/page";
import type { Tenant } from "@/simulator/state";

/** The user that a page is about. The login is as typed, and may match nobody. */
export interface Visit {
  tenants: readonly Tenant[];
  tenant: Tenant;
  login: string;
}

export function address(path: string, { tenant }: Visit, login: string): string {
  const query = new URLSearchParams({ account: tenant.account.accountId, login });
  return `${path}?${query.toString()}`;
}

export function problem(text: string | undefined): Markup | undefined {
  return text === undefined ? undefined : html`<p role="alert">${text}</p>`;
}

export function noSuchUser({ tenant, login }: Visit): string {
  return `${tenant.account.name} has no user "${login}".`;
}

export function userFields({ tenants, tenant, login }: Visit): Markup {
  const options = tenants.map(
    ({ account }) =>
      html`<option value="${account.accountId}" ${account === tenant.account && "selected"}>
        ${account.name}
      </option>`,
  );
  return html`<label for="account">Account</label>
    <select id="account" name="account">
      ${options}
    </select>
    <label for="login">User</label>
    <input id="login" name="login" value="${login}" required autocapitalize="none" />`;
}

export function page(
  title: string,
  visit: Visit,
  content: Markup,
  status = 200,
): Promise<Response> {
  const nav = html`<nav aria-label="Simulator">
    <a href="${address("/phone", visit, visit.login)}">Phone</a>
    <a href="${address("/operator", visit, visit.login)}">Operator's console</a>
  </nav>`;
  return htmlPage({ title, nav, content, status });
}
