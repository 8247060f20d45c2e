// Package manifests holds the objects that a render reads, as plain structs,
// and reads them from files.
//
// Start with [Read], which turns an extracted /release-manifests folder and the
// installer's folder into an [Input]. A [Collection] reads anything else: a
// cluster's dump, a must-gather, a GitOps tree. Callers that hold the objects
// already fill in an Input themselves; it meets the same checks when rendered.
//
// Files may be YAML or JSON, in UTF-8 or UTF-16, with several documents or Lists.
//
// A reader's error is a [finding.List]. What it could read comes back beside the
// error and carries the same findings, so that rendering it anyway reports the
// remaining problems too, and then refuses.
//
// Exported names keep their meaning in later releases. Structs may gain fields.
package manifests
