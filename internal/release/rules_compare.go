package release

var compareChanges = []change{}
