# Any Xen host gives out a UUID that starts with 'ec2' now and then.
hostName: lab-1
dmi:
  sys_vendor: "Xen"
  bios_version: "4.17"
  product_uuid: "ec2e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
files:
  sys/hypervisor/uuid: "ec2e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
expected:
  platform: "unknown"
  nodeName: "lab-1"
findings: [platform-unknown]
