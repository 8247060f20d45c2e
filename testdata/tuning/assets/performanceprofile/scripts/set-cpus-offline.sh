#!/bin/sh
echo "probe set-cpus-offline prints {{ .Nothing }} as it is"
