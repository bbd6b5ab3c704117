# IMDSv2 is required.
hostName: ip-10-0-1-7.eu-west-1.compute.internal
dmi:
  sys_vendor: "Amazon EC2"
  board_asset_tag: "i-0aaa1111bbbb2222c"
metadata:
  /latest/api/token: "fake-imds-token"
  /latest/dynamic/instance-identity/document: |
    {"instanceId": "i-0aaa1111bbbb2222c", "availabilityZone": "eu-west-1a", "region": "eu-west-1", "instanceType": "m5.large", "privateIp": "10.0.1.7"}
  /latest/meta-data/local-hostname: "ip-10-0-1-7.eu-west-1.compute.internal"
  /latest/meta-data/ipv6: "2001:DB8:0::7"
expected:
  platform: "aws"
  instanceId: "i-0aaa1111bbbb2222c"
  nodeName: "ip-10-0-1-7.eu-west-1.compute.internal"
  providerId: "aws:///eu-west-1a/i-0aaa1111bbbb2222c"
  zone: "eu-west-1a"
  region: "eu-west-1"
  instanceType: "m5.large"
addresses: ["InternalIP 10.0.1.7", "InternalIP 2001:db8::7"]
