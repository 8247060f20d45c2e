// Package listen runs an HTTP server with limits on what a client can hold, and stops it cleanly.
package listen

import (
	"context"
	"crypto/tls"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"
)

const (
	maxHeaderBytes = 16 << 10
	// readTimeout also bounds the TLS handshake.
	readTimeout  = 10 * time.Second
	writeTimeout = 2 * time.Minute
	idleTimeout  = time.Minute
	// stopTimeout is how long answers that are under way have to finish.
	stopTimeout = 10 * time.Second
)

// Port is an address to listen on.
type Port struct {
	Address string
	// TLS is nil for plain HTTP.
	TLS *tls.Config
}

// Serve answers on all the ports or on none, until the context ends.
func Serve(ctx context.Context, handler http.Handler, logger *log.Logger, ports ...Port) error {
	server := &http.Server{
		Handler: handler, ErrorLog: logger, MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
	}
	var listeners []net.Listener
	for _, port := range ports {
		listener, err := net.Listen("tcp", port.Address)
		if err != nil {
			return fmt.Errorf("%w; give an address of this host with a free port, "+
				"or stop the server that has this one", err)
		}
		defer func() { _ = listener.Close() }() // the server has closed it, if it got that far
		if port.TLS != nil {
			listener = tls.NewListener(listener, port.TLS)
		}
		listeners = append(listeners, listener)
	}
	failed := make(chan error, len(listeners))
	for _, listener := range listeners {
		logger.Printf("Launching server on %s", listener.Addr()) // diagnose looks for this line
		go func() { failed <- server.Serve(listener) }()
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	logger.Print("Stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if server.Shutdown(grace) != nil {
		logger.Printf("Closing the connections that did not finish within %s", stopTimeout)
		return server.Close()
	}
	return nil
}
