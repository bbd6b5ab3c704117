# From hardware version 13 the guest sees the UUID swapped.
hostName: DB-2.corp.example.
dmi:
  sys_vendor: "VMware, Inc."
  product_name: "VMware7,1"
  product_uuid: "520A1E5C-3D7B-194E-9A60-0D2F4B6C8E01"
expected:
  platform: "vsphere"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "db-2.corp.example"
  providerId: "vsphere://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
