import { html } from "hono/html";
import type { Markup } from "@/simulator/http/page";
import { otpOf, otpSecondsLeft } from "@/simulator/mfa/codes";
import { findUser, transactionsOf } from "@/simulator/mfa/directory";
import { isWaiting, pushState } from "@/simulator/mfa/transactions";
import type { ClientDetails, Transaction } from "@/simulator/mfa/transactions";
import { mfaPassword, namedUsers, type User } from "@/simulator/mfa/users";
import { address, noSuchUser, page, problem, userFields, type Visit } from "./layout";

function detailList(details: ClientDetails | null): Markup | undefined {
  if (!details) return undefined;
  return html`<dl>
    <dt>Device</dt>
    <dd>${details.machineName}</dd>
    <dt>System</dt>
    <dd>${details.osVersion}</dd>
    <dt>Domain</dt>
    <dd>${details.domain}</dd>
  </dl>`;
}

function controls(transaction: Transaction): Markup {
  if (transaction.type === "PUSH") {
    return html`<button class="primary" name="answer" value="approve">Approve</button>
      <button name="answer" value="deny">Deny</button>`;
  }
  if (!transaction.scanned) {
    return html`<button class="primary" name="answer" value="scan">Scan</button>`;
  }
  return html`<label for="answer-${transaction.id}">QR answer</label>
    <output id="answer-${transaction.id}">${transaction.answer}</output>`;
}

function request(visit: Visit, transaction: Transaction): Markup {
  const title = transaction.type === "PUSH" ? "Push" : "QR code";
  return html`<article aria-label="${title}">
    <h3>${title}</h3>
    ${detailList(transaction.details)}
    <form method="post" action="${address("/phone", visit, visit.login)}">
      <input type="hidden" name="id" value="${transaction.id}" />
      ${controls(transaction)}
    </form>
  </article>`;
}

function requests(visit: Visit, user: User): Markup {
  const reached = transactionsOf(visit.tenant, user).filter(
    ({ type }) => type === "QRCODE" || !user.phoneOffline,
  );
  const waiting = reached.filter(isWaiting).reverse();
  if (waiting.length > 0) return html`${waiting.map((one) => request(visit, one))}`;
  const last = reached.at(-1);
  return html`<p class="quiet">
    Nothing is waiting. ${last?.type === "PUSH" && `Last push: ${pushState(last)}.`}
  </p>`;
}

function phoneOf(visit: Visit, user: User): Markup {
  return html`<p id="lost" role="alert" hidden>The simulator does not answer. Trying again.</p>
    <section aria-labelledby="owner">
      <h2 id="owner">${user.email}</h2>
      <p class="quiet">${namedUsers[user.username]?.about}</p>
      <p>Password: <code>${user.password}</code></p>
      <div id="token" data-live>
        <label for="otp">One-time code</label>
        <output id="otp">${otpOf(visit.tenant, user)}</output>
        <p class="quiet">Changes in ${otpSecondsLeft()} s</p>
        ${problem(user.blocked ? "This user is blocked." : undefined)}
        ${problem(user.tokenBlocked ? "Three wrong codes have blocked this token." : undefined)}
      </div>
    </section>
    <section aria-labelledby="waiting">
      <h2 id="waiting">Requests</h2>
      <div id="requests" data-live aria-live="polite">${requests(visit, user)}</div>
    </section>`;
}

function chooser(visit: Visit): Markup {
  const states = Object.entries(namedUsers).map(
    ([login, { about }]) =>
      html`<li>
        <a href="${address("/phone", visit, login)}">${login}</a>
        <div class="quiet">${about}</div>
      </li>`,
  );
  return html`<section aria-labelledby="choose">
    <h2 id="choose">Choose a user</h2>
    <form action="/phone">${userFields(visit)}<button>Show phone</button></form>
    <p>
      Everyone in the fleet has a phone, such as finance07. The password of all is
      <code>${mfaPassword}</code>. These users show each state:
    </p>
    <ul>
      ${states}
    </ul>
  </section>`;
}

export function phonePage(visit: Visit): Promise<Response> {
  const user = findUser(visit.tenant, visit.login);
  const unknown = !user && visit.login !== "";
  const content = html`${unknown && problem(noSuchUser(visit))} ${user && phoneOf(visit, user)}
  ${chooser(visit)}`;
  return page("Simulated phone", visit, content, unknown ? 404 : 200);
}
