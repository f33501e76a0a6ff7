import { html } from "hono/html";
import type { Markup } from "@/simulator/http/page";
import { usersOf } from "@/simulator/mfa/directory";
import { activeForgotToken, type User } from "@/simulator/mfa/users";
import { isoTime } from "@/simulator/world/time";
import { address, page, problem, userFields, type Visit } from "./layout";

/** What was typed, and its result. */
export interface CodeForm {
  activationCode?: string;
  hours?: string;
  code?: string;
  error?: string;
}

function codeSection(visit: Visit, form: CodeForm): Markup {
  const made =
    form.code &&
    html`<label for="code">Verification code</label>
      <output id="code">${form.code}</output>
      <p class="quiet">It works once, for this user, this activation code and these hours.</p>`;
  return html`<section aria-labelledby="forgot">
    <h2 id="forgot">Forgot token</h2>
    <form method="post" action="/operator">
      ${userFields(visit)}
      <label for="activation">Activation code</label>
      <input
        id="activation"
        name="activationCode"
        value="${form.activationCode}"
        inputmode="numeric"
        autocomplete="off"
        required
      />
      <label for="hours">Hours</label>
      <input
        id="hours"
        name="hours"
        type="number"
        min="1"
        max="72"
        value="${form.hours ?? 4}"
        required
      />
      <button class="primary">Generate</button>
    </form>
    ${problem(form.error)} ${made}
  </section>`;
}

function userRow(visit: Visit, user: User, action: "End" | "Unblock", note: string): Markup {
  const path = `/operator/${action.toLowerCase()}`;
  return html`<li>
    <strong>${user.username}</strong> <span class="quiet">${note}</span>
    <form method="post" action="${address(path, visit, user.username)}">
      <button aria-label="${action} ${user.username}">${action}</button>
    </form>
  </li>`;
}

function userSection(id: string, title: string, rows: Markup[]): Markup {
  const list = html`<ul>
    ${rows}
  </ul>`;
  return html`<section aria-labelledby="${id}">
    <h2 id="${id}">${title}</h2>
    ${rows.length > 0 ? list : html`<p class="quiet">Nobody.</p>`}
  </section>`;
}

export function operatorPage(visit: Visit, form: CodeForm = {}): Promise<Response> {
  const users = usersOf(visit.tenant);
  const granted = users.flatMap((user) => {
    const grant = activeForgotToken(user);
    if (!grant) return [];
    const until = isoTime(grant.until).slice(0, 16).replace("T", " ");
    return [userRow(visit, user, "End", `until ${until} UTC`)];
  });
  const blocked = users
    .filter((user) => user.blocked || user.tokenBlocked)
    .map((user) =>
      userRow(visit, user, "Unblock", user.blocked ? "user blocked" : "token blocked"),
    );
  const { name } = visit.tenant.account;
  const content = html`${codeSection(visit, form)}
  ${userSection("granted", `In forgot-token mode at ${name}`, granted)}
  ${userSection("blocked", `Blocked at ${name}`, blocked)}`;
  return page("Simulated operator's console", visit, content, form.error ? 400 : 200);
}
