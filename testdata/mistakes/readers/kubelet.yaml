- {name: unknown signal, want: kubelet-setting, says: memory.available, kubelet: {evictionHard: {memory.availabe: 1Gi}}}
- {name: threshold in MB, want: kubelet-setting, says: 500MB, kubelet: {evictionHard: {memory.available: 500MB}}}
- {name: threshold of zero, want: kubelet-setting, says: '"0%"', kubelet: {evictionHard: {memory.available: "0"}}}
- {name: over all, want: kubelet-setting, says: 110%, kubelet: {evictionHard: {nodefs.available: 110%}}}
- {name: flag syntax, want: kubelet-setting, says: <10%, kubelet: {evictionHard: {nodefs.available: <10%}}}
- {name: no periods at all, want: kubelet-setting, says: nodefs.available, kubelet: {evictionSoft: {nodefs.available: 10%}}}
- name: period with no unit
  want: kubelet-setting
  says: '"90"'
  kubelet: {evictionSoft: {nodefs.available: 10%}, evictionSoftGracePeriod: {nodefs.available: "90"}}
- {name: reclaim of nothing, want: kubelet-setting, says: 0%, kubelet: {evictionMinimumReclaim: {nodefs.available: 0%}}}
- name: sound eviction
  kubelet:
    evictionHard: {memory.available: 5.5%, pid.available: "1000", imagefs.available: 0%}
    evictionSoft: {nodefs.available: 100%}
    evictionSoftGracePeriod: {imagefs.inodesFree: 0s}
    evictionMinimumReclaim: {memory.available: 0Mi}

- {name: reserve in GB, want: kubelet-setting, says: 1GB, kubelet: {systemReserved: {memory: 1GB}}}
- {name: unknown resource, want: kubelet-setting, says: hugepages-1Gi, kubelet: {kubeReserved: {hugepages-1Gi: 1Gi}}}
- {name: negative, want: kubelet-setting, says: -1Gi, kubelet: {kubeReserved: {memory: -1Gi}}}
- {name: cpu in Mi, want: kubelet-setting, says: 500Mi, kubelet: {systemReserved: {cpu: 500Mi}}}
- {name: memory in thousandths, want: odd-content, says: 512Mi, kubelet: {systemReserved: {memory: 512m}}}
- {name: replaced by the flag, want: odd-content, says: '"memory"', kubelet: {systemReserved: {memroy: 1Gi}}}
- name: not replaced by the drop-in
  version: "5.0"
  want: kubelet-setting
  says: memroy
  unlike: this release has no flag
  kubelet: {systemReserved: {memroy: 1Gi}}
- {name: bad CPU list, want: kubelet-setting, says: "0, 1", kubelet: {reservedSystemCPUs: "0, 1"}}
- {name: CPU list replaces cpu, kubelet: {reservedSystemCPUs: "0", kubeReserved: {cpu: lots}}}

- name: sum with the defaults
  want: kubelet-setting
  says: 1124Mi
  kubelet: {memoryManagerPolicy: Static, reservedMemory: [{numaNode: 0, limits: {memory: 1Gi}}]}
- {name: right sum with the defaults, kubelet: {memoryManagerPolicy: Static, reservedMemory: [{numaNode: 0, limits: {memory: 1124Mi}}]}}
- name: another threshold drops the default one
  kubelet: {memoryManagerPolicy: Static, evictionHard: {nodefs.available: 10%}, reservedMemory: [{numaNode: 0, limits: {memory: 1Gi}}]}
- name: merged thresholds keep it
  want: kubelet-setting
  says: 1124Mi
  kubelet:
    memoryManagerPolicy: Static
    mergeDefaultEvictionSettings: true
    evictionHard: {nodefs.available: 10%}
    reservedMemory: [{numaNode: 0, limits: {memory: 1Gi}}]
- name: sum over NUMA nodes
  unlike: it needs two NUMA nodes
  kubelet:
    memoryManagerPolicy: Static
    systemReserved: {memory: 2Gi}
    reservedMemory: [{numaNode: 0, limits: {memory: 1Gi}}, {numaNode: 1, limits: {memory: 1124Mi}}]
- name: auto-sized, so only the node can tell
  version: "4.22"
  unlike: the sum depends on the node
  kubelet: {memoryManagerPolicy: Static, reservedMemory: [{numaNode: 0, limits: {memory: 3Gi}}]}
- {name: static with nothing, want: kubelet-setting, says: 1124Mi, kubelet: {memoryManagerPolicy: Static}}
- {name: no policy so no sum, kubelet: {reservedMemory: [{numaNode: 0, limits: {memory: 3Gi}}]}}
- {name: reservation of zero, want: kubelet-setting, says: zero, kubelet: {reservedMemory: [{numaNode: 0, limits: {memory: "0"}}]}}
- name: huge pages
  want: kubelet-setting
  says: hugepages-2Mi
  kubelet: {memoryManagerPolicy: Static, reservedMemory: [{numaNode: 0, limits: {memory: 1124Mi, hugepages-2Mi: 2Mi}}]}

