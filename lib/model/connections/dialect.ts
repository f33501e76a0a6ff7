import { z } from "zod";

export const dialect = z.enum(["generic", "watchguard"], "must be generic or watchguard");
export type Dialect = z.infer<typeof dialect>;
