# oVirt's provider would delete this Node if it had an ID.
hostName: other
dmi:
  sys_vendor: "oVirt"
  product_name: "RHEL"
  product_uuid: "5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01"
files:
  dev/disk/by-label/config-2/openstack/latest/meta_data.json: |
    {"uuid": "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02", "name": "infra-x1", "availability_zone": "nova"}
expected:
  platform: "ovirt"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "other"
findings: [provider-id-withheld]
status: 1
