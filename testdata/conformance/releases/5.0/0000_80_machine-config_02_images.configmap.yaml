apiVersion: v1
kind: ConfigMap
metadata:
  name: machine-config-operator-images
  namespace: openshift-machine-config-operator
data:
  images.json: |
    {
      "releaseVersion": "5.0.0-rc.0",
      "machineConfigOperator": "quay.example.com/ocp/art@sha256:e9652ac4f7ee4b9e5f95972f47cf53519cdc4d13fc165bd08256d5eb09b04438",
      "infraImage": "quay.example.com/ocp/art@sha256:2e8a495bb8dc0edc8b668e575e944f05510dfd69647400c673e2ca7c45a0685b",
      "keepalivedImage": "quay.example.com/ocp/art@sha256:4942c5b88fd7573c3819ebaab2c300e0f0971befa97068cf0c569547e79afea9",
      "corednsImage": "quay.example.com/ocp/art@sha256:3b3fe3d2cc99d1c886979d6be3b46b448ae32fe92839c3dbe2c3c6a1b09a1e32",
      "haproxyImage": "quay.example.com/ocp/art@sha256:f41eaa4a27f5a0b70ac402568309301e327f99aec1ea7d397037780563ff3d40",
      "baremetalRuntimeCfgImage": "quay.example.com/ocp/art@sha256:37f419bcfc09da47640c61e7d13e43297a21a130e04bdca5cf32a9bd70596d0e",
      "oauthProxy": "quay.example.com/ocp/art@sha256:1f9686340bda7944626755c4dfe5e5caf5994ec4b8f38cebba5a668c2a77076a",
      "kubeRbacProxy": "quay.example.com/ocp/art@sha256:01e3cb7167ea9d152a0af2181182ee36b38b11bd9ca5bea1cf0501e888f4ca58",
      "dockerRegistryImage": "quay.example.com/ocp/art@sha256:99c1143bb12b7a67e846e10521e80a8cb74644fe9d9d995dae947d0c509a0424"
    }
