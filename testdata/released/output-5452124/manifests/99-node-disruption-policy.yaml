apiVersion: operator.openshift.io/v1
kind: MachineConfiguration
metadata:
  name: cluster
spec:
  managementState: Managed
  nodeDisruptionPolicy:
    files:
    - actions:
      - type: None
      path: /etc/kubernetes/manifests/origin-master.yaml
    - actions:
      - type: None
      path: /etc/kubernetes/manifests/origin-master-api.yaml
    - actions:
      - type: None
      path: /etc/kubernetes/manifests/origin-master-controllers.yaml
    - actions:
      - type: None
      path: /usr/local/bin/bootstrap-render-prepull
    - actions:
      - type: None
      path: /etc/bootstrap-render/prepull
    units:
    - actions:
      - type: None
      name: bootstrap-render-prepull-master.service
    - actions:
      - type: None
      name: bootstrap-render-prepull-worker.service
