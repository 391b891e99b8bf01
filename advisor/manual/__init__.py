"""What `gcadvise rules` and `gcadvise schema` print, and the running of rules' examples."""
