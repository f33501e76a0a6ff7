// Two routes under /api that have no declaration, because they take nothing and guard nothing.
import { problem, type Problem } from "@/lib/model/problem";
import { respond } from "./respond";

export function health(): Promise<Response> {
  return respond(({ jobs }) =>
    jobs.healthy
      ? Promise.resolve(Response.json({ status: "ok" }))
      : Promise.reject(problem(503, "Background jobs are not running. The log says why.")),
  );
}

export function noSuchRoute(): Problem {
  return problem(404, "There is no such route. /api/v1/openapi.json lists them all.");
}

export function unknownRoute(): Promise<Response> {
  return respond(() => Promise.reject(noSuchRoute()));
}
