"""Memory, Scope and the namespaces. They check their arguments, then ask an actor."""
