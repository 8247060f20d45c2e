package release

var coreChanges = []change{}
