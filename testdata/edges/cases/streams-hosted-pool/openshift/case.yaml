apiVersion: machineconfiguration.openshift.io/v1alpha1
kind: OSImageStream
metadata: {name: cluster}
spec: {defaultStream: rhel-10}
