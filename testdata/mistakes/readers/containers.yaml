- {name: bare string, want: unloadable-config, says: line 2, files: {/etc/crio/crio.conf.d/a: "[crio.runtime]\nlog_level = debug\n"}}
- {name: in a folder below, want: unloadable-config, says: line 1, files: {/etc/crio/crio.conf.d/b/a.txt: "[crio"}}
- {name: number as a string, want: unloadable-config, says: '"4096"', files: {/etc/crio/crio.conf.d/a: "[crio.runtime]\npids_limit = \"4096\"\n"}}
- {name: string for an array, want: unloadable-config, says: an array, files: {/etc/crio/crio.conf.d/a: "[crio.runtime]\ndefault_env = \"A=hunter2\"\n"}}
- {name: log level, want: unloadable-config, says: verbose, files: {/etc/crio/crio.conf.d/a: "crio.runtime.log_level = 'verbose'"}}
- {name: no table, want: odd-content, says: "[crio.runtime]", files: {/etc/crio/crio.conf.d/a: "pids_limit = 4096\n"}}
- name: a handler has its own keys
  files: {/etc/crio/crio.conf.d/a: "[crio.runtime.runtimes.a]\nseccomp_profile = ''\n[crio.nri]\nenable_nri = true\n"}
- name: private file
  want: unloadable-config
  says: line 1
  files: {/etc/crio/crio.conf.d/a: "a = hunter2\n"}
  modes: {/etc/crio/crio.conf.d/a: 0600}
- {name: storage.conf, want: unloadable-config, says: line 2, files: {/etc/containers/storage.conf: "[storage]\ndriver: overlay\n"}}
- {name: containers.conf, want: unloadable-config, says: podman, files: {/etc/containers/containers.conf.d/a.conf: "[engine]\n[engine]\n"}}
- {name: TOML named yaml, want: unloadable-config, says: registries.conf.d, files: {/etc/containers/registries.d/a.yaml: "a = 1\n"}}

- {name: policy with a trailing comma, want: unloadable-config, says: line 1, files: {/etc/containers/policy.json: '{"default": [{"type": "reject"},]}'}}
- {name: policy with no default, want: unloadable-config, says: default, files: {/etc/containers/policy.json: '{"transports": {}}'}}
- {name: policy of an unknown type, want: unloadable-config, says: accept, files: {/etc/containers/policy.json: '{"default": [{"type": "accept"}]}'}}
- {name: policy rejects all, want: payload-shut-out, says: '"default"', files: {/etc/containers/policy.json: '{"default": [{"type": "reject"}]}'}}
- name: policy lets the payload in
  files:
    /etc/containers/policy.json: |
      {"default": [{"type": "reject"}], "transports": {"docker": {
        "quay.io": [{"type": "reject"}], "quay.io/openshift-release-dev": [{"type": "insecureAcceptAnything"}]}}}

- {name: blocked URL, want: registry-name, says: write a.example.com, registries: {blockedRegistries: ["https://u:hunter2@a.example.com/"]}}
- {name: allowed URL, want: registry-name, says: "docker://a.example.com", registries: {allowedRegistries: [quay.io, "docker://a.example.com"]}}
- {name: search with a path, want: registry-name, says: quay.io/a, registries: {containerRuntimeSearchRegistries: [quay.io/a]}}
- {name: two in one, want: odd-content, says: one registry, registries: {insecureRegistries: ["a.example.com, b.example.com"]}}
- {name: sound names, registries: {containerRuntimeSearchRegistries: ["10.0.0.1:5000", quay.io], blockedRegistries: ["*.quay.io", quay.io/a]}}
- {name: only the release image, want: payload-shut-out, says: ocp-v4.0-art-dev, registries: {allowedRegistries: [quay.io/openshift-release-dev/ocp-release]}}
- {name: a wildcard lacks its own domain, want: payload-shut-out, says: ocp-release, registries: {allowedRegistries: ["*.quay.io"]}}
- {name: the namespace, registries: {allowedRegistries: [quay.io/openshift-release-dev]}}
- {name: OKD, version: 4.20.0-okd-scos.1, registries: {allowedRegistries: [quay.io/okd]}}
- {name: blocked, want: payload-shut-out, says: '"quay.io"', registries: {blockedRegistries: [quay.io]}}
- name: the release image is blocked and mirrored
  registries: {blockedRegistries: [quay.io/openshift-release-dev/ocp-release]}
  more: |
    apiVersion: config.openshift.io/v1
    kind: ImageDigestMirrorSet
    metadata: {name: a}
    spec: {imageDigestMirrors: [{source: quay.io/openshift-release-dev, mirrors: [a.example.com/release]}]}
- name: a signature that the release lacks
  want: payload-shut-out
  says: spec.scopes[1]
  more: |
    apiVersion: config.openshift.io/v1
    kind: ClusterImagePolicy
    metadata: {name: a}
    spec:
      scopes: [quay.io/a, quay.io/openshift-release-dev]
      policy: {rootOfTrust: {policyType: PublicKey, publicKey: {keyData: a2V5}}}
- name: mirror as a URL
  want: invalid-value
  says: no scheme
  more: |
    apiVersion: config.openshift.io/v1
    kind: ImageDigestMirrorSet
    metadata: {name: a}
    spec: {imageDigestMirrors: [{source: a.example.com, mirrors: ["https://b.example.com"]}]}
- {name: table twice, want: unloadable-config, says: crio.runtime', files: {/etc/crio/crio.conf.d/a: "[crio.runtime]\n[crio.runtime]\n"}}
- {name: secret line, want: unloadable-config, says: line 1, files: {/etc/crio/crio.conf.d/a: "password = hunter2\n"}}
- {name: placeholder, want: odd-content, says: $REGISTRY, registries: {containerRuntimeSearchRegistries: [$REGISTRY]}}
