// Package tuning does the work of cluster-node-tuning-operator: it makes the MachineConfigs of workload partitioning,
// and a MachineConfig and a KubeletConfig of each PerformanceProfile. The later stages take them as they take a user's.
package tuning
