import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import type { Tenant } from "@/simulator/state";
import { refreshScript, styles } from "./assets";

export type Markup = ReturnType<typeof html>;

/** The user that a page is about. The login is as typed, and may match nobody. */
export interface Visit {
  tenants: readonly Tenant[];
  tenant: Tenant;
  login: string;
}

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

const headers = {
  "Content-Type": "text/html; charset=utf-8",
  "Cache-Control": "no-store",
  "Content-Security-Policy": [
    "default-src 'none'",
    `style-src ${hashOf(styles)}`,
    `script-src ${hashOf(refreshScript)}`,
    "connect-src 'self'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; "),
};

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

export async function page(
  title: string,
  visit: Visit,
  content: Markup,
  status = 200,
): Promise<Response> {
  const document = await html`<!doctype html>
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${raw(`<style>${styles}</style>`)}
      </head>
      <body>
        <nav aria-label="Simulator">
          <a href="${address("/phone", visit, visit.login)}">Phone</a>
          <a href="${address("/operator", visit, visit.login)}">Operator's console</a>
        </nav>
        <main>
          <h1>${title}</h1>
          <p class="quiet">Part of Parapet's simulator. No real user or service is involved.</p>
          ${content}
        </main>
        ${raw(`<script>${refreshScript}</script>`)}
      </body>
    </html>`;
  return new Response(document.toString(), { status, headers });
}
