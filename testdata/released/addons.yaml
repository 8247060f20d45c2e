apiVersion: bootstrap-render/v1
kind: Addons
prepull:
- pools: [master, worker]
  images: [pod, quay.example.com/agent:1.4]
systemContainers:
- name: origin-master
  pool: master
  image: quay.example.com/origin:v3.11.0
  components: [api, controllers]
  args: [--loglevel=2]
  env: {CONFIG_FILE: /etc/origin/master/master-config.yaml}
  mounts:
  - {hostPath: /etc/origin/master, readOnly: true}
nodes:
- name: master-0
  schedulable: false
  labels: {region: infra}
