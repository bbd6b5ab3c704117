# The firmware has a placeholder, so the operator gives the ID.
hostName: edge-2
dmi:
  product_uuid: "03000200-0400-0500-0006-000700080009"
arguments: ["--platform", "baremetal", "--instance-id", "Asset-0123"]
expected:
  platform: "baremetal"
  instanceId: "Asset-0123"
  nodeName: "edge-2"
  providerId: "baremetal:///Asset-0123"
