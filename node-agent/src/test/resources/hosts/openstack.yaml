# A Nova guest that is not named like its server. Old kernels print the UUID in upper case.
hostName: worker-1
dmi:
  product_name: "OpenStack Nova"
  product_uuid: "5C1E0A52-7B3D-4E19-9A60-0D2F4B6C8E01"
metadata:
  /openstack/latest/meta_data.json: |
    {"uuid": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "name": "tf-pool-a-0", "hostname": "tf-pool-a-0.novalocal", "availability_zone": "nova", "project_id": "ab5313d0"}
  /latest/meta-data/instance-id: "i-00000001"
  /latest/meta-data/instance-type: "m1.small"
  /latest/meta-data/local-ipv4: "192.0.2.5"
  /latest/meta-data/public-ipv4: "203.0.113.5"
expected:
  platform: "openstack"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "worker-1"
  providerId: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  zone: "nova"
  instanceType: "m1.small"
addresses: ["InternalIP 192.0.2.5", "ExternalIP 203.0.113.5"]
