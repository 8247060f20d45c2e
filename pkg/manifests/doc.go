// Package manifests holds the objects that a render reads, as plain structs,
// and reads them from files.
//
// Start with [Read], which turns an extracted /release-manifests folder and the
// installer's folder into an [Input]. A [Collection] reads anything else: a
// cluster's dump, a must-gather, a GitOps tree. Callers that hold the objects
// already fill in an Input themselves; it meets the same checks when rendered.
//
// [Decode] reads one object from bytes.
//
// Files may be YAML or JSON, in UTF-8 or UTF-16, with several documents or Lists,
// or Butane configs. A folder may be an archive of it, and a file may be a pipe.
//
// A reader's error is a [finding.List]. An Input, a Payload or Objects comes back
// beside the error, never nil. It holds what could be read and the same findings, so
// that rendering it anyway reports the remaining problems too, and then refuses.
// [ReadAddons] and [Decode] return nil with an error. A nil file system or a zero
// [Location] is input that cannot be read.
//
// Exported names keep their meaning in later releases. Structs may gain fields.
package manifests
