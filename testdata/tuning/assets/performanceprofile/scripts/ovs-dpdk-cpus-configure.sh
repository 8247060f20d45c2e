#!/bin/sh
OVS_DPDK_CPUS="{{ .OvsDpdkCpus }}"
PARTITION_TYPE="{{ .PartitionType }}"
