package release

var lintChanges = []change{}
