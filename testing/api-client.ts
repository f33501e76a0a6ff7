import type { RunningConsole } from "./console";

export interface CallOptions {
  method?: string;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Calls the API as a script would: by its paths, with no help from the declarations. */
export function apiClient({ url }: Pick<RunningConsole, "url">, token?: string) {
  return async (
    path: string,
    { body, headers, method = body ? "POST" : "GET" }: CallOptions = {},
  ) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
      body:
        typeof body === "string"
          ? body
          : body instanceof Uint8Array
            ? body.slice()
            : JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type")?.includes("json");
    const json = isJson ? JSON.parse(bytes.toString()) : undefined;
    return { status: response.status, headers: response.headers, bytes, json };
  };
}

const cookiesOf = (response: Response) =>
  response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);

/** Posts one of next-auth's forms, as the sign-in page does. */
export async function postAuthForm(
  url: string,
  path: string,
  fields: Record<string, string>,
  headers: Record<string, string> = {},
) {
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const cookie = [...cookiesOf(csrf), headers.cookie].filter(Boolean).join("; ");
  const response = await fetch(`${url}/api/auth/${path}`, {
    method: "POST",
    headers: { ...headers, cookie },
    body: new URLSearchParams({ ...(await csrf.json()), json: "true", ...fields }),
  });
  return {
    status: response.status,
    json: await response.json(),
    setCookie: response.headers.getSetCookie().find((one) => one.includes(".session=")),
    cookie: cookiesOf(response).find((one) => one?.includes(".session=")) ?? "",
  };
}

export function signIn(
  url: string,
  email: string,
  password: string,
  headers?: Record<string, string>,
) {
  return postAuthForm(url, "callback/credentials", { email, password }, headers);
}

/** Calls the API as a signed-in browser does. */
export async function browserClient(
  parapet: Pick<RunningConsole, "url">,
  email: string,
  password: string,
) {
  const { cookie } = await signIn(parapet.url, email, password);
  return (path: string, options: CallOptions = {}) =>
    apiClient(parapet)(path, { ...options, headers: { cookie, origin: parapet.url } });
}
