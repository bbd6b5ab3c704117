# The serial number has vCenter's byte order on every version.
hostName: db-2
dmi:
  product_name: "VMware Virtual Platform"
  product_uuid: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  product_serial: "VMware-5c 1e 0a 52 7b 3d 4e 19-9a 60 0d 2f 4b 6c 8e 01"
expected:
  platform: "vsphere"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "db-2"
  providerId: "vsphere://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
