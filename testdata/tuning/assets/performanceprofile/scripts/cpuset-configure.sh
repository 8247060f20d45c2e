#!/bin/sh
echo "probe for {{ .OvsSliceName }}"
