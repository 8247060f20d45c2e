package release

var serverChanges = []change{}
