# Nova on Ironic: the firmware is the board's, and there is only a drive.
hostName: localhost
dmi:
  sys_vendor: "Dell Inc."
  product_uuid: "9d4f2b73-1a6e-4c85-b237-6e8a0c1d3f02"
files:
  dev/disk/by-label/config-2/openstack/latest/meta_data.json: |
    {"uuid": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "name": "tf-pool-a-0", "hostname": "tf-pool-a-0.novalocal", "availability_zone": "nova", "project_id": "ab5313d0"}
expected:
  platform: "openstack"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "tf-pool-a-0"
  providerId: "openstack:///5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  zone: "nova"
findings: [source-skipped]
