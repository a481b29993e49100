"""What staff can do about an unkind name or a group that must stop."""
