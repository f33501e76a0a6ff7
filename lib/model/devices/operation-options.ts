// The options of each operation on devices, as a request gives them.
import { z } from "zod";

export const rebootDelays = [0, 15, 30, 60, 120, 240, 480] as const;

export const isolateOptions = z.object({
  message: z.string().trim().max(1_000, "is longer than 1,000 characters").optional(),
  allowedPrograms: z
    .array(z.string().trim().min(1, "is empty").max(260, "is too long"))
    .max(100, "holds more than 100 programs")
    .optional(),
  hideAlert: z.boolean().optional(),
});

export const onExpiry = z.enum(["remind", "release"]);

export const rebootOptions = z.object({
  delayMinutes: z.literal(rebootDelays, `must be one of ${rebootDelays.join(", ")}`),
});
