apiVersion: v1
items:
- apiVersion: v1
  data:
    images.json: |
      {
        "releaseVersion": "4.20.30",
        "machineConfigOperator": "quay.example.com/ocp/art@sha256:39f269c3664ffdb674f0be0e8331b7a915acacc06bab19e79e4e8bb8fc629e1c",
        "infraImage": "quay.example.com/ocp/art@sha256:dda1f5f0ff85559408cd386e695fca1207c809be706d24246367a7ffbbe5334c",
        "keepalivedImage": "quay.example.com/ocp/art@sha256:9b5a5db4318a36babee692e2a1e009b78e593fd10150557e806970f574ef6c3d",
        "corednsImage": "quay.example.com/ocp/art@sha256:89cc7ae811f85cd1382333c43e01eb35b1755a58ad04ec792df1c3dac47f0eba",
        "haproxyImage": "quay.example.com/ocp/art@sha256:5d02ec4244fe29fd8c3577a56f2b1ff2b4cc2404b2d7247bda8ee3c8734a43fd",
        "baremetalRuntimeCfgImage": "quay.example.com/ocp/art@sha256:e0bad03edbb3f70de99d7aace9a83d78e38d594ed8fc159b499ac5ea6635ab21",
        "oauthProxy": "quay.example.com/ocp/art@sha256:69dd71d89ff3c4d83f874c30764431f97443dc7364e7278a152811e719fe5ae5",
        "kubeRbacProxy": "quay.example.com/ocp/art@sha256:bec285b2baf95185a2d6767d78f7c526a58fb0724c4a6526226dbe9dd2b2f3e7"
      }
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: machine-config-operator-images
    namespace: openshift-machine-config-operator
    resourceVersion: "4231"
    uid: c65c8d37-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    baseOSContainerImage: quay.example.com/ocp/art@sha256:acfab18e1cc11fe38295a05f001f5ab2718a4cd3b1dc8a2c7adb2404639ee227
    baseOSExtensionsContainerImage: quay.example.com/ocp/art@sha256:56935b145dd236d1eef029351dbe3dba7141f0c2540c8f827f22f0521d0c87c7
    osImageURL: ""
    releaseVersion: 4.20.30
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: machine-config-osimageurl
    namespace: openshift-machine-config-operator
    resourceVersion: "1920"
    uid: 2add8a40-0000-4000-8000-000000000000
- apiVersion: v1
  data:
    ca-bundle.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBnzCCAUWgAwIBAgIUXht6XWbWccsV5NZBc8BlxnYA6pEwCgYIKoZIzj0EAwIw
      JDEQMA4GA1UECwwHZXhhbXBsZTEQMA4GA1UEAwwHcm9vdC1jYTAgFw0yNjEyMjUw
      NTAwMTdaGA8yMTI2MTIwMTA1MDAxN1owJDEQMA4GA1UECwwHZXhhbXBsZTEQMA4G
      A1UEAwwHcm9vdC1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABPGYqTdlMkZG
      f5VsNY4OhZwspgghs9vsqMJDDQ95ex55aChS+cnjRGb69emkaNNNM6Ajtjb4m9sy
      2Jb0xjYEG82jUzBRMB0GA1UdDgQWBBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAfBgNV
      HSMEGDAWgBQOY+LoaVuBIyGnz0yDdFSAMrg9pDAPBgNVHRMBAf8EBTADAQH/MAoG
      CCqGSM49BAMCA0gAMEUCIQCh93LQkxIVXse+2k9vsoPlZOHW3kO+eqhsQ8eiSLKl
      eQIgfL4jQPV/qduK/1JNC8YUutIO2jfWUoOv6TmoKcCwHJE=
      -----END CERTIFICATE-----
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-01-05T10:00:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          .: {}
      manager: cluster-bootstrap
      operation: Update
      time: "2026-01-05T10:00:00Z"
    name: machine-config-server-ca
    namespace: openshift-machine-config-operator
    resourceVersion: "2136"
    uid: 35cb3e08-0000-4000-8000-000000000000
kind: List
metadata:
  resourceVersion: ""
