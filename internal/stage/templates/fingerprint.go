package templates

import (
	"fmt"
	"hash/crc32"
)

// checksum is one template's part of a fingerprint.
func checksum(path string, text []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(path)), crc32.IEEETable, text)
}

// Fingerprint tells one set from another. It guards against a mix-up, not against forgery.
func (s *Set) Fingerprint() string {
	var sum uint32
	for _, files := range s.overlays {
		for _, f := range files {
			sum += f.checksum
		}
	}
	return fmt.Sprintf("#%08x", sum)
}
