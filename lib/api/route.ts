import type { z } from "zod";
import type { AuditEvent } from "@/lib/model/audit/audit";
import type { ListDefinition } from "@/lib/model/lists/list";
import type { Permission } from "@/lib/model/people/people";

/** `signedIn` needs only a sign-in; `public` routes need none. */
export type Access = Permission | "signedIn" | "public";

type MediaType = "text/markdown" | "application/pdf" | "image/png" | "image/jpeg";

type Effect =
  | {
      method: "GET";
      audit?: never;
      body?: never;
      idempotent?: never;
      /** False if what it gives can be used to change something. */
      readsOnly?: false;
    }
  /** A question too large for a URL. */
  | { method: "POST"; readsOnly: true; audit?: never; body: z.ZodType; idempotent?: never }
  /** Remembers where a person has got to. It changes nothing for others, so it is not audited. */
  | {
      method: "POST";
      browserOnly: true;
      isBookmark: true;
      audit?: never;
      body?: never;
      readsOnly?: never;
      idempotent?: never;
    }
  | {
      method: "POST" | "PATCH" | "DELETE";
      audit: AuditEvent;
      body?: z.ZodType;
      /** A look-up that changes nothing, and is audited all the same. */
      readsOnly?: true;
      /** A request that repeats an `Idempotency-Key` header gets the first one's result. */
      idempotent?: true;
    };

/** All that is known of a route. Its guard, validation, client and OpenAPI entry follow from it. */
export type Route = Effect & {
  /** Under `/api/v1`. An `{account}` in it must be one that the person can access. */
  path: string;
  summary: string;
  /** What a script's author needs that the summary and the schemas do not say. */
  description?: string;
  permission: Access;
  /** An API token is refused, whoever it acts as. */
  browserOnly?: true;
  query?: z.ZodObject;
  response: z.ZodType;
  /** The body is the bytes of a file, and not JSON. */
  upload?: true;
  /** Its own limit on the body, in place of the usual one. */
  maxBytes?: number;
  /** The response is a document of this media type, or of one of these, and not JSON. */
  produces?: MediaType | readonly MediaType[];
  /** Set on a list's own route. */
  list?: ListDefinition;
  /** Of a success; 200 if not given. */
  status?: 201 | 202;
};

export const apiRoot = "/api/v1";

export function route<const Declaration extends Route>(declaration: Declaration): Declaration {
  return declaration;
}

/** Whether a read-only API token may call it. */
export function onlyReads({ method, readsOnly }: Route): boolean {
  return readsOnly ?? method === "GET";
}

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

export type ParamsOf<R extends Route> = Record<ParamNames<R["path"]>, string>;
export type ResponseOf<R extends Route> = z.output<R["response"]>;

/** What a handler receives. */
export interface Input<R extends Route> {
  params: ParamsOf<R>;
  query: R["query"] extends z.ZodType ? z.output<R["query"]> : undefined;
  body: R["body"] extends z.ZodType ? z.output<R["body"]> : undefined;
  idempotencyKey: string | undefined;
}

/** What a caller passes: only the parts that the route has. */
export type Arguments<R extends Route> = ([ParamNames<R["path"]>] extends [never]
  ? { params?: never }
  : { params: ParamsOf<R> }) &
  (R["query"] extends z.ZodType ? { query?: Partial<z.output<R["query"]>> } : { query?: never }) &
  (R["body"] extends z.ZodType ? { body: z.input<R["body"]> } : { body?: never }) &
  (R["idempotent"] extends true ? { idempotencyKey: string } : { idempotencyKey?: never });

export function paramNames(path: string): string[] {
  return Array.from(path.matchAll(/\{(\w+)\}/g), ([, name = ""]) => name);
}

export function urlOf(
  { path }: Route,
  { params = {}, query = {} }: { params?: Record<string, string>; query?: object } = {},
): string {
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(params[name] ?? ""),
  );
  const search = new URLSearchParams(
    Object.entries(query)
      .filter(([, value]) => value !== undefined && value !== "")
      .map(([name, value]) => [name, String(value)]),
  ).toString();
  return apiRoot + filled + (search && `?${search}`);
}
