"""Sign-in, invitations and API tokens."""
