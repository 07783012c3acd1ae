"""Commands and options. The heavy libraries load only once a command runs."""
