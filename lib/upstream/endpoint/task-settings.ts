// The settings of each type of task, as labelled values.
import { z } from "zod";
import { deviceLabels } from "@/lib/model/devices/device";
import {
  scanScope,
  scanScopeLabels,
  scanSettings,
  type ScanSettings,
} from "@/lib/model/tasks/scan";
import type { TaskSetting } from "@/lib/model/tasks/task";
import { humanize, labelOf } from "@/lib/model/text/words";
import {
  anyList,
  flag,
  integer,
  anyObject,
  optionalFields,
  text,
  texts,
  type Fields,
} from "@/lib/upstream/lenient";
import * as codes from "./codes";
import { duration, minutes } from "./task-schedule";

function setting(label: string, ...values: (string | boolean | null)[]): TaskSetting[] {
  const words = values.flatMap((value) =>
    typeof value === "boolean" ? (value ? "Yes" : "No") : (value ?? []),
  );
  return words.length > 0 ? [{ label, values: words }] : [];
}

function part<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return optionalFields.transform((found) => z.object(shape).parse(found));
}

const wireScan = z.object({
  targets: part({ type: codes.scanScope, items: texts, compressed_files: flag }),
  malware_to_detect: part({ viruses: flag, hacking_tools_and_pups: flag, suspicious: flag }),
  exclusions: part({
    apply_exclusions_of_resident_protection: flag,
    extensions: texts,
    folders: texts,
    files: texts,
  }),
});

function scanTaskSettings(action: Fields): TaskSetting[] {
  const { targets, malware_to_detect: detect, exclusions } = wireScan.parse(action);
  return [
    ...setting("Scans", labelOf(scanScopeLabels, targets.type)),
    ...setting("Items", ...(targets.type === "specifiedItems" ? targets.items : [])),
    ...setting("Compressed files", targets.compressed_files),
    ...setting("Viruses", detect.viruses),
    ...setting("Hacking tools and unwanted programs", detect.hacking_tools_and_pups),
    ...setting("Suspicious files", detect.suspicious),
    ...setting(
      "Uses the protection's own exclusions",
      exclusions.apply_exclusions_of_resident_protection,
    ),
    ...setting("Excluded extensions", ...exclusions.extensions),
    ...setting("Excluded folders", ...exclusions.folders),
    ...setting("Excluded files", ...exclusions.files),
  ];
}

export function readScanOptions(raw: Fields): ScanSettings | null {
  const action = anyObject.safeParse(raw.antimalware_scan_task_action).data;
  if (!action) return null;
  const { targets, malware_to_detect: detect, exclusions } = wireScan.parse(action);
  const scope = scanScope.safeParse(targets.type).data;
  const options = scanSettings.safeParse({
    name: text.parse(raw.name)?.slice(0, 200),
    scope,
    items: scope === "specifiedItems" ? targets.items : [],
    detectHackingTools: detect.hacking_tools_and_pups ?? undefined,
    detectSuspiciousFiles: detect.suspicious ?? undefined,
    scanCompressedFiles: targets.compressed_files ?? undefined,
    excludedExtensions: exclusions.extensions,
    excludedFiles: exclusions.files,
    excludedFolders: exclusions.folders,
    windowMinutes:
      minutes.parse(optionalFields.parse(raw.schedule).execution_window_expiration) ?? undefined,
  });
  return options.data ?? null;
}

const vendorsByName = part({
  use_selected_vendors_to_apply_patches: flag,
  install_patches_requiring_forced_reboot: flag,
  selected_vendor_names: texts,
  selected_vendor_family_names: texts,
});

const wireInstall = z.object({
  platforms: anyList,
  patch_installation_configuration: part({
    patches_to_install: texts,
    criticality_configuration: part({
      update_security_patches: optionalFields,
      update_non_security_patches: optionalFields,
      update_service_packs: flag,
    }),
    vendors_configuration: part({
      use_selected_vendors_to_apply_patches: flag,
      selected_vendors_ids: texts,
      selected_vendor_families_ids: texts,
      selected_vendor_versions_ids: texts,
    }),
    vendors_configuration_for_linux: vendorsByName,
    vendors_configuration_for_mac: vendorsByName,
  }),
});

