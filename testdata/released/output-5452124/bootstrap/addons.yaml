apiVersion: bootstrap-render/v1
kind: Addons
nodes:
- labels:
    region: infra
  name: master-0
  schedulable: false
