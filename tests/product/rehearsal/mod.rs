//! Rehearsing, in the panel and on the command line.
