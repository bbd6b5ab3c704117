# The operator knows the VM's name.
hostName: infra-x1
dmi:
  sys_vendor: "Red Hat"
  product_family: "RHV"
  product_uuid: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
arguments: ["--provider-id", "always"]
expected:
  platform: "ovirt"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "infra-x1"
  providerId: "ovirt://5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
