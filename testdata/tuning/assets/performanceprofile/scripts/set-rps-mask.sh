#!/bin/sh
echo "probe set-rps-mask prints {{ .Nothing }} as it is"
