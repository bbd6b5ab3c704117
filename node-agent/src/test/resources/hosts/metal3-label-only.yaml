# With no providerid on the drive, Metal3 sets the ID on the labelled Node.
hostName: host-3
dmi:
  sys_vendor: "Dell Inc."
  product_uuid: "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"
  product_serial: "7XK 2Q33"
files:
  dev/disk/by-label/config-2/openstack/latest/meta_data.json: |
    {"uuid": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "metal3-namespace": "openshift-machine-api", "metal3-name": "host-3", "name": "host-3", "local-hostname": "host-3"}
  sys/class/net/eno1/device/vendor: "0x8086"
  sys/class/net/eno1/address: "52:54:00:AB:CD:EF"
  sys/class/net/docker0/address: "02:42:00:00:00:01"
expected:
  platform: "metal3"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "host-3"
labels: "metal3.io/uuid=5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01,nameplate.dev/mac=52-54-00-ab-cd-ef,nameplate.dev/serial=7XK-2Q33"
findings: [provider-id-withheld]
