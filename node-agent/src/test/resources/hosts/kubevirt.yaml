# A config drive states the VMI's name.
hostName: guest
dmi:
  sys_vendor: "KubeVirt"
  product_uuid: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
files:
  dev/disk/by-label/config-2/openstack/latest/meta_data.json: |
    {"instance_id": "vm-7.tenant", "uuid": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "hostname": "guest", "instance_type": "u1.medium"}
expected:
  platform: "kubevirt"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "guest"
  providerId: "kubevirt://vm-7"
  instanceType: "u1.medium"
