# shellcheck shell=bash
# Written by "bootstrap-render inject". bootkube.sh sources this file, and the arguments are the
# command with which it would have run "machine-config-operator bootstrap".
#
# Every failure is handled where it occurs: bash ignores "set -e" if the caller stands in an "if".
bootstrap_render_step() (
	program=/usr/local/bin/bootstrap-render
	addons=/etc/bootstrap-render/addons.yaml
	served=/etc/mcs/bootstrap
	keys=/etc/ssl/mcs
	# The rendered configs hold the pull secret, and the gather script copies all of /opt/openshift.
	work=/var/lib/bootstrap-render

	upstream=("$@")
	assets=$PWD operator='' release='' version='' dest='' previous='' before=''
	for word in "$@"; do
		case $previous in
		--dest-dir | --release-image | --payload-version) word=$previous=$word ;;
		esac
		case $word in
		bootstrap) [[ $previous == /* ]] && operator=$before || operator=$previous ;;
		--dest-dir=*) dest=${word#*=} ;;
		--release-image=*) release=${word#*=} ;;
		--payload-version=*) version=${word#*=} ;;
		*:/assets | *:/assets:*) word=${word#--volume=} assets=${word%%:/assets*} ;;
		esac
		before=$previous previous=$word
	done

	say() { echo "bootstrap-render: $*" >&2; }

	render() {
		status=0
		"$program" render "${flags[@]}" "$@" >"$work/names" 2>"$work/findings" || status=$?
	}

	found() { grep -qE "\\[($1)\\]\$" "$work/findings"; }

	# Nobody can correct the payload, or what another operator wrote. A crash exits with 2 as well.
	is_users_error() {
		local line
		while read -r line; do
			case $line in
			"$assets"/manifests/*': error: '* | "$assets"/openshift/*': error: '* | "$addons"*': error: '*) return 0 ;;
			esac
		done <"$work/findings"
		return 1
	}

	# copy_out IMAGE FOLDER NAME returns 1 if the image cannot be pulled, and 2 if it lacks the folder.
	copy_out() {
		local container status=0
		[ -d "$work/$3" ] && return 0
		rm -rf "$work/partial"
		container=$(podman create "$1") || return 1
		podman cp "$container:$2" "$work/partial" && mv "$work/partial" "$work/$3" || status=2
		podman rm "$container" >/dev/null || true
		return "$status"
	}

	# leave_to_upstream REASON ends the step. The add-ons are plain manifests, which upstream reads too.
	leave_to_upstream() {
		say "leaving this step to machine-config-operator and machine-config-controller, because $1"
		say "the install continues as it would without bootstrap-render"
		if [ -f "$addons" ] && [ ! -d "$work/out/manifests" ]; then
			say "the MachineConfigs of $addons will not be installed; adding them later reboots the nodes"
		fi
		for file in "$work"/out/manifests/99-*; do
			[ ! -f "$file" ] || cp "$file" "$assets/manifests/" || exit
		done
		"${upstream[@]}"
		exit
	}

	# server_pod prints the static pod that gives the masters their config. Its names are upstream's, which
	# bootkube.sh and the gather script go by. The image is only a place to run in.
	server_pod() {
		cat <<END
apiVersion: v1
kind: Pod
metadata:
  name: bootstrap-machine-config-operator
  annotations:
    target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
spec:
  hostNetwork: true
  priorityClassName: system-node-critical
  tolerations: [{operator: Exists}]
  containers:
  - name: machine-config-server
    image: '$operator'
    imagePullPolicy: IfNotPresent
    command: ['$program']
    args:
    - bootstrap
    - --server-basedir=$served
    - --bootstrap-kubeconfig=${served%/*}/kubeconfig
    - --cert=$keys/tls.crt
    - --key=$keys/tls.key
    securityContext: {privileged: true}
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - {name: program, mountPath: '$program', readOnly: true}
    - {name: served, mountPath: '${served%/*}', readOnly: true}
    - {name: keys, mountPath: '$keys', readOnly: true}
  volumes:
  - {name: program, hostPath: {path: '$program'}}
  - {name: served, hostPath: {path: '${served%/*}'}}
  - {name: keys, hostPath: {path: '$keys'}}
END
	}

	# A program that runs on the node may not run in the image, whose C library can be older.
	can_serve() {
		podman run --rm --net=none --privileged --volume="$program:$program:ro" --entrypoint="$program" "$operator" \
			bootstrap --server-basedir="$served" --help >/dev/null
	}

	# choose_server puts our server's pod in the place of the render's own, which runs upstream's server.
	choose_server() {
		if grep -qx '  fips: true' "$served"/machine-configs/*; then
			say "machine-config-server will serve them, because this is a FIPS cluster"
		elif ! can_serve; then
			say "machine-config-server will serve them, because $program cannot run as the server in the pod's image"
		else
			server_pod >"$dest/bootstrap/machineconfigoperator-bootstrap-pod.yaml" || exit
			say "bootstrap-render will serve them, in the container machine-config-server"
		fi
	}

	# systemd runs bootkube.sh again after a failure, so take back what an earlier try has left.
	for file in "$work"/out/manifests/99-*; do
		[ ! -f "$file" ] || rm -f "$assets/manifests/${file##*/}" || exit
	done
	rm -rf "$work/out" "${served:?}"/* && mkdir -p "$work" && chmod 0700 "$work" || exit

	if [[ -z $operator || -z $release || $dest != /assets/* ]]; then
		leave_to_upstream "its command names no --release-image, or no --dest-dir under /assets"
	fi
	status=0
	copy_out "$release" /release-manifests payload && copy_out "$operator" /etc/mcc/templates templates || status=$?
	case $status in
	1)
		say "cannot pull the release image or its machine-config-operator image; podman's error is above"
		say "check the pull secret, the mirrors and the proxy; bootkube.service will try again"
		exit 1
		;;
	2) leave_to_upstream "the payload or the templates could not be copied out of their image" ;;
	esac

	flags=(--assets="$assets" --templates="$work/templates" --release-image="$release" --dest-dir="$work/out")
	[ -z "$version" ] || flags+=(--payload-version="$version")
	[ ! -f "$addons" ] || flags+=(--addons="$addons")
	render --release-manifests="$work/payload"
	if found needs-registry; then
		# Upstream's controller asks the registry for the OS images' labels too.
		say "reading the labels of the OS images from the registry"
		render --release="docker://$release" --cache-dir="$work/cache" \
			--arch="$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')"
	fi
	cat "$work/findings" >&2

	if found 'unread-build|unpromised-release|unsettled-build'; then
		leave_to_upstream "this build of OpenShift is newer than bootstrap-render, or unknown to it"
	elif found 'needs-registry|image-unavailable|invalid-image'; then
		leave_to_upstream "the registry did not tell which OS image this release uses"
	elif found 'unsupported|limit|name-unknown|incomplete-input'; then
		leave_to_upstream "bootstrap-render cannot be sure to render what the cluster will, as it says above"
	elif [ "$status" -eq 2 ] && is_users_error; then
		say "nothing was rendered; on this node, correct the file that the error above names, and bootkube.service" \
			"will try again. To install without bootstrap-render and its add-ons instead, run: sudo rm $program"
		exit "$status"
	elif [ "$status" -ne 0 ] || [ ! -d "$work/out/mcs" ]; then
		leave_to_upstream "$program rendered nothing on this node, and exited with status $status"
	fi

	# bootkube.sh takes the first program's files from its --dest-dir, and the server reads the second's.
	dest=$assets/${dest#/assets/}
	mkdir -p "$dest" "$served" || exit
	for folder in "$work"/out/*; do
		case ${folder##*/} in
		fragments | static-pods) ;;
		mcs) cp -R "$folder"/* "$served/" || exit ;;
		*) cp -R "$folder" "$dest/" || exit ;;
		esac
	done
	sync "$served"/*/* || exit
	say "the rendered MachineConfigs are in $served:"
	cat "$work/names"
	choose_server
)

bootstrap_render_step "$@"
