"""What a failed link needs before it is called wrong. It is asked for only once a link has failed."""
