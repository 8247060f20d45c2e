- name: one narrows the other
  want: node-selector
  says: in the pool a too
  pools: {a: {matchLabels: {infra: ""}}, b: {matchLabels: {infra: "", zone: east}}}
- name: a label and its existence
  want: node-selector
  says: infra
  pools: {a: {matchExpressions: [{key: infra, operator: Exists}]}, b: {matchLabels: {infra: ""}}}
- name: lists that meet
  want: node-selector
  says: zone
  pools:
    a: {matchExpressions: [{key: zone, operator: In, values: [east, west]}]}
    b: {matchExpressions: [{key: zone, operator: In, values: [west, north]}]}
- name: a node with both labels
  want: node-selector
  says: the node n1
  pools: {a: {matchLabels: {infra: ""}}, b: {matchLabels: {storage: ""}}}
  more: "{apiVersion: v1, kind: Node, metadata: {name: n1, labels: {infra: '', storage: ''}}}"
- {name: invalid, want: node-selector, says: operator, pools: {a: {matchExpressions: [{key: infra, operator: in}]}}}
- {name: different labels, pools: {a: {matchLabels: {infra: ""}}, b: {matchLabels: {storage: ""}}}}
- name: one leaves the other out
  pools:
    a: {matchLabels: {infra: ""}, matchExpressions: [{key: storage, operator: DoesNotExist}]}
    b: {matchLabels: {infra: "", storage: ""}}
- name: two zones, each by the other
  pools:
    a: {matchLabels: {infra: ""}, matchExpressions: [{key: zone, operator: NotIn, values: [west]}]}
    b: {matchLabels: {infra: ""}, matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}
- {name: empty, want: empty-pool, says: node-role.kubernetes.io/a, pools: {a: {}}}
- name: at odds with itself
  want: empty-pool
  says: infra
  pools: {a: {matchLabels: {infra: ""}, matchExpressions: [{key: infra, operator: DoesNotExist}]}}
- name: some of the control plane
  want: empty-pool
  says: control-plane
  pools: {a: {matchLabels: {zone: east}, matchExpressions: [{key: node-role.kubernetes.io/control-plane, operator: Exists}]}}
- {name: Windows, want: empty-pool, says: Windows, pools: {a: {matchLabels: {kubernetes.io/os: windows}}}}
- {name: no masters, pools: {a: {matchExpressions: [{key: node-role.kubernetes.io/master, operator: DoesNotExist}]}}}
- {name: placeholder, want: odd-content, says: zone, pools: {a: {matchLabels: {zone: $ZONE}}}}
