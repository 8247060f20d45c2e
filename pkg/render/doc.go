// Package render computes each pool's rendered MachineConfig, under the very
// name that the cluster's sync loop will give it.
//
// Call [Render] with a [manifests.Input], read from files or built in memory.
// It is a pure function: it touches no disk, clock, environment or network,
// leaves its input unchanged, and is safe to call from many goroutines. A
// [Result] may share memory with the input, so treat both as read-only.
//
// Names match a real cluster's only with that release's own templates; see
// [Options].
//
// Exported names keep their meaning in later releases. Structs may gain fields.
package render
