apiVersion: bootstrap-render/v1
kind: Addons
prepull:
- pools: [master, worker]
  images: [quay.example.com/demo/pause:3.10, quay.example.com/demo/tools:1]
systemContainers:
- name: agent
  pool: master
  image: quay.example.com/demo/agent:1.4
  components: [api, controllers]
  args: [--loglevel=2, '--banner=it''s "$(COMMAND)" & 100%']
  env: {CONFIG_FILE: /config/agent.conf, PRICE: $$5 $(COMMAND)}
  mounts:
  - {hostPath: /etc/agent, mountPath: /config, readOnly: true}
  - {hostPath: /var/tmp}
nodes:
- name: master-0
  schedulable: false
  labels: {node-role.kubernetes.io/control-plane: "", region: infra}
