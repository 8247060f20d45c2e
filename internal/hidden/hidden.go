// Package hidden gives a public struct a field that the module's other packages can reach, and its users cannot.
package hidden

// Field is embedded under an unexported alias. It adds no exported field or method to the struct.
type Field[T any] struct{ value T }

func (f *Field[T]) field() *T { return &f.value }

// In returns the field that a struct embeds.
func In[T any](holder interface{ field() *T }) *T { return holder.field() }
