package manifests

import "strconv"

// State is what a cluster has recorded on an object about its controller's work.
type State struct {
	// Generation counts the changes to the spec, and ObservedGeneration is the last that the controller has seen.
	Generation, ObservedGeneration int
	// Conditions are in the order of the status.
	Conditions []Condition
	// Finalizers of a kubelet or runtime config name the MachineConfigs that go when it does.
	Finalizers []string
	// Deleting is set once the object has been deleted, and waits for its finalizers.
	Deleting bool
}

// Condition is one entry of status.conditions.
type Condition struct {
	Type, Status, Reason, Message string
}

// State returns the state of an object as it was read. One that was built in memory has none.
func (o *Object) State() State {
	root := o.Source.root
	number := func(path ...string) int {
		value := root.Get(path...)
		if value == nil {
			return 0
		}
		n, _ := strconv.Atoi(value.Text) // 0 if it is no number
		return n
	}
	state := State{
		Generation:         number("metadata", "generation"),
		ObservedGeneration: number("status", "observedGeneration"),
		Deleting:           root.Str("metadata", "deletionTimestamp") != "",
	}
	for _, c := range root.Each("status", "conditions") {
		condition := Condition{c.Str("type"), c.Str("status"), c.Str("reason"), c.Str("message")}
		state.Conditions = append(state.Conditions, condition)
	}
	for _, finalizer := range root.Each("metadata", "finalizers") {
		state.Finalizers = append(state.Finalizers, finalizer.Text)
	}
	return state
}
