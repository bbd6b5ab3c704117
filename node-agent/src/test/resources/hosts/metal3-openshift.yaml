# The drive's uuid is the BareMetalHost's, and unrelated to SMBIOS.
hostName: rack2-n4
dmi:
  sys_vendor: "Dell Inc."
  product_uuid: "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"
  product_serial: "7XK 2Q33"
files:
  dev/disk/by-label/config-2/openstack/latest/meta_data.json: |
    {"uuid": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "metal3-namespace": "openshift-machine-api", "metal3-name": "host-3", "name": "host-3", "local-hostname": "host-3"}
  etc/os-release: "ID=\"rhcos\""
expected:
  platform: "metal3"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "rack2-n4"
  providerId: "baremetalhost:///openshift-machine-api/host-3/5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
