//go:build e2e

package node

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"
)

type credential struct {
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// writeCertificates makes one CA, and NAME.crt and NAME.key for it, the servers, an administrator and the etcd member.
func (l lab) writeCertificates() {
	authority := &x509.Certificate{IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	ca := l.issue("ca", authority, nil)
	l.issue("server", &x509.Certificate{
		DNSNames: []string{"api-int." + domain, "mirror." + domain}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}, ca)
	l.issue("admin", &x509.Certificate{Subject: pkix.Name{Organization: []string{"system:masters"}}}, ca)
	l.issue("peer", &x509.Certificate{DNSNames: []string{nodeName}, IPAddresses: []net.IP{net.ParseIP(nodeIP)}}, ca)
}

// issue signs the certificate with itself if there is no signer.
func (l lab) issue(name string, certificate *x509.Certificate, signer *credential) *credential {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	l.must(err)
	certificate.Subject.CommonName = name
	certificate.NotBefore, certificate.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(0, 1, 0)
	issued := &credential{certificate, key}
	if signer == nil {
		signer = issued
	}
	signed, err := x509.CreateCertificate(rand.Reader, certificate, signer.certificate, key.Public(), signer.key)
	l.must(err)
	encodedKey, err := x509.MarshalECPrivateKey(key)
	l.must(err)
	l.write(name+".crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})))
	l.write(name+".key", string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encodedKey})))
	return issued
}
