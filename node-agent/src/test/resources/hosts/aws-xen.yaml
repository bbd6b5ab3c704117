# Xen shows the 'ec2' prefix in the other byte order.
hostName: localhost
dmi:
  sys_vendor: "Xen"
  bios_version: "4.11.amazon"
  product_uuid: "45E12AEC-DCD1-B213-94ED-012345ABCDEF"
metadata:
  /latest/api/token: "fake-imds-token"
  /latest/dynamic/instance-identity/document: |
    {"instanceId": "i-0aaa1111bbbb2222c", "availabilityZone": "eu-west-1a", "region": "eu-west-1", "instanceType": "m5.large", "privateIp": "10.0.1.7"}
  /latest/meta-data/local-hostname: "ip-10-0-1-7.eu-west-1.compute.internal"
expected:
  platform: "aws"
  instanceId: "i-0aaa1111bbbb2222c"
  nodeName: "ip-10-0-1-7.eu-west-1.compute.internal"
  providerId: "aws:///eu-west-1a/i-0aaa1111bbbb2222c"
  zone: "eu-west-1a"
  region: "eu-west-1"
  instanceType: "m5.large"
addresses: ["InternalIP 10.0.1.7"]
