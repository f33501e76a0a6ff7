// The fields by which each list can be ordered: all but arrays and the reinstall errors.

const requests = [
  "reboot_requested",
  "reinstall_protection_requested",
  "reinstall_agent_requested",
];

export const deviceFields = [
  "device_id",
  "account_id",
  "site_id",
  "site_name",
  "host_name",
  "description",
  "domain",
  "type",
  "platform_id",
  "ip_address",
  "operating_system",
  "license_status",
  "isolation_state",
  "encryption",
  "agent_version",
  "last_connection",
  "security_configuration_name",
  "security_configuration_id",
  "custom_group_folder_path",
  "active_directory_canonical_name",
  ...requests,
];

export const protectionFields = [
  "device_id",
  "host_name",
  "platform_id",
  "device_type",
  "accumulated_protection_status",
  "adaptive_defense_status",
  "file_antivirus_status",
  "firewall_status",
  "isolation_state",
  "protection_engine_update_status",
  "protection_engine_version",
  "knowledge_catalog_update_status",
  "knowledge_catalog_date",
  "last_connection_date",
  "license_status",
  ...requests,
];

export const unmanagedFields = [
  "device_id",
  "account_id",
  "site_id",
  "host_name",
  "ip_address",
  "mac_address",
  "probe_name",
  "last_seen_datetime",
  "network_interface_controller_vendor",
  "description",
  "visible",
  "status",
  "installation_error",
];

export const configurationFields = ["id", "name", "description", "is_default"];
