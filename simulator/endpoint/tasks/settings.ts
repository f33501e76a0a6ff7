import type { Fields } from "@/simulator/incidents/records";
import { indicators, patches, withdrawnPatch, type PatchPlatform } from "./catalogue";
import { taskTypes } from "./records";
import type { ScanOptions } from "./scan-request";

/** Not the codes of `platform_id`, where 2 is Linux and 3 is macOS. */
const patchPlatforms: Record<PatchPlatform, number> = { windows: 1, macos: 2, linux: 3 };

export const noSettings = {
  antimalware_scan_task_action: null,
  patch_installation_task_action: null,
  patch_uninstallation_task_action: null,
  ioc_definition_scan_task_action: null,
};

export function scanSettings(options: ScanOptions): Fields {
  return {
    antimalware_scan_task_action: {
      targets: {
        type: options.scan_scope ?? 0,
        items: options.scan_scope === 2 ? options.specified_items_to_scan : [],
        compressed_files: options.scan_compressed_files ?? false,
      },
      malware_to_detect: {
        viruses: true,
        hacking_tools_and_pups: options.detect_hacking_tools ?? false,
        suspicious: options.detect_suspicious_files ?? false,
      },
      exclusions: {
        apply_exclusions_of_resident_protection: options.apply_exclusions_on_scan ?? false,
        extensions: options.extensions_to_exclude ?? [],
        folders: options.folders_to_exclude ?? [],
        files: options.files_to_exclude ?? [],
      },
    },
  };
}

function criticalities(wanted: boolean): Fields {
  return {
    critical: wanted,
    important: wanted,
    moderate: false,
    low: false,
    not_classified: false,
  };
}

function vendorsByName(vendors: string[], forcedReboot: boolean): Fields {
  return {
    use_selected_vendors_to_apply_patches: vendors.length > 0,
    install_patches_requiring_forced_reboot: forcedReboot,
    selected_vendor_names: vendors,
    selected_vendor_family_names: [],
  };
}

export function installSettings(platform: PatchPlatform): Fields {
  const [windows, mac] = [platform === "windows", platform === "macos"];
  return {
    patch_installation_task_action: {
      platforms: [patchPlatforms[platform]],
      patch_installation_configuration: {
        patches_to_install: windows ? patches.windows.map(({ id }) => id) : [],
        criticality_configuration: {
          update_security_patches: criticalities(true),
          update_non_security_patches: criticalities(false),
          update_service_packs: false,
        },
        vendors_configuration: {
          use_selected_vendors_to_apply_patches: false,
          selected_vendors_ids: [],
          selected_vendor_families_ids: [],
          selected_vendor_versions_ids: [],
        },
        vendors_configuration_for_linux: vendorsByName([], false),
        vendors_configuration_for_mac: vendorsByName(mac ? ["Apple", "Mozilla"] : [], mac),
      },
    },
  };
}

const uninstallSettings = {
  patch_uninstallation_task_action: {
    patch_uninstallation_configuration: { patches_to_uninstall: [withdrawnPatch.id] },
  },
};

const definitions = indicators.map(({ id, name, description, pattern }) => {
  const time = "2025-01-06T09:00:00.000Z";
  const indicator = {
    type: "indicator",
    spec_version: "2.1",
    id: `indicator--${id}`,
    created: time,
    modified: time,
    valid_from: time,
    name,
    description,
    pattern_type: "stix",
    pattern,
  };
  const bundle = { type: "bundle", id: `bundle--${id}`, objects: [indicator] };
  return { id, name, stix_bundle: JSON.stringify(bundle) };
});

const iocSettings = {
  ioc_definition_scan_task_action: {
    ioc_definition_scan_task_configuration: { ioc_definition_ids: definitions },
  },
};

/** A disinfection has no settings of its own. */
export function defaultSettings(type: unknown): Fields {
  switch (type) {
    case taskTypes.scan:
      return scanSettings({ detect_hacking_tools: true, detect_suspicious_files: true });
    case taskTypes.install:
      return installSettings("windows");
    case taskTypes.uninstall:
      return uninstallSettings;
    case taskTypes.ioc:
      return iocSettings;
    default:
      return {};
  }
}
