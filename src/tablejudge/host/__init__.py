"""Tables and people: the store, seats and invites, and the doors through which orders come."""
