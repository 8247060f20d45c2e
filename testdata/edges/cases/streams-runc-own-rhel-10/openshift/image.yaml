# The image is rhel-coreos-10 of ../../../../releases/os-images.yaml, as tools/record serves it.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-case
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  osImageURL: 127.0.0.1:5443/ocp/os@sha256:7f37ce4c306f65d7cf09a75b4886277cddaae7a2387c6f78ebaf51222ca1a48a
