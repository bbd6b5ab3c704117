# NoCloud gives only a host name, which need not be the VMI's.
hostName: guest
dmi:
  sys_vendor: "KubeVirt"
  product_uuid: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
files:
  dev/disk/by-label/CIDATA/meta-data: |
    {"instance-id": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "local-hostname": "guest"}
expected:
  platform: "kubevirt"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "guest"
findings: [provider-id-withheld]
status: 1