- {name: high under the default low, want: kubelet-setting, says: "75", kubelet: {imageGCHighThresholdPercent: 75}}
- {name: both lowered, kubelet: {imageGCHighThresholdPercent: 75, imageGCLowThresholdPercent: 0}}
- {name: ages, want: kubelet-setting, says: 1m0s, kubelet: {imageMaximumGCAge: 1m}}
- {name: shutdown, want: kubelet-setting, says: 20s, kubelet: {shutdownGracePeriodCriticalPods: 20s}}
- {name: pulls, want: kubelet-setting, says: serializeImagePulls, kubelet: {serializeImagePulls: true, maxParallelImagePulls: 4}}
- {name: parallel pulls, kubelet: {maxParallelImagePulls: 4}}
- {name: policy in capitals, want: kubelet-setting, says: '"static"', kubelet: {cpuManagerPolicy: Static}}
- {name: policy in lower case, want: kubelet-setting, says: '"Static"', kubelet: {memoryManagerPolicy: static}}
- {name: topology, want: kubelet-setting, says: single-numa-node, kubelet: {topologyManagerPolicy: single-numa}}
- {name: static with no CPU, want: kubelet-setting, says: '"0"', kubelet: {cpuManagerPolicy: static, systemReserved: {cpu: "0"}}}
- {name: static with the default CPU, kubelet: {cpuManagerPolicy: static}}
- {name: options with no policy, want: kubelet-setting, says: full-pcpus-only, kubelet: {cpuManagerPolicyOptions: {full-pcpus-only: "true"}}}
- {name: enforced with no cgroup, want: kubelet-setting, says: systemReservedCgroup, kubelet: {enforceNodeAllocatable: [pods, system-reserved]}}
- {name: the templates have the cgroup, version: "4.22", unlike: the templates differ, kubelet: {enforceNodeAllocatable: [pods, system-reserved]}}
- {name: cgroup and CPU list, want: kubelet-setting, says: /a.slice, kubelet: {kubeReservedCgroup: /a.slice, reservedSystemCPUs: "0"}}
- {name: one log file, want: kubelet-setting, says: 2 or more, kubelet: {containerLogMaxFiles: 1}}
- {name: log size in MB, want: kubelet-setting, says: 50MB, kubelet: {containerLogMaxSize: 50MB}}
- {name: sysctl of the whole node, want: kubelet-setting, says: vm.swappiness, kubelet: {allowedUnsafeSysctls: [vm.swappiness]}}
- {name: sysctls of a pod, kubelet: {allowedUnsafeSysctls: [kernel.msg*, net.core.somaxconn, kernel.sem]}}

- {name: not YAML, as: 99-z, want: unloadable-config, says: line 1, files: {/etc/kubernetes/kubelet.conf: "\tmaxPods: 1"}}
- {name: empty, as: 99-z, want: unloadable-config, says: KubeletConfig, files: {/etc/kubernetes/kubelet.conf: ""}}
- name: wrong type
  as: 99-z
  want: unloadable-config
  says: maxPods
  files: {/etc/kubernetes/kubelet.conf: "kind: KubeletConfiguration\napiVersion: kubelet.config.k8s.io/v1beta1\nmaxPods: \"9\"\n"}
- name: only a fragment
  as: 99-z
  want: kubelet-setting
  says: clusterDNS
  unlike: the kubelet starts, and is of no use
  files: {/etc/kubernetes/kubelet.conf: "kind: KubeletConfiguration\napiVersion: kubelet.config.k8s.io/v1beta1\nmaxPods: 9\n"}
- name: whole
  as: 99-z
  want: generated-file
  says: no longer apply
  unlike: it needs a node's files
  files:
    /etc/kubernetes/kubelet.conf: |
      {"kind": "KubeletConfiguration", "apiVersion": "kubelet.config.k8s.io/v1beta1", "clusterDNS": ["172.30.0.10"],
       "clusterDomain": "cluster.local", "staticPodPath": "/etc/kubernetes/manifests", "authentication": {}}
- name: drop-in with no kind
  version: "4.21"
  want: unloadable-config
  says: "kind: KubeletConfiguration"
  files: {/etc/openshift/kubelet.conf.d/a.conf: "maxPods: 9\n"}
- name: sound drop-in
  version: "4.21"
  files: {/etc/openshift/kubelet.conf.d/a.conf: "kind: KubeletConfiguration\napiVersion: kubelet.config.k8s.io/v1beta1\nmaxPods: 9\n"}
- {name: placeholder, want: odd-content, says: $MEMORY, unlike: another tool fills it in, kubelet: {systemReserved: {memory: $MEMORY}}}
