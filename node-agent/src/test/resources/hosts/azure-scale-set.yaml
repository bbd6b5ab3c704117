# With no zone, the fault domain stands in.
hostName: localhost
dmi:
  chassis_asset_tag: "7783-7084-3265-9085-8269-3286-77"
  product_uuid: "520a1e5c-3d7b-194e-9a60-0d2f4b6c8e01"
metadata:
  /metadata/instance: |
    {
     "compute": {
      "vmId": "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01",
      "name": "pool_3",
      "vmScaleSetName": "pool",
      "osProfile": {
       "computerName": "pool000003"
      },
      "location": "eastus",
      "zone": "",
      "platformFaultDomain": "1",
      "resourceId": "/subscriptions/ab-12/resourceGroups/RG/providers/Microsoft.Compute/virtualMachineScaleSets/pool/virtualMachines/3"
     }
    }
expected:
  platform: "azure"
  instanceId: "5c1e0a52-7b3d-4e19-9a60-0d2f4b6c8e01"
  nodeName: "pool000003"
  providerId: "azure:///subscriptions/ab-12/resourceGroups/rg/providers/Microsoft.Compute/virtualMachineScaleSets/pool/virtualMachines/3"
  zone: "1"
  region: "eastus"
