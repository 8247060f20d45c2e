#!/bin/sh
echo "probe hugepages-allocation prints {{ .Nothing }} as it is"
