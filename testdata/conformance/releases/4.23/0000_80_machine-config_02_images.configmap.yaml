apiVersion: v1
kind: ConfigMap
metadata:
  name: machine-config-operator-images
  namespace: openshift-machine-config-operator
data:
  images.json: |
    {
      "releaseVersion": "4.23.0-rc.0",
      "machineConfigOperator": "quay.example.com/ocp/art@sha256:401e9f6f4782348c58b7b0a9e513b32c106c832faff98096ce9ac2c535875cb9",
      "infraImage": "quay.example.com/ocp/art@sha256:954f2294349a3b796cad689b705a89dd8ffd1674819ea8480b53d8440303ebf6",
      "keepalivedImage": "quay.example.com/ocp/art@sha256:60c48d901d6c5c94a61c507fcc505ee0563ed79d38c92f3206eb2cf5955b3e81",
      "corednsImage": "quay.example.com/ocp/art@sha256:679cc7b7ab7d97aa7346157303331b2a43a84b52b861bdaf2b2bad73b9c25b3a",
      "haproxyImage": "quay.example.com/ocp/art@sha256:0db5b38f8a4af3c1948dc477e8b0881e3164c66b6c0a47b3e249b4fb4f97c508",
      "baremetalRuntimeCfgImage": "quay.example.com/ocp/art@sha256:4e366ec44ff4bd01acf1defb66d891874d01a11a523467e72d3c3318fd81fedb",
      "oauthProxy": "quay.example.com/ocp/art@sha256:cff06f5e545ae595ad024820dc82a3fb3d8fa2c31f13b19e308ce8d8493b3b1d",
      "kubeRbacProxy": "quay.example.com/ocp/art@sha256:159602bef62f60421add21f7598bb3941b7654657da47b0f403ae0f54541575e",
      "dockerRegistryImage": "quay.example.com/ocp/art@sha256:b3812976cb709f6d0e9ae041f526ba1897b70d14d6dc24d11ad66b4f11f5753d"
    }
