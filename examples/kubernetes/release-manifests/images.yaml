apiVersion: v1
kind: ConfigMap
metadata:
  name: machine-config-operator-images
  namespace: openshift-machine-config-operator
data:
  # infraImage is the pause image. With etcd, each master gets an etcd-member pod. No node pulls the last.
  images.json: |
    {
      "releaseVersion": "4.20.30",
      "infraImage": "quay.example.com/demo/pause:3.10",
      "etcd": "quay.example.com/demo/etcd:3",
      "clusterEtcdOperatorImage": "quay.example.com/demo/etcd-operator:1",
      "machineConfigOperator": "quay.example.com/demo/unused:1"
    }
---
# The node keeps the OS that it has, but a rendered config always names one.
apiVersion: v1
kind: ConfigMap
metadata:
  name: machine-config-osimageurl
  namespace: openshift-machine-config-operator
data:
  baseOSContainerImage: quay.example.com/demo/unused:1
  baseOSExtensionsContainerImage: quay.example.com/demo/unused:1
