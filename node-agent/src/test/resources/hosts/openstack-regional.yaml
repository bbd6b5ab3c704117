# For a cloud controller that runs with OS_CCM_REGIONAL.
hostName: worker-1
dmi:
  chassis_asset_tag: "OpenTelekomCloud"
metadata:
  /openstack/latest/meta_data.json: |
    {"uuid": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01", "name": "tf-pool-a-0", "hostname": "tf-pool-a-0.novalocal", "availability_zone": "nova", "project_id": "ab5313d0"}
arguments: ["--region", "north", "--regional-provider-id"]
expected:
  platform: "openstack"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "worker-1"
  providerId: "openstack://north/5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  zone: "nova"
  region: "north"
