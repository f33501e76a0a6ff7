import { z } from "zod";
import { deviceIds } from "@/simulator/endpoint/command-routes";
import { durationForm, durationMs } from "./duration";

const names = z.array(z.string().min(1)).optional();
const exclusionLists = ["extensions_to_exclude", "files_to_exclude", "folders_to_exclude"] as const;

export const scanRequest = deviceIds
  .extend({
    task_name: z.string().regex(/\S/, "Expected a name"),
    task_description: z.string().optional(),
    scan_scope: z.literal([0, 1, 2]).optional(),
    specified_items_to_scan: names,
    detect_hacking_tools: z.boolean().optional(),
    detect_suspicious_files: z.boolean().optional(),
    scan_compressed_files: z.boolean().optional(),
    apply_exclusions_on_scan: z.boolean().optional(),
    extensions_to_exclude: names,
    files_to_exclude: names,
    folders_to_exclude: names,
    execution_window_expiration: z
      .string()
      .regex(durationForm, { error: "Expected [days.]hh:mm:ss", abort: true })
      .refine((text) => durationMs(text) > 0, "Expected more than zero")
      .optional(),
  })
  .refine(
    (body) => body.scan_scope !== 2 || body.specified_items_to_scan?.length,
    "scan_scope 2 needs specified_items_to_scan",
  )
  .refine(
    (body) =>
      body.apply_exclusions_on_scan === true || !exclusionLists.some((list) => body[list]?.length),
    "Exclusions need apply_exclusions_on_scan",
  );

export type ScanRequest = z.infer<typeof scanRequest>;
export type ScanOptions = Omit<ScanRequest, "device_ids" | "task_name">;
