# A config-2 drive alone does not prove OpenStack, nor a UUID that starts with 'ec2' AWS.
hostName: lab-1
dmi:
  sys_vendor: "QEMU"
  product_uuid: "ec2e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
files:
  dev/disk/by-label/config-2/openstack/latest/meta_data.json: |
    {"uuid": "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02", "name": "lab-1"}
expected:
  platform: "unknown"
  nodeName: "lab-1"
findings: [platform-unknown]
