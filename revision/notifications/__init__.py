"""What the site sends out: mail about an account, digests of To do, and a project's webhook."""
