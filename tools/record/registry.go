package main

import (
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/bootstrap-render/bootstrap-render/internal/upstream"
	"github.com/bootstrap-render/bootstrap-render/test/oci"
	"github.com/bootstrap-render/bootstrap-render/test/releases"
)

// registryAddress is fixed, since it goes into the names.
const registryAddress = "127.0.0.1:5443"

// osRegistry serves the images of os-images.yaml.
type osRegistry struct {
	// pullSpecs are by tag.
	pullSpecs map[string]string
	// programs is a folder of scripts that run the real ones with the registry's certificate trusted.
	programs string
	close    func()
}

func serveOSImages(programs string) (*osRegistry, error) {
	store, r := oci.NewStore(), &osRegistry{pullSpecs: map[string]string{}}
	for _, image := range releases.OSImages() {
		digest := store.Image(oci.Labelled(image.Labels), oci.Tar())
		r.pullSpecs[image.Tag] = registryAddress + "/ocp/os@" + digest
	}
	listener, err := net.Listen("tcp", registryAddress)
	if err != nil {
		return nil, err
	}
	server := &httptest.Server{Listener: listener}
	server.Config = &http.Server{Handler: answerFrom(store), ReadHeaderTimeout: time.Minute}
	server.StartTLS()
	r.programs, err = os.MkdirTemp("", "record-")
	r.close = func() {
		server.Close()
		_ = os.RemoveAll(r.programs) // it holds nothing of worth
	}
	if err == nil {
		err = r.wrap(programs, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	}
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func answerFrom(store *oci.Store) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		folder, digest := path.Split(request.URL.Path)
		if path.Base(folder) == "manifests" {
			w.Header().Set("Content-Type", "application/vnd.oci.image.manifest.v1+json")
		}
		if store.Blobs[digest] == nil && folder != "/v2/" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(store.Blobs[digest]) // the client reports a short answer
	}
}

func (r *osRegistry) wrap(programs string, certificate []byte) error {
	target, err := filepath.Abs(programs)
	err = errors.Join(err, os.Symlink(target, filepath.Join(r.programs, "real")),
		os.WriteFile(filepath.Join(r.programs, "ca.pem"), certificate, 0o600))
	for _, name := range []string{upstream.Operator, upstream.Controller} {
		script := fmt.Sprintf("#!/bin/sh\nSSL_CERT_FILE=\"${0%%/*}/ca.pem\" exec \"${0%%/*}/real/%s\" \"$@\"\n", name)
		err = errors.Join(err, os.WriteFile(filepath.Join(r.programs, name), []byte(script), 0o700))
	}
	return err
}
