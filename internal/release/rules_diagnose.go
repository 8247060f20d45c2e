package release

var diagnoseChanges = []change{}
