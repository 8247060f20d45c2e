# The image is rhel-coreos of ../../../../releases/os-images.yaml, as tools/record serves it.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-case
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
  osImageURL: 127.0.0.1:5443/ocp/os@sha256:682c94664b6377b1f03169bb79b375043f909f0d881bd27e245766e71916ee6a
