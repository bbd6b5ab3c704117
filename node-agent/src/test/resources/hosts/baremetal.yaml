# Chosen by the operator. The serial number is a placeholder.
hostName: edge-1
dmi:
  product_uuid: "5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01"
  product_serial: "To Be Filled By O.E.M."
files:
  sys/class/net/eno1/device/vendor: "0x8086"
  sys/class/net/eno1/address: "52:54:00:AB:CD:EF"
  sys/class/net/docker0/address: "02:42:00:00:00:01"
arguments: ["--platform", "baremetal"]
expected:
  platform: "baremetal"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "edge-1"
  providerId: "baremetal:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
labels: "nameplate.dev/mac=52-54-00-ab-cd-ef"
