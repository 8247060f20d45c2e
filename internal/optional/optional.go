// Package optional reads and makes the pointers that stand for a value that may be absent.
package optional

// Value returns what p points to, or the zero value.
func Value[T any](p *T) T {
	if p == nil {
		return *new(T)
	}
	return *p
}

// Of returns a pointer to a copy of value.
func Of[T any](value T) *T { return &value }
