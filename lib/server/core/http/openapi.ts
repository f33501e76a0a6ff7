import { z } from "zod";
import { apiRoot, paramNames, type Route } from "@/lib/api/route";
import { routes } from "@/lib/api/routes";
import { problemBody } from "@/lib/model/problem";
import { VERSION } from "@/lib/model/version";

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Direction = "input" | "output";

/** Converts schemas, and collects the named ones so that each appears once in the document. */
class Schemas {
  readonly named: Record<string, unknown> = {};

  convert(schema: z.ZodType, io: Direction): JsonSchema {
    // Wrapped, so that a named schema comes out as a reference even at the top.
    const { $schema, $defs, ...converted } = z.toJSONSchema(z.object({ schema }), {
      io,
      override: ({ jsonSchema }) => {
        // Later releases may add fields to a response.
        if (io === "output" && jsonSchema.additionalProperties === false)
          delete jsonSchema.additionalProperties;
      },
    });
    Object.assign(this.named, $defs);
    const inner = converted.properties?.schema;
    return typeof inner === "object" ? inner : {};
  }

  content(type: string, schema: z.ZodType, io: Direction): Record<string, object> {
    return { [type]: { schema: this.convert(schema, io) } };
  }
}

function parametersOf(route: Route, schemas: Schemas): object[] {
  const inPath = paramNames(route.path).map((name) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const query = route.query && schemas.convert(route.query, "input");
  const inQuery = Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
    name,
    in: "query",
    required: query?.required?.includes(name) ?? false,
    schema,
  }));
  const key = { name: "Idempotency-Key", in: "header", schema: { type: "string", maxLength: 255 } };
  return [...inPath, ...inQuery, ...(route.idempotent ? [key] : [])];
}

/** A list's fields and sorts follow from its definition, so they cannot go out of date. */
function descriptionOf({ description, list }: Route): string | undefined {
  if (!list) return description;
  const fields = Object.entries(list.fields).map(([name, field]) =>
    field.kind === "choice" ? `${name} (${Object.keys(field.choices).join(", ")})` : name,
  );
  const terms = [`Search fields: ${fields.join(", ")}.`, `Sorts: ${list.sorts.join(", ")}.`];
  return [description, ...terms].filter(Boolean).join("\n\n");
}

function operationOf(operationId: string, route: Route, schemas: Schemas): object {
  const { summary, permission, body, response } = route;
  const csv = route.query &&
    "format" in route.query.shape && { "text/csv": { schema: { type: "string" } } };
  return {
    operationId,
    summary,
    description: descriptionOf(route),
    "x-permission": permission,
    ...(permission === "public" && { security: [] }),
    parameters: parametersOf(route, schemas),
    requestBody: body && {
      required: true,
      content: route.upload
        ? { "application/octet-stream": {} }
        : schemas.content("application/json", body, "input"),
    },
    responses: {
      [route.status ?? 200]: {
        description: "Success",
        content: route.produces
          ? Object.fromEntries([route.produces].flat().map((type) => [type, {}]))
          : { ...schemas.content("application/json", response, "output"), ...csv },
      },
      default: {
        description: "A problem",
        content: schemas.content("application/problem+json", problemBody, "output"),
      },
    },
  };
}

export function openApiDocument(): Record<string, unknown> {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of routes) {
    (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(name, route, schemas);
  }
  const document = {
    openapi: "3.1.0",
    info: { title: "Parapet", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: apiRoot }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: schemas.named,
    },
  };
  const json = JSON.stringify(document).replaceAll('"#/$defs/', '"#/components/schemas/');
  return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
}
