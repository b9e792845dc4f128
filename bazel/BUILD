# Holds the macros and the rule for system libraries. It has no targets.
