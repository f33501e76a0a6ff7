// The baseline: the same query sent straight to the simulator, as a plain proxy would.

/** Assumed for each call to the real service, which nobody has measured. */
export const UPSTREAM_MS = 200;

const KEY_HEADERS = { generic: "Service-API-Key", watchguard: "WatchGuard-API-Key" };

export async function plainProxy(account) {
  const { PARAPET_UPSTREAM_URL: url, PARAPET_ACCOUNT_ID: id } = account;
  const basic = btoa(`${account.PARAPET_ACCESS_ID}:${account.PARAPET_ACCESS_PASSWORD}`);
  const token = await fetch(`${url}/oauth/token`, {
    method: "POST",
    headers: { Authorization: `Basic ${basic}`, Accept: "application/json" },
    body: new URLSearchParams({ grant_type: "client_credentials", scope: "api-access" }),
  });
  const headers = {
    Accept: "application/json",
    "Content-Type": "application/json",
    Authorization: `Bearer ${(await token.json()).access_token}`,
    [KEY_HEADERS[account.PARAPET_UPSTREAM_DIALECT]]: account.PARAPET_API_KEY,
  };
  async function ask(path) {
    const response = await fetch(`${url}/rest/${path}`, { headers });
    if (!response.ok) throw new Error(`The simulator answered ${path} with ${response.status}`);
    return response.json();
  }
  const incidents = `threatsync/management/v1/${id}/incidents`;
  return {
    incidents: () => ask(`${incidents}?limit=50&sortBy=threatScore&sortOrder=desc&duration=400D`),
    newest: (limit) =>
      ask(`${incidents}?limit=${limit}&sortBy=timestamp&sortOrder=desc&duration=400D`),
    incident: (one) => ask(`${incidents}/${one}?includeComments=true&includeActions=true`),
    devices: () =>
      ask(
        `endpoint-security/management/api/v1/accounts/${id}/devices?$top=50&$count=true&$orderby=hostname%20asc`,
      ),
  };
}
