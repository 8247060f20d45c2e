//go:build !go1.26

package merge

// allowingMD5 cannot lift GODEBUG=fips140=only before Go 1.26.
func allowingMD5(hash func()) { hash() }
