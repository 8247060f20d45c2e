# Managed: each member waits for an operator to give it its certificates and its peers.
# Unmanaged: the members find each other through DNS.
apiVersion: operator.openshift.io/v1
kind: Etcd
metadata:
  name: cluster
spec:
  managementState: Managed
