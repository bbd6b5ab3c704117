all:
  vars:
    openshift_cloudprovider_openstack_region: overridden
  children:
    OSEv3:
      vars:
        openshift_cloudprovider_openstack_auth_url: https://keystone.example:5000/v3
        openshift_cloudprovider_openstack_username: kube
        openshift_cloudprovider_openstack_password: "{{ lookup('env', 'OS_PASSWORD') }}"
        openshift_cloudprovider_openstack_domain_id: default
        openshift_cloudprovider_openstack_tenant_id: 0123
        openshift_cloudprovider_openstack_region: north
        openshift_cloudprovider_openstack_ca_file: |
          -----BEGIN CERTIFICATE-----
          AAAA
          -----END CERTIFICATE-----
        openshift_cloudprovider_openstack_lb_subnet_id: subnet-1
        openshift_cloudprovider_openstack_lb_floating_network_id: !unsafe net-1
        openshift_cloudprovider_openstack_use_octavia: no
        openshift_cloudprovider_openstack_blockstorage_ignore_volume_az: true
        openshift_cloudprovider_openstack_blockstorage_version: v2
      children:
        nodes:
          hosts:
            node1.example: &node {openshift_node_group_name: node-config-compute}
            node2.example: {<<: *node}
