# With this, the test must fail: the kubelet's unit gives it a log level that is not a number.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 60-master-broken-kubelet
  labels: {machineconfiguration.openshift.io/role: master}
spec:
  config:
    ignition: {version: 3.2.0}
    systemd:
      units:
      - name: kubelet.service
        dropins:
        - name: 90-broken.conf
          contents: |
            [Service]
            Environment=KUBELET_LOG_LEVEL=loud
