#!/bin/sh
echo "probe clear-irqbalance-banned-cpus prints {{ .Nothing }} as it is"
