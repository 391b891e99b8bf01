"""Keep one comment up to date on a GitHub pull request or a GitLab merge request."""
