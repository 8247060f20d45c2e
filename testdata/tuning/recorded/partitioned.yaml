apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  creationTimestamp: null
  labels:
    machineconfiguration.openshift.io/role: master
  name: 01-master-cpu-partitioning
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      config:
        replace:
          verification: {}
      proxy: {}
      security:
        tls: {}
      timeouts: {}
      version: 3.2.0
    passwd: {}
    storage:
      files:
      - contents:
          source: data:text/plain;charset=utf-8;base64,eyJtYW5hZ2VtZW50IjogeyJjcHVzZXQiOiAiIn0sICJwcm9iZSI6IHt9fQo=
          verification: {}
        group: {}
        mode: 420
        path: /etc/kubernetes/openshift-workload-pinning
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBwaW5uaW5nIGZvciBtYW5hZ2VtZW50OiAiY3B1c2V0IiA9ICIiCg==
          verification: {}
        group: {}
        mode: 420
        path: /etc/crio/crio.conf.d/01-workload-pinning-default.conf
        user: {}
    systemd: {}
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: ""
  osImageURL: ""
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  creationTimestamp: null
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 01-worker-cpu-partitioning
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      config:
        replace:
          verification: {}
      proxy: {}
      security:
        tls: {}
      timeouts: {}
      version: 3.2.0
    passwd: {}
    storage:
      files:
      - contents:
          source: data:text/plain;charset=utf-8;base64,eyJtYW5hZ2VtZW50IjogeyJjcHVzZXQiOiAiIn0sICJwcm9iZSI6IHt9fQo=
          verification: {}
        group: {}
        mode: 420
        path: /etc/kubernetes/openshift-workload-pinning
        user: {}
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBwcm9iZSBwaW5uaW5nIGZvciBtYW5hZ2VtZW50OiAiY3B1c2V0IiA9ICIiCg==
          verification: {}
        group: {}
        mode: 420
        path: /etc/crio/crio.conf.d/01-workload-pinning-default.conf
        user: {}
    systemd: {}
  extensions: null
  fips: false
  kernelArguments: null
  kernelType: ""
  osImageURL: ""