function installSettings(action: Fields): TaskSetting[] {
  const { platforms, patch_installation_configuration: wire } = wireInstall.parse(action);
  const {
    criticality_configuration: criticality,
    vendors_configuration: windows,
    vendors_configuration_for_mac: mac,
  } = wire;
  const chosen = (levels: Fields): string[] =>
    Object.keys(levels)
      .filter((level) => flag.parse(levels[level]))
      .map(humanize);
  const named = (vendors: typeof mac): string[] =>
    vendors.use_selected_vendors_to_apply_patches
      ? [...vendors.selected_vendor_names, ...vendors.selected_vendor_family_names]
      : [];
  const numbered = [
    ...windows.selected_vendors_ids.map((id) => `Vendor ${id}`),
    ...windows.selected_vendor_families_ids.map((id) => `Product family ${id}`),
    ...windows.selected_vendor_versions_ids.map((id) => `Version ${id}`),
  ];
  return [
    ...setting(
      "Platforms",
      ...platforms.map((code) => labelOf(deviceLabels.platform, codes.patchPlatform.parse(code))),
    ),
    ...setting("Patches to install", ...wire.patches_to_install),
    ...setting("Security patches", ...chosen(criticality.update_security_patches)),
    ...setting("Other patches", ...chosen(criticality.update_non_security_patches)),
    ...setting("Service packs", criticality.update_service_packs),
    ...setting(
      "On Windows, only from",
      ...(windows.use_selected_vendors_to_apply_patches ? numbered : []),
    ),
    ...setting("On Linux, only from", ...named(wire.vendors_configuration_for_linux)),
    ...setting("On macOS, only from", ...named(mac)),
    ...setting(
      "On macOS, patches that force a restart",
      mac.install_patches_requiring_forced_reboot,
    ),
  ];
}

function removalSettings(action: Fields): TaskSetting[] {
  const { patches_to_uninstall: patches } = part({ patches_to_uninstall: texts }).parse(
    action.patch_uninstallation_configuration,
  );
  return setting("Patches to remove", ...patches);
}

function iocSettings(action: Fields): TaskSetting[] {
  const { ioc_definition_ids: stored } = optionalFields.parse(
    action.ioc_definition_scan_task_configuration,
  );
  // "Holding details" may mean a list of definitions, a list of wrappers, or one wrapper of a list.
  const definitions = [stored ?? []]
    .flat()
    .flatMap((one: unknown) => anyObject.safeParse(one).data?.details ?? one);
  return definitions.flatMap((one) => {
    const {
      id,
      name,
      stix_bundle: stix,
    } = part({ id: text, name: text, stix_bundle: text }).parse(one);
    return [
      ...setting("IOC definition", name ?? id ?? text.parse(one)),
      ...setting("STIX bundle", stix),
    ];
  });
}

const readers = {
  antimalware_scan_task_action: scanTaskSettings,
  patch_installation_task_action: installSettings,
  patch_uninstallation_task_action: removalSettings,
  ioc_definition_scan_task_action: iocSettings,
};

export function readTaskSettings(raw: Fields): TaskSetting[] {
  const timing = part({
    execution_timeout: duration,
    execution_window: integer,
    execution_window_expiration: duration,
  }).parse(raw.schedule);
  const waits =
    timing.execution_window === 0
      ? "No"
      : timing.execution_window_expiration && `For ${timing.execution_window_expiration}`;
  return [
    ...Object.entries(readers).flatMap(([field, read]) =>
      [anyObject.safeParse(raw[field]).data ?? []].flat().flatMap(read),
    ),
    ...setting("Waits for an offline device", waits),
    ...setting("Stops after", timing.execution_timeout),
  ];
}
