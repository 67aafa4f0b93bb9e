"""HTTP plumbing shared by both apps."""
