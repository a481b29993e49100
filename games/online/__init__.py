"""Play online: one press finds other people, or CPUs if there are none."""
