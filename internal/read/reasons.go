package read

import "github.com/bootstrap-render/bootstrap-render/pkg/finding"

func skipped(message, remedy string) Reason { return Reason{finding.CodeSkippedFile, message, remedy} }

func missed(message, remedy string) Reason {
	return Reason{finding.CodeIncompleteInput, message, remedy}
}

func partOfDump(name string) Reason {
	return skipped("this is "+name+", and only the parts that concern nodes are read",
		"name any other file that should be read")
}

func strippedByInsights() Reason {
	return missed("Insights removes each MachineConfig's files and users and masks the proxy, so they cannot be "+
		"compared, and names from this archive are not the cluster's",
		"use a must-gather, or oc get mc,mcp -o yaml")
}

func otherToolsTemplate() Reason {
	return skipped("skipped, since it is a template of Helm, Jinja or the like", "give that tool's output instead")
}

func namedTemplate() Reason {
	why := otherToolsTemplate()
	why.Code = finding.CodeIncompleteInput
	return why
}

func partOfChart() Reason {
	return skipped("skipped, since it is part of a Helm chart", "give the output of helm template instead")
}

func policyTemplate() Reason {
	return skipped("skipped, since the Policy's templates are filled in only on a cluster",
		"give the output of policytools template-resolver instead")
}

func partialObject() Reason {
	return skipped("skipped, since it is only part of an object, which a Policy matches or merges",
		"give the whole object instead")
}

func kustomizePatch() Reason {
	return skipped("skipped, since it is a kustomization's patch", "give the output of kustomize build instead")
}

func syncSetPatch() Reason {
	return skipped("skipped, since it is a patch in a Hive SyncSet", "give the patched object instead")
}

func otherButaneVariant() Reason {
	return skipped("skipped, since only Butane's variant openshift makes a MachineConfig",
		"write variant: openshift if it is meant for a cluster")
}

func innerArchive() Reason {
	return skipped("an archive inside a folder or another archive is not opened",
		"unpack it, or name it on the command line")
}

func oddlyNamed() Reason {
	return skipped("skipped, though it looks like a manifest, since its name does not end in .yaml, .yml, .json or .bu",
		"rename it, or name it on the command line")
}

func notUnpacked() Reason {
	return skipped("the installer does not unpack files, so this is skipped", "unpack it if it should apply")
}

func linkOutOfArchive() Reason {
	return missed("this link leads out of the archive, so its target is not read",
		"pack the folder with tar --dereference")
}

func brokenLink() Reason {
	return skipped("this link leads nowhere, so its target is not read", "correct the link, or remove it")
}

func linkLoop() Reason {
	return skipped("this link loops back to a folder that holds it, and is skipped", "remove the link")
}

func emptyBesideDump() Reason {
	return missed("this file is empty, so the command that should have written it may have failed",
		"run that command again, or remove the file")
}

func tableBesideDump() Reason {
	return missed("this file holds a table from oc get, and no objects", "run that command again with -o yaml")
}

func failedCommand() Reason {
	return missed("this file holds an error from oc or kubectl, so objects are missing",
		"log in as a cluster administrator, and run that command again")
}
