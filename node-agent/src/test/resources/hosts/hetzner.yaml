# The region is the location, and not the metadata's network zone.
hostName: w-2
dmi:
  sys_vendor: "Hetzner"
  product_serial: "4711"
metadata:
  /hetzner/v1/metadata: |
    instance-id: 4711
    hostname: w-2
    region: eu-central
    availability-zone: hel1-dc2
    public-ipv4: 203.0.113.9
  /hetzner/v1/metadata/private-networks: |
    - ip: 10.0.0.2
      interface_num: 1
expected:
  platform: "hetzner"
  instanceId: "4711"
  nodeName: "w-2"
  providerId: "hcloud://4711"
  zone: "hel1-dc2"
  region: "hel1"
addresses: ["InternalIP 10.0.0.2", "ExternalIP 203.0.113.9"]
